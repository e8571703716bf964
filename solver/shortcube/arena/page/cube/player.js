// Moves a cube and its net along a track, forwards or back.

import { Net } from "./net.js";
import { CubeView, eased, mayAnimate } from "./view.js";

/** @import { Track } from "./track.js" */

export class Player {
  /** In moves along the track; a fraction is a turn under way. */
  #position = 0;
  #goal = 0;
  #movesPerMs = 0;
  #frame = 0;
  #shown = -1;
  #marksNext;
  #onStep;

  /**
   * @param {Track} track
   * @param {object} options
   * @param {string} options.label
   * @param {boolean} [options.marksNext] the next move's layers stand out
   * @param {(turn: import("./geometry.js").Turn) => void} [options.onTurn] a sticker was dragged
   * @param {() => void} [options.onStep] `step` has changed
   */
  constructor(track, { label, marksNext = false, onTurn, onStep }) {
    this.track = track;
    this.cube = new CubeView(label, { onTurn, springsBack: marksNext });
    this.net = new Net();
    this.#marksNext = marksNext;
    this.#draw();
    this.#onStep = onStep;
  }

  /** How many moves the cube shows as made. */
  get step() {
    return Math.floor(this.#position);
  }

  /** How many it will show, once it has stopped. */
  get goal() {
    return this.#goal;
  }

  /** @param {boolean} marksNext */
  mark(marksNext) {
    if (marksNext === this.#marksNext) return;
    [this.#marksNext, this.#shown] = [marksNext, -1];
    this.#draw();
  }

  /** @param {number} step */
  jump(step, track = this.track) {
    cancelAnimationFrame(this.#frame);
    this.track = track;
    this.#position = this.#goal = step;
    this.#shown = -1;
    this.#draw();
  }

  /**
   * Takes `turnMs` over each move, or less if it would not arrive `withinMs`: so it never lags more.
   * @param {number} step
   */
  glide(step, { turnMs = 220, withinMs = 600 } = {}) {
    if (step === this.#goal) return;
    if (!mayAnimate()) return this.jump(step);
    this.#goal = step;
    this.#movesPerMs = Math.max(1 / turnMs, Math.abs(step - this.#position) / withinMs);
    cancelAnimationFrame(this.#frame);
    this.#advanceFrom(performance.now());
  }

  /** @param {number} before */
  #advanceFrom(before) {
    this.#frame = requestAnimationFrame(() => {
      const now = performance.now();
      const [left, stride] = [this.#goal - this.#position, (now - before) * this.#movesPerMs];
      if (Math.abs(left) > stride) {
        this.#position += Math.sign(left) * stride;
        this.#advanceFrom(now);
      } else {
        this.#position = this.#goal;
      }
      this.#draw();
    });
  }

  #draw() {
    const { step, track } = this;
    const picture = { state: track.states[step], turn: track.turns[step], marked: this.#marksNext };
    this.cube.show({ ...picture, progress: eased(this.#position - step) });
    if (step === this.#shown) return;
    this.#shown = step;
    this.net.show(picture);
    this.#onStep?.();
  }
}
