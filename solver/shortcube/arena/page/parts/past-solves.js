// Practice solves. They stay in this browser, and so never rank.

import { findPar } from "../api.js";
import { box, button, fill, h, hint, table } from "../dom.js";
import { againstPar, clock, counted, sizeName, when } from "../format.js";
import { isShapedLike, loadList, save, watch } from "../storage.js";

/**
 * @typedef {{ size: number, seed: number, scramble: string, randomState?: boolean }} Puzzle
 * @typedef {Puzzle & { at: number, ms: number, moves: number, par?: number }} Solve
 */

const SHOWN = 50;

/** Read afresh each time, since another tab may have added some. @returns {Solve[]} */
const stored = () =>
  loadList("workshop.solves", (solve) =>
    isShapedLike(solve, { size: 0, seed: 0, scramble: "", at: 0, ms: 0, moves: 0 }),
  );

export class PastSolves {
  element = box("card stack past");
  #size = 0;
  #options;

  /**
   * @param {object} options
   * @param {(puzzle: Puzzle) => void} options.onRetry
   * @param {(solve: Solve, verdict: string) => boolean} options.onPar says whether it was shown
   */
  constructor(options) {
    this.#options = options;
    watch("workshop.solves", () => this.show(this.#size));
  }

  /** @param {Solve} solve */
  add(solve) {
    save("workshop.solves", [solve, ...stored()]);
    this.show(this.#size);
    this.#askPar(solve);
  }

  /** @param {number} size */
  show(size) {
    this.#size = size;
    const solves = stored().filter((solve) => solve.size === size);
    const rows = solves
      .slice(0, SHOWN)
      .map((solve) => [
        when(solve.at),
        `${solve.seed} · ${counted(solve.scramble.split(" ").length, "move")}`,
        clock(solve.ms),
        String(solve.moves),
        this.#parCell(solve),
        button("Again", () => this.#options.onRetry(solve), "small"),
      ]);
    fill(
      this.element,
      h("h2", {}, `Your ${sizeName(size)} solves`),
      rows.length
        ? table(["When", "Scramble", "Time", "Moves", "Par", ""], rows, "solves")
        : h(
            "p",
            {},
            "None yet. Solve the cube above, and it appears here. A short scramble is a good start.",
          ),
      hint("Practice stays in this browser, and never ranks."),
    );
  }

  /** @param {Solve} solve */
  #parCell(solve) {
    if (solve.par !== undefined) return againstPar(solve.moves, solve.par);
    return button("Find", () => this.#askPar(solve), "small");
  }

  /** @param {Solve} solve */
  async #askPar(solve) {
    try {
      const { moves: par, proven } = await findPar(solve.size, solve.scramble);
      save(
        "workshop.solves",
        stored().map((each) => (each.at === solve.at ? { ...each, par } : each)),
      );
      this.show(this.#size);
      const proof = proven ? "the fewest possible" : "not proven the fewest";
      this.#options.onPar(
        solve,
        `Par is ${par}, ${proof}: you are ${againstPar(solve.moves, par)}.`,
      );
    } catch (error) {
      const verdict = `No par for now. ${/** @type {Error} */ (error).message}`;
      this.show(this.#size);
      if (!this.#options.onPar(solve, verdict)) this.element.append(box("notice", verdict));
    }
  }
}
