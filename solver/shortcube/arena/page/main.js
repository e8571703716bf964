// Every address gets the same document. This fills it with the screen that the address names.

import { LETTERS_CHANGED } from "./cube/colours.js";
import { emptyState, h, link } from "./dom.js";
import { load, save, watch } from "./storage.js";

const [, name, id] = location.pathname.split("/");

/** @type {Record<string, [section: string, () => Promise<{ open(main: HTMLElement): unknown }>]>} */
const SCREENS = {
  "": ["/", () => import("./screens/home.js")],
  solve: ["/solve", () => import("./screens/solve.js")],
  scan: ["/solve", () => import("./screens/scan.js")],
  answer: ["/solve", () => import("./screens/answer.js")],
  workshop: ["/workshop", () => import("./screens/workshop.js")],
  matches: ["/matches", () => (id ? import("./screens/match.js") : import("./screens/matches.js"))],
  boards: ["/matches", () => import("./screens/boards.js")],
  create: ["/matches", () => import("./screens/create.js")],
  guide: ["/matches", () => import("./screens/guide.js")],
};

function offerLetters() {
  const box = /** @type {HTMLInputElement} */ (document.getElementById("letters"));
  const apply = () => {
    box.checked = load("letters", false);
    document.documentElement.classList.toggle("letters", box.checked);
    document.dispatchEvent(new Event(LETTERS_CHANGED));
  };
  box.addEventListener("change", () => {
    save("letters", box.checked);
    apply();
  });
  watch("letters", apply);
  apply();
}

offerLetters();
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
try {
  if (!Object.hasOwn(SCREENS, name)) throw new Error("There is nothing at this address.");
  const [section, screen] = SCREENS[name];
  document.querySelector(`.top nav a[href="${section}"]`)?.setAttribute("aria-current", "page");
  await (await screen()).open(main);
} catch (error) {
  const cause = h("p", {}, /** @type {Error} */ (error).message);
  main.replaceChildren(emptyState("That did not work", cause, link("/", "Go to the start")));
}
