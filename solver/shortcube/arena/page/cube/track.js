// A cube's history. Screens own these; the cube on the screen only draws them.

import { sizeOf, turned } from "./geometry.js";
import { readMove } from "./notation.js";

export class Track {
  /** @type {string[]} */
  words = [];
  /** @type {import("./geometry.js").Turn[]} */
  turns = [];

  /** @param {string} start @param {string[]} words */
  constructor(start, words = []) {
    this.size = sizeOf(start);
    /** The state after each number of moves. */
    this.states = [start];
    for (const word of words) this.add(word);
  }

  get length() {
    return this.words.length;
  }

  get end() {
    return this.states[this.length];
  }

  /** @param {string} word */
  add(word) {
    const turn = readMove(word, this.size);
    this.states.push(turned(this.end, turn));
    this.turns.push(turn);
    this.words.push(word);
  }

  /** @param {number} length */
  cut(length) {
    this.words.length = this.turns.length = length;
    this.states.length = length + 1;
  }
}
