// From the cube's space to the screen, and from a pointer back to a sticker and a turn.

import { cross, dot, faceOf, faceTowards, FRAMES, layerOf, moved } from "./geometry.js";
import { pointsOf, rotated, scaled } from "./geometry.js";

/**
 * @import { Turn, Vector } from "./geometry.js"
 * @typedef {{ yaw: number, pitch: number }} Angles in radians
 */

/** Shows U, F and R. @type {Angles} */
export const HOME = { yaw: 0.56, pitch: 0.47 };

const DISTANCE = 8; // of the eye, in half cubes
const REACH = 1.8; // the furthest that a corner can seem from the middle, in half cubes

export class Camera {
  /** @param {Angles} angles @param {number} size @param {number} width of the square picture */
  constructor({ yaw, pitch }, size, width) {
    /** @param {Vector} way on the screen */
    const inCube = (way) => rotated(rotated(way, [1, 0, 0], pitch), [0, 1, 0], -yaw);
    this.right = inCube([1, 0, 0]);
    this.up = inCube([0, 1, 0]);
    this.back = inCube([0, 0, 1]);
    this.light = inCube([-0.25, 0.6, 0.76]);
    this.eye = scaled(this.back, DISTANCE * size);
    this.size = size;
    this.middle = width / 2;
    /** Pixels to a half sticker, at the depth of the core. */
    this.unit = this.middle / (REACH * size);
  }

  /** @param {Vector} point @returns {[number, number]} */
  project(point) {
    const scale = this.unit / (1 - dot(point, this.back) / (DISTANCE * this.size));
    const { middle, right, up } = this;
    return [middle + scale * dot(point, right), middle - scale * dot(point, up)];
  }

  /** Whether the side of a plane that faces `out` is seen. @param {Vector} out @param {Vector} point */
  sees(out, point) {
    return dot(out, this.eye) > dot(out, point);
  }

  /** The sticker under a pixel, or -1. @param {number} x @param {number} y */
  stickerAt(x, y) {
    return pointsOf(this.size).findIndex((point, sticker) => {
      if (!this.sees(FRAMES[faceOf(sticker, this.size)].out, point)) return false;
      return this.#onFace(sticker, x, y).every((offset) => Math.abs(offset) <= 1.05);
    });
  }

  /**
   * The turn that carries a sticker the way it was dragged.
   * @param {number} sticker @param {number} dx @param {number} dy @returns {Turn}
   */
  turnByDrag(sticker, dx, dy) {
    const point = pointsOf(this.size)[sticker];
    const { out, along, down } = FRAMES[faceOf(sticker, this.size)];
    const [x, y] = this.project(point);
    const [a, b] = this.#onFace(sticker, x + dx, y + dy);
    const way = Math.abs(a) > Math.abs(b) ? scaled(along, a) : scaled(down, b);
    const face = faceTowards(cross(way, out));
    const layer = layerOf(point, face, this.size);
    return { face, first: layer, last: layer, quarters: 1 };
  }

  /**
   * How far a pixel is from a sticker's middle, along its row and down its column.
   * @param {number} sticker @param {number} x @param {number} y
   */
  #onFace(sticker, x, y) {
    const point = pointsOf(this.size)[sticker];
    const { along, down } = FRAMES[faceOf(sticker, this.size)];
    const [ox, oy] = this.project(point);
    const [[ax, ay], [bx, by], [px, py]] = [
      this.project(moved(point, along, 1)),
      this.project(moved(point, down, 1)),
      [x, y],
    ].map(([u, v]) => [u - ox, v - oy]);
    const area = ax * by - ay * bx;
    return [(px * by - py * bx) / area, (ax * py - ay * px) / area];
  }
}
