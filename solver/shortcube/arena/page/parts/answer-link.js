// A cube and its answer, as a link. It is all after the #, so no server is told or needed to keep it.

import { isSolved } from "../cube/geometry.js";
import { readMoves } from "../cube/notation.js";
import { readState } from "../cube/stickers.js";
import { Track } from "../cube/track.js";

const VERSION = "1";
const MAX_MOVES = 2000;
const MAX_GOAL = 100;

/** @param {string} state @param {import("../api.js").Stage[]} stages */
export function answerHash(state, stages) {
  const fields = new URLSearchParams({ v: VERSION, cube: state });
  for (const { goal, moves } of stages) {
    fields.append("goal", goal);
    fields.append("moves", moves);
  }
  return `#${fields}&at=0`;
}

/** @param {string} hash @param {number} step */
export function linkAtStep(hash, step) {
  const fields = new URLSearchParams(hash.slice(1));
  fields.set("at", String(step));
  return `#${fields}`;
}

/** Throws an Error unless the moves solve the cube. @param {string} hash @param {number[]} sizes */
export function readAnswerLink(hash, sizes) {
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("v")) throw new Error("This link holds no cube.");
  if (fields.get("v") !== VERSION)
    throw new Error("This link is from a later version of the page.");
  const track = new Track(readState(fields.get("cube") ?? "", sizes));
  const goals = fields.getAll("goal");
  const stages = fields.getAll("moves").map((moves, nth) => {
    const [first, words] = [track.length, readMoves(moves, track.size)];
    if (Math.max(nth, first + words.length) > MAX_MOVES) {
      throw new Error(`A link has ${MAX_MOVES} moves at most.`);
    }
    for (const word of words) track.add(word);
    return { goal: (goals[nth] ?? "solved").slice(0, MAX_GOAL), first, end: track.length };
  });
  if (!isSolved(track.end)) throw new Error("These moves do not solve this cube.");
  const step = Math.min(Math.max(0, parseInt(fields.get("at") ?? "") || 0), track.length);
  return { track, stages: stages.filter(({ first, end }) => first < end), step };
}
