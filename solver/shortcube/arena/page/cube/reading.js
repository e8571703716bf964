// From what someone pastes, or a camera sees, to a cube. The engine reads it if it is on.

import { post } from "../api.js";
import { FACES, sizeOf, solved, turned } from "./geometry.js";
import { looksLikeMoves, readMove, readMoves } from "./notation.js";
import { inPageLetters, readState } from "./stickers.js";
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
 *
 * @typedef {object} Scan
 * @property {number} size
 * @property {string} state the likeliest cube, with its faces put right
 * @property {boolean} sure or else `kind` says why the engine refused it
 * @property {string | null} kind
 * @property {number[]} doubtful places in `state`
 * @property {Correction[]} corrections
 * @property {number[]} sources for each place in `state`, that of its colour among those given
 *
 * @typedef {{ state: string, size: number, doubtful: number[], corrections: Correction[] }} Cube
 *
 * @typedef {object} EngineReply `solving/reading.py` is the other end
 * @property {string} [off] why the engine did not read it
 * @property {"state" | "moves"} [from]
 * @property {Cube | null} [cube] beside a refusal, the likeliest
 * @property {{ kind: string, message: string, stickers: number[] }} [refusal]
 */

const SIZES = [2, 3, 4, 5, 6, 7];

/**
 * A state, or moves for a cube of this size. Throws a ReadingError.
 * @param {string} text @param {number} size @param {LowerCase} [lowerCase]
 * @returns {Promise<Reading>}
 */
export async function readPasted(text, size, lowerCase) {
  try {
    const { off, from, cube, refusal } = await askTheEngine(text, size, lowerCase);
    if (refusal) throw explained(refusal, cube, () => readHere(text, size, lowerCase));
    const reading = cube && from ? fromTheEngine(cube, from) : readHere(text, size, lowerCase, off);
    const moves = reading.from === "moves" ? readMoves(text, size, lowerCase) : [];
    const likely = likelySize(moves, text, size);
    return { ...reading, moves, suggestedSize: likely === size ? null : likely };
  } catch (error) {
    if (error instanceof ReadingError && error.kind === "bad-move") {
      error.suggestedSize = sizeThatHas(text, size);
    }
    throw error;
  }
}

/**
 * Throws a ReadingError only if there is not even a guess.
 * @param {(number[] | null)[]} samples red, green and blue for each sticker, or null if not seen
 * @returns {Promise<Scan>}
 */
export async function readColours(samples) {
  const text = JSON.stringify(samples.map((rgb) => rgb && rgb.map(Math.round)));
  const { off, cube, refusal } = await askTheEngine(text, Math.sqrt(samples.length / 6));
  if (!cube) throw new ReadingError(refusal?.kind ?? "no-engine", refusal?.message ?? off ?? "");
  return { ...placed(cube), sure: !refusal, kind: refusal?.kind ?? null };
}

/** @param {string} text @param {number} size @param {LowerCase} [lowerCase] @returns {Promise<EngineReply>} */
function askTheEngine(text, size, lowerCase) {
  plain(text); // refuses one that is too long to send
  return post("read", { text, size, lower_case: lowerCase }).catch(({ message }) => ({
    off: message,
  }));
}

/** With the doubtful stickers where they are once the faces are put right. @param {Cube} cube */
function placed({ state, size, doubtful, corrections }) {
  const sources = [...state].map((_, at) => {
    const face = FACES[Math.floor(at / size ** 2)];
    const {
      given_as = face,
      quarters = 0,
      mirrored = false,
    } = corrections.find((each) => each.face === face) ?? {};
    let [row, column] = [Math.floor(at / size) % size, at % size];
    for (let turn = 0; turn < quarters; turn++) [row, column] = [size - 1 - column, row];
    return (FACES.indexOf(given_as) * size + row) * size + (mirrored ? size - 1 - column : column);
  });
  return { state, size, corrections, sources, doubtful: doubtful.map((at) => sources.indexOf(at)) };
}

/** @param {Cube} cube @param {Reading["from"]} from */
function fromTheEngine(cube, from) {
  const { state, size, doubtful, corrections } = placed(cube);
  return { from, size, state: inPageLetters(state), doubtful, corrections };
}

/**
 * The engine's refusal, with what the page needs to show it: the stickers, or the word at fault.
 * @param {NonNullable<EngineReply["refusal"]>} refusal
 * @param {EngineReply["cube"]} likeliest
 * @param {() => { from: string, state: string }} readAgain
 */
function explained({ kind, message, stickers }, likeliest, readAgain) {
  if (likeliest) {
    const { state, doubtful } = placed(likeliest);
    return new ReadingError(kind, message, { state, stickers: doubtful });
  }
  try {
    const { from, state } = readAgain();
    return new ReadingError(kind, message, { stickers, state: from === "state" ? state : null });
  } catch (error) {
    const own = /** @type {ReadingError} */ (error);
    const { state, word, count } = own;
    return new ReadingError(kind, message, {
      stickers,
      state,
      ...(own.kind === kind && { word, count }),
    });
  }
}

/**
 * With no engine, a state is not checked, and measured colours cannot be read.
 * @param {string} text @param {number} size @param {LowerCase} [lowerCase]
 * @param {string} [off] why there is none
 * @returns {Omit<Reading, "moves" | "suggestedSize">}
 */
function readHere(text, size, lowerCase, off) {
  const certain = { doubtful: [], corrections: [] };
  try {
    const state = readState(text, SIZES);
    // Moves can pass for letters, but not in equal numbers.
    const isEven = [...state].every((each) => state.split(each).length - 1 === state.length / 6);
    if (isEven || !looksLikeMoves(text))
      return { ...certain, from: "state", size: sizeOf(state), state };
  } catch (error) {
    const colours = text.match(/#[\da-f]{6}\b|\b\d{1,3}(?:[\s,]+\d{1,3}){2}\b/gi) ?? [];
    if (off && colours.length >= 24 && /[6-9#]/.test(text))
      throw new ReadingError("no-engine", off);
    if (!looksLikeMoves(text)) throw error;
  }
  const turns = readMoves(text, size, lowerCase).map((move) => readMove(move, size));
  return { ...certain, from: "moves", size, state: turns.reduce(turned, solved(size)) };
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
  // Competitions scramble a 6×6 with 80 moves, none of them 3Dw, 3Lw or 3Bw, and a 7×7 with 100.
  if (count(/^3[A-Z]w/) > 4 && all >= 70) return all < 90 || !count(/^3[DLB]w/) ? 6 : 7;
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
      const moves = readMoves(text, larger, "wide");
      return Math.max(larger, likelySize(moves, text, size) ?? 0);
    } catch {
      continue;
    }
  }
  return null;
}
