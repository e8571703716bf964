// Why a cube was refused, in a newcomer's words. The solver's own speak of wings and x-centres.

import { COLOURS } from "../cube/colours.js";
import { FACES, faceOf, sizeOf } from "../cube/geometry.js";
import { sideName } from "../cube/words.js";
import { capital, counted } from "../format.js";

/** @typedef {{ kind?: string, stickers?: number[] }} Fault */

const AND = new Intl.ListFormat("en-GB");
const REBUILT = "If every colour here is right, the cube was";

/** @type {Record<string, (faces: string, state: string) => string>} */
const IMPOSSIBLE = {
  "wrong-colour-counts": (_, state) => miscounts(state),
  "fixed-centres": () =>
    "The centres do not fit the rest. Each must have a colour of its own, on the face where your cube has it.",
  "unknown-piece": () => "No piece of a real cube has these colours together.",
  "repeated-piece": () => "This piece is here more often than on a real cube.",
  "mirrored-corner": () => "Two stickers of one corner have changed places.",
  "flipped-wing": () =>
    "An edge piece is the wrong way round: its two colours have changed places.",
  "wrong-centres": () => "A colour comes too often in like places, in the middles of the faces.",
  "twisted-corner": () =>
    `One corner is twisted. ${REBUILT} twisted by hand: twist any one corner, and enter that.`,
  "flipped-edge": () =>
    `One edge piece is the wrong way round. ${REBUILT} put together wrongly: flip any edge's middle piece, and enter that.`,
  parity: () =>
    `Two pieces have changed places. ${REBUILT} put together wrongly: swap any two corners, and enter that.`,
  "face-order": () =>
    "The faces are in the wrong order. It goes top, right, front, bottom, left, back.",
  "turned-face": (faces) => `A face was entered sideways or upside down${faces}.`,
  "swapped-faces": (faces) => `Two faces have changed places${faces}.`,
  "mirrored-faces": () => "The faces were entered as in a mirror.",
  "no-cube-fits": () => "No colours in the blank places would make one.",
  "scanning-slip": () => "A face was entered turned round, or in another's place.",
};

/** The cube may be a real one, but what was given does not tell. @type {Record<string, string>} */
const UNSURE = {
  "unknown-stickers": "More than one cube fits the stickers that are known. Paint the blank ones.",
  "unclear-colours": "Some colours are too unclear to be sure of. Check the ringed stickers.",
  "unclear-faces":
    "A face is turned or out of order, and more than one way puts it right. Check it against your cube.",
};

/** Of a cube whose stickers are on the screen. @param {Fault} fault @param {string} state */
export function faultInWords({ kind = "", stickers = [] }, state) {
  if (Object.hasOwn(UNSURE, kind)) return UNSURE[kind];
  const sides = new Set(stickers.map((sticker) => sideName(faceOf(sticker, sizeOf(state)))));
  const faces = sides.size ? `: the ${AND.format(sides)}` : "";
  const cause = IMPOSSIBLE[kind]?.(faces, state) ?? "";
  const look = stickers.length ? "Check the ringed stickers." : "";
  return ["No real cube looks like this.", cause, look].filter(Boolean).join(" ");
}

/** @type {Record<string, string>} */
const UNREADABLE = {
  "wrong-length":
    "That is not a whole cube. A 2×2 has 24 stickers, a 3×3 54, a 4×4 96, a 5×5 150, a 6×6 216 and a 7×7 294.",
  "unknown-letter": "It is neither a move, such as R or U', nor one of the cube's six colours.",
  "several-states": "That is more than one cube. Paste one at a time.",
  "bad-move": "Moves look like R, U', F2, Rw or x, and must fit the size that is chosen above.",
  "bad-brackets": "Its brackets do not pair up. They go like (R U)2 or [R, U].",
  "other-notation":
    "That is another program's way of writing moves. Here they look like R, U' or F2.",
  "face-names": "Each of the six faces must be named once.",
  "too-long": "That is far too long for a cube.",
};

/**
 * Of text that gave no cube. A kind that has no words here keeps the reader's own.
 * @param {{ kind: string, message: string, word?: string | null, count?: number | null }} fault
 */
export function misreadingInWords({ kind, message, word, count }) {
  if (!Object.hasOwn(UNREADABLE, kind)) return capital(message);
  const found = word ? `Cannot read “${word}”. ` : count ? `${counted(count, "sticker")}. ` : "";
  return found + UNREADABLE[kind];
}

/** @param {string} state */
function miscounts(state) {
  const each = state.length / 6;
  const wrong = [...FACES].flatMap((letter) => {
    const count = state.split(letter).length - 1;
    return count === each ? [] : [`${count} ${COLOURS[letter].name}`];
  });
  return `Each colour has ${each} stickers, but here are ${AND.format(wrong)}.`;
}
