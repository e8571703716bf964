// One face's stickers, large enough to paint: what taps, drags and keys on them mean.

import { COLOURS, tint } from "../cube/colours.js";
import { FACES } from "../cube/geometry.js";
import { box, fill, h } from "../dom.js";

const DRAG_PIXELS = 14; // sideways, before a finger paints: one that goes up or down scrolls

export class Easel {
  #size = 0;
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  #grid = h("div", { class: "face", role: "group" });
  #rims = ["top", "right", "bottom", "left"].map((side) => box(`rim ${side}-rim`));
  #dragged = false;
  #options;
  element = box("easel", ...this.#rims, this.#grid);

  /**
   * Places count along the face's rows.
   * @param {object} options
   * @param {(place: number) => void} options.onTap
   * @param {() => (place: number) => void} options.onDrag gives what hears of each place crossed
   * @param {(place: number, letter: string) => void} options.onType
   */
  constructor(options) {
    this.#options = options;
    this.#grid.addEventListener("keydown", (event) => this.#key(event));
    this.#grid.addEventListener("pointerdown", (event) => this.#press(event));
  }

  /**
   * @param {object} face
   * @param {string} face.name
   * @param {string} face.letters
   * @param {string[]} face.around the neighbouring centres, clockwise from the top
   * @param {number[]} face.lit
   * @param {number} face.asked the place whose colour is being asked for
   */
  show({ name, letters, around, lit, asked }) {
    if (letters.length !== this.#cells.length) this.#layOut(Math.sqrt(letters.length));
    this.#grid.ariaLabel = `The ${name} face`;
    this.#rims.forEach((rim, side) => tint(rim, around[side]));
    this.#cells.forEach((cell, place) => {
      tint(cell, letters[place]);
      cell.classList.toggle("lit", lit.includes(place));
      cell.classList.toggle("asked", place === asked);
      const where = `Row ${Math.floor(place / this.#size) + 1}, column ${(place % this.#size) + 1}`;
      const look = lit.includes(place) ? ", look at this one" : "";
      cell.ariaLabel = `${where}: ${COLOURS[letters[place]].name}${look}`;
    });
  }

  /** @param {number} place */
  focus(place) {
    this.#cells[place]?.focus();
  }

  /** @param {number} size */
  #layOut(size) {
    this.#size = size;
    this.#grid.style.setProperty("--size", String(size));
    this.#cells = Array.from({ length: size * size }, (_, place) => {
      const click = (/** @type {MouseEvent} */ { detail }) =>
        (detail && this.#dragged) || this.#options.onTap(place);
      const focus = () => this.#cells.forEach((cell, i) => (cell.tabIndex = i === place ? 0 : -1));
      return h("button", { class: "sticker", tabindex: place ? -1 : 0, click, focus });
    });
    fill(this.#grid, ...this.#cells);
  }

  /** Nothing is painted until the press has shown itself a tap or a drag. @param {PointerEvent} down */
  #press(down) {
    if (!down.isPrimary || down.button !== 0) return;
    this.#dragged = false;
    const [cross, pressed] = [this.#options.onDrag(), new AbortController()];
    const { signal } = pressed;
    const follow = (/** @type {PointerEvent} */ move) => {
      if (move.pointerId !== down.pointerId) return;
      const [dx, dy] = [Math.abs(move.x - down.x), Math.abs(move.y - down.y)];
      if (!this.#dragged) {
        const byFinger = down.pointerType !== "mouse";
        if (byFinger && dy > DRAG_PIXELS) return pressed.abort();
        if (byFinger ? dx < DRAG_PIXELS || dx < 2 * dy : Math.hypot(dx, dy) < DRAG_PIXELS) return;
      }
      const crossed = this.#dragged ? [move] : [down, move];
      this.#dragged = true;
      for (const { x, y } of crossed) {
        const under = document.elementFromPoint(x, y);
        const place = this.#cells.findIndex((cell) => cell === under);
        if (place >= 0) cross(place);
      }
    };
    addEventListener("pointermove", follow, { signal });
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => pressed.abort(), { signal });
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const place = this.#cells.findIndex((cell) => cell === event.target);
    const typed = [...FACES].find((letter) => COLOURS[letter].initial === event.key.toUpperCase());
    const size = this.#size;
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size, Backspace: -1 };
    if (typed) this.#options.onType(place, typed);
    else if (steps[event.key]) this.focus(place + steps[event.key]);
    else return;
    event.preventDefault();
  }
}
