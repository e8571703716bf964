// A state as people write it: docs/states.md. The solver and cube.py read the same.

import { BLANK, COLOURS } from "./colours.js";
import { centreOf, FACES, faceOf, sizeOf } from "./geometry.js";
import { plain, ReadingError } from "./text.js";

const INITIALS = [...FACES].map((face) => COLOURS[face].initial).join("");
const UNKNOWN = "?";

const FACE_NAMES = new Map([
  ...[...FACES].map((face) => /** @type {[string, string]} */ ([face, face])),
  ...Object.entries({ UP: "U", TOP: "U", RIGHT: "R", FRONT: "F", LEFT: "L", BACK: "B" }),
  ...Object.entries({ DOWN: "D", BOTTOM: "D" }),
]);
const COLOUR_WORDS = new Map([
  ...Object.entries({ WHITE: "U", RED: "R", GREEN: "F", YELLOW: "D", ORANGE: "L", BLUE: "B" }),
  ...Object.entries({ BLACK: "K", GREY: "A", GRAY: "A", PINK: "I", PURPLE: "P" }),
]);

/** As the solver names it. @param {number} sticker @param {number} size */
export const placeName = (sticker, size) =>
  `${faceOf(sticker, size)} row ${(Math.floor(sticker / size) % size) + 1}` +
  ` column ${(sticker % size) + 1}`;

/**
 * A capital, a digit or ? for each sticker, in the order URFDLB. Throws a ReadingError.
 * @param {string} text @param {number[]} sizes those that will do
 */
export function readStickers(text, sizes) {
  const clean = plain(text)
    .replace(/[a-z]/g, (letter) => letter.toUpperCase())
    .replace(/^ *#.*/gm, "");
  const faces = facesByName(clean);
  const [, said, rest] = /^\s*([2-9])(?:(?:X|×)\1){0,2} *\n([^]*)/.exec(clean) ?? [];
  const afterSize = said && !faces ? letterLines(rest) : [];
  const saysSize = afterSize.join("").length === 6 * Number(said) ** 2;
  const lines =
    faces?.map((face) => letterLines(face).join("")) ?? (saysSize ? afterSize : letterLines(clean));
  const count = lines.join("").length;
  const size = sizeOf(lines.join(""));
  if (!sizes.includes(size) || (faces && lines.some((face) => face.length !== size * size))) {
    const lengths = sizes.map((n) => `a ${n}×${n} has ${6 * n * n}`).join(", ");
    const cause = sizes.includes(size) ? "The faces differ in length" : `That is ${count} stickers`;
    throw new ReadingError("wrong-length", `${cause}, but ${lengths}.`, { count });
  }
  return inFaceOrder(lines, size);
}

/** What follows each face's name, if they are named. @param {string} text */
function facesByName(text) {
  const parts = text.split(/(?<![A-Z\d_])([A-Z\d_]+)(?: FACE)?["']? *[:=]/);
  const named = [...FACES].map((face) =>
    parts.filter((_, at) => at % 2 === 0 && FACE_NAMES.get(parts[at - 1]) === face),
  );
  if (!named.flat().length) return null;
  const amiss = named.findIndex((found) => found.length !== 1);
  if (amiss < 0) return named.map(([face]) => face.replace(/[{}]/g, " "));
  throw new ReadingError("face-names", `Face ${FACES[amiss]} must be named once.`);
}

/** The stickers on each line that has any. @param {string} text */
function letterLines(text) {
  /** @type {string[]} */
  const words = text.match(/[A-Z\d]+/g) ?? [];
  const isInWords = 2 * words.filter((word) => COLOUR_WORDS.has(word)).length > words.length;
  const word =
    /[^A-Z\d? \n,;|/"'[\]]/u.exec(text)?.[0] ??
    words.find((each) => isInWords && !COLOUR_WORDS.has(each))?.slice(0, 20);
  if (word) throw new ReadingError("unknown-letter", `“${word}” is not a colour.`, { word });
  return (isInWords ? text.replace(/[A-Z]+/g, (each) => COLOUR_WORDS.get(each) ?? "") : text)
    .split("\n")
    .map((line) => line.replace(/[^A-Z\d?]/g, ""))
    .filter(Boolean);
}

/** @param {string[]} lines @param {number} size */
function inFaceOrder(lines, size) {
  const widthInNet = (/** @type {number} */ row) => (row >= size && row < 2 * size ? 4 : 1) * size;
  if (lines.some((line, row) => line.length !== widthInNet(row))) return lines.join("");
  const [left, front, right, back] = [0, 1, 2, 3].map((nth) =>
    lines.slice(size, -size).map((line) => line.slice(nth * size, (nth + 1) * size)),
  );
  return [lines.slice(0, size), right, front, lines.slice(-size), left, back].flat().join("");
}

/** With U for white, and so on. A seventh letter and ? are left blank. @param {string} letters */
export function inPageLetters(letters) {
  const scheme = schemeOf(letters, sizeOf(letters));
  return [...letters].map((letter) => FACES[scheme.indexOf(letter)] ?? BLANK).join("");
}

/** The letters for white, red, green, yellow, orange and blue. @param {string} letters @param {number} size */
function schemeOf(letters, size) {
  const count = (/** @type {string} */ letter) => letters.split(letter).length;
  const commonest = [...new Set(letters.replaceAll(UNKNOWN, ""))]
    .sort((a, b) => count(b) - count(a))
    .slice(0, 6);
  for (const usual of [FACES, INITIALS]) {
    const unusual = commonest.filter((letter) => !usual.includes(letter));
    if (unusual.length > 1) continue; // one may be, as black often stands in for white
    return [...usual].map((each) => (commonest.includes(each) ? each : (unusual.pop() ?? each)));
  }
  const centres = [...FACES].map((face) => letters[centreOf(face, size)]);
  return commonest.every((letter) => centres.includes(letter)) ? centres : commonest;
}

/**
 * A state in the page's letters. It may be no legal cube. Throws a ReadingError.
 * @param {string} text @param {number[]} sizes those that will do
 */
export function readState(text, sizes) {
  const letters = readStickers(text, sizes);
  const state = inPageLetters(letters);
  const stickers = [...state].flatMap((letter, at) => (letter === BLANK ? [at] : []));
  if (!stickers.length) return state;
  const [word, place] = [letters[stickers[0]], placeName(stickers[0], sizeOf(state))];
  const kind = word === UNKNOWN ? "unknown-stickers" : "unknown-letter";
  const message = `${word} at ${place} is none of the six colours.`;
  throw new ReadingError(kind, message, { word, stickers, state });
}
