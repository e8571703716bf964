// Looking for a sticker where a grid expects one: an even colour, with a wall on each side.
// A wall is the black body, a seam between stickerless pieces, or just another colour.

import { pointOn } from "./grid.js";
import { contrast, mean, offsetOf, ramp } from "./pixels.js";

/**
 * @import { Grid, Point } from "./grid.js"
 * @import { Colour, Picture } from "./pixels.js"
 *
 * @typedef {object} Cell
 * @property {Point} place where it was looked for
 * @property {Point} point its middle, halfway between its walls
 * @property {number} weight how sure that middle is, from 0 to 1
 * @property {number[]} walls how well each stands where the grid has it: left, right, top, bottom
 * @property {number} fit the same for all four, from 0 to 1
 * @property {Colour} colour
 */

const STEPS = 24; // across one sticker
const REACH = 21; // steps from its middle
const HALF = 0.46; // of a sticker, without its wall
const LANES = [-0.21, -0.14, -0.07, 0, 0.07, 0.14, 0.21];
/** The contrast that an even colour may have. */
const GRAIN = 0.015;

const profile = new Float32Array(3 * (2 * REACH + 1));
const slopes = new Float32Array(REACH);

/** @param {Picture[]} pyramid @param {Grid} grid @param {Point} place @returns {Cell} */
export function lookAt(pyramid, grid, place) {
  const [column, row] = place;
  const middle = pointOn(grid, column, row);
  const [across, down] = [pointOn(grid, column + 0.01, row), pointOn(grid, column, row + 0.01)].map(
    ([x, y]) => [100 * (x - middle[0]), 100 * (y - middle[1])],
  );
  const pitch = Math.min(Math.hypot(across[0], across[1]), Math.hypot(down[0], down[1]));
  const { width, height } = pyramid[0];
  if (!(pitch > 6 && middle[0] > 0 && middle[0] < width && middle[1] > 0 && middle[1] < height)) {
    return { place, point: [0, 0], weight: 0, walls: [0, 0, 0, 0], fit: 0, colour: [0, 0, 0] };
  }
  const level = Math.max(0, Math.min(pyramid.length - 1, Math.floor(Math.log2(pitch / STEPS))));
  const [wide, high] = [across, down].map((along) => {
    trace(pyramid[level], 2 ** -level, middle, along, along === across ? down : across);
    const [before, after] = [wallTowards(-1), wallTowards(1)];
    const span = before.at + after.at;
    const paired = before.strength * after.strength * ramp(span, 0.5, 0.65) * ramp(span, 1.45, 1.3);
    const walls = [fitOf(before), fitOf(after)];
    const lone = Math.max(...walls) / 3;
    if (paired > lone) return { shift: (after.at - before.at) / 2, weight: paired, walls };
    // With one wall, the middle is half a sticker from it.
    const shift = walls[0] * (HALF - before.at) + walls[1] * (after.at - HALF);
    return { shift, weight: lone, walls };
  });
  const walls = [...wide.walls, ...high.walls];
  return {
    place,
    point: pointOn(grid, column + wide.shift, row + high.shift),
    weight: (wide.weight * high.weight * 2 + wide.weight + high.weight) / 4,
    walls,
    fit: mean(walls) ** 2,
    colour: [profile[3 * REACH], profile[3 * REACH + 1], profile[3 * REACH + 2]],
  };
}

/** @param {{ at: number, strength: number }} wall */
const fitOf = ({ at, strength }) => strength * ramp(at, 0.22, 0.32) * ramp(at, 0.76, 0.62);

/**
 * Fills `profile` with the colours along a band. Its width evens out noise, and all but straight walls.
 * @param {Picture} picture @param {number} scale
 * @param {Point} middle @param {Point} along @param {Point} aside
 */
function trace(picture, scale, middle, along, aside) {
  const { data } = picture;
  const [dx, dy] = [(scale * along[0]) / STEPS, (scale * along[1]) / STEPS];
  profile.fill(0);
  for (const lane of LANES) {
    let x = scale * (middle[0] + lane * aside[0]) - REACH * dx;
    let y = scale * (middle[1] + lane * aside[1]) - REACH * dy;
    for (let i = 0; i < profile.length; i += 3, x += dx, y += dy) {
      const offset = offsetOf(picture, x, y);
      profile[i] += data[offset] / LANES.length;
      profile[i + 1] += data[offset + 1] / LANES.length;
      profile[i + 2] += data[offset + 2] / LANES.length;
    }
  }
}

/** The change in `profile` that most stands out from all that comes before it. @param {number} way */
function wallTowards(way) {
  for (let step = 0; step < REACH; step++) {
    const i = 3 * (REACH + way * step);
    slopes[step] = contrast(profile, profile, i - 3, i + 3);
  }
  let [roughest, best, at] = [slopes[0], 0, 0];
  for (let step = 4; step < REACH; step++) {
    roughest = Math.max(roughest, slopes[step - 3]);
    // Beyond a plain wall, a stronger one is no better.
    const slope = Math.min(slopes[step], 0.4);
    let standing = slope / (roughest + GRAIN);
    if (Math.abs(step / STEPS - HALF) < 0.1) {
      // A logo or a glint leaves only a little of the sticker even.
      const lately = Math.max(slopes[step - 3], slopes[step - 4]);
      standing = Math.max(standing, Math.min(3, slope / (lately + 3 * GRAIN)));
    }
    if (standing > best) [best, at] = [standing, step];
  }
  return { at: at / STEPS, strength: ramp(best, 1, 4) };
}
