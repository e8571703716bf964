// Finding a cube's face in a picture.
//
// Each square patch is taken for a sticker, and a grid is grown from it ring by ring, fitted anew to
// the stickers that each ring finds. The face is the block of some grid that is most like stickers,
// with the least like them around it.

import { lookAt } from "./cell.js";
import { cornersOf, distance, fitGrid, gridThrough, isConvex, middlesOf } from "./grid.js";
import { sideOf, upright } from "./grid.js";
import { findPatches } from "./patches.js";
import { mean, pyramidOf, ramp } from "./pixels.js";

/**
 * @import { Cell } from "./cell.js"
 * @import { Grid, Point } from "./grid.js"
 * @import { Patch } from "./patches.js"
 * @import { Picture } from "./pixels.js"
 *
 * @typedef {object} Find
 * @property {number} size
 * @property {Point[]} corners clockwise from the top left
 * @property {number} clarity how like a whole face it is, from 0 to 1
 * @property {number} merit its clarity, but less if it is small, slanted or far from the middle
 */

/** A find of this clarity needs no checking. */
export const CLEAR = 0.5;

const MOST_GRIDS = 40;
const MOST_BLOCKS = 14;
/** From one sticker to the next, for a sticker's width. */
const PITCH = 1.15;

/**
 * The likeliest face of each size, if there is anything like one.
 * @param {Picture} picture @param {number[]} sizes @returns {(Find | undefined)[]}
 */
export function findFaces(picture, sizes) {
  const pyramid = pyramidOf(picture);
  const patches = findPatches(pyramid);
  const grids = growGrids(pyramid, patches, Math.max(...sizes) - 1);
  return sizes.map((size) => {
    const blocks = grids.flatMap(({ grid, cells }) => blocksOf(grid, cells, size));
    const outlines = bestDistinct(blocks, size).map(({ corners }) => corners);
    // A face of one colour, with seams too faint to part it, is a single patch.
    outlines.push(...patches.slice(0, 3).map((patch) => cornersOf(gridOn(patch, 1), 1)));
    const finds = outlines.flatMap((corners) => settle(pyramid, corners, size) ?? []);
    return finds.sort((a, b) => b.merit - a.merit)[0];
  });
}

/** A grid whose first square is on the patch. @param {Patch} patch @param {number} pitch @returns {Grid} */
function gridOn({ middle, across, down }, pitch) {
  const row = (/** @type {number} */ i) => {
    const [a, b] = [pitch * across[i], pitch * down[i]];
    return [a, b, middle[i] - (a + b) / 2];
  };
  return [...row(0), ...row(1), 0, 0];
}

/** @param {Picture[]} pyramid @param {Patch[]} patches @param {number} rings */
function growGrids(pyramid, patches, rings) {
  const grown = [];
  for (let left = patches; left.length && grown.length < MOST_GRIDS; ) {
    const [seed, ...others] = left;
    let grid = gridOn(seed, PITCH);
    /** @type {Cell[]} */
    let cells = [];
    for (let ring = 1; ring <= rings; ring++) {
      const places = middlesOf(2 * ring + 1).map(([across, down]) => [across - ring, down - ring]);
      cells = places.map((place) => lookAt(pyramid, grid, place));
      grid = refitted(grid, cells, 1);
      if (cells.filter(({ weight }) => weight > 0.3).length <= ring) break;
    }
    cells = cells.map(({ place }) => lookAt(pyramid, grid, place));
    grown.push({ grid, cells });
    // Where a grid has grown well, its other stickers would only grow it again.
    const sure = cells.filter(({ fit }) => fit > 0.8);
    const isCovered = (/** @type {Patch} */ { middle, side }) =>
      Math.abs(side - seed.side) < 0.2 * side &&
      sure.some(({ point }) => distance(point, middle) < 0.15 * side);
    left = sure.length > 8 ? others.filter((patch) => !isCovered(patch)) : others;
  }
  return grown;
}

/** Where the cells say little, the grid stays as it is. @param {Grid} grid @param {Cell[]} cells @param {number} size */
function refitted(grid, cells, size) {
  const corners = cornersOf(grid, size);
  const places = cornersOf([1, 0, 0, 0, 1, 0, 0, 0], size);
  const anchors = places.map((place, i) => ({ place, point: corners[i], weight: 0.02 }));
  const sightings = cells
    .filter(({ weight }) => weight > 0.1)
    .map(({ place, point, weight }) => ({ place, point, weight: weight * weight }));
  return fitGrid([...anchors, ...sightings], (distance(corners[0], corners[1]) / size) ** 2 / 4);
}

