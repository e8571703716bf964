// The scan in progress: a shot of each face. It is read from storage at each use, so that a reload
// loses nothing and all tabs work on the same scan.

import { load, save } from "../storage.js";
import { CLEAR } from "./finder.js";
import { isConvex, upright } from "./grid.js";
import { packed } from "./pictures.js";
import { quarterTurned, sampleFace } from "./sampling.js";

/**
 * @import { Point } from "./grid.js"
 * @import { Colour } from "./pixels.js"
 *
 * @typedef {object} Shot
 * @property {string} jpeg
 * @property {Point[]} corners in any order, since they can be dragged past each other
 * @property {"found" | "guessed" | "dragged"} origin of those corners
 * @property {number} quarters clockwise, by which the user has turned the face
 * @property {Colour[]} colours as they lie in the picture; none if no square has such corners
 * @property {number} [rival] the size that the cube seems to have instead
 *
 * @typedef {object} Scan
 * @property {number} size
 * @property {Record<string, Shot>} shots by face
 * @property {boolean} [isRead] it has gone to the Solve screen, and not changed since
 */

/** @type {(lists: number[][], length: number) => boolean} */
const areNumbers = (lists, length) =>
  lists.every((list) => list.length === length && list.every(Number.isFinite));

/** @param {number[]} sizes @returns {Scan | null} */
export function loadScan(sizes) {
  const isSound = (/** @type {Scan} */ { size, shots }) =>
    sizes.includes(size) &&
    Object.entries(shots).every(
      ([face, { jpeg, corners, quarters, colours }]) =>
        /^[URFDLB]$/.test(face) &&
        typeof jpeg === "string" &&
        [0, 1, 2, 3].includes(quarters) &&
        corners.length === 4 &&
        areNumbers(corners, 2) &&
        [0, size * size].includes(colours.length) &&
        areNumbers(colours, 3),
    );
  return load("scan", null, isSound);
}

/** @param {Scan} scan */
export const saveScan = (scan) => save("scan", scan);

/** @param {ImageData} picture @param {Point[]} corners @param {number} size */
export function coloursWithin(picture, corners, size) {
  const outline = upright(corners);
  return isConvex(outline) ? sampleFace(picture, outline, size) : [];
}

/**
 * @param {ImageData} picture
 * @param {{ corners: Point[], clarity: number, rival?: number }} find
 * @param {number} size
 * @returns {Shot}
 */
export function shotOf(picture, { corners, clarity, rival }, size) {
  const within = corners.map(([x, y]) => [
    Math.max(0, Math.min(picture.width, x)),
    Math.max(0, Math.min(picture.height, y)),
  ]);
  return {
    jpeg: packed(picture),
    corners: within,
    origin: clarity >= CLEAR && !rival ? "found" : "guessed",
    quarters: 0,
    colours: coloursWithin(picture, corners, size),
    rival,
  };
}

/** Row by row, as the face is meant. @param {Shot} shot */
export const coloursOf = ({ colours, quarters }) => quarterTurned(colours, quarters);

/** @param {Shot} shot */
export const needsChecking = ({ origin, colours }) => origin === "guessed" || !colours.length;
