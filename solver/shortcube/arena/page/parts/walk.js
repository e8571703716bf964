// Where someone is in an answer, and what they are to do next. It knows nothing of the screen.

import { nameOf } from "../cube/notation.js";
import { Track } from "../cube/track.js";

// No centre of a 5×5 is whole until about move 50, so a slip would go unseen until then.
export const CHECK_EVERY = 10;
const LAST_UNCHECKED = 3; // moves: so near, the end is the check

export class Walk {
  /**
   * Making the next move; comparing the cube with the picture; choosing what to do about a slip;
   * or taking moves back as far as a check.
   * @type {"move" | "check" | "lost" | "undo"}
   */
  mode = "move";
  #answer;
  /** The moves that undo the answer, from step `#wayBackFrom` to the check before it. */
  #wayBack;
  #wayBackFrom = 0;

  /** @param {Track} answer @param {number} step how many of its moves are made */
  constructor(answer, step) {
    this.#answer = this.#wayBack = answer;
    this.step = step;
  }

  /** The moves being followed, and how many of them are made. @returns {[Track, number]} */
  get route() {
    return this.mode === "undo"
      ? [this.#wayBack, this.#wayBackFrom - this.step]
      : [this.#answer, this.step];
  }

  get isOver() {
    return this.mode === "move" && this.step === this.#answer.length;
  }

  get lastCheck() {
    return Math.max(0, Math.ceil(this.step / CHECK_EVERY) - 1) * CHECK_EVERY;
  }

  /** @param {boolean} checking whether to stop at checks */
  forward(checking) {
    if (this.mode === "undo") {
      this.step--;
      if (this.route[1] === this.#wayBack.length) this.mode = "check";
    } else if (this.mode !== "move") {
      this.mode = "move";
    } else if (!this.isOver) {
      this.step++;
      const due = this.step % CHECK_EVERY === 0 && this.#answer.length - this.step > LAST_UNCHECKED;
      if (checking && due) this.mode = "check";
    }
  }

  back() {
    if (this.mode === "undo" && this.step < this.#wayBackFrom) this.step++;
    else if (this.mode === "undo") this.mode = "lost";
    else this.jump(Math.max(0, this.mode === "lost" ? this.step : this.step - 1));
  }

  /** @param {number} step */
  jump(step) {
    [this.mode, this.step] = ["move", step];
  }

  undoToLastCheck() {
    if (!this.step) return;
    const { turns, states, size } = this.#answer;
    const undone = turns.slice(this.lastCheck, this.step).reverse();
    const words = undone.map((turn) => nameOf({ ...turn, quarters: -turn.quarters }, size));
    this.#wayBack = new Track(states[this.step], words);
    [this.mode, this.#wayBackFrom] = ["undo", this.step];
  }
}
