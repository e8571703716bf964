// The cube, by itself and in the workshop.
import assert from "node:assert/strict";

import { eventually, PHONE, pick, pixels, press, reads, shows, stateOn } from "./browser.mjs";
import { pageTest, screenTest } from "./fixture.mjs";
import { applied, judge, python, scramble, solved, undone } from "./service.mjs";

const SIZES = [2, 3, 4, 5, 6, 7];

/** Every move that a match takes, on a cube whose stickers all differ, and what cube.py makes of it. */
const EVERY_MOVE = `
import cube, json
from solver.arena.rules import notation, terms
cases = []
for size in terms.SIZES:
    state = "".join(map(chr, range(256, 256 + 6 * size * size)))
    depths = ["", *map(str, range(1, size + 2))]
    ranges = [f"{a}-{b}" for a in depths[1:] for b in depths[1:]]
    names = [*"MESxyz", *(d + f for d in depths for f in cube.FACES)]
    names += [d + b for d in depths + ranges for f in cube.FACES for b in (f + "w", f.lower())]
    def outcome(turn):
        try:
            return turn()
        except (terms.Refusal, cube.MoveError):
            return None
    for word in (name + amount for name in names for amount in ("", "2", "'", "2'", "’")):
        in_a_match = outcome(lambda: notation.read(word, size).applied_to(state))
        typed = outcome(lambda: cube.apply(state, word))
        cases.append([size, word, in_a_match, typed])
print(json.dumps(cases, ensure_ascii=False))`;

screenTest("turns agree with cube.py, for every move on every size", async (open) => {
  const cases = python(["-c", EVERY_MOVE]);
  const page = await open("/guide");
  const { disagreements, agreed } = await page.evaluate(async (text) => {
    const { Track } = await import("/page/cube/track.js");
    const { readMoves } = await import("/page/cube/notation.js");
    const found = { disagreements: [], agreed: new Set() };
    for (const [size, word, ...expected] of JSON.parse(text)) {
      const state = String.fromCharCode(
        ...Array.from({ length: 6 * size * size }, (_, i) => 256 + i),
      );
      [() => [word], () => readMoves(word, size)].forEach((read, way) => {
        let end;
        try {
          end = new Track(state, read()).end;
        } catch {
          end = null;
        }
        if (end !== expected[way]) found.disagreements.push([size, word, way]);
        else if (end) found.agreed.add(size);
      });
    }
    return { ...found, agreed: [...found.agreed] };
  }, cases);
  assert.deepEqual([disagreements, agreed], [[], SIZES]);
});

screenTest("a turn's last frame is the picture of the next state", async (open) => {
  const page = await open("/guide");
  const shares = await page.evaluate(async () => {
    const { Camera, HOME } = await import("/page/cube/camera.js");
    const { drawCube } = await import("/page/cube/drawing.js");
    const { solved } = await import("/page/cube/geometry.js");
    const { Track } = await import("/page/cube/track.js");
    const track = new Track(solved(5), "Rw U' 2F2 M Dw' L B2 3Uw y E' x2".split(" "));
    const draw = (picture) => {
      const pen = new OffscreenCanvas(200, 200).getContext("2d");
      drawCube(pen, new Camera(HOME, 5, 200), picture);
      return pen.getImageData(0, 0, 200, 200).data;
    };
    const unlike = (a, b) => a.filter((part, i) => Math.abs(part - b[i]) > 100).length / a.length;
    return track.turns.map((turn, i) => {
      const [state, next] = [track.states[i], draw({ state: track.states[i + 1] })];
      return [1, 0.5].map((progress) => unlike(draw({ state, turn, progress }), next));
    });
  });
  for (const [atTheEnd, halfway] of shares) assert.ok(atTheEnd < 0.001 && halfway > 0.005, shares);
});

async function useSeed(page, size, seed, length = "Full") {
  await pick(page, `${size}×${size}`);
  await eventually(async () => (await stateOn(page)).length, 6 * size * size);
  await pick(page, length);
  await page.getByLabel("Seed").fill(` ${seed} `);
  await press(page, "Use seed");
  const moves = scramble(seed, size, Number(length) || null);
  await reads(page.locator(".scramble"), moves);
  return { moves, state: applied(solved(size), moves) };
}

/** The middle of a sticker, on the screen. */
async function whereIs(page, sticker, size) {
  await page.locator("canvas").scrollIntoViewIfNeeded();
  const { x, y, width } = await page.locator("canvas").boundingBox();
  const [dx, dy] = await page.evaluate(
    async ([sticker, size, width]) => {
      const { Camera, HOME } = await import("/page/cube/camera.js");
      const { pointsOf } = await import("/page/cube/geometry.js");
      return new Camera(HOME, size, width).project(pointsOf(size)[sticker]);
    },
    [sticker, size, width],
  );
  return { x: x + dx, y: y + dy };
}

