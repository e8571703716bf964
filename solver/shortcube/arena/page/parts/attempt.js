// One try at a practice scramble: its moves, undoing them, and the stopwatch.

import { isSolved, solved } from "../cube/geometry.js";
import { countMoves, isRotation, readMove } from "../cube/notation.js";
import { Track } from "../cube/track.js";
import { isShapedLike } from "../storage.js";

/**
 * @import { Puzzle } from "./past-solves.js"
 * @typedef {Puzzle & { words?: string[], step?: number, ms?: number, over?: boolean }} Saved
 */

/** It throws for moves that are none. @param {Saved} saved @param {number[]} sizes */
export function isSoundAttempt(saved, sizes) {
  const { words = [], step = 0, ms = 0 } = saved;
  if (!isShapedLike(saved, { size: 0, seed: 0, scramble: "" }) || !sizes.includes(saved.size)) {
    return false;
  }
  for (const word of [...saved.scramble.split(" "), ...words]) readMove(word, saved.size);
  return (
    Array.isArray(words) &&
    Number.isInteger(step) &&
    step >= 0 &&
    step <= words.length &&
    Number.isFinite(ms)
  );
}

export class Attempt {
  #ms;
  /** When the stopwatch was started, while it runs. @type {number | null} */
  #since = null;

  /** After a reload the stopwatch waits for the next turn. @param {Saved} saved */
  constructor({ size, seed, scramble, randomState, words = [], step = 0, ms = 0, over = false }) {
    this.puzzle = { size, seed, scramble, randomState };
    this.track = new Track(new Track(solved(size), scramble.split(" ")).end, words);
    this.step = step;
    /** Once solved, the cube can be played with, but nothing more is timed or recorded. */
    this.over = over;
    this.#ms = ms;
  }

  get ms() {
    return this.#ms + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  get running() {
    return this.#since !== null;
  }

  get moves() {
    return countMoves(this.track.words.slice(0, this.step));
  }

  /** @returns {Saved} */
  get saved() {
    return {
      ...this.puzzle,
      words: this.track.words,
      step: this.step,
      ms: this.ms,
      over: this.over,
    };
  }

  /** For time that was spent on it in another tab. @param {number} ms */
  setClockAtLeast(ms) {
    this.#ms += Math.max(0, ms - this.ms);
  }

  /** Drops whatever was undone. @param {string} word */
  turn(word) {
    this.track.cut(this.step);
    this.track.add(word);
    this.goTo(this.step + 1);
  }

  /** Rotations are looking, so they start no clock. @param {number} step */
  goTo(step) {
    const word = this.track.words[Math.min(step, this.step)];
    this.step = step;
    if (this.over) return;
    if (!isRotation(word)) this.#since ??= performance.now();
    if (isSolved(this.track.states[step]))
      [this.#ms, this.#since, this.over] = [this.ms, null, true];
  }
}
