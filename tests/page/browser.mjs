// Chromium, and reading the page as a person would. NODE_PATH says where playwright-core is.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { setTimeout as pause } from "node:timers/promises";

const { chromium } = createRequire(import.meta.url)("playwright-core");

const PATIENCE_MS = 60_000;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function launch() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** A page with a fresh profile. Its `errors` are all that the console complains of. */
export async function newPage(browser, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ ...DESKTOP, permissions, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
  return page;
}

/** Waits for a value, however slow the machine. A pattern is matched, and all else compared. */
export async function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const deadline = Date.now() + PATIENCE_MS; ; await pause(25)) {
    try {
      return check(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
export const pick = (within, name) => within.getByRole("radio", { name, exact: true }).check();
export const reads = (locator, expected) => eventually(() => locator.innerText(), expected);

/** The state on a net, in cube.py's letters. */
export const stateOn = (within) =>
  within
    .locator(".net .sticker")
    .evaluateAll((cells) =>
      cells.map(({ dataset }) => "URFDLB"["WRGYOB".indexOf(dataset.letter || "?")] ?? ".").join(""),
    );

export const shows = (within, state) => eventually(() => stateOn(within), state);

/** The places on a net that match a selector. */
export const placesOf = (within, selector) =>
  within
    .locator(".net .sticker")
    .evaluateAll(
      (cells, wanted) => cells.flatMap((c, i) => (c.matches(wanted) ? [i] : [])),
      selector,
    );

export const pixels = (within) => within.locator("canvas").evaluate((canvas) => canvas.toDataURL());

export async function paste(page, text, kind) {
  await pick(page, "Pasting");
  await page.getByLabel("A scramble or a state").fill(text);
  await press(page, `Use as ${kind}`);
}
