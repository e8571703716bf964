// Attempts that gave way to another, kept so that they can be taken up again.

import { countMoves } from "../cube/notation.js";
import { box, button, fill, h, table } from "../dom.js";
import { clock, counted } from "../format.js";
import { once } from "../input.js";
import { loadList, save } from "../storage.js";
import { isSoundAttempt } from "./attempt.js";

/** @import { Saved } from "./attempt.js" */

const KEPT = 50; // for each size

export class Unfinished {
  element = box("card stack unfinished");
  #onResume;

  /** @param {(saved: Saved) => void} onResume */
  constructor(onResume) {
    this.#onResume = onResume;
  }

  /** The latest first. @param {number} size @returns {Saved[]} */
  of(size) {
    return loadList(`workshop.${size}.unfinished`, (saved) => isSoundAttempt(saved, [size]));
  }

  /** A solved one stays only until the next, since it is among the past solves. @param {Saved} saved */
  add(saved) {
    const earlier = this.of(saved.size).filter(({ over }) => !over);
    save(`workshop.${saved.size}.unfinished`, [saved, ...earlier].slice(0, KEPT));
  }

  /** @param {Saved} saved */
  remove(saved) {
    const others = this.of(saved.size).filter((each) => !isSameWork(each, saved));
    save(`workshop.${saved.size}.unfinished`, others);
  }

  /** @param {number} size */
  show(size) {
    const rows = this.of(size)
      .filter(({ over }) => !over)
      .map((saved) => [
        `${saved.seed} · ${counted(saved.scramble.split(" ").length, "move")}`,
        clock(saved.ms ?? 0),
        String(countMoves(saved.words?.slice(0, saved.step) ?? [])),
        button(
          "Resume",
          once(() => this.#onResume(saved)),
          "small",
        ),
      ]);
    this.element.hidden = !rows.length;
    const columns = ["Scramble", "Time", "Moves", ""];
    fill(this.element, h("h2", {}, "Set aside"), table(columns, rows, "attempts"));
  }
}

/** Whatever their clocks say. @param {Saved[]} attempts */
export function isSameWork(...attempts) {
  const [a, b] = attempts.map(
    ({ scramble, words = [], step = 0 }) => `${scramble};${words};${step}`,
  );
  return a === b;
}
