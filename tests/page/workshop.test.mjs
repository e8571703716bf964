// The workshop: what its controls show is so, and none of them costs an attempt.
import assert from "node:assert/strict";

import { eventually, holdBack, middleOf, newTab, pick, pixels, press } from "./browser.mjs";
import { reads, shows, stateOn } from "./browser.mjs";
import { screenTest } from "./fixture.mjs";
import { applied, scramble, solved, undone } from "./service.mjs";

const chosen = (page, legend) =>
  page.getByRole("group", { name: legend }).locator(":checked + span").innerText();
const scrambleLength = async (page) =>
  (await page.locator(".scramble").innerText()).split(" ").length;

async function useSeed(page, seed) {
  await page.getByLabel("Seed").fill(String(seed));
  await press(page, "Use seed");
}

screenTest("whatever replaces an attempt can be undone, even after a reload", async (open) => {
  const page = await open("/workshop");
  const scrambled = await page.locator(".scramble").innerText();
  const state = applied(solved(3), `${scrambled} R U`);
  await press(page, "R");
  await press(page, "U");
  for (const replace of [
    () => press(page, "Restart"),
    () => press(page, "New scramble"),
    () => useSeed(page, 4),
    () => page.getByRole("group", { name: "Length" }).getByLabel("6").click(),
  ]) {
    await replace();
    await reads(page.locator("p.made"), "");
    await page.reload();
    await press(page, "Undo");
    await shows(page, state);
    await reads(page.locator("p.made"), "R U");
  }
  await press(page, "Restart");
  await press(page, "F");
  await press(page, "Resume");
  await shows(page, state);
  await reads(page.locator(".attempts tbody"), /^[^\n]*\s1\s+Resume$/);
});

screenTest("a late par is not said over the next scramble", async (open) => {
  const page = await open("/workshop");
  await page.getByRole("group", { name: "Length" }).getByLabel("3").check();
  await eventually(() => scrambleLength(page), 3);
  await useSeed(page, 2);
  await reads(page.locator(".scramble"), scramble(2, 3, 3));
  const release = await holdBack(page, "**/api/par");
  for (const move of undone(scramble(2, 3, 3))) {
    for (let left = move.endsWith("2") ? 2 : 1; left; left--) {
      await press(page, move.replace("2", ""));
    }
  }
  await reads(page.locator(".score .notice"), /^Solved in/);
  await press(page, "New scramble");
  await reads(page.locator("p.made"), "");
  release();
  await reads(page.locator(".solves tbody"), /on par/);
  assert.doesNotMatch(await page.locator(".score .notice").innerText(), /Solved|Par/);
});

screenTest(
  "Length and Size are those of the scramble on the screen",
  async (open) => {
    const page = await open("/workshop");
    await press(page, "R");
    await page.getByRole("group", { name: "Length" }).getByLabel("3").check();
    await eventually(() => scrambleLength(page), 3);
    await press(page, "Undo");
    assert.deepEqual([await chosen(page, "Length"), await scrambleLength(page)], ["Full", 20]);
    await page.reload();
    assert.deepEqual([await chosen(page, "Length"), await scrambleLength(page)], ["Full", 20]);

    await page.route("**/api/scramble?*", (route) => route.abort());
    await page.getByRole("radio", { name: "6×6" }).click();
    await reads(page.locator(".score .notice"), /does not answer/);
    assert.equal(await chosen(page, "Size"), "3×3");
  },
  { excused: /Failed to load resource/ },
);

screenTest(
  "a random state is the solver's, and stays the choice",
  async (open) => {
    const page = await open("/workshop");
    await pick(page, "2×2");
    await eventually(async () => (await stateOn(page)).length, 24);
    await useSeed(page, 1);
    await reads(page.locator(".scramble"), scramble(1, 2));
    await page.getByLabel("Random state").click();
    await reads(page.locator(".scramble"), "U R' U' F' R' U F2 R' U'");
    await page.reload();
    await useSeed(page, 2);
    await reads(page.locator(".scramble"), "U2 F R F2 U' R U' F' R2");
    assert.equal(await chosen(page, "Length"), "Random state");

    await pick(page, "6×6");
    await eventually(() => chosen(page, "Length"), "Full");
    const postData = JSON.stringify({ size: 6, seed: -1 }); // refused, with or without its tables
    await page.route("**/api/random-state", (route) => route.continue({ postData }));
    await page.getByLabel("Random state").click();
    await reads(page.locator(".score .notice"), /seed/);
    assert.equal(await chosen(page, "Length"), "Full");
  },
  { excused: /Failed to load resource/ },
);

screenTest("Letters is ticked just when letters are shown", async (open) => {
  const page = await open("/workshop");
  const isShown = async (expected) => {
    const letter = (cell) => getComputedStyle(cell, "::after").content !== "none";
    const both = async () => [
      await page.getByLabel("Letters").isChecked(),
      await page.locator(".net .sticker").first().evaluate(letter),
    ];
    await eventually(both, [expected, expected]);
  };
  await page.getByLabel("Letters").check();
  await page.getByRole("link", { name: "Solve" }).click();
  await page.locator(".easel").waitFor();
  await page.getByLabel("Letters").uncheck();
  await page.goBack();
  await isShown(false);
  await (await newTab(page, "/solve")).getByLabel("Letters").check();
  await isShown(true);
});

screenTest(
  "with Wide on, a dragged outer layer turns as its button does",
  async (open) => {
    const page = await open("/workshop");
    await pick(page, "7×7");
    await eventually(async () => (await stateOn(page)).length, 294);
    const canvas = await page.locator("canvas").boundingBox();
    const dragAlongRow = async (sticker) => {
      const [x, y] = await page.evaluate(
        async ([sticker, width]) => {
          const { Camera, HOME } = await import("/page/cube/camera.js");
          const { pointsOf } = await import("/page/cube/geometry.js");
          return new Camera(HOME, 7, width).project(pointsOf(7)[sticker]);
        },
        [sticker, canvas.width],
      );
      await page.mouse.move(canvas.x + x, canvas.y + y);
      await page.mouse.down();
      await page.mouse.move(canvas.x + x - 40, canvas.y + y - 8);
      await page.mouse.up();
    };
    const [top, bottom] = [98 + 3, 98 + 45];
    await pick(page, "Wide");
    await dragAlongRow(top);
    await dragAlongRow(bottom);
    await page.keyboard.press("3");
    await dragAlongRow(top);
    await press(page, "3Uw");
    await reads(page.locator("p.made"), "Uw Dw' 3Uw 3Uw");

    const home = await pixels(page);
    await page.mouse.move(canvas.x + 15, canvas.y + 15);
    await page.mouse.down();
    await page.mouse.move(...Object.values(await middleOf(page.locator("canvas"))));
    await page.mouse.up();
    await press(page, "Look back");
    assert.equal(await pixels(page), home);
  },
  { device: { reducedMotion: "reduce" } },
);
