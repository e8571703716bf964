// Reading moves, states and measured colours.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { pageTest } from "./fixture.mjs";
import { applied, scramble, solved } from "./service.mjs";

const CASES = JSON.parse(readFileSync(new URL("../text/cases.json", import.meta.url), "utf8"));

pageTest("the page reads every case as the solver and cube.py do", async (open) => {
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
        (!rules.includes("cubebench") || inAMatch === expected || (kind && /^[A-Z]+$/.test(inAMatch))) &&
        (rules.includes("cubebench") || inAMatch === "bad-move")
      );
    };
    return [
      ...moves.filter((each) => !isRight(each)),
      ...states.filter(({ text, state, kind }) => outcome(() => readStickers(text, [2, 3])) !== (kind ?? state)),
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

pageTest("pasted text is told to be a state or moves, and its size is guessed", async (open) => {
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
});
