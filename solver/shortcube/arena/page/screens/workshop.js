// The workshop: practice on a cube of any size.

import { get, site } from "../api.js";
import { Player } from "../cube/player.js";
import { box, button, choice, enable, field, fill, h, heading, hint } from "../dom.js";
import { onKey, stat, write } from "../dom.js";
import { clock, counted, sizeOptions } from "../format.js";
import { Attempt } from "../parts/attempt.js";
import { PastSolves } from "../parts/past-solves.js";
import { TurnPad } from "../parts/turn-pad.js";
import { load, save } from "../storage.js";

/** @import { Saved } from "../parts/attempt.js" */

const TICK_MS = 50;
/** @type {[number, string][]} */
const LENGTHS = [
  [3, "3"],
  [6, "6"],
  [12, "12"],
  [0, "Full"],
];

/** @param {HTMLElement} main */
export async function open(main) {
  const { sizes, solver_sizes } = await site();
  const size = load("workshop.size", 3);
  const workshop = new Workshop(await savedOrNew(size), solver_sizes);
  const sizeChoice = choice("Size", sizeOptions(sizes), size, (size) =>
    workshop.take(savedOrNew(size)),
  );
  fill(main, heading("Workshop", sizeChoice), workshop.element);
}

/** @param {number} size @returns {Promise<Saved>} */
async function scrambled(size, seed = Math.floor(Math.random() * 1_000_000)) {
  const { moves } = await get("scramble", { size, seed, length: load("workshop.length", 0) });
  return { size, seed, scramble: moves };
}

/** An attempt is kept for each size. @param {number} size */
async function savedOrNew(size) {
  return load(`workshop.${size}`, /** @type {Saved | null} */ (null)) ?? scrambled(size);
}

class Workshop {
  #attempt;
  #player;
  #past;
  #requests = 0;
  #pad = new TurnPad((word) => this.#turn(word));
  #time = h("strong", { role: "timer" });
  #count = h("strong");
  #verdict = h("p", { role: "status" });
  #made = h("p", { class: "moves made" });
  #scramble = h("p", { class: "moves scramble" });
  #seed = h("input", { type: "text", inputmode: "numeric", size: 9, autocomplete: "off" });
  #undo = button("Undo", () => this.#goBy(-1));
  #redo = button("Redo", () => this.#goBy(1));

