// Patches of one colour that are about square. Any of them may be a sticker.

import { distance } from "./grid.js";
import { contrast } from "./pixels.js";

/**
 * @import { Point } from "./grid.js"
 * @import { Picture } from "./pixels.js"
 *
 * @typedef {object} Patch a parallelogram
 * @property {Point} middle
 * @property {Point} across one side
 * @property {Point} down the next, clockwise
 * @property {number} side that of a square of the same area
 * @property {Uint8ClampedArray} colour
 * @property {number} promise how like a sticker it is
 */

/**
 * The contrasts at which a patch ends, for each level of the pyramid. A faint seam needs the least,
 * and a noisy picture the most.
 */
const EDGES = [
  [0.06, 0.18],
  [0.04, 0.08, 0.14, 0.26],
  [0.04, 0.08, 0.18],
];
const MOST_PATCHES = 500;
const FEWEST_PIXELS = 36;
const LEAST_FILL = 0.8;
const MOST_STRETCH = 1.9;
/** What the edge takes from a patch's width, in pixels. */
const EDGE_WIDTH = 2;

/** The most promising first. @param {Picture[]} pyramid */
export function findPatches(pyramid) {
  const found = pyramid.slice(0, EDGES.length).flatMap((picture, level) => {
    const steepness = steepnessOf(picture);
    return EDGES[level].flatMap((edge) => patchesWithin(picture, steepness, edge, 2 ** level));
  });
  /** @type {Patch[]} */
  const distinct = [];
  for (const patch of found.sort((a, b) => b.promise - a.promise)) {
    const isSame = (/** @type {Patch} */ { middle, side }) =>
      Math.abs(side - patch.side) < 0.2 * side && distance(middle, patch.middle) < 0.2 * side;
    if (distinct.length < MOST_PATCHES && !distinct.some(isSame)) distinct.push(patch);
  }
  // A tiled wall must not crowd out the cube, so each patch of a colour counts less than the last.
  const ranked = distinct.map((patch, i) => {
    const alike = distinct
      .slice(0, i)
      .filter(({ colour }) => contrast(colour, patch.colour) < 0.25);
    return { ...patch, promise: patch.promise / (1 + alike.length / 4) };
  });
  return ranked.sort((a, b) => b.promise - a.promise);
}

/** Each pixel's contrast with its neighbours. The picture's border ends every patch. @param {Picture} picture */
function steepnessOf({ width, height, data }) {
  const steepness = new Float32Array(width * height).fill(Infinity);
  for (let y = 1; y < height - 1; y++) {
    for (let pixel = y * width + 1; pixel < (y + 1) * width - 1; pixel++) {
      const across = contrast(data, data, 4 * (pixel - 1), 4 * (pixel + 1));
      const down = contrast(data, data, 4 * (pixel - width), 4 * (pixel + width));
      steepness[pixel] = Math.max(across, down);
    }
  }
  return steepness;
}

/** @param {Picture} picture @param {Float32Array} steepness @param {number} edge @param {number} scale */
function patchesWithin(picture, steepness, edge, scale) {
  const seen = new Uint8Array(steepness.length);
  const pixels = new Int32Array(steepness.length);
  const steps = [1, -1, picture.width, -picture.width];
  const patches = [];
  for (let first = 0; first < steepness.length; first++) {
    if (seen[first] || steepness[first] > edge) continue;
    let count = 0;
    seen[(pixels[count++] = first)] = 1;
    for (let done = 0; done < count; done++) {
      for (let way = 0; way < 4; way++) {
        const next = pixels[done] + steps[way];
        if (!seen[next] && steepness[next] <= edge) seen[(pixels[count++] = next)] = 1;
      }
    }
    if (count < FEWEST_PIXELS || count > steepness.length / 2) continue;
    const patch = shapeOf(picture, pixels.subarray(0, count), scale);
    if (patch) patches.push(patch);
  }
  return patches;
}

/**
 * The parallelogram with the same moments. The second moments say how a square was stretched. With
 * that undone, and points taken as complex numbers, their fourth powers say how it was turned.
 * @param {Picture} picture @param {Int32Array} pixels @param {number} scale
 * @returns {Patch | null}
 */
function shapeOf({ width, data }, pixels, scale) {
  const count = pixels.length;
  let [x, y, xx, xy, yy] = [0, 0, 0, 0, 0];
  for (let i = 0; i < count; i++) {
    const column = pixels[i] % width;
    const row = (pixels[i] - column) / width;
    x += column / count;
    y += row / count;
    xx += (column * column) / count;
    xy += (column * row) / count;
    yy += (row * row) / count;
  }
  [xx, xy, yy] = [xx - x * x, xy - x * y, yy - y * y];
  const spread = Math.sqrt(xx * yy - xy * xy);
  const fill = count / (12 * spread);
  const stretch = (xx + yy) / spread;
  if (!(fill > LEAST_FILL && stretch < MOST_STRETCH + 1 / MOST_STRETCH)) return null;

  // The square root of the moments' matrix, but for a factor.
  const [a, b, c] = [xx + spread, xy, yy + spread];
  let [real, imaginary] = [0, 0];
  for (let i = 0; i < count; i++) {
    const dx = (pixels[i] % width) - x;
    const dy = Math.floor(pixels[i] / width) - y;
    const p = c * dx - b * dy;
    const q = a * dy - b * dx;
    real += (p * p - q * q) ** 2 - 4 * p * p * q * q;
    imaginary += 4 * p * q * (p * p - q * q);
  }
  const angle = Math.atan2(-imaginary, -real) / 4;
  const side = scale * (Math.sqrt(12 * spread) + EDGE_WIDTH);
  const factor = side / Math.sqrt(a * c - b * b);
  const [cos, sin] = [factor * Math.cos(angle), factor * Math.sin(angle)];

  const colour = data.subarray(4 * pixels[count >> 1], 4 * pixels[count >> 1] + 3);
  const vividness = 2 * Math.max(...colour) - Math.min(...colour);
  return {
    middle: [scale * (x + 0.5), scale * (y + 0.5)],
    across: [a * cos + b * sin, b * cos + c * sin],
    down: [b * cos - a * sin, c * cos - b * sin],
    side,
    colour,
    promise: (Math.min(fill, 1) ** 4 * Math.sqrt(side * vividness)) / stretch ** 2,
  };
}