/** The two blocks that hold the most of the grid's stickers. @param {Grid} grid @param {Cell[]} cells @param {number} size */
function blocksOf(grid, cells, size) {
  const worths = cells.map(({ fit, colour }) => fit * ramp(Math.max(...colour), 10, 60));
  const total = worths.reduce((sum, worth) => sum + worth, 0.01);
  const blocks = middlesOf(size).map(([across, down]) => {
    const [left, top] = [0.5 - across, 0.5 - down];
    let worth = 0;
    cells.forEach(({ place: [x, y] }, i) => {
      if (x > left && x < left + size && y > top && y < top + size) worth += worths[i];
    });
    const corners = cornersOf(grid, size, left, top);
    worth *= worth / total;
    return { corners, worth: isConvex(corners) ? worth * sideOf(corners) ** 0.3 : 0 };
  });
  return blocks.sort((a, b) => b.worth - a.worth).slice(0, 2);
}

/** @param {{ corners: Point[], worth: number }[]} blocks @param {number} size */
function bestDistinct(blocks, size) {
  /** @type {typeof blocks} */
  const best = [];
  for (const { corners, worth } of blocks.sort((a, b) => b.worth - a.worth)) {
    if (!worth || best.length === MOST_BLOCKS) break;
    const near = (0.3 * sideOf(corners)) / size;
    const isSame = (/** @type {{ corners: Point[] }} */ other) =>
      corners.every((corner) => other.corners.some((each) => distance(corner, each) < near));
    if (!best.some(isSame)) best.push({ corners, worth });
  }
  return best;
}

/**
 * Moves an outline onto the stickers that are near it, and judges the result.
 * @param {Picture[]} pyramid @param {Point[]} outline @param {number} size @returns {Find | null}
 */
function settle(pyramid, outline, size) {
  let grid = gridThrough(outline, size);
  const look = (/** @type {Point[]} */ places) => places.map((at) => lookAt(pyramid, grid, at));
  const middles = middlesOf(size);
  for (let round = 0; round < 3; round++) grid = refitted(grid, look(middles), size);
  const corners = cornersOf(grid, size);
  if (!isConvex(corners)) return null;

  const cells = look(middles);
  const brightest = Math.max(...cells.flatMap(({ colour }) => colour));
  const worthOf = (/** @type {Cell} */ { fit, colour }) => fit * likeness(colour, brightest);
  const worths = cells.map(worthOf);
  const steps = middles.slice(0, size).map(([across]) => across);
  const linesAt = (/** @type {number} */ at) => [
    steps.map((step) => [step, at]),
    steps.map((step) => [at, step]),
  ];
  const worthAlong = (/** @type {Point[]} */ line) => mean(look(line).map(worthOf));
  // A face ends at its rim, unlike tiles, a keyboard or a part of a larger face.
  const beyond = Math.max(...[-0.5, size + 0.5].flatMap(linesAt).map(worthAlong));
  const rim = Math.min(...[0.5, size - 0.5].flatMap(linesAt).map(worthAlong));
  const clarity = (0.7 * mean(worths) + 0.3 * rim) * (1 - 0.7 * ramp(beyond, 0.35, 0.9));
  return { size, corners: upright(corners), clarity, merit: clarity * prominence(corners, pyramid[0]) };
}

/** Stickers are vivid or white: never dark grey. @param {number[]} colour @param {number} brightest */
function likeness(colour, brightest) {
  const [most, least] = [Math.max(...colour), Math.min(...colour)];
  const vivid = ramp(most - least, 15, 40) * ramp(1 - least / most, 0.3, 0.5);
  const white = ramp(most / brightest, 0.35, 0.6) * ramp(most, 45, 110);
  return Math.max(vivid || 0, white || 0);
}

/** People point the camera at the face that they mean. @param {Point[]} corners @param {Picture} picture */
function prominence(corners, { width, height }) {
  const middle = [0, 1].map((i) => mean(corners.map((corner) => corner[i])));
  const aside = distance(middle, [width / 2, height / 2]) / Math.hypot(width, height);
  const sides = corners.map((corner, i) => distance(corner, corners[(i + 1) % 4]));
  const squareness = sideOf(corners) / Math.max(...sides);
  const share = sideOf(corners) / Math.min(width, height);
  return Math.sqrt(Math.min(share, 0.6)) * (1 - aside) * ramp(squareness, 0.4, 0.85);
}
