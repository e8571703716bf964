// Solve my cube: painting it, mending it, and the search.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import {
  eventually,
  paste,
  PHONE,
  pick,
  placesOf,
  press,
  reads,
  shows,
  stateOn,
  pressAfresh,
} from "./browser.mjs";
import { pageTest, screenTest } from "./fixture.mjs";
import { applied, judge, ROOT, scramble, solved, startService } from "./service.mjs";

const inColours = (state) => state.replace(/./g, (face) => "WRGYOB"["URFDLB".indexOf(face)]);
const answerLink = (page) => page.getByRole("link", { name: "Show me the moves" });
const finished = (page) => page.locator("a.go").waitFor();
const listedMoves = (page) => page.locator(".chips button").allInnerTexts();

async function tabTo(page, locator) {
  for (let presses = 0; presses < 40; presses++) {
    if (await locator.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail("Tab does not reach it");
}

screenTest("a cube is painted, solved and followed by keyboard alone", async (open) => {
  const state = applied(solved(3), "R U2 F' D L");
  const page = await open("/solve");
  await tabTo(page, page.getByRole("radio", { name: "5×5" }));
  while (!(await page.getByRole("radio", { name: "3×3" }).isChecked())) {
    await page.keyboard.press("ArrowLeft");
  }
  await tabTo(page, page.locator(".easel .sticker").first());
  const holds = {
    F: "green.*white",
    R: "red.*white",
    B: "blue.*white",
    L: "orange.*white",
    U: "white.*blue",
    D: "yellow.*green",
  };
  for (const [face, colours] of Object.entries(holds)) {
    await reads(page.locator(".guidance"), new RegExp(`The ${colours} on top`));
    const first = 9 * "URFDLB".indexOf(face);
    await page.keyboard.type(inColours(state.slice(first, first + 9)).toLowerCase());
  }
  await shows(page, state);
  assert.deepEqual(await page.locator(".palette small").allInnerTexts(), Array(6).fill("9/9"));
  await tabTo(page, page.getByRole("button", { name: "Solve", exact: true }));
  await page.keyboard.press("Enter");
  await finished(page);
  await reads(page.locator(".lengths"), /5\s+moves, the fewest possible/);
  await tabTo(page, answerLink(page));
  await page.keyboard.press("Enter");
  await reads(
    page.locator(".cue"),
    /Move 1 of 5\s+L'\s+The left layer\s+A quarter turn: its front goes up/,
  );
  await page.keyboard.press("End");
  await shows(page, solved(3));
});

screenTest(
  "painting by touch can be undone, and outlives a reload",
  async (open) => {
    const page = await open("/solve");
    await page.getByRole("radio", { name: "2×2" }).tap();
    await page.getByRole("radio", { name: "blue" }).tap();
    await page.getByRole("button", { name: "Next face" }).tap();
    await page.getByRole("button", { name: "Row 2, column 1" }).tap();
    const painted = ".".repeat(6) + "B" + ".".repeat(17);
    await shows(page, painted);
    await press(page, "Solve");
    await reads(page.locator(".message"), "23 stickers still to paint.");
    await press(page, "Clear");
    await shows(page, ".".repeat(24));
    await press(page, "Undo");
    await page.reload();
    await shows(page, painted);
    await reads(page.locator(".painter h3"), /^Right face/);
  },
  { device: PHONE },
);

screenTest("an impossible cube shows its cause, and lights its stickers", async (open) => {
  const page = await open("/solve");
  const stickers = [...solved(5)];
  [stickers[14], stickers[27]] = ["R", "U"];
  await paste(page, stickers.join(""));
  await press(page, "Solve");
  await reads(page.locator(".message"), /One edge piece is the wrong way round/);
  assert.deepEqual(await placesOf(page, ".lit"), [14, 27]);
  assert.equal(await page.locator(".entry .notice:visible").count(), 1);
  await pick(page, "Paint");
  await page.getByRole("radio", { name: "red" }).check();
  await page.getByRole("button", { name: "look at this one" }).click();
  assert.deepEqual(await placesOf(page, ".lit"), [14]);
});

screenTest(
  "a refusal speaks of colours and faces, and of no piece by its trade name",
  async (open) => {
    const page = await open("/solve");
    const swapped = (state, ...pairs) => {
      const stickers = [...state];
      for (const [a, b] of pairs) [stickers[a], stickers[b]] = [stickers[b], stickers[a]];
      return stickers.join("");
    };
    const mixed = applied(solved(5), scramble(3, 5));
    for (const [state, words] of [
      ["R" + solved(5).slice(1), /Each colour has 25 stickers, but here are 24 white and 26 red/],
      [swapped(solved(5), [6, 32]), /too often in like places, in the middles of the faces/],
      [swapped(solved(5), [9, 28]), /An edge piece is the wrong way round/],
      [swapped(solved(5), [24, 25]), /Two stickers of one corner/],
      [[...mixed.slice(0, 25)].reverse().join("") + mixed.slice(25), /upside down: the top\./],
    ]) {
      await paste(page, state);
      await pressAfresh(page, "Solve");
      await reads(page.locator(".message"), words);
      assert.doesNotMatch(await page.locator("main").innerText(), /slice|wing|[xt]-centre|parity/i);
    }
  },
);

screenTest(
  "a scan's doubtful stickers are a tap from mended, and it costs no painting",
  async (open) => {
    const state = applied(solved(3), "R U F");
    const page = await open("/solve");
    await pick(page, "3×3");
    await page.getByRole("button", { name: "Row 1, column 1" }).click();
    const painting = await stateOn(page);
    await pick(page, "5×5");
    const misread = `${state.slice(0, 47)}${state[47] === "D" ? "U" : "D"}${state.slice(48)}`;
    await page.evaluate(
      async (reading) => (await import("/page/parts/drafts.js")).takeReading(reading),
      { state: misread, doubtful: [0, 47], notes: ["The top was turned."] },
    );
    await page.reload();
    await shows(page, misread);
    assert.deepEqual(await placesOf(page, ".lit"), [0, 47]);
    await reads(page.locator(".message"), /as it was read\. The top was turned/);
    await reads(page.locator(".painter h3"), /^Back face/);
    const colour = "white red green yellow orange blue".split(" ")["URFDLB".indexOf(state[47])];
    await press(page, `It is ${colour}`);
    await shows(page, state);
    await reads(page.locator(".painter h3"), /^Top face/);
    await press(page, "All are right");
    assert.deepEqual(await placesOf(page, ".lit"), []);
    for (let steps = 0; steps < 3; steps++) await press(page, "Undo");
    await shows(page, painting);
  },
);

screenTest("after Clear, and on another size, painting starts at the first face", async (open) => {
  const page = await open("/solve");
  for (const start of [() => press(page, "Clear"), () => pick(page, "4×4")]) {
    for (let face = 1; face < 6; face++) await press(page, "Next face →");
    await page.getByRole("button", { name: "Row 1, column 1" }).click();
    await reads(page.locator(".painter h3"), /6 of 6/);
    await start();
    await reads(page.locator(".painter h3"), /1 of 6/);
  }
});

screenTest("a double tap on Solve is not Stop, and Stop never shows the fallback", async (open) => {
  const page = await open("/solve");
  await paste(page, scramble(4, 5));
  await pick(page, "2 s");
  const button = page.locator(".bar > button");
  await button.dblclick({ delay: 40 });
  await finished(page);
  assert.ok(Number(await page.locator(".lengths strong").innerText()) < 100);

  await paste(page, scramble(5, 5));
  // A search that has got no further than the answer which it holds in reserve.
  await page.evaluate(() => {
    const answer = { count: 800, stages: [{ name: "cycles", goal: "cycles", moves: "R" }] };
    const line = new TextEncoder().encode(`${JSON.stringify({ kind: "better", answer })}\n`);
    window.fetch = async (_, { signal }) => {
      const start = (stream) => {
        stream.enqueue(line);
        signal.onabort = () => stream.error(signal.reason);
      };
      return new Response(new ReadableStream({ start }));
    };
  });
  await pressAfresh(page, "Solve");
  await reads(page.locator(".outcome"), "Searching…");
  await press(page, "Stop");
  await reads(button, "Solve");
  assert.equal(await page.locator(".outcome").isVisible(), false);
});

screenTest("a 5x5 is solved until told to stop, and its link brings all back", async (open) => {
  const page = await open("/solve");
  const state = applied(solved(5), scramble(7, 5));
  await paste(page, state);
  await pick(page, "60 s");
  await press(page, "Solve");
  await eventually(
    async () => Number(await page.locator(".lengths strong").innerText()) < 90,
    true,
  );
  await press(page, "Stop");
  await finished(page);
  const lengths = (await page.locator(".lengths :is(s, strong)").allInnerTexts()).map(Number);
  assert.deepEqual(
    lengths,
    lengths.toSorted((a, b) => b - a),
  );
  await page.reload();
  await reads(page.locator(".lengths strong"), String(lengths.at(-1)));
  await answerLink(page).click();

  await press(page, "Next →");
  await press(page, "Copy link");
  const friend = await open(await page.evaluate(() => navigator.clipboard.readText()));
  await shows(friend, state);
  const moves = await listedMoves(friend);
  assert.equal(moves.length, lengths.at(-1));
  assert.match(moves.join(" "), /^([URFDLB]w?['2]? ?)+$/);

  assert.doesNotMatch(await friend.locator(".stages").innerText(), /slice|wing|parity|ax[ie]s/i);
  const stage = await friend.locator(".chips").first().locator("button").count();
  const isAt = async (step) => {
    await shows(friend, applied(state, moves.slice(0, step)));
    await reads(friend.locator(".cue > strong"), moves[step]);
  };
  await friend.keyboard.press("PageDown");
  await isAt(stage);
  await press(friend, "← Back");
  await isAt(stage - 1);
  await friend.reload();
  await isAt(stage - 1);
  await friend.getByRole("slider").fill(String(moves.length - 1));
  await pick(friend, "1.5 s");
  await press(friend, "Play");
  await reads(friend.locator(".cue b"), "Solved!");
  await shows(friend, applied(state, moves));
  assert.ok(judge("cube.is_solved(given)", await stateOn(friend)));
});

screenTest("a 4x4 is painted with any face in front, and solved in either metric", async (open) => {
  const state = applied(solved(4), `${scramble(7, 4)} x y`);
  const page = await open("/solve");
  await pick(page, "4×4");
  await shows(page, ".".repeat(96));
  await reads(page.locator(".guidance"), /Any face can be the front/);
  await page.locator(".easel .sticker").first().focus();
  for (const face of "FRBLUD") {
    const first = 16 * "URFDLB".indexOf(face);
    await page.keyboard.type(inColours(state.slice(first, first + 16)).toLowerCase());
  }
  await shows(page, state);
  await pick(page, "2 s");
  for (const [metric, turns] of [
    ["Easier turns", /^([URFDLB]w?['2]? ?)+$/],
    ["Fewer turns", /\d[URFDLB]/],
  ]) {
    await pick(page, metric);
    await pressAfresh(page, "Solve");
    await reads(page.locator(".bar > button"), "Stop");
    await finished(page);
    const answer = await open(await answerLink(page).getAttribute("href"));
    const moves = await listedMoves(answer);
    assert.match(moves.join(" "), turns);
    assert.ok(judge("cube.is_solved(given)", applied(state, moves)));
    await answer.keyboard.press("End");
    await shows(answer, applied(state, moves));
  }

  const stickers = [...solved(4)];
  [stickers[7], stickers[21]] = ["R", "U"];
  await paste(page, stickers.join(""));
  await press(page, "Solve");
  await reads(page.locator(".message"), /No piece of a real cube has these colours/);
  assert.deepEqual(await placesOf(page, ".lit"), [7, 18]);
});

pageTest(
  "a solve waits its turn, ends with its page, and is off for a ranked match",
  async (open, service) => {
    const [first, second] = [await open("/solve"), await open("/solve")];
    await paste(first, scramble(1, 5));
    await paste(second, "R U");
    await pick(first, "60 s");
    await press(first, "Solve");
    await answerLink(first).waitFor();
    await press(second, "Solve");
    await second.getByText("Waiting for 1 other cube").waitFor();
    await first.goto("/guide");
    await second.locator("a.go").waitFor({ timeout: 40_000 }); // sooner than the first would end

    const entrant = await service.enter(await service.create({ ranked: true }), 0, "Ann");
    await pressAfresh(second, "Solve");
    await reads(
      second.locator(".solver-notice"),
      "The solver is off while a ranked match is open.",
    );
    await entrant.abandon();
    await second.locator(".solver-notice").waitFor({ state: "hidden" });
  },
);

// A copy with no solver. Its build fails once; then it waits for a word, and borrows the real one.
const copy = mkdtempSync(join(tmpdir(), "unbuilt-"));
after(() => rmSync(copy, { recursive: true }));
for (const path of ["solver/__init__.py", "solver/shortcube", "solver/src/solve"])
  cpSync(join(ROOT, path), join(copy, path), { recursive: true });
writeFileSync(
  join(copy, "solver/build.py"),
  `import pathlib, sys, time
here = pathlib.Path(__file__).parent
if not (here / "tried").exists():
    (here / "tried").touch()
    sys.exit("the disk is full")
print("compiling", file=sys.stderr)
while not (here / "go").exists():
    time.sleep(0.05)
(here / "build").symlink_to(pathlib.Path(${JSON.stringify(ROOT)}, "solver", "build"))
`,
);

pageTest(
  "missing tables are offered, made with progress, and used",
  async (open) => {
    const page = await open("/solve");
    const notice = page.locator(".solver-notice");
    await press(page, "Make the tables");
    await reads(notice, /5×5's tables could not be made\.\s+the disk is full/);
    await pick(page, "2×2");
    await reads(notice, /2×2's tables are not made yet/);
    await press(page, "Make the tables");
    await paste(page, "R U");
    await page.reload();
    await reads(notice, /Making the 2×2's tables.*Step 1.*compiling/s);
    writeFileSync(join(copy, "solver/go"), "");
    await reads(notice, "The solver is ready.");
    await press(page, "Solve");
    await reads(page.locator(".lengths strong"), "2");
  },
  { serve: () => startService([], copy) },
);
