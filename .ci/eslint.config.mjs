import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/", "solver/build/", "solver/tables/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: [".ci/**", "tests/**"], languageOptions: { globals: globals.node } },
  // Browser tests hand some of their functions to the page.
  { files: ["solver/**", "tests/page/**"], languageOptions: { globals: globals.browser } },
];
