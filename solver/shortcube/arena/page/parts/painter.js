// Copying a real cube's colours, a face at a time.

import { BLANK, COLOURS, tint } from "../cube/colours.js";
import { centreOf, FACES, faceTowards, FRAMES, scaled, sizeOf } from "../cube/geometry.js";
import { sideName } from "../cube/words.js";
import { box, button, enable, fill, h, hint, write } from "../dom.js";
import { capital } from "../format.js";

const QUARTER = Math.PI / 2;

/** The faces in the order that needs the least handling, each with the way to it. */
const TOUR = [
  { face: "F", yaw: 0, pitch: 0, how: "Hold the cube in front of you." },
  { face: "R", yaw: QUARTER, pitch: 0, how: "Spin it to the left, a quarter turn." },
  { face: "B", yaw: 2 * QUARTER, pitch: 0, how: "Spin it to the left again." },
  { face: "L", yaw: 3 * QUARTER, pitch: 0, how: "And to the left once more." },
  { face: "U", yaw: 0, pitch: QUARTER, how: "Go back to the front, and tip the top towards you." },
  { face: "D", yaw: 0, pitch: -QUARTER, how: "Go back to the front, and tip the top away." },
];

export class Painter {
  #state = "";
  /** @type {number[]} */
  #lit = [];
  #stop = 0;
  #brush = "U";
  #options;
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  #title = h("h3");
  #guidance = h("p", { class: "guidance", "aria-live": "polite" });
  #grid = h("div", { class: "face", role: "group" });
  #rims = ["top", "right", "bottom", "left"].map((side) => box(`rim ${side}-rim`));
  #back = button("← Back", () => this.#goTo(this.#stop - 1));
  #next = button("Next face →", () => this.#goTo(this.#stop + 1));
  #swatches = [...FACES].map((letter) => {
    const change = () => (this.#brush = letter);
    const radio = h("input", { type: "radio", name: "brush", checked: letter === "U", change });
    const [sample, count] = [h("span", { class: "sticker" }), h("small")];
    tint(sample, letter);
    return { letter, radio, count, element: h("label", {}, radio, sample, count) };
  });

  /**
   * @param {object} options
   * @param {(sticker: number, letter: string) => void} options.onPaint
   * @param {(face: string, angles: import("../cube/camera.js").Angles) => void} options.onFace
   */
  constructor(options) {
    this.#options = options;
    this.#grid.addEventListener("keydown", (event) => this.#key(event));
    this.#grid.addEventListener("pointerdown", (event) => this.#stroke(event));
    this.#grid.addEventListener("pointermove", (event) => this.#stroke(event));
    const swatches = this.#swatches.map(({ element }) => element);
    this.element = box(
      "painter",
      this.#title,
      this.#guidance,
      box("easel", ...this.#rims, this.#grid),
      h("fieldset", { class: "palette", "aria-label": "Colour to paint with" }, ...swatches),
      box("row spread", this.#back, this.#next),
      hint("Pick a colour, then tap or drag. Or select a sticker and type W, R, G, Y, O or B."),
    );
  }

  get face() {
    return TOUR[this.#stop].face;
  }

  /** @param {string} state @param {number[]} lit */
  show(state, lit) {
    if (state.length !== this.#state.length) this.#layOut(sizeOf(state));
    [this.#state, this.#lit] = [state, lit];
    this.#showFace();
    this.#showGuidance();
    this.#showCounts();
  }

  /** @param {string} face */
  turnTo(face) {
    this.#goTo(TOUR.findIndex((stop) => stop.face === face));
  }

  /** @param {number} stop */
  #goTo(stop) {
    if (!TOUR[stop]) return;
    this.#stop = stop;
    this.show(this.#state, this.#lit);
    // A little off square, so that it still looks like a cube.
    const { face, yaw, pitch } = TOUR[stop];
    this.#options.onFace(
      face,
      pitch ? { yaw, pitch: pitch * 0.75 } : { yaw: yaw + 0.4, pitch: 0.4 },
    );
  }

  get #first() {
    return FACES.indexOf(this.face) * this.#cells.length;
  }

  /** @param {number} size */
  #layOut(size) {
    this.#grid.style.setProperty("--size", String(size));
    this.#cells = Array.from({ length: size * size }, (_, place) => {
      const click = () => this.#options.onPaint(this.#first + place, this.#brush);
      const focus = () => this.#cells.forEach((cell, i) => (cell.tabIndex = i === place ? 0 : -1));
      return h("button", { class: "sticker", tabindex: place ? -1 : 0, click, focus });
    });
    fill(this.#grid, ...this.#cells);
  }

  #showFace() {
    const size = sizeOf(this.#state);
    write(
      this.#title,
      `${capital(sideName(this.face))} face (${this.face}) · ${this.#stop + 1} of 6`,
    );
    this.#grid.ariaLabel = `The ${sideName(this.face)} face`;
    this.#cells.forEach((cell, place) => {
      const [letter, lit] = [
        this.#state[this.#first + place],
        this.#lit.includes(this.#first + place),
      ];
      tint(cell, letter);
      cell.classList.toggle("lit", lit);
      const where = `Row ${Math.floor(place / size) + 1}, column ${(place % size) + 1}`;
      cell.ariaLabel = `${where}: ${COLOURS[letter].name}${lit ? ", look at this one" : ""}`;
    });
    enable(this.#back, this.#stop > 0);
    enable(this.#next, this.#stop < TOUR.length - 1);
  }

  #showGuidance() {
    const { out, along, down } = FRAMES[this.face];
    const [middle, ...around] = [out, scaled(down, -1), along, down, scaled(along, -1)].map(
      (way) => this.#state[centreOf(faceTowards(way), sizeOf(this.#state))] ?? BLANK,
    );
    this.#rims.forEach((rim, side) => tint(rim, around[side]));
    let hold = `The ${COLOURS[middle].name} centre faces you, with ${COLOURS[around[0]].name} on top.`;
    if (middle === BLANK || around[0] === BLANK) {
      hold = this.#stop ? "" : "Any face can be the front: remember which.";
    }
    write(this.#guidance, `${TOUR[this.#stop].how} ${hold}`);
  }

  #showCounts() {
    const each = this.#cells.length;
    for (const { letter, radio, count } of this.#swatches) {
      const painted = this.#state.split(letter).length - 1;
      write(count, `${painted}/${each}`);
      count.className = painted > each ? "bad" : painted === each ? "good" : "";
      radio.ariaLabel = `${COLOURS[letter].name}, ${painted} of ${each}`;
    }
  }

  /** @param {PointerEvent} event */
  #stroke({ buttons, clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    const place = this.#cells.findIndex((cell) => cell === under);
    if (buttons === 1 && place >= 0) this.#options.onPaint(this.#first + place, this.#brush);
  }

  /** Typing a colour paints and moves on, to the next face too. @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const size = sizeOf(this.#state);
    const place = this.#cells.findIndex((cell) => cell === event.target);
    const typed = [...FACES].find((letter) => COLOURS[letter].initial === event.key.toUpperCase());
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size, Backspace: -1 };
    const step = typed ? 1 : steps[event.key];
    if (!step) return;
    event.preventDefault();
    if (typed) this.#options.onPaint(this.#first + place, typed);
    if (typed && place === this.#cells.length - 1 && TOUR[this.#stop + 1]) {
      this.#goTo(this.#stop + 1);
      this.#cells[0].focus();
    } else {
      this.#cells[place + step]?.focus();
    }
  }
}
