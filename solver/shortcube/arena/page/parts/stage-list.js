// All of an answer's moves, by stages, and the ways to jump among them.

import { box, button, h, write } from "../dom.js";
import { capital, counted } from "../format.js";

const MEANT_AFTER = 5; // moves made since a jump

export class StageList {
  #step = 0;
  /** Where the cube in the hand is, after any number of jumps. @type {number | null} */
  #jumpedFrom = null;
  #jumpedTo = 0;
  #chips;
  #onJump;
  #slider = h("input", { type: "range", "aria-label": "Moves made", autocomplete: "off" });
  #return = button("", () => this.jump(this.#jumpedFrom ?? this.#step), "small return");

  /**
   * @param {ReturnType<typeof import("./answer-link.js").readAnswerLink>} answer
   * @param {(step: number, sliding: boolean) => void} onJump
   */
  constructor({ track, stages }, onJump) {
    this.#onJump = onJump;
    this.#chips = track.words.map((word, at) =>
      h("button", { tabindex: -1, click: () => this.jump(at) }, word),
    );
    this.#slider.max = String(track.length);
    this.#slider.addEventListener("input", () => this.jump(this.#slider.valueAsNumber, true));
    this.#slider.addEventListener("change", () => this.jump(this.#slider.valueAsNumber));
    const listed = stages.map(({ goal, first, end }) =>
      h(
        "li",
        {},
        box(
          "row spread",
          button(capital(goal), () => this.jump(first), "plain"),
          h("small", {}, counted(end - first, "move")),
        ),
        box("chips", ...this.#chips.slice(first, end)),
      ),
    );
    this.element = box(
      "stack",
      box("row spread jumps", h("h2", {}, "All the moves"), this.#return),
      this.#slider,
      h("ol", { class: "stages" }, ...listed),
    );
  }

  /** A jump may be a slip of the finger, so the way back is offered. @param {number} step */
  jump(step, sliding = false) {
    this.#jumpedFrom ??= this.#step;
    this.#jumpedTo = step;
    this.#onJump(step, sliding);
  }

  /** @param {number} step */
  show(step) {
    this.#slider.valueAsNumber = this.#step = step;
    const meant = Math.abs(step - this.#jumpedTo) >= MEANT_AFTER;
    if (meant || step === this.#jumpedFrom) this.#jumpedFrom = null;
    this.#return.hidden = this.#jumpedFrom === null;
    const from = this.#jumpedFrom ?? 0;
    write(this.#return, `Return to ${from < this.#chips.length ? `move ${from + 1}` : "the end"}`);
    this.#chips.forEach(
      (chip, at) => (chip.className = at < step ? "made" : at === step ? "now" : ""),
    );
  }
}
