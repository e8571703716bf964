// The cube unfolded: U above F, the row L F R B, and D below F.

import { box, fill, h } from "../dom.js";
import { tint } from "./colours.js";
import { FACES, isCarried, sizeOf } from "./geometry.js";

export class Net {
  element = h("div", { class: "net", role: "img", "aria-label": "The cube, unfolded" });
  /** @type {HTMLElement[]} */
  #cells = [];

  /** @param {(face: string) => void} [onFace] hears clicks */
  constructor(onFace) {
    this.faces = [...FACES].map((face) => {
      const element = box("face");
      element.style.gridArea = face;
      if (onFace) element.addEventListener("click", () => onFace(face));
      return element;
    });
    fill(this.element, ...this.faces);
  }

  /** @param {import("./drawing.js").Picture} picture */
  show({ state, turn, marked, lit = [] }) {
    const size = sizeOf(state);
    if (this.#cells.length !== state.length) this.#layOut(size);
    this.#cells.forEach((cell, sticker) => {
      tint(cell, state[sticker]);
      cell.classList.toggle("lit", lit.includes(sticker));
      cell.classList.toggle("unmoved", Boolean(turn && marked && !isCarried(turn, sticker, size)));
    });
  }

  /** @param {number} size */
  #layOut(size) {
    const area = size * size;
    this.element.style.setProperty("--size", String(size));
    this.#cells = Array.from({ length: 6 * area }, () => h("span", { class: "sticker" }));
    this.faces.forEach((face, i) => fill(face, ...this.#cells.slice(i * area, (i + 1) * area)));
  }
}