async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

screenTest("keys, buttons and drags turn any layer", async (open) => {
  const page = await open("/workshop");
  const { state } = await useSeed(page, 7, 11);
  const [U, R, F] = [0, 49, 98];
  for (const key of ["r", "Shift+U", "3", "f", "4", "l", "w", "2", "d", "y"]) {
    await page.keyboard.press(key);
  }
  await press(page, "Bw'");
  await pick(page, "Single");
  const drags = [
    [F + 6, F + 13],
    [F + 8, F + 9],
    [U + 24, U + 25],
    [R + 22, R + 15],
  ];
  for (const [from, to] of drags)
    await drag(page, await whereIs(page, from, 7), await whereIs(page, to, 7));
  await pick(page, "Wide");
  await drag(page, await whereIs(page, F + 39, 7), await whereIs(page, F + 32, 7));
  const made = "R U' 3F M Dw y Bw' R' 2U' S 2F' 3Rw";
  await reads(page.locator("p.made"), made);
  await shows(page, applied(state, made));
});

screenTest(
  "looking around changes the picture and not the cube",
  async (open) => {
    const page = await open("/workshop");
    const { state } = await useSeed(page, 4, 1);
    const home = await pixels(page);
    await page.locator("canvas").scrollIntoViewIfNeeded();
    const { x, y } = await page.locator("canvas").boundingBox();
    const looks = [
      () => drag(page, { x: x + 15, y: y + 15 }, { x: x + 90, y: y + 40 }),
      () => page.keyboard.press("ArrowLeft"),
    ];
    for (const look of looks) {
      await look();
      assert.notEqual(await pixels(page), home);
      await page.keyboard.press("Escape");
      assert.equal(await pixels(page), home);
    }
    await page.getByLabel("Letters").check();
    assert.notEqual(await pixels(page), home);
    // With reduced motion a turn is made before the key's event is over.
    const next = await page.evaluate(() => {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "r", bubbles: true }));
      return document.querySelector("canvas").toDataURL();
    });
    await page.reload();
    await shows(page, applied(state, "R"));
    await eventually(() => pixels(page), next);
    const letter = (cell) => [
      getComputedStyle(cell, "::after").content,
      `"${cell.dataset.letter}"`,
    ];
    assert.equal(...(await page.locator(".net .sticker").first().evaluate(letter)));
  },
  { device: { reducedMotion: "reduce" } },
);

screenTest(
  "a finger turns a layer",
  async (open) => {
    const page = await open("/workshop");
    const { state } = await useSeed(page, 3, 5);
    const touch = await page.context().newCDPSession(page);
    const [from, to] = [await whereIs(page, 26, 3), await whereIs(page, 20, 3)];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await shows(page, applied(state, "R"));
  },
  { device: PHONE },
);

pageTest("a practice solve is timed, counted, kept and held against par", async (open, service) => {
  const page = await open("/workshop");
  const { moves, state } = await useSeed(page, 3, 2, "6");
  const [time, count] = [page.getByRole("timer"), page.locator(".stat strong").nth(1)];
  await press(page, "y");
  await press(page, "y'");
  assert.deepEqual([await time.innerText(), await count.innerText()], ["0:00.00", "0"]);
  await press(page, "B");
  await press(page, "D");
  await press(page, "Undo");
  await page.keyboard.press("Control+z");
  await press(page, "Redo");
  await shows(page, applied(state, "B"));
  await eventually(async () => (await time.innerText()) > "0:00.00", true);

  await page.reload();
  await shows(page, applied(state, "B"));
  await press(page, "Redo");
  await reads(count, "2");
  for (const move of ["D'", "B'", ...undone(moves)]) {
    for (let left = move.endsWith("2") ? 2 : 1; left; left--)
      await press(page, move.replace("2", ""));
  }
  await reads(
    page.locator(".notice.good"),
    /and 10 moves\. Par is 6, the fewest possible: you are 4 over par/,
  );
  assert.ok(
    judge("cube.is_solved(given)", applied(state, await page.locator("p.made").innerText())),
  );

  await page.reload();
  await reads(
    page.locator(".solves tbody"),
    /^[^\n]*2 · 6 moves\s+\d:\d\d\.\d\d\s+10\s+4 over par\s+Again$/,
  );
  await press(page, "Again");
  await shows(page, state);
  const board = { league: "live", size: 3, result_class: "community" };
  assert.deepEqual((await service.call("get_leaderboard", board)).rows, []);

  await page.getByLabel("Seed").fill("1.5");
  await press(page, "Use seed");
  assert.match(
    await page.getByLabel("Seed").evaluate((input) => input.validationMessage),
    /whole number/,
  );
});
