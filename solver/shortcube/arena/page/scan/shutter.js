// Deciding when to take a face from live video: once it is clear, new and still.

import { CLEAR } from "./finder.js";
import { distance, sideOf } from "./grid.js";
import { contrast, mean } from "./pixels.js";
import { quarterTurned, sampleFace } from "./sampling.js";

/**
 * @import { Point } from "./grid.js"
 * @import { Colour, Picture } from "./pixels.js"
 *
 * @typedef {object} Verdict
 * @property {"none" | "far" | "known" | "holding" | "take"} kind
 * @property {number} [progress] of holding still, from 0 to 1
 */

const HOLD_MS = 600;
const HOLD_FRAMES = 3;
/** What a hand may shake by, for the face's width. */
const TREMOR = 0.07;
/** The least width of a face, for the picture's shorter side. */
const NEAR = 0.2;
/** Red and orange are further apart than this. */
const SAME_COLOUR = 0.2;

/** Whichever way up, in any brightness, and but for a little glare. @param {Colour[]} face @param {Colour[]} other */
export function isSameFace(face, other) {
  const gain = mean(face.flat()) / mean(other.flat());
  const levelled = other.map((colour) => colour.map((value) => value * gain));
  return [0, 1, 2, 3].some((quarters) => {
    const turned = quarterTurned(levelled, quarters);
    const unlike = turned.filter((colour, i) => contrast(colour, face[i]) > SAME_COLOUR);
    return unlike.length < face.length / 4;
  });
}

export class Shutter {
  /** @type {{ corners: Point[], colours: Colour[], since: number, frames: number } | null} */
  #hold = null;
  /** The face last taken, as it looks now: a camera's white balance drifts. @type {Colour[] | null} */
  #taken = null;

  /** @param {number} size */
  constructor(size) {
    this.size = size;
  }

  /**
   * @param {Picture} picture
   * @param {{ corners: Point[], clarity: number, rival?: number }} find in that picture
   * @param {Colour[][]} known the faces that are not to be taken again
   * @param {number} now in milliseconds
   * @returns {Verdict}
   */
  see(picture, { corners, clarity, rival }, known, now) {
    const before = this.#hold;
    this.#hold = null;
    if (clarity < CLEAR || rival) return { kind: "none" };
    const side = sideOf(corners);
    if (side < NEAR * Math.min(picture.width, picture.height)) return { kind: "far" };

    const colours = sampleFace(picture, corners, this.size);
    this.#taken = this.#taken && isSameFace(colours, this.#taken) ? colours : null;
    if (this.#taken || known.some((face) => isSameFace(colours, face))) return { kind: "known" };

    const isStill =
      before &&
      isSameFace(colours, before.colours) &&
      corners.every((corner, i) => distance(corner, before.corners[i]) < TREMOR * side);
    const hold = isStill ? before : { corners, colours, since: now, frames: 0 };
    const progress = Math.min((now - hold.since) / HOLD_MS, ++hold.frames / HOLD_FRAMES);
    if (progress >= 1) {
      this.#taken = colours;
      return { kind: "take" };
    }
    this.#hold = hold;
    return { kind: "holding", progress };
  }
}
