// Following an answer, with both hands on a cube.
import assert from "node:assert/strict";

import { eventually, middleOf, PHONE, pick, pixels, placesOf, press } from "./browser.mjs";
import { pressAfresh, reads, shows, swipe } from "./browser.mjs";
import { screenTest } from "./fixture.mjs";
import { answerTo, applied, scramble, solved, undone } from "./service.mjs";

const SCRAMBLE = scramble(1, 5, 30);
const [ANSWER, MOVES] = [answerTo(SCRAMBLE, 5), undone(SCRAMBLE)];
const after = (step) => applied(solved(5), [SCRAMBLE, ...MOVES.slice(0, step)].join(" "));
const answerAt = (step) => `${ANSWER}&at=${step}`;
const isAt = (page, words) => reads(page.locator(".cue small").first(), words);
const STILL = { reducedMotion: "reduce" };

screenTest("an answer says how to hold the cube, by its centres or by a corner", async (open) => {
  for (const [size, grip] of [
    [3, /Centres: white on top, green in front/],
    [4, /Top front right corner:\ngreen on top, yellow in front/],
  ]) {
    const fields = { v: 1, cube: applied(solved(size), "R"), goal: "solved", moves: "R'" };
    await reads((await open(`/answer#${new URLSearchParams(fields)}`)).locator(".cue"), grip);
  }
});

screenTest("the next move's layer is marked, and a damaged link is refused", async (open) => {
  const fields = { v: 1, cube: applied(solved(3), "U"), goal: "<i>up</i>", moves: "U'" };
  const linkWith = (change) => `/answer#${new URLSearchParams({ ...fields, ...change })}`;
  const page = await open(linkWith({}));
  const top = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 18, 19, 20, 36, 37, 38, 45, 46, 47];
  assert.deepEqual(await placesOf(page, ":not(.unmoved)"), top);
  await reads(page.locator(".stages .plain"), "<i>up</i>");
  for (const [change, cause] of [
    [{ moves: "U" }, /do not solve/],
    [{ v: 2 }, /later version/],
    [{ cube: "UUU" }, /3 stickers/],
    [{ moves: "R ".repeat(2001) }, /2000 moves at most/],
  ]) {
    await reads((await open(linkWith(change))).locator(".empty"), cause);
  }
});

screenTest(
  "the view comes back to the sides that the words name",
  async (open) => {
    const page = await open(ANSWER);
    const home = await pixels(page);
    await page.locator("canvas").focus();
    await page.keyboard.down("Shift");
    await page.keyboard.press("ArrowRight");
    assert.notEqual(await pixels(page), home);
    await page.keyboard.up("Shift");
    assert.equal(await pixels(page), home);
    const { x, y } = await middleOf(page.locator("canvas"));
    await swipe(page, { x, y }, { x: x + 90, y });
    await eventually(() => pixels(page), home);
    await isAt(page, /^Move 1 /);
  },
  { device: { ...PHONE, ...STILL } },
);

screenTest("→ and Space go forwards, whatever was last clicked", async (open) => {
  const page = await open(answerAt(1));
  await page.getByLabel("Check every").uncheck();
  const step = async () => Number((await page.locator(".cue").innerText()).match(/\d+/));
  for (const control of [
    page.locator("canvas"),
    page.locator(".chips button").nth(2),
    page.locator(".stages .plain"),
    page.getByLabel("Letters"),
    page.getByRole("button", { name: "← Back" }),
    page.getByRole("radio", { name: "8 s" }),
    page.getByRole("slider"),
  ]) {
    await control.click();
    const before = await step();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Space");
    assert.equal(await step(), before + 2, String(control));
  }
  assert.ok(await page.getByLabel("Letters").isChecked());
  assert.ok(await page.getByRole("radio", { name: "8 s" }).isChecked());
});

screenTest(
  "the slider is far from Next, and a jump can be taken back",
  async (open) => {
    const page = await open(answerAt(3));
    const next = await page.getByRole("button", { name: "Next" }).boundingBox();
    assert.ok((await page.getByRole("slider").boundingBox()).y > next.y + next.height + 100);
    await page.getByRole("slider").fill("25");
    await page.locator(".chips button").nth(17).tap();
    await isAt(page, /^Move 18 /);
    await press(page, "Return to move 4");
    await shows(page, after(3));
    assert.equal(await page.locator(".return").isVisible(), false);
  },
  { device: PHONE },
);

