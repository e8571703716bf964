// How like a cube's face the picture is, under a grid.

import { lookAt } from "./cell.js";
import { middlesOf } from "./grid.js";
import { contrast, mean, ramp } from "./pixels.js";

/**
 * @import { Cell } from "./cell.js"
 * @import { Grid } from "./grid.js"
 * @import { Colour, Picture } from "./pixels.js"
 */

const UNSEEN_SEAM = 0.7;

/** From 0 to 1. @param {Picture[]} pyramid @param {Grid} grid @param {number} size */
export function clarityOf(pyramid, grid, size) {
  // The face, and a ring of cells around it.
  const around = middlesOf(size + 2).map(([x, y]) => lookAt(pyramid, grid, [x - 1, y - 1]));
  const isInside = (/** @type {Cell} */ { place }) => place.every((at) => at > 0 && at < size);
  const cells = around.filter(isInside);
  const brightest = Math.max(...cells.flatMap(({ colour }) => colour));
  const sidesOf = (/** @type {Cell} */ cell) =>
    [-1, 1, -size - 2, size + 2].map((step, side) => {
      const neighbour = around[around.indexOf(cell) + step];
      const alike = alikeness(cell.colour, neighbour.colour);
      return { wall: cell.walls[side], alike, isInner: isInside(neighbour) };
    });

  // A seam may be too faint to see between pieces of one colour. But with no seams, it is no face.
  const seams = cells.flatMap(sidesOf).flatMap(({ wall, isInner }) => (isInner ? [wall] : []));
  const unseen = UNSEEN_SEAM * ramp(mean(seams), 0.1, 0.5);
  const worthWithin = (/** @type {Cell} */ cell) => {
    const sides = sidesOf(cell);
    const walls = sides.map(({ wall, alike, isInner }) =>
      isInner ? Math.max(wall, unseen * alike) : wall,
    );
    const background = Math.max(...sides.map(({ alike, isInner }) => (isInner ? 0 : alike)));
    return mean(walls) ** 2 * likeness(cell.colour, brightest) * (1 - 0.3 * background);
  };
  // A face ends at its rim. Tiles, a keyboard and a part of a larger face go on in the same way.
  const worthBeyond = (/** @type {Cell} */ { fit, colour }) => {
    const echoes = cells.map((cell) => alikeness(cell.colour, colour));
    return fit * likeness(colour, brightest) * Math.max(0.4, vividness(colour), ...echoes);
  };
  const linesAt = (/** @type {number} */ at) =>
    [0, 1].map((axis) =>
      around.filter(
        ({ place }) => place[axis] === at && place[1 - axis] > 0 && place[1 - axis] < size,
      ),
    );
  const rims = [0.5, size - 0.5].flatMap(linesAt).map((line) => mean(line.map(worthWithin)));
  const beyond = [-0.5, size + 0.5].flatMap(linesAt).map((line) => mean(line.map(worthBeyond)));
  const [most, next] = beyond.sort((a, b) => b - a);
  const ends = (1 - 0.6 * ramp(most, 0.3, 0.85)) * (1 - 0.6 * ramp(next, 0.3, 0.7));
  return (0.7 * mean(cells.map(worthWithin)) + 0.3 * Math.min(...rims)) * ends;
}

/** @type {(a: Colour, b: Colour) => number} */
const alikeness = (a, b) => ramp(contrast(a, b), 0.18, 0.08);

/** @param {Colour} colour */
const vividness = (colour) => ramp(Math.min(...colour) / (Math.max(...colour) + 1), 0.45, 0.3);

/** Stickers are vivid or white: never dark grey. @param {Colour} colour @param {number} brightest */
function likeness(colour, brightest) {
  const [most, least] = [Math.max(...colour), Math.min(...colour)];
  if (!most) return 0;
  const vivid = ramp(most - least, 15, 40) * ramp(1 - least / most, 0.3, 0.5);
  const white = ramp(most / brightest, 0.35, 0.6) * ramp(most, 45, 110);
  return Math.max(vivid, white);
}
