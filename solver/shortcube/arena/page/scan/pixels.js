// Pictures as plain arrays, so that nothing which looks at one needs a browser.

/**
 * @typedef {object} Picture as `ImageData` has it: red, green, blue and alpha, row by row
 * @property {number} width
 * @property {number} height
 * @property {Uint8ClampedArray} data
 *
 * @typedef {number[]} Colour red, green and blue, from 0 to 255
 */

const SMALLEST_SIDE = 48;

/** Where a point's pixel begins in `data`. @param {Picture} picture @param {number} x @param {number} y */
export function offsetOf({ width, height }, x, y) {
  const column = x < 0 ? 0 : x >= width ? width - 1 : x | 0;
  const row = y < 0 ? 0 : y >= height ? height - 1 : y | 0;
  return 4 * (row * width + column);
}

/** The picture, then at half its width, a quarter and so on. @param {Picture} picture */
export function pyramidOf(picture) {
  const levels = [picture];
  while (Math.min(picture.width, picture.height) >= 2 * SMALLEST_SIDE) {
    levels.push((picture = halved(picture)));
  }
  return levels;
}

/** @param {Picture} picture @returns {Picture} */
function halved({ width: wide, height: high, data: from }) {
  const [width, height] = [wide >> 1, high >> 1];
  const data = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let channel = 0; channel < 3; channel++) {
        const above = 8 * (y * wide + x) + channel;
        const below = above + 4 * wide;
        const sum = from[above] + from[above + 4] + from[below] + from[below + 4];
        data[4 * (y * width + x) + channel] = (sum + 2) >> 2;
      }
    }
  }
  return { width, height, data };
}

/** Keeps the noise of a black area from looking like contrast. */
const DARK = 40;

/**
 * How much two colours differ for their brightness, so the same in dim light as in bright.
 * @param {ArrayLike<number>} a @param {ArrayLike<number>} b
 * @param {number} i where the colour begins in `a` @param {number} j and in `b`
 */
export function contrast(a, b, i = 0, j = 0) {
  const red = a[i] - b[j];
  const green = a[i + 1] - b[j + 1];
  const blue = a[i + 2] - b[j + 2];
  const brightest = Math.max(a[i], a[i + 1], a[i + 2], b[j], b[j + 1], b[j + 2]);
  return Math.sqrt(red * red + green * green + blue * blue) / (brightest + DARK);
}

/** Goes evenly from 0 at `none` to 1 at `full`. @type {(value: number, none: number, full: number) => number} */
export const ramp = (value, none, full) => Math.max(0, Math.min(1, (value - none) / (full - none)));

/** @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
