// Draws a cube on a 2D canvas.
//
// A cube in mid-turn is at most three slabs. Each is a box, whose visible sides cannot hide each
// other, so drawing the furthest slab first is all the depth sorting there is.

import { COLOURS, cssColour, showsLetters } from "./colours.js";
import { cross, dot, FACES, faceOf, FRAMES, isCarried, moved } from "./geometry.js";
import { pointsOf, rotated, scaled } from "./geometry.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Turn, Vector } from "./geometry.js"
 * @typedef {CanvasRenderingContext2D} Pen
 *
 * @typedef {object} Picture
 * @property {string} state
 * @property {Turn} [turn] under way, or about to be made
 * @property {number} [progress] of that turn, from 0 to 1
 * @property {boolean} [marked] whether that turn's layers stand out
 * @property {number[]} [lit] stickers to look at
 *
 * @typedef {{ face: string, first: number, last: number, angle: number }} Slab
 */

const PLASTIC = "#14161d";
const STICKER = 0.88; // of its place's width
const ROUNDING = 0.36; // of a sticker's half width
const ROUNDED_FROM = 7; // pixels to a half sticker; below this, curves cost time and do not show
const UNMOVED = 0.6; // the width of those outside the marked layers: darker, orange would be brown
const RING = "#e3149b";

/** @param {Pen} pen @param {Camera} camera @param {Picture} picture */
export function drawCube(pen, camera, picture) {
  pen.lineJoin = pen.lineCap = "round";
  for (const slab of slabsFromTheBack(camera, picture)) {
    for (const face of FACES) drawBody(pen, camera, slab, face);
    for (const face of FACES) drawStickers(pen, camera, picture, slab, face);
  }
  for (const sticker of picture.lit ?? []) drawRing(pen, camera, sticker);
  if (picture.turn && picture.marked && !picture.progress) drawArrows(pen, camera, picture.turn);
}

/** @param {Camera} camera @param {Picture} picture @returns {Slab[]} */
function slabsFromTheBack({ size, eye }, { turn, progress }) {
  if (!turn || !progress) return [{ face: "U", first: 1, last: size, angle: 0 }];
  const { face, first, last, quarters } = turn;
  const eyeLayer = (size - dot(eye, FRAMES[face].out)) / 2 + 0.5;
  const distance = (/** @type {Slab} */ s) => Math.max(s.first - eyeLayer, eyeLayer - s.last);
  return [
    { face, first: 1, last: first - 1, angle: 0 },
    { face, first, last, angle: (progress * quarters * Math.PI) / 2 },
    { face, first: last + 1, last: size, angle: 0 },
  ]
    .filter((slab) => slab.first <= slab.last)
    .sort((a, b) => distance(b) - distance(a));
}

/** A face's directions, as the slab has turned them. @param {Slab} slab @param {string} face */
function frameIn(slab, face) {
  const { out, along, down } = FRAMES[face];
  return [out, along, down].map((way) => rotated(way, FRAMES[slab.face].out, slab.angle));
}

/** @param {Pen} pen @param {Camera} camera @param {Slab} slab @param {string} face */
function drawBody(pen, camera, slab, face) {
  const { size } = camera;
  const axis = FRAMES[slab.face].out;
  const [out, along, down] = frameIn(slab, face);
  const reach = (/** @type {Vector} */ way) =>
    Math.abs(dot(way, axis)) > 0.5 ? slab.last - slab.first + 1 : size;
  const middle = moved(scaled(axis, size + 1 - slab.first - slab.last), out, reach(out));
  if (!camera.sees(out, middle)) return;
  trace(pen, corners(camera, middle, scaled(along, reach(along)), scaled(down, reach(down))));
  pen.fillStyle = pen.strokeStyle = PLASTIC;
  pen.lineWidth = camera.unit * 0.14;
  pen.fill();
  pen.stroke();
}

