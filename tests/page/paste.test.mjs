// The paste box: what it takes, what it asks, and that Solve never passes it over.
import assert from "node:assert/strict";

import { holdBack, paste, pick, press, pressAfresh, reads } from "./browser.mjs";
import { shows, stateOn, typeIn } from "./browser.mjs";
import { pageTest, screenTest } from "./fixture.mjs";
import { applied, judge, scramble, solved, startService } from "./service.mjs";

const reply = (page) => page.locator(".paste .notice");
const inLetters = (state, six) => state.replace(/./g, (face) => six["URFDLB".indexOf(face)]);
const made = (size, moves) => applied(solved(size), moves);

async function takesWhatTheCommandTakes(open) {
  const page = await open("/solve");
  const state = made(5, "Rw U' 2F2 M");
  for (const text of [
    "Rw, U’;\n2F2'M",
    `\ufeff${judge("cube.show(given)", state).replaceAll("\n", "\r\n")}\r\n`,
    JSON.stringify(inLetters(state, "wrgyob").match(/.{25}/g)),
  ]) {
    await press(page, "Clear");
    await paste(page, text);
    await shows(page, state);
  }
  await paste(page, inLetters(made(3, "F D"), "012345"));
  await shows(page, made(3, "F D"));
  assert.ok(await page.getByRole("radio", { name: "3×3" }).isChecked());
  for (const [text, moves] of [
    ["R U // cross", "R U"],
    ["(R U)2", "R U R U"],
    ["[R, U]", "R U R' U'"],
    ["r U r'", "Rw U Rw'"],
  ]) {
    await paste(page, text);
    await reads(reply(page), /^Got it/);
    await shows(page, made(3, moves));
  }
}

screenTest("the box takes what the command takes", takesWhatTheCommandTakes);
pageTest("and does so with the solver off", takesWhatTheCommandTakes, {
  serve: () => startService(["--solver", "off"]),
});

screenTest("text that is no cube has its fault named, and costs nothing", async (open) => {
  const page = await open("/solve");
  const state = made(5, "Rw U");
  await paste(page, state);
  for (const [text, cause] of [
    ["R U <b>", /Cannot read “<.*move/],
    ["R U' F2 D Q2", /Cannot read “Q2”. Moves look like/],
    ["(R U", /brackets/],
    [state.slice(1), /149.*5×5 150/],
    ["R ".repeat(40_000), /too long/],
    [" ", /something first/],
  ]) {
    await paste(page, text);
    await reads(reply(page), cause);
    assert.equal(await stateOn(page), state);
  }
});

screenTest("a scramble for another size, or with small letters, is asked about", async (open) => {
  const page = await open("/solve");
  for (const [chosen, meant] of [
    [3, 5],
    [4, 5],
    [5, 3],
    [2, 4],
  ]) {
    await pick(page, `${chosen}×${chosen}`);
    const before = await stateOn(page);
    await paste(page, scramble(9, meant));
    await reads(reply(page), new RegExp(`for a ${meant}×${meant}\\. Which cube is yours`));
    assert.equal(await stateOn(page), before);
    await press(page, `A ${meant}×${meant}`);
    await shows(page, made(meant, scramble(9, meant)));
  }
  await pick(page, "5×5");
  await paste(page, scramble(2, 3));
  await press(page, "A 5×5");
  await shows(page, made(5, scramble(2, 3)));
  for (const [answer, moves] of [
    ["Two layers together", "Rw U Rw'"],
    ["The inner layer alone", "2R U 2R'"],
  ]) {
    await paste(page, "r U r'");
    await press(page, answer);
    await shows(page, made(5, moves));
  }
});

screenTest("Solve takes the text in the box, or asks which cube is meant", async (open) => {
  const page = await open("/solve");
  const length = page.locator(".lengths strong");
  await pick(page, "3×3");
  await paste(page, "R");
  await typeIn(page, "R U F");
  await press(page, "Solve");
  await reads(length, "3");
  await shows(page, made(3, "R U F"));

  await typeIn(page, "R U ?!");
  await pressAfresh(page, "Solve");
  await page.locator(".paste .notice.bad").waitFor();

  await typeIn(page, "L D");
  await pick(page, "Paint");
  await pressAfresh(page, "Solve");
  await reads(reply(page), /Which is to be solved/);
  await press(page, "The text");
  await reads(length, "2");
  await page.locator("a.go").waitFor();
  await press(page, "Undo");
  await pressAfresh(page, "Solve");
  await press(page, "The picture");
  await page.locator("a.go").waitFor();
  await shows(page, made(3, "R U F"));
});

screenTest("a reading that comes late does not replace a newer cube", async (open) => {
  const page = await open("/solve");
  const blank = await stateOn(page);
  const release = await holdBack(page, "**/api/read");
  await typeIn(page, "R");
  await press(page, "Use it");
  await typeIn(page, "U");
  await press(page, "Use it");
  release();
  await shows(page, made(5, "U"));
  await press(page, "Undo");
  await shows(page, blank);
});
