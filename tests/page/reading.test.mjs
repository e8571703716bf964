// Reading moves, states and measured colours.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { pageTest, screenTest } from "./fixture.mjs";
import { applied, scramble, solved, startService } from "./service.mjs";

const CASES = JSON.parse(readFileSync(new URL("../text/cases.json", import.meta.url), "utf8"));
const RGB = {
  U: [220, 215, 205],
  R: [170, 25, 30],
  F: [25, 150, 70],
  D: [225, 200, 40],
  L: [235, 95, 25],
  B: [20, 65, 170],
};

screenTest("the page reads every case as the solver and cube.py do", async (open) => {
  const page = await open("/guide");
  const wrong = await page.evaluate(async ({ moves, states }) => {
    const { solved, turned } = await import("/page/cube/geometry.js");
    const { readMove, readMoves } = await import("/page/cube/notation.js");
    const { readStickers } = await import("/page/cube/stickers.js");
    const outcome = (read) => {
      try {
        return read();
      } catch (error) {
        return error.kind;
      }
    };
    const made = (words, size) => words.map((w) => readMove(w, size)).reduce(turned, solved(size));
    const isRight = ({ text, size, lower_case, means, kind, rules = [] }) => {
      const expected = kind ?? made(means.split(" "), size);
      const inAMatch = outcome(() => made([text], size));
      return (
        outcome(() => made(readMoves(text, size, lower_case), size)) === expected &&
        (!rules.includes("cubebench") ||
          inAMatch === expected ||
          (kind && /^[A-Z]+$/.test(inAMatch))) &&
        (rules.includes("cubebench") || inAMatch === "bad-move")
      );
    };
    return [
      ...moves.filter((each) => !isRight(each)),
      ...states.filter(
        ({ text, state, kind }) => outcome(() => readStickers(text, [2, 3])) !== (kind ?? state),
      ),
    ];
  }, CASES);
  assert.deepEqual(wrong, []);
});

/** What readPasted gives, or what it throws. */
const pasted = (page, ...given) =>
  page.evaluate(async (given) => {
    const { readPasted } = await import("/page/cube/reading.js");
    return readPasted(...given).catch((error) => ({ ...error }));
  }, given);

async function readsWhatIsPasted(open) {
  const page = await open("/guide");
  const state = applied(solved(3), "R U F'");
  const digits = [...state].map((face) => "URFDLB".indexOf(face)).join("");
  for (const [given, expected] of [
    [[digits, 5], { from: "state", size: 3, state, moves: [] }],
    [["1. (R U) F' // pair", 3], { from: "moves", state, moves: ["R", "U", "F'"] }],
    [["R U", 5], { from: "moves", size: 5, suggestedSize: null }],
    [[scramble(1, 5), 3], { size: 3, suggestedSize: 5 }],
    [["Rw U Lw2", 3], { suggestedSize: 5 }],
    [["r U r'", 3], { suggestedSize: null }],
    [[scramble(1, 5), 2], { kind: "bad-move", suggestedSize: 5 }],
    [[scramble(1, 4), 5], { size: 5, suggestedSize: 4 }],
    [[scramble(1, 6), 5], { size: 5, suggestedSize: 6 }],
    [[scramble(1, 7), 3], { kind: "bad-move", suggestedSize: 7 }],
    [[scramble(1, 7), 7], { size: 7, suggestedSize: null }],
    [[solved(6), 5], { from: "state", size: 6 }],
    [[scramble(1, 3), 5], { size: 5, suggestedSize: 3 }],
    [[scramble(1, 3), 3], { size: 3, suggestedSize: null }],
    [["r U r'", 4], { kind: "lower-case" }],
    [["r U r'", 4, "inner"], { moves: ["2R", "U", "2R'"] }],
    [["R U Q'", 3], { kind: "bad-move", word: "Q'" }],
    [[state.slice(1), 3], { kind: "wrong-length", count: 53 }],
  ]) {
    const reading = await pasted(page, ...given);
    assert.deepEqual({ ...reading, ...expected }, reading, given[0]);
  }
  return page;
}

screenTest("the engine reads what is pasted, and says what is wrong with it", async (open) => {
  const page = await readsWhatIsPasted(open);
  assert.equal((await pasted(page, `?${solved(2).slice(1)}`, 3)).state, solved(2));
  const stickers = [...solved(3)];
  [stickers[5], stickers[10]] = "RU";
  const { kind, state, stickers: lit } = await pasted(page, stickers.join(""), 3);
  assert.deepEqual([kind, state, lit.sort()], ["flipped-edge", stickers.join(""), [10, 5]]);
});

pageTest(
  "with the solver off, the page reads it alone",
  async (open) => {
    const page = await readsWhatIsPasted(open);
    const colours = [...solved(2)].map((face) => RGB[face]);
    assert.equal((await pasted(page, JSON.stringify(colours), 3)).kind, "no-engine");
  },
  { serve: () => startService(["--solver", "off"]) },
);

screenTest("measured colours come back with each sticker's source, sure or not", async (open) => {
  const page = await open("/guide");
  const read = (samples) =>
    page.evaluate(async (all) => (await import("/page/cube/reading.js")).readColours(all), samples);
  const state = applied(solved(4), scramble(1, 4));
  const samples = [...state].map((face) => RGB[face]);
  const quarterBack = (_, at) => samples[16 + (at % 4) * 4 + 3 - Math.floor(at / 4)];
  samples.splice(16, 16, ...Array.from({ length: 16 }, quarterBack));
  const scan = await read(samples);
  assert.deepEqual([scan.state, scan.sure], [state, true]);
  assert.deepEqual(scan.corrections, [{ face: "R", given_as: "R", quarters: 1, mirrored: false }]);
  assert.deepEqual(
    scan.sources.map((at) => samples[at]),
    [...state].map((face) => RGB[face]),
  );

  const hidden = [21, [5, 6, 9, 10].find((at) => state[at] !== state[21])].sort((a, b) => a - b);
  for (const at of hidden) samples[scan.sources[at]] = null;
  const { sure, kind, doubtful } = await read(samples);
  assert.deepEqual([sure, kind, doubtful], [false, "unclear-colours", hidden]);
});
