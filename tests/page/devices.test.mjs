// The main jobs on phones, by touch, and in Firefox.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

import { eventually, middleOf, newTab, paste, pick, press, pressAfresh } from "./browser.mjs";
import { reads, shows, stateOn, swipe } from "./browser.mjs";
import { firefox, pageTest, screenTest } from "./fixture.mjs";
import { answerTo, applied, scramble, solved, undone } from "./service.mjs";

const COLOURS = { U: "white", R: "red", F: "green", D: "yellow", L: "orange", B: "blue" };
const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const named = (page, name) => page.getByRole("button", { name, exact: true });

/** Each is whole on the screen as it is, with nothing over it. */
async function areInSight(page, selector) {
  const outOfSight = (elements) =>
    elements
      .filter((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const isAt = (x, y) => element.contains(document.elementFromPoint(x, y));
        return !(
          isAt(x, top + 2) &&
          isAt(x, bottom - 2) &&
          isAt(left + 2, y) &&
          isAt(right - 2, y)
        );
      })
      .map((element) => element.outerHTML.slice(0, 80));
  await page.locator(selector).first().waitFor();
  await eventually(() => page.locator(selector).evaluateAll(outOfSight), []);
  const overflow = (root) => root.scrollWidth - root.clientWidth;
  assert.equal(await page.locator("html").evaluate(overflow), 0);
}

/** Presses a control where it is, with no scrolling to it. */
const pressing = (hit) => async (control) => {
  const { x, y } = await middleOf(control);
  await hit(x, y);
};

/** From a blank 2×2 to a solved one. `hit` presses a control. */
async function paintSolveAndFollow(page, hit) {
  const state = applied(solved(2), "R U'");
  await areInSight(
    page,
    ".top a, .top label, .easel .sticker, .palette label, .faces button:last-child, .bar button",
  );
  await hit(page.getByRole("radio", { name: "2×2" }));
  for (const face of "FRBLUD") {
    const letters = state.substr(4 * "URFDLB".indexOf(face), 4);
    for (const [place, letter] of [...letters].entries()) {
      if (letter !== letters[place - 1])
        await hit(page.getByRole("radio", { name: COLOURS[letter] }));
      await hit(page.locator(".easel .sticker").nth(place));
    }
    if (face !== "D") await hit(named(page, "Next face →"));
  }
  await shows(page, state);
  await hit(named(page, "Solve"));
  await areInSight(page, "a.go, .lengths");
  await pause(450); // or the two would be a double tap
  await hit(page.locator("a.go"));
  for (const move of [1, 2]) {
    await reads(page.locator(".cue"), new RegExp(`^Move ${move} of 2`));
    await areInSight(page, "canvas, .cue b, .cue p, .controls .primary");
    await hit(named(page, "Next →"));
  }
  await shows(page, solved(2));
}

async function practise(page, hit) {
  await page.goto("/workshop");
  await areInSight(page, "canvas, .pad button, .layers label, .acts .primary");
  const state = await stateOn(page);
  for (const name of ["R", "U'", "Restart", "Undo"]) await hit(named(page, name));
  await shows(page, applied(state, "R U'"));
}

for (const [width, height] of [
  [390, 720],
  [320, 568],
  [844, 390],
]) {
  screenTest(
    `at ${width}×${height} the main jobs are done by touch, with no scrolling`,
    async (open) => {
      const page = await open("/solve");
      const tap = pressing((x, y) => page.touchscreen.tap(x, y));
      await paintSolveAndFollow(page, tap);
      await practise(page, tap);

      await page.goto(answerTo("M' 2F Bw2", 5));
      const next = await named(page, "Next →").boundingBox();
      for (const name of ["Next →", "Next →", "Lost?"]) {
        await tap(named(page, name));
        await areInSight(page, "canvas, .cue b, .cue p, .controls .primary");
        assert.equal((await page.locator(".controls .primary").boundingBox()).y, next.y);
      }
      await page.goto("/");
      assert.ok((await page.locator("canvas").boundingBox()).height < height);
    },
    { device: phone(width, height) },
  );
}

screenTest(
  "a finger scrolls by the grid, paints by a sideways drag, and spares the centre",
  async (open) => {
    const page = await open("/solve");
    const blank = await stateOn(page);
    const cell = (place) => middleOf(page.locator(".easel .sticker").nth(place));
    await swipe(page, await cell(10), await cell(14));
    await eventually(async () => (await stateOn(page)).slice(60, 65), "UUFUU");
    await named(page, "Undo").tap();
    await shows(page, blank);

    const centre = page.locator(".easel .sticker").nth(12);
    await centre.tap();
    assert.equal(await stateOn(page), blank);
    await named(page, "Repaint the centre").tap();
    await eventually(async () => (await stateOn(page))[62], "U");
    await named(page, "Undo").tap();

    await swipe(page, await cell(22), await cell(2));
    await eventually(() => page.evaluate(() => scrollY > 40), true);
    assert.equal(await stateOn(page), blank);
  },
  { device: phone(390, 720) },
);

screenTest(
  "in Firefox, at a phone's width, a cube is painted, solved and followed, and practice is kept",
  async (open) => {
    const page = await open("/solve");
    const click = pressing((x, y) => page.mouse.click(x, y));
    await paintSolveAndFollow(page, click);
    await practise(page, click);
  },
  { browser: firefox, device: { viewport: { width: 390, height: 720 } } },
);

screenTest(
  "in Firefox a scramble is pasted, solved, and followed by keys through a check",
  async (open) => {
    const page = await open("/solve");
    await paste(page, `${scramble(3, 3)} // from a timer`);
    await press(page, "A 3×3");
    const state = applied(solved(3), scramble(3, 3));
    await shows(await newTab(page, "/solve"), state);
    await page.bringToFront();
    await pick(page, "2 s");
    await press(page, "Solve");
    await page.locator("a.go").click();
    await press(page, "Next →");
    await press(page, "← Back");
    for (let move = 0; move < 10; move++)
      await page.keyboard.press(move % 2 ? "ArrowRight" : "Space");
    await reads(page.locator(".cue b"), "Does your cube look like this?");
    await pressAfresh(page, "Yes →");
    const moves = await page.locator(".chips button").allInnerTexts();
    await page.reload();
    await shows(page, applied(state, moves.slice(0, 10)));
  },
  { browser: firefox },
);

pageTest(
  "in Firefox a match is watched",
  async (open, service) => {
    const match = await service.create({ entrant_count: 1 });
    const page = await open(match.spectator_url);
    const ann = await service.enter(match, 0, "Ann");
    await ann.move("R U");
    await shows(page.locator(".seat"), applied(ann.state, "R U"));
    await ann.move(`${undone("R U").join(" ")} ${ann.solution()}`);
    await reads(page.locator(".seat .badge"), "Solved");
  },
  { browser: firefox },
);
