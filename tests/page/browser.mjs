// The browsers, and reading the page as a person would. NODE_PATH says where playwright-core is.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { setTimeout as pause } from "node:timers/promises";

const { chromium, firefox } = createRequire(import.meta.url)("playwright-core");

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const pathOf = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** The whole browser would draw its toolbars for each test, which costs more than most tests do. */
export const launch = (args = []) =>
  chromium.launch({ executablePath: pathOf("chromium-headless-shell"), args: ["--disable-gpu", ...args] });

/** This channel drives a stock Firefox, by WebDriver BiDi. */
export const launchFirefox = () =>
  firefox.launch({ executablePath: pathOf("firefox-esr"), channel: "moz-firefox" });

/** A page with a fresh profile. Its `errors` are all that the console complains of. */
export async function newPage(browser, options = {}) {
  const permissions =
    browser.browserType() === chromium ? ["clipboard-read", "clipboard-write"] : [];
  const context = await browser.newContext({ ...DESKTOP, permissions, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  return heard(await context.newPage(), []);
}

/** Another tab of the same profile. */
export async function newTab(beside, path) {
  const page = heard(await beside.context().newPage(), beside.errors);
  await page.goto(path);
  await page.locator("main h1").waitFor();
  return page;
}

function heard(page, errors) {
  page.errors = errors;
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

export async function typeIn(page, text) {
  await pick(page, "Paste");
  await page.getByLabel("A scramble or a state").fill(text);
}

/** Waits for the box to take it, refuse it or ask about it. */
export async function paste(page, text) {
  await typeIn(page, text);
  await press(page, "Use it");
  await page.locator(".paste .notice").waitFor();
}

/** Late enough not to be the second half of a double tap. */
export async function pressAfresh(page, name) {
  await pause(450);
  await press(page, name);
}

/** Draws a finger through points of the screen. Chromium only. */
export async function swipe(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", from);
  for (let part = 1; part <= 8; part++) {
    const [x, y] = ["x", "y"].map((axis) => from[axis] + ((to[axis] - from[axis]) * part) / 8);
    await send("touchMove", { x, y });
  }
  // Coming to rest first, or it would be a fling, and the next tap would only stop that.
  await pause(150);
  await send("touchMove", to);
  await send("touchEnd");
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Keeps back the replies to an address, until what it gives is called. */
export async function holdBack(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}
