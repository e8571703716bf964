// Finding a cube's face in a picture.
//
// Each square patch is taken for a sticker, and a grid is grown from it ring by ring, fitted anew to
// the stickers that each ring finds. The face is the block of some grid that is most like stickers,
// with the least like them around it.

import { lookAt } from "./cell.js";
import { clarityOf } from "./clarity.js";
import { cornersOf, distance, fitGrid, gridThrough, isConvex, middlesOf } from "./grid.js";
import { guideIn, middleOf, sideOf, upright } from "./grid.js";
import { findPatches } from "./patches.js";
import { contrast, pyramidOf, ramp } from "./pixels.js";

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
export const CLEAR = 0.55;
/** And one of this leaves no doubt of the cube's size. */
const PLAIN = 0.72;

const SHIFTS = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];
const MOST_GRIDS = 40;
const MOST_BLOCKS = 20;
/** From one sticker to the next, for a sticker's width. */
const PITCH = 1.15;

/**
 * The likeliest face, or with no clarity, the middle of the picture. `rival` is the one of `sizes`
 * that the cube seems to have, where that is plainly not `size`.
 * @param {Picture} picture @param {number} size @param {number[]} sizes
 * @returns {{ corners: Point[], clarity: number, rival?: number }}
 */
export function findFace(picture, size, sizes = []) {
  const pyramid = pyramidOf(picture);
  const patches = findPatches(pyramid);
  const [find] = bestOfEachSize(pyramid, patches, [size]);
  const { corners = guideIn(picture), clarity = 0, merit = 0 } = find ?? {};
  if (clarity > PLAIN || !sizes.length) return { corners, clarity };
  const [rival] = bestOfEachSize(pyramid, patches, sizes)
    .filter((other) => other.size !== size && other.merit > merit)
    .filter((other) => other.clarity > Math.max(CLEAR, clarity + 0.2))
    .sort((a, b) => b.merit - a.merit);
  return { corners, clarity, rival: rival?.size };
}

/** @param {Picture[]} pyramid @param {Patch[]} patches @param {number[]} sizes */
function bestOfEachSize(pyramid, patches, sizes) {
  const grids = growGrids(pyramid, patches, Math.max(...sizes) - 1);
  return sizes.flatMap((size) => {
    const blocks = grids.flatMap(({ grid, cells }) => blocksOf(grid, cells, size));
    const outlines = bestDistinct(blocks, size).map(({ corners }) => corners);
    // A face of one colour, with seams too faint to part it, is a single patch.
    outlines.push(...patches.slice(0, 3).map((patch) => cornersOf(gridOn(patch, 1), 1)));
    const finds = outlines.flatMap((corners) => settle(pyramid, corners, size) ?? []);
    // A grid that grew into the background leaves a block that is a row or a column off.
    const nearby = bestOf(finds, 2).flatMap(({ corners }) =>
      SHIFTS.map(([left, top]) => cornersOf(gridThrough(corners, size), size, left, top)),
    );
    finds.push(...nearby.flatMap((corners) => settle(pyramid, corners, size) ?? []));
    return bestOf(finds, 1);
  });
}

/** @type {(finds: Find[], count: number) => Find[]} */
const bestOf = (finds, count) => finds.toSorted((a, b) => b.merit - a.merit).slice(0, count);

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
  for (let left = patches; left.length && grown.length < MOST_GRIDS;) {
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
  const worthOf = (/** @type {Cell[]} */ some) =>
    some.reduce((sum, { fit, colour }) => sum + fit * ramp(Math.max(...colour), 10, 60), 0.01);
  const total = worthOf(cells);
  const blocks = middlesOf(size).map(([across, down]) => {
    const [left, top] = [0.5 - across, 0.5 - down];
    const corners = cornersOf(grid, size, left, top);
    if (!isConvex(corners)) return { corners, worth: 0 };
    const within = cells.filter(
      ({ place: [x, y] }) => x > left && x < left + size && y > top && y < top + size,
    );
    const worth = (worthOf(within) ** 2 / total) * sideOf(corners) ** 0.3;
    return { corners, worth: worth * Math.sqrt(colourCount(within)) };
  });
  return blocks.sort((a, b) => b.worth - a.worth).slice(0, 2);
}

/** Tiles have one or two colours, and most faces have more. @param {Cell[]} cells */
function colourCount(cells) {
  const colours = cells.filter(({ fit }) => fit > 0.5).map(({ colour }) => colour);
  const firsts = colours.filter(
    (colour, i) => colours.findIndex((other) => contrast(colour, other) < 0.3) === i,
  );
  return Math.max(1, Math.min(4, firsts.length));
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

  const clarity = clarityOf(pyramid, grid, size) * ramp(squarenessOf(corners), 0.6, 0.8);
  const merit = clarity * prominence(corners, pyramid[0]);
  return { size, corners: upright(corners), clarity, merit };
}

/** 1 for a square, and less for what is long or slanted. @param {Point[]} corners */
function squarenessOf(corners) {
  const sides = corners.map((corner, i) => distance(corner, corners[(i + 1) % 4]));
  return sideOf(corners) / Math.max(...sides);
}

/** People point the camera at the face that they mean. @param {Point[]} corners @param {Picture} picture */
function prominence(corners, { width, height }) {
  const aside = distance(middleOf(corners), [width / 2, height / 2]) / Math.hypot(width, height);
  const share = sideOf(corners) / Math.min(width, height);
  return Math.sqrt(Math.min(share, 0.6)) * (1 - aside) * squarenessOf(corners);
}
