// Turning by buttons and keys, and choosing which layers they turn.

import { FACES } from "../cube/geometry.js";
import { nameOf } from "../cube/notation.js";
import { box, choice, fill, h, write } from "../dom.js";

/** @import { Turn } from "../cube/geometry.js" */

export class TurnPad {
  element = box("stack");
  #size = 3;
  #layer = 1;
  #wide = false;
  #onMove;
  #buttons = [1, -1].flatMap((quarters) =>
    [..."UDLRFBxyz"].map((letter) => {
      const word = () => this.#word(letter, quarters);
      return { word, element: h("button", { click: () => this.#onMove(word()) }) };
    }),
  );

  /** @param {(word: string) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
  }

  /** @param {number} size */
  setSize(size) {
    [this.#size, this.#layer, this.#wide] = [size, 1, false];
    this.#layOut();
  }

  /**
   * With "wide", an outer layer turns as its button does, and another takes along all outside it.
   * @param {Turn} turn
   */
  drag(turn) {
    const size = this.#size;
    const depth = Math.min(turn.first, size + 1 - turn.first);
    const width = depth === 1 ? Math.max(2, this.#layer) : depth;
    const [first, last] = depth === turn.first ? [1, width] : [size + 1 - width, size];
    this.#onMove(nameOf(this.#wide ? { ...turn, first, last } : turn, size));
  }

  /** Says whether the key meant something. @param {KeyboardEvent} event */
  key({ key, shiftKey }) {
    const letter = /^[xyz]$/i.test(key) ? key.toLowerCase() : key.toUpperCase();
    if (/^[URFDLBxyz]$/.test(letter)) {
      this.#onMove(this.#word(letter, shiftKey ? -1 : 1));
      return true;
    }
    if (letter === "W") this.#setWide(!this.#wide);
    else if (this.#layers().includes(Number(key))) this.#layer = Number(key);
    else return false;
    this.#layOut();
    return true;
  }

  /** Deeper ones are nearer to the opposite face. */
  #layers() {
    return Array.from({ length: Math.ceil(this.#size / 2) }, (_, i) => i + 1);
  }

  /** @param {boolean} wide */
  #setWide(wide) {
    this.#wide = wide && this.#size > 2;
  }

  /** @param {string} letter @param {number} quarters */
  #word(letter, quarters) {
    if (!FACES.includes(letter)) return letter + (quarters < 0 ? "'" : "");
    const [first, last] = this.#wide ? [1, Math.max(2, this.#layer)] : [this.#layer, this.#layer];
    return nameOf({ face: letter, first, last, quarters }, this.#size);
  }

  #label() {
    for (const { word, element } of this.#buttons) write(element, word());
  }

  #layOut() {
    const layers = this.#layers().map((n) => /** @type {[number, string]} */ ([n, String(n)]));
    const layer = choice("Layer", layers, this.#layer, (layer) => {
      this.#layer = layer;
      this.#label();
    });
    const width = choice(
      "Width",
      [
        [false, "Single"],
        [true, "Wide"],
      ],
      this.#wide,
      (wide) => {
        this.#setWide(wide);
        this.#label();
      },
    );
    const pad = box("pad", ...this.#buttons.map(({ element }) => element));
    fill(this.element, pad, this.#size > 2 && box("row layers", layer, width));
    this.#label();
  }
}
