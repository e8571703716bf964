// Reading a state as people write it.

import { COLOURS } from "./colours.js";
import { centreOf, FACES, faceOf, sizeOf } from "./geometry.js";

const INITIALS = [...FACES].map((face) => COLOURS[face].initial).join("");

/** As the solver names it. @param {number} sticker @param {number} size */
export const placeName = (sticker, size) =>
  `${faceOf(sticker, size)} row ${(Math.floor(sticker / size) % size) + 1}` +
  ` column ${(sticker % size) + 1}`;

/**
 * Letters face by face or laid out as a net, in any six letters, as a state in URFDLB.
 * @param {string} text @param {number[]} sizes those that will do
 */
export function readState(text, sizes) {
  const lines = text
    .split(/[\r\n]/)
    .map((line) => line.replace(/[\s,;|/"'[\]]/g, ""))
    .filter(Boolean);
  const stray = /[^a-z]/iu.exec(lines.join(""));
  if (stray) throw new Error(`“${stray[0]}” is not a colour: each sticker is a letter.`);
  const size = sizeOf(lines.join(""));
  if (!sizes.includes(size)) {
    const lengths = sizes.map((n) => `a ${n}×${n} has ${6 * n * n}`).join(", ");
    throw new Error(`That is ${lines.join("").length} letters, but ${lengths}.`);
  }
  const letters = inFaceOrder(lines, size).toUpperCase();
  const scheme = schemeOf(letters, size);
  const slip = [...letters].findIndex((letter) => !scheme.includes(letter));
  if (slip >= 0) {
    const place = placeName(slip, size);
    throw new Error(`${letters[slip]} at ${place} is none of the colours ${scheme}.`);
  }
  return [...letters].map((letter) => FACES[scheme.indexOf(letter)]).join("");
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

/** The letters for white, red, green, yellow, orange and blue. @param {string} letters @param {number} size */
function schemeOf(letters, size) {
  const count = (/** @type {string} */ letter) => letters.split(letter).length;
  const commonest = [...new Set(letters)].sort((a, b) => count(b) - count(a)).slice(0, 6);
  const usual = [FACES, INITIALS].find((each) => commonest.every((c) => each.includes(c)));
  if (usual) return usual;
  const centres = [...FACES].map((face) => letters[centreOf(face, size)]);
  return (commonest.every((letter) => centres.includes(letter)) ? centres : commonest).join("");
}
