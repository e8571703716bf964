// All of a run's moves, with the one that the cube has reached marked.

import { h } from "../dom.js";

export class MoveList {
  /** @type {HTMLElement[]} */
  #moves = [];
  /** @type {HTMLElement | undefined} */
  #marked;
  #choose;
  element = h("p", { class: "moves solution" });

  /** @param {(step: number) => void} choose a move was clicked, the first being 1 */
  constructor(choose) {
    this.#choose = choose;
  }

  /** @param {string} word */
  add(word) {
    const step = this.#moves.length + 1;
    const move = h("span", { click: () => this.#choose(step) }, word);
    this.#moves.push(move);
    this.element.append(step > 1 ? " " : "", move);
  }

  /** Words that were sent, and never played. @param {string[]} words @param {number} refused */
  addUnplayed(words, refused) {
    const shown = words.flatMap((word, nth) => [
      nth + this.#moves.length > 0 && " ",
      nth === refused ? h("mark", {}, word) : word,
    ]);
    this.element.append(h("small", {}, ...shown));
  }

  /** @param {number} step */
  mark(step) {
    const move = this.#moves[step - 1];
    if (move === this.#marked) return;
    this.#marked?.removeAttribute("aria-current");
    this.#marked = move;
    move?.setAttribute("aria-current", "step");
    // Measuring waits for a frame, so that eight lists cost one layout.
    requestAnimationFrame(() => {
      this.element.scrollTop = (this.#marked?.offsetTop ?? 0) - this.element.clientHeight / 2;
    });
  }
}
