// Where stickers are, and where turns take them: the page's counterpart of cube.py.
//
// A state has a letter for each sticker, faces in the order URFDLB, each row by row. Lengths are in
// half stickers from the core, with x towards R, y towards U and z towards F.

/**
 * @typedef {number[]} Vector
 *
 * @typedef {object} Turn
 * @property {string} face it is clockwise as seen from here
 * @property {number} first layers count from 1 at that face
 * @property {number} last
 * @property {number} quarters 1, 2, or -1 for anticlockwise
 */

export const FACES = "URFDLB";

/**
 * For each face: the way out of it, along its rows and down its columns.
 * @type {Record<string, { out: Vector, along: Vector, down: Vector }>}
 */
export const FRAMES = {
  U: { out: [0, 1, 0], along: [1, 0, 0], down: [0, 0, 1] },
  R: { out: [1, 0, 0], along: [0, 0, -1], down: [0, -1, 0] },
  F: { out: [0, 0, 1], along: [1, 0, 0], down: [0, -1, 0] },
  D: { out: [0, -1, 0], along: [1, 0, 0], down: [0, 0, -1] },
  L: { out: [-1, 0, 0], along: [0, 0, 1], down: [0, -1, 0] },
  B: { out: [0, 0, -1], along: [-1, 0, 0], down: [0, -1, 0] },
};

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/** @type {(a: Vector, factor: number) => Vector} */
export const scaled = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];

/** @type {(from: Vector, way: Vector, far: number) => Vector} */
export const moved = ([x, y, z], way, far) => [
  x + way[0] * far,
  y + way[1] * far,
  z + way[2] * far,
];

/** Clockwise, seen from the axis's tip. @type {(a: Vector, axis: Vector, angle: number) => Vector} */
export function rotated(a, axis, angle) {
  const height = dot(a, axis);
  const level = scaled(moved(a, axis, -height), Math.cos(angle));
  return moved(moved(level, cross(a, axis), Math.sin(angle)), axis, height);
}

/** @param {Vector} way */
export const faceTowards = (way) => [...FACES].filter((face) => dot(FRAMES[face].out, way) > 0)[0];

/** @param {string} state */
export const sizeOf = (state) => Math.sqrt(state.length / 6);

/** @param {number} size */
export const solved = (size) => [...FACES].map((face) => face.repeat(size * size)).join("");

/** @param {number} sticker @param {number} size */
export const faceOf = (sticker, size) => FACES[Math.floor(sticker / (size * size))];

/** On a cube of even size there is none. @param {string} face @param {number} size */
export const centreOf = (face, size) => (FACES.indexOf(face) + 0.5) * size * size - 0.5;

/** @param {string} state */
export function isSolved(state) {
  const area = state.length / 6;
  return new Set(state).size === 6 && [...state].every((c, i) => c === state[i - (i % area)]);
}

/** @type {Vector[][]} */
const pointsBySize = [];

/** The middle of each sticker. @param {number} size */
export function pointsOf(size) {
  return (pointsBySize[size] ??= [...solved(size)].map((face, sticker) => {
    const { out, along, down } = FRAMES[face];
    const [row, column] = [Math.floor(sticker / size) % size, sticker % size];
    return moved(moved(scaled(out, size), along, 2 * column + 1 - size), down, 2 * row + 1 - size);
  }));
}

/** @param {Vector} point @param {string} face @param {number} size */
export const layerOf = (point, face, size) =>
  Math.min(Math.floor((size - dot(point, FRAMES[face].out)) / 2) + 1, size);

/** @param {Pick<Turn, "face" | "first" | "last">} turn @param {number} sticker @param {number} size */
export function isCarried({ face, first, last }, sticker, size) {
  const layer = layerOf(pointsOf(size)[sticker], face, size);
  return first <= layer && layer <= last;
}

/** For each turn, where each place's new sticker comes from. @type {Map<string, number[]>} */
const sourcesByTurn = new Map();

/** @param {string} state @param {Turn} turn */
export function turned(state, turn) {
  const size = sizeOf(state);
  const key = [size, turn.face, turn.first, turn.last, turn.quarters].join();
  const sources = sourcesByTurn.get(key) ?? sourcesOf(turn, size);
  sourcesByTurn.set(key, sources);
  return sources.map((source) => state[source]).join("");
}

/** @param {Turn} turn @param {number} size */
function sourcesOf(turn, size) {
  const points = pointsOf(size);
  return points.map((point, place) => {
    if (!isCarried(turn, place, size)) return place;
    const before = rotated(point, FRAMES[turn.face].out, (-turn.quarters * Math.PI) / 2);
    const [x, y, z] = before.map(Math.round);
    return points.findIndex((other) => other[0] === x && other[1] === y && other[2] === z);
  });
}
