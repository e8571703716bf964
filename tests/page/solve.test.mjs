// Solve my cube, and following the answer.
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
} from "./browser.mjs";
import { pageTest } from "./fixture.mjs";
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

pageTest("a cube is painted, solved and followed by keyboard alone", async (open) => {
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

pageTest(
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
    await reads(page.locator(".outcome"), "23 stickers still to paint.");
    await press(page, "Clear");
    await shows(page, ".".repeat(24));
    await press(page, "Undo");
    await page.reload();
    await shows(page, painted);
    await reads(page.locator(".painter h3"), /^Right face/);
  },
  { device: PHONE },
);

pageTest("pasted text is read as people write it, or its fault is named", async (open) => {
  const page = await open("/solve");
  const state = applied(solved(5), "Rw U' 2F2 M");
  const net = judge("cube.show(given)", state);
  for (const [text, kind] of [
    ["Rw, U’;\n2F2'M", "scramble"],
    [`\ufeff${net.replaceAll("\n", "\r\n")}\r\n`, "state"],
    [JSON.stringify(inColours(state).toLowerCase().match(/.{25}/g)), "state"],
  ]) {
    await press(page, "Clear");
    await paste(page, text, kind);
    await shows(page, state);
  }
  for (const [text, kind, cause] of [
    ["R r U", "scramble", /“r”.*write Rw or 2R/],
    ["R <b>", "scramble", /Cannot read “<b>”/],
    [state.slice(1), "state", /149 letters.*5×5 has 150/],
    ["X" + state.slice(1), "state", /X at U row 1 column 1/],
    ["R ".repeat(40_000), "scramble", /too long/],
  ]) {
    await paste(page, text, kind);
    await reads(page.locator(".entry .notice.bad"), cause);
    assert.equal(await stateOn(page), state);
  }
  const small = applied(solved(3), "R U");
  await paste(
    page,
    small.replace(/./g, (face) => "ACEHJK"["URFDLB".indexOf(face)]),
    "state",
  );
  await shows(page, small);
  assert.ok(await page.getByRole("radio", { name: "3×3" }).isChecked());
});

pageTest("an impossible cube shows its cause, and lights its stickers", async (open) => {
  const page = await open("/solve");
  const stickers = [...solved(5)];
  [stickers[14], stickers[27]] = ["R", "U"];
  await paste(page, stickers.join(""), "state");
  await press(page, "Solve");
  await reads(page.locator(".outcome"), /Flipped middle edge/);
  assert.deepEqual(await placesOf(page, ".lit"), [14, 27]);
  assert.equal(await page.locator(".entry .notice:visible").count(), 0);
  await pick(page, "Painting");
  await page.getByRole("radio", { name: "green" }).check();
  await page.getByRole("button", { name: "look at this one" }).click();
  assert.deepEqual(await placesOf(page, ".lit"), []);
});

pageTest("a 5x5 is solved until told to stop, and its link brings all back", async (open) => {
  const page = await open("/solve");
  const state = applied(solved(5), scramble(7, 5));
  await paste(page, state, "state");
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
  await press(friend, "Play");
  await reads(friend.locator(".cue b"), "Solved!");
  await shows(friend, applied(state, moves));
  assert.ok(judge("cube.is_solved(given)", await stateOn(friend)));
});

pageTest("a 4x4 is painted with any face in front, and solved in either metric", async (open) => {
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
    ["Outer and wide", /^([URFDLB]w?['2]? ?)+$/],
    ["Slices too", /\d[URFDLB]/],
  ]) {
    await pick(page, metric);
    await press(page, "Solve");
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
  await paste(page, stickers.join(""), "state");
  await press(page, "Solve");
  await reads(page.locator(".outcome"), /Wing that does not exist: RR/);
  assert.deepEqual(await placesOf(page, ".lit"), [7, 18]);
});

pageTest("an answer says how to hold the cube, by its centres or by a corner", async (open) => {
  for (const [size, grip] of [
    [3, /Centres: white on top, green in front/],
    [4, /Top front right corner:\ngreen on top, yellow in front/],
  ]) {
    const fields = { v: 1, cube: applied(solved(size), "R"), goal: "solved", moves: "R'" };
    await reads((await open(`/answer#${new URLSearchParams(fields)}`)).locator(".cue"), grip);
  }
});

pageTest("the next move's layer is marked, and a damaged link is refused", async (open) => {
  const fields = { v: 1, cube: applied(solved(3), "U"), goal: "<i>up</i>", moves: "U'" };
  const linkWith = (change) => `/answer#${new URLSearchParams({ ...fields, ...change })}`;
  const page = await open(linkWith({}));
  const top = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 18, 19, 20, 36, 37, 38, 45, 46, 47];
  assert.deepEqual(await placesOf(page, ":not(.dim)"), top);
  await reads(page.locator(".stages .plain"), "<i>up</i>");
  for (const [change, cause] of [
    [{ moves: "U" }, /do not solve/],
    [{ v: 2 }, /later version/],
    [{ cube: "UUU" }, /3 letters/],
    [{ moves: "R ".repeat(2001) }, /2000 moves at most/],
  ]) {
    await reads((await open(linkWith(change))).locator(".empty"), cause);
  }
});

pageTest(
  "a solve waits its turn, ends with its page, and is off for a ranked match",
  async (open, service) => {
    const [first, second] = [await open("/solve"), await open("/solve")];
    await paste(first, scramble(1, 5), "scramble");
    await paste(second, "R U", "scramble");
    await pick(first, "60 s");
    await press(first, "Solve");
    await answerLink(first).waitFor();
    await press(second, "Solve");
    await second.getByText("Waiting for 1 other cube").waitFor();
    await first.goto("/guide");
    await second.locator("a.go").waitFor({ timeout: 40_000 }); // sooner than the first would end

    const entrant = await service.enter(await service.create({ ranked: true }), 0, "Ann");
    await press(second, "Solve");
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
print("made the first table with", *sys.argv[1:], file=sys.stderr)
while not (here / "go").exists():
    time.sleep(0.05)
for name in ("build", "tables"):
    (here / name).symlink_to(pathlib.Path(${JSON.stringify(ROOT)}, "solver", name))
`,
);

pageTest(
  "missing tables are offered, made with progress, and used",
  async (open) => {
    const page = await open("/solve");
    const notice = page.locator(".solver-notice");
    await press(page, "Make the tables");
    await reads(notice, /5×5's tables could not be made\.\s+the disk is full/);
    await pick(page, "3×3");
    await reads(notice, /3×3's tables are not made yet/);
    await press(page, "Make the tables");
    await paste(page, "R U", "scramble");
    await page.reload();
    await reads(notice, /Making the 3×3's tables.*Step 1.*first table with --size 3/s);
    writeFileSync(join(copy, "solver/go"), "");
    await reads(notice, "The solver is ready.");
    await press(page, "Solve");
    await reads(page.locator(".lengths strong"), "2");
  },
  { serve: () => startService([], copy) },
);
