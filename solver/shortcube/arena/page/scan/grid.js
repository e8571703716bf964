// A grid of squares seen in perspective. Its own coordinates count stickers, across and down.

import { mean } from "./pixels.js";

/**
 * @typedef {number[]} Point x and y
 * @typedef {number[]} Grid a homography: the first eight numbers of its matrix, whose ninth is 1
 * @typedef {{ place: Point, point: Point, weight: number }} Sighting of a place in the picture
 */

/** Where the picture shows a place. @type {(grid: Grid, across: number, down: number) => Point} */
export function pointOn(grid, across, down) {
  const depth = grid[6] * across + grid[7] * down + 1;
  return [
    (grid[0] * across + grid[1] * down + grid[2]) / depth,
    (grid[3] * across + grid[4] * down + grid[5]) / depth,
  ];
}

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Clockwise from the top left. @param {number} size */
const cornerPlaces = (size) => [
  [0, 0],
  [size, 0],
  [size, size],
  [0, size],
];

/** @param {Grid} grid @param {number} size */
export const cornersOf = (grid, size, left = 0, top = 0) =>
  cornerPlaces(size).map(([across, down]) => pointOn(grid, left + across, top + down));

/** A square in the middle of a picture: where a face is best held. @param {{ width: number, height: number }} picture */
export function guideIn({ width, height }) {
  const side = 0.6 * Math.min(width, height);
  return cornerPlaces(side).map(([x, y]) => [x + (width - side) / 2, y + (height - side) / 2]);
}

/** @param {Point[]} corners @param {number} size */
export const gridThrough = (corners, size) =>
  fitGrid(cornerPlaces(size).map((place, i) => ({ place, point: corners[i], weight: 1 })));

/** The middle of each sticker, row by row. @param {number} size */
export const middlesOf = (size) =>
  Array.from({ length: size * size }, (_, i) => [(i % size) + 0.5, Math.floor(i / size) + 0.5]);

/** Twice the area of the triangle at each corner: positive where the way round is clockwise. @param {Point[]} corners */
const bendsOf = (corners) =>
  corners.map(([x, y], i) => {
    const [next, last] = [corners[(i + 1) % 4], corners[(i + 3) % 4]];
    return (next[0] - x) * (last[1] - y) - (next[1] - y) * (last[0] - x);
  });

/** Whether a square could look so: neither dented, nor crossed, nor mirrored. @param {Point[]} corners */
export const isConvex = (corners) => bendsOf(corners).every((bend) => bend > 0);

/** The side of a square of the same area. @param {Point[]} corners */
export const sideOf = (corners) => Math.sqrt(bendsOf(corners).reduce((a, b) => a + b) / 4);

/** @param {Point[]} points */
export const middleOf = (points) => [0, 1].map((i) => mean(points.map((point) => point[i])));

/** Clockwise, from the one that makes the face most nearly upright. @param {Point[]} corners */
export function upright(corners) {
  const middle = middleOf(corners);
  const bearing = (/** @type {Point} */ [x, y]) => Math.atan2(y - middle[1], x - middle[0]);
  const round = corners.toSorted((a, b) => bearing(a) - bearing(b));
  const turns = round.map((_, first) => round.map((_, i) => round[(first + i) % 4]));
  const lean = (/** @type {Point[]} */ [a, b, c, d]) =>
    b[0] - a[0] + c[0] - d[0] + d[1] - a[1] + c[1] - b[1];
  return turns.reduce((best, turn) => (lean(turn) > lean(best) ? turn : best));
}

/**
 * By least squares. `stiffness` resists perspective, for when there are few sightings.
 * @param {Sighting[]} sightings @returns {Grid}
 */
export function fitGrid(sightings, stiffness = 0) {
  const equations = Array.from({ length: 8 }, () => new Float64Array(9));
  const add = (/** @type {number[]} */ terms, /** @type {number} */ weight) => {
    for (let i = 0; i < 8; i++) {
      if (terms[i]) for (let j = 0; j < 9; j++) equations[i][j] += weight * terms[i] * terms[j];
    }
  };
  for (const { place, point, weight } of sightings) {
    const [[across, down], [x, y]] = [place, point];
    add([across, down, 1, 0, 0, 0, -across * x, -down * x, x], weight);
    add([0, 0, 0, across, down, 1, -across * y, -down * y, y], weight);
  }
  equations[6][6] += stiffness;
  equations[7][7] += stiffness;
  equations.forEach((pivot, i) => {
    for (const other of equations) {
      const factor = other === pivot ? 0 : other[i] / pivot[i];
      for (let j = i; j < 9; j++) other[j] -= factor * pivot[j];
    }
  });
  return equations.map((equation, i) => equation[8] / equation[i]);
}
