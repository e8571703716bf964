// Moves as they are written, and as they are said.

import { FACES } from "./geometry.js";

/** @import { Turn } from "./geometry.js" */

/** @type {Record<string, string>} */
const FOLLOWS = { M: "L", E: "D", S: "F", x: "R", y: "U", z: "F" };
const PRIMES = /[’′‘`´]/g;
const MOVE = /^(?:(?:(\d+)-)?(\d+))?(?:([URFDLB]w|[urfdlb])|([URFDLB])|([MES])|([xyz]))(2)?(')?$/;

/** Any move that a match accepts. @param {string} word @param {number} size @returns {Turn} */
export function readMove(word, size) {
  const parts = MOVE.exec(word.replace(PRIMES, "'"));
  if (!parts) throw new Error(`“${word.slice(0, 20)}” is not a move.`);
  const [, from, to, block, single, slice, rotation, half, prime] = parts;
  const face = single ?? block?.[0].toUpperCase() ?? FOLLOWS[slice ?? rotation];
  let [first, last] = [Number(from ?? 1), Number(to ?? 2)];
  if (single) first = last = Number(to ?? 1);
  if (slice) first = last = (size + 1) / 2;
  if (rotation) [first, last] = [1, size];
  if (!Number.isInteger(first) || first < 1 || first > last || last > size) {
    throw new Error(`${word.slice(0, 20)} is not a move on a ${size}×${size}.`);
  }
  return { face, first, last, quarters: half ? 2 : prime ? -1 : 1 };
}

/**
 * The moves in text as people type it, by the benchmark's rules.
 * @param {string} text @param {number} size
 */
export function readMoves(text, size) {
  const move = new RegExp(`(?:[2-${Math.max(size, 5) - 1}]?[URFDLB]w?|[MESxyz])2?'?`, "g");
  const words = text.replace(PRIMES, "'").match(/[^\s,;]+/g) ?? [];
  const moves = words.flatMap((word) => {
    const stray = word.replace(move, "");
    if (!stray) return word.match(move) ?? [];
    const cause = /^[urfdlb]2?'?$/.test(stray)
      ? "a small letter means two layers to some and one to others, so write Rw or 2R"
      : "moves look like R, Rw', 3Rw2, 2R, M or x";
    throw new Error(`Cannot read “${word.slice(0, 20)}”: ${cause}.`);
  });
  const tooDeep = moves.find((each) => !isRotation(each) && readMove(each, size).last === size);
  if (tooDeep) throw new Error(`${tooDeep} is not a move on a ${size}×${size}.`);
  return moves;
}

/** @param {string} word */
export const isRotation = (word) => /^[xyz]/.test(word);

/** Rotations are free, and a quarter turn made twice is one half turn. @param {string[]} words */
export function countMoves(words) {
  let [count, halfMade] = [0, ""];
  for (const word of words) {
    if (word !== halfMade && !isRotation(word)) count++;
    halfMade = word === halfMade ? "" : word;
  }
  return count;
}

/**
 * The usual name of a turn of one layer, or of a block that starts at its face.
 * @param {Turn} turn @param {number} size @returns {string}
 */
export function nameOf({ face, first, last, quarters }, size) {
  const central = first + last === size + 1;
  const letters = central ? (first === 1 ? "xyz" : "MES") : "";
  const own = [...letters].find((each) => FOLLOWS[each] === face);
  // What has a letter of its own, or lies nearer to the opposite face, is named from there.
  if (!own && first + last >= size + 1) {
    const opposite = FACES[(FACES.indexOf(face) + 3) % 6];
    const mirrored = { face: opposite, first: size + 1 - last, last: size + 1 - first };
    return nameOf({ ...mirrored, quarters: -quarters }, size);
  }
  const wide = first < last;
  const name = own ?? `${last > (wide ? 2 : 1) ? last : ""}${face}${wide ? "w" : ""}`;
  return name + (Math.abs(quarters) === 2 ? "2" : quarters < 0 ? "'" : "");
}

/**
 * Each face's name, and what someone who looks at the front sees a turn do, one way and the other.
 * @type {Record<string, [name: string, clockwise: string, anticlockwise: string]>}
 */
const SIDES = {
  U: ["top", "front goes left", "front goes right"],
  R: ["right", "front goes up", "front goes down"],
  F: ["front", "top goes right", "top goes left"],
  D: ["bottom", "front goes right", "front goes left"],
  L: ["left", "front goes down", "front goes up"],
  B: ["back", "top goes left", "top goes right"],
};

/** @param {string} face */
export const sideName = (face) => SIDES[face][0];

/** What to take hold of, and what to do with it. @param {Turn} turn @param {number} size */
export function describe({ face, first, last, quarters }, size) {
  const [side, clockwise, anticlockwise] = SIDES[face];
  let layers = `The ${side} layer`;
  if (last - first + 1 === size) layers = "The whole cube";
  else if (first < last) layers = `The ${last} ${side} layers together`;
  else if (first + last === size + 1) layers = `The middle layer, beside the ${side} ones`;
  else if (first > 1) layers = `Only layer ${first} from the ${side}`;
  const quarter = `A quarter turn: its ${quarters > 0 ? clockwise : anticlockwise}`;
  return [layers, quarters === 2 ? "A half turn, either way" : quarter];
}