/** @param {Pen} pen @param {Camera} camera @param {Picture} picture @param {Slab} slab @param {string} face */
function drawStickers(pen, camera, { state, turn, marked }, slab, face) {
  const { size } = camera;
  const [out, ...ways] = frameIn(slab, face);
  if (!camera.sees(out, scaled(out, size))) return;
  const light = Math.min(1, 0.94 + 0.1 * dot(out, camera.light));
  const first = FACES.indexOf(face) * size * size;
  for (let sticker = first; sticker < first + size * size; sticker++) {
    if (!isCarried(slab, sticker, size)) continue;
    const middle = rotated(pointsOf(size)[sticker], FRAMES[slab.face].out, slab.angle);
    const width = turn && marked && !isCarried(turn, sticker, size) ? UNMOVED : STICKER;
    const quad = corners(camera, middle, scaled(ways[0], width), scaled(ways[1], width));
    (camera.unit < ROUNDED_FROM ? trace : traceRounded)(pen, quad);
    pen.fillStyle = cssColour(state[sticker], light);
    pen.fill();
    if (showsLetters()) drawLetter(pen, quad, state[sticker]);
  }
}

/** @param {Pen} pen @param {Camera} camera @param {number} sticker */
function drawRing(pen, camera, sticker) {
  const middle = pointsOf(camera.size)[sticker];
  const { out, along, down } = FRAMES[faceOf(sticker, camera.size)];
  if (!camera.sees(out, middle)) return;
  trace(pen, corners(camera, middle, along, down));
  strokeEdged(pen, camera.unit * 0.7, "#fff", RING);
}

/** A line with a border, which shows on any colour. @param {Pen} pen @param {number} width @param {string[]} colours */
function strokeEdged(pen, width, ...colours) {
  colours.forEach((colour, inner) => {
    pen.strokeStyle = colour;
    pen.lineWidth = inner ? width * 0.47 : width;
    pen.stroke();
  });
}

/** Clockwise from the top left. @param {Camera} camera @param {Vector} middle @param {Vector} along @param {Vector} down */
function corners(camera, middle, along, down) {
  const [top, bottom] = [moved(middle, down, -1), moved(middle, down, 1)];
  return [
    camera.project(moved(top, along, -1)),
    camera.project(moved(top, along, 1)),
    camera.project(moved(bottom, along, 1)),
    camera.project(moved(bottom, along, -1)),
  ];
}

/** @param {Pen} pen @param {number[][]} quad */
function trace(pen, quad) {
  pen.beginPath();
  for (const [x, y] of quad) pen.lineTo(x, y);
  pen.closePath();
}

/** @param {Pen} pen @param {number[][]} quad */
function traceRounded(pen, quad) {
  const cut = ROUNDING / 2;
  pen.beginPath();
  quad.forEach(([x, y], i) => {
    const [[px, py], [nx, ny]] = [quad[(i + 3) % 4], quad[(i + 1) % 4]];
    pen.lineTo(x + (px - x) * cut, y + (py - y) * cut);
    pen.quadraticCurveTo(x, y, x + (nx - x) * cut, y + (ny - y) * cut);
  });
}

/** @param {Pen} pen @param {number[][]} quad @param {string} letter */
function drawLetter(pen, [[ax, ay], [bx, by], [cx, cy], [dx, dy]], letter) {
  const side = 40; // of the sticker, in the font's pixels
  const [x, y] = [(ax + cx) / 2, (ay + cy) / 2];
  pen.setTransform((bx - ax) / side, (by - ay) / side, (dx - ax) / side, (dy - ay) / side, x, y);
  pen.font = "bold 26px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = COLOURS[letter].ink;
  pen.fillText(COLOURS[letter].initial, 0, 9);
  pen.resetTransform();
}

/** On each visible side of the layers, with two heads for a half turn. @param {Pen} pen @param {Camera} camera @param {Turn} turn */
function drawArrows(pen, camera, { face, first, last, quarters }) {
  const { size } = camera;
  const axis = FRAMES[face].out;
  const head = Math.min(0.6, size * 0.16);
  pen.beginPath();
  for (const { out } of Object.values(FRAMES)) {
    const middle = moved(scaled(axis, size + 1 - first - last), out, size);
    if (dot(out, axis) || !camera.sees(out, middle)) continue;
    const way = scaled(cross(out, axis), Math.sign(quarters));
    const at = (/** @type {number} */ ahead, aside = 0) =>
      camera.project(moved(moved(middle, way, ahead), axis, aside));
    const tip = size * 0.72;
    pen.moveTo(...at(-tip));
    pen.lineTo(...at(tip));
    for (const point of quarters === 2 ? [tip, tip - 1.6 * head] : [tip]) {
      pen.moveTo(...at(point - head, head));
      pen.lineTo(...at(point));
      pen.lineTo(...at(point - head, -head));
    }
  }
  strokeEdged(pen, camera.unit * head * 0.85, PLASTIC, "#fff");
}