screenTest("orange is orange on every side, in the layers that stay too", async (open) => {
  const page = await open("/guide");
  const shades = await page.evaluate(async () => {
    const { Camera, HOME } = await import("/page/cube/camera.js");
    const { drawCube } = await import("/page/cube/drawing.js");
    const { pointsOf } = await import("/page/cube/geometry.js");
    const [pen, camera] = [
      new OffscreenCanvas(300, 300).getContext("2d"),
      new Camera(HOME, 3, 300),
    ];
    const turn = { face: "D", first: 1, last: 1, quarters: 1 };
    drawCube(pen, camera, { state: "L".repeat(54), turn, marked: true });
    const middles = [4, 13, 22].map((sticker) => camera.project(pointsOf(3)[sticker]));
    return middles.map(([x, y]) => [...pen.getImageData(x, y, 1, 1).data]);
  });
  for (const [red, green] of shades) assert.ok(red > 230 && green > 125, String(shades));
});

screenTest("a slip is caught at a check, and undone as far as the last one", async (open) => {
  const page = await open(answerAt(19));
  await page.getByRole("button", { name: "Next" }).dblclick();
  await isAt(page, "Check after move 20");
  await shows(page, after(20));
  await eventually(() => placesOf(page, ".unmoved"), []);
  await pressAfresh(page, "No");
  await press(page, "← Last check");
  const takenBack = [];
  for (let move = 20; move > 10; move--) {
    await isAt(page, new RegExp(`^Undoing move ${move} `));
    takenBack.push(await page.locator(".cue > strong").innerText());
    await page.keyboard.press("Space");
  }
  assert.equal(applied(after(20), takenBack), after(10));
  await isAt(page, "Check after move 10");
  await shows(page, after(10));
  await press(page, "Yes →");
  await isAt(page, /^Move 11 /);
});

/** Stands in for a voice, which ends when it is told to, and for a phone's lock on its screen. */
function fakeDevices() {
  Object.assign(window, { spoken: [], locks: 0 });
  speechSynthesis.speak = (utterance) => window.spoken.push(utterance);
  navigator.wakeLock.request = async () => window.locks++;
}

screenTest(
  "Play says each move, waits as long as was chosen, and stops to check",
  async (open) => {
    const page = await open(answerAt(8), async (page) => {
      await page.addInitScript(fakeDevices);
      await page.clock.install();
    });
    await page.clock.pauseAt(Date.now() + 600_000);
    const lastSaid = () => page.evaluate(() => window.spoken.at(-1).text);
    const afterSpeech = async (ms) => {
      await page.evaluate(() => window.spoken.at(-1).dispatchEvent(new Event("end")));
      await page.clock.runFor(ms);
    };
    await page.getByLabel("Speak the moves").check();
    await pick(page, "8 s");
    await press(page, "Play");
    const written = await page.locator(".cue :is(b, p)").allInnerTexts();
    assert.equal(await lastSaid(), `${written.join(". ")}.`);
    await page.clock.runFor(1000);
    await afterSpeech(7900);
    await isAt(page, /^Move 9 /);
    await page.clock.runFor(200);
    await isAt(page, /^Move 10 /);
    await afterSpeech(8100);
    assert.match(await lastSaid(), /^Does your cube look like this/);
    await afterSpeech(60_000);
    await isAt(page, "Check after move 10");
    await press(page, "Yes →");
    await afterSpeech(8100);
    await isAt(page, /^Move 12 /);

    await page.reload();
    assert.ok(await page.getByRole("radio", { name: "8 s" }).isChecked());
    assert.ok(await page.getByLabel("Speak the moves").isChecked());
  },
  { device: STILL },
);

screenTest("the screen is kept awake, by a lock or else by a video", async (open) => {
  const page = await open(ANSWER, (page) => page.addInitScript(fakeDevices));
  await eventually(() => page.evaluate(() => window.locks), 1);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await eventually(() => page.evaluate(() => window.locks), 2);

  const plain = await open(ANSWER, (page) =>
    page.addInitScript(() => delete Navigator.prototype.wakeLock),
  );
  await press(plain, "Next →");
  const isPlaying = (video) => !video.paused && !video.muted && video.currentTime > 0;
  await eventually(() => plain.locator("video").evaluate(isPlaying), true);
});
