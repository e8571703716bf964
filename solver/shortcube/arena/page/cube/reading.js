// From what someone pastes to a cube.

import { sizeOf, solved, turned } from "./geometry.js";
import { looksLikeMoves, readMove, readMoves } from "./notation.js";
import { readState } from "./stickers.js";
import { plain, ReadingError } from "./text.js";

export { ReadingError };

/**
 * @import { LowerCase } from "./notation.js"
 *
 * @typedef {object} Correction a face that was shown turned or out of order
 * @property {string} face
 * @property {string} given_as
 * @property {number} quarters it was turned clockwise to put it right
 * @property {boolean} mirrored
 *
 * @typedef {object} Reading
 * @property {"state" | "moves"} from
 * @property {number} size
 * @property {string} state in the page's letters
 * @property {string[]} moves with brackets multiplied out; none for a state
 * @property {number | null} suggestedSize if the moves look like a scramble for another size
 * @property {number[]} doubtful stickers, if they were measured colours
 * @property {Correction[]} corrections
 */

const SIZES = [2, 3, 4, 5];
const LABEL = /^\s*(?:\d+[.):]\s+)?(?:scramble\s*:)?/i;

/**
 * A state, or moves for a cube of this size. Throws a ReadingError.
 * @param {string} text @param {number} size @param {LowerCase} [lowerCase]
 * @returns {Promise<Reading>}
 */
export async function readPasted(text, size, lowerCase) {
  try {
    const reading = readHere(text, size, lowerCase);
    const likely = likelySize(reading.moves, text, size);
    return { ...reading, suggestedSize: likely === reading.size ? null : likely };
  } catch (error) {
    if (error instanceof ReadingError && error.kind === "bad-move") {
      error.suggestedSize = sizeThatHas(text, size);
    }
    throw error;
  }
}

/** @param {string} text @param {number} size @param {LowerCase} [lowerCase] @returns {Reading} */
function readHere(text, size, lowerCase) {
  const common = { suggestedSize: null, doubtful: [], corrections: [] };
  const scramble = plain(text).replace(LABEL, "");
  try {
    const state = readState(text, SIZES);
    // Moves with no amounts, or no primes, can pass for letters, but not in equal numbers.
    const isEven = [...state].every((each) => state.split(each).length - 1 === state.length / 6);
    if (isEven || !looksLikeMoves(scramble)) {
      return { ...common, from: "state", size: sizeOf(state), state, moves: [] };
    }
  } catch (error) {
    if (!looksLikeMoves(scramble)) throw error;
  }
  const moves = readMoves(scramble, size, lowerCase);
  const state = moves.map((move) => readMove(move, size)).reduce(turned, solved(size));
  return { ...common, from: "moves", size, state, moves };
}

/**
 * The size whose scrambles these moves resemble, if any.
 * @param {string[]} moves @param {string} text as they were written @param {number} size on show
 */
function likelySize(moves, text, size) {
  const count = (/** @type {RegExp} */ kind) => moves.filter((move) => kind.test(move)).length;
  const [all, wide] = [moves.length, count(/^[A-Z]w/)];
  // A 3×3's wide and inner turns are written r and M.
  const isDeep = (wide > 1 && /[A-Z]w/.test(text)) || count(/^\d/) > 0;
  const isBig = isDeep && (size < 4 || (wide > 4 && all >= 35));
  if (isBig) return all >= 35 && all < 55 && !count(/^[DLB]w/) ? 4 : 5;
  if (count(/^[URFDLB]/) < all) return null;
  const faces = new Set(moves.map((move) => move[0])).size;
  if (wide <= 2 && faces >= 5 && all >= 15 && all <= 30) return 3;
  return !wide && faces === 3 && count(/^[URF]/) === all && all >= 9 && all <= 11 ? 2 : null;
}

/** A larger size, for moves that are too deep for this one. @param {string} text @param {number} size */
function sizeThatHas(text, size) {
  for (const larger of SIZES.filter((each) => each > size)) {
    try {
      const moves = readMoves(plain(text).replace(LABEL, ""), larger, "wide");
      return Math.max(larger, likelySize(moves, text, size) ?? 0);
    } catch {
      continue;
    }
  }
  return null;
}
