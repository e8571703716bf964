// The cube being entered, one for each size, and the way back to every earlier one.
// They are read from storage at each use, so that all tabs work on the same cube.

import { BLANK, COLOURS } from "../cube/colours.js";
import { centreOf, sizeOf, solved } from "../cube/geometry.js";
import { isShapedLike, load, loadList, loadOwn, save, saveOwn } from "../storage.js";

/**
 * @typedef {object} Draft
 * @property {string} state
 * @property {import("../api.js").Answer} [answer]
 * @property {number[]} [doubtful] stickers that a scanner was unsure of, and nobody has checked
 * @property {string[]} [notes] the scanner's; only a scanned cube has this field
 */

const MAX_UNDONE = 500;

/** Only the fixed centres are painted. @param {number} size */
export function blank(size) {
  const letters = [...solved(size)];
  return letters.map((face, i) => (i === centreOf(face, size) ? face : BLANK)).join("");
}

/** Makes a scanned cube the one that /solve opens with. @param {Draft} reading */
export function takeReading({ state, doubtful = [], notes = [] }) {
  new Drafts(sizeOf(state)).change({ state, doubtful, notes });
  saveOwn("solve.size", sizeOf(state));
  saveOwn("solve.face", "");
  saveOwn("solve.pasting", false);
  saveOwn("solve.settled", { text: loadOwn("solve.pasted", ""), state });
}

export class Drafts {
  #name;
  #isSound;

  /** @param {number} size */
  constructor(size) {
    this.size = size;
    this.#name = `solve.${size}`;
    this.#isSound = (/** @type {Draft} */ { state, answer, doubtful = [], notes = [] }) =>
      typeof state === "string" &&
      sizeOf(state) === size &&
      [...state].every((letter) => letter in COLOURS) &&
      doubtful.every((sticker) => Number.isInteger(sticker) && state[sticker]) &&
      notes.every((note) => typeof note === "string") &&
      (answer === undefined || isSoundAnswer(answer));
  }

  /** @returns {Draft} */
  get current() {
    return load(this.#name, { state: blank(this.size) }, this.#isSound);
  }

  /** As one step to undo. @param {Draft} draft */
  change(draft) {
    this.#push("undo", this.current);
    save(`${this.#name}.redo`, []);
    this.amend(draft);
  }

  /** As part of the last step. @param {Draft} draft */
  amend(draft) {
    save(this.#name, draft);
  }

  /** @param {"undo" | "redo"} way */
  can(way) {
    return this.#steps(way).length > 0;
  }

  /** @param {"undo" | "redo"} way */
  go(way) {
    const steps = this.#steps(way);
    const draft = steps.pop();
    if (!draft) return;
    this.#push(way === "undo" ? "redo" : "undo", this.current);
    save(`${this.#name}.${way}`, steps);
    this.amend(draft);
  }

  /** @param {"undo" | "redo"} way @returns {Draft[]} */
  #steps(way) {
    return loadList(`${this.#name}.${way}`, this.#isSound);
  }

  /** @param {"undo" | "redo"} way @param {Draft} draft */
  #push(way, draft) {
    save(`${this.#name}.${way}`, [...this.#steps(way), draft].slice(-MAX_UNDONE));
  }
}

/** @param {import("../api.js").Answer} answer */
const isSoundAnswer = ({ count, stages }) =>
  Number.isInteger(count) && stages.every((stage) => isShapedLike(stage, { goal: "", moves: "" }));