  /** @param {Saved} saved @param {number[]} parSizes */
  constructor(saved, parSizes) {
    this.#attempt = new Attempt(saved);
    const onTurn = this.#pad.drag.bind(this.#pad);
    this.#player = new Player(this.#attempt.track, { label: "The practice cube", onTurn });
    this.#past = new PastSolves({
      parSizes,
      onRetry: ({ size, seed, scramble }) => {
        this.#begin({ size, seed, scramble });
        scrollTo(0, 0);
      },
      onPar: (solve, verdict) => this.#say(`${solvedIn(solve)} ${verdict}`, "good"),
    });
    const restart = button("Restart", () => this.#begin(this.#attempt.puzzle));
    this.element = box(
      "workshop",
      box("stage", this.#player.cube.element, this.#player.net.element),
      box(
        "card stack controls",
        box("row", stat("time", this.#time), stat("moves", this.#count)),
        this.#verdict,
        this.#pad.element,
        box("row fill", this.#undo, this.#redo, restart),
        button("New scramble", () => this.take(scrambled(this.#attempt.puzzle.size)), "primary"),
        this.#made,
        hint("Drag a sticker to turn, or the background to look around."),
        hint("Keys: U D L R F B X Y Z, with Shift to go back; 1 to 4 for the layer; W for wide."),
      ),
      this.#scrambleForm(),
      this.#past.element,
    );
    onKey((event) => this.#key(event));
    setInterval(() => write(this.#time, clock(this.#attempt.ms)), TICK_MS);
    addEventListener("pagehide", () => this.#keep());
    this.#pad.setSize(saved.size);
    this.#begin(saved);
  }

  /** Of several asked for in a hurry, the last one counts. @param {Promise<Saved>} coming */
  async take(coming) {
    const request = ++this.#requests;
    this.#keep();
    try {
      const saved = await coming;
      if (request === this.#requests) this.#begin(saved);
    } catch (error) {
      this.#say(/** @type {Error} */ (error).message, "bad");
    }
  }

  #scrambleForm() {
    const size = () => this.#attempt.puzzle.size;
    const bySeed = () => {
      const digits = this.#seed.value.trim();
      const whole = /^\d{1,9}$/.test(digits);
      this.#seed.setCustomValidity(whole ? "" : "A seed is a whole number of up to nine digits.");
      if (this.#seed.reportValidity()) this.take(scrambled(size(), Number(digits)));
    };
    this.#seed.addEventListener("input", () => this.#seed.setCustomValidity(""));
    const length = choice("Length", LENGTHS, load("workshop.length", 0), (length) => {
      save("workshop.length", length);
      if (!this.#attempt.step) this.take(scrambled(size(), this.#attempt.puzzle.seed));
    });
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      bySeed();
    };
    return h(
      "form",
      { class: "card stack scrambler", submit },
      h("h2", {}, "Scramble"),
      this.#scramble,
      box("row", length, box("row tight", field("Seed", this.#seed), h("button", {}, "Use seed"))),
    );
  }

  /** @param {Saved} saved */
  #begin(saved) {
    if (saved.size !== this.#attempt.puzzle.size) this.#pad.setSize(saved.size);
    this.#attempt = new Attempt(saved);
    save("workshop.size", saved.size);
    this.#seed.value = String(saved.seed);
    write(this.#scramble, saved.scramble);
    this.#say(
      saved.over ? "Solved. Try a new scramble." : "The clock starts with your next turn.",
      "",
    );
    this.#past.show(saved.size);
    this.#player.jump(this.#attempt.step, this.#attempt.track);
    this.#show();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!event.ctrlKey && !event.metaKey) return this.#pad.key(event);
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return false;
    this.#goBy(key === "z" && !event.shiftKey ? -1 : 1);
    return true;
  }

  /** @param {string} word */
  #turn(word) {
    const { step, track } = this.#attempt;
    if (step < track.length) this.#player.jump(step); // it may still be showing what is now dropped
    this.#act(() => this.#attempt.turn(word));
  }

  /** @param {number} steps */
  #goBy(steps) {
    const step = this.#attempt.step + steps;
    if (step >= 0 && step <= this.#attempt.track.length) this.#act(() => this.#attempt.goTo(step));
  }

  /** @param {() => void} change */
  #act(change) {
    const attempt = this.#attempt;
    const wasOver = attempt.over;
    change();
    this.#player.glide(attempt.step);
    this.#show();
    if (attempt.running) this.#say("The clock is running.", "");
    if (wasOver || !attempt.over) return;
    const solve = { ...attempt.puzzle, at: Date.now(), ms: attempt.ms, moves: attempt.moves };
    this.#say(solvedIn(solve), "good");
    this.#past.add(solve);
  }

  #show() {
    const { step, track, moves, ms } = this.#attempt;
    write(this.#time, clock(ms));
    write(this.#count, String(moves));
    write(this.#made, track.words.slice(0, step).join(" "));
    this.#made.scrollTop = this.#made.scrollHeight;
    enable(this.#undo, step > 0);
    enable(this.#redo, step < track.length);
    this.#keep();
  }

  #keep() {
    save(`workshop.${this.#attempt.puzzle.size}`, this.#attempt.saved);
  }

  /** @param {string} text @param {string} tone */
  #say(text, tone) {
    this.#verdict.className = `notice ${tone}`;
    write(this.#verdict, text);
  }
}

/** @param {import("../parts/past-solves.js").Solve} solve */
const solvedIn = ({ ms, moves }) => `Solved in ${clock(ms)} and ${counted(moves, "move")}.`;
