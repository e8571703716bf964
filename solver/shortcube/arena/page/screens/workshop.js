// The workshop: practice on a cube of any size. Every tab works on the same attempt for a size.

import { findScramble, get, site } from "../api.js";
import { Player } from "../cube/player.js";
import { box, button, choice, enable, field, fill, h, heading, hint } from "../dom.js";
import { setChosen, stat, write } from "../dom.js";
import { clock, counted, sizeOptions } from "../format.js";
import { onKey, undoKey } from "../input.js";
import { Attempt, isSoundAttempt } from "../parts/attempt.js";
import { PastSolves } from "../parts/past-solves.js";
import { TurnPad } from "../parts/turn-pad.js";
import { isSameWork, Unfinished } from "../parts/unfinished.js";
import { load, loadOwn, save, saveOwn, watch } from "../storage.js";

/** @import { Saved } from "../parts/attempt.js" */

const TICK_MS = 50;
const RANDOM_STATE = -1;
/** @type {[number, string][]} */
const LENGTHS = [
  [3, "3"],
  [6, "6"],
  [12, "12"],
  [0, "Full"],
  [RANDOM_STATE, "Random state"],
];

/** @param {HTMLElement} main */
export async function open(main) {
  const { sizes } = await site();
  const size = loadOwn("workshop.size", 3, (size) => sizes.includes(size));
  const workshop = new Workshop(await storedOrNew(size), sizes);
  fill(main, heading("Workshop", workshop.sizeChoice), workshop.element);
}

/** @param {number} size @param {number} length @returns {Promise<Saved>} */
async function scrambled(size, length, seed = Math.floor(Math.random() * 1_000_000)) {
  if (length === RANDOM_STATE) {
    return { size, seed, scramble: await findScramble(size, seed), randomState: true };
  }
  const { moves } = await get("scramble", { size, seed, length });
  return { size, seed, scramble: moves };
}

/** @param {number} size @returns {Saved | null} */
const stored = (size) => load(`workshop.${size}`, null, (saved) => isSoundAttempt(saved, [size]));

/** @param {number} size */
async function storedOrNew(size) {
  /** @type {number} */
  const length = load("workshop.length", 0, (length) => LENGTHS.some(([n]) => n === length));
  // The solver may be off, busy or without this size, and the workshop must open all the same.
  const fresh = stored(size) ?? (await scrambled(size, length === RANDOM_STATE ? 0 : length));
  return stored(size) ?? fresh; // another tab may have been quicker
}

class Workshop {
  #sizes;
  #attempt;
  #player;
  #past;
  #requests = 0;
  /** When the attempt on the screen was solved, if that was on this screen. */
  #solvedAt = 0;
  #unfinished = new Unfinished((saved) => this.#resume(saved));
  #pad = new TurnPad((word) => this.#turn(word));
  #time = h("strong", { role: "timer" });
  #count = h("strong");
  #verdict = h("p", { role: "status" });
  #made = h("p", { class: "moves made" });
  #scramble = h("p", { class: "moves scramble" });
  #seed = h("input", { type: "text", inputmode: "numeric", size: 9, autocomplete: "off" });
  #undo = button("Undo", () => this.#go("undo"));
  #redo = button("Redo", () => this.#go("redo"));
  #lengthChoice = choice("Length", LENGTHS, 0, (length) => {
    save("workshop.length", length);
    this.#scrambleAnew(length, this.#attempt.puzzle.seed);
  });

  /** @param {Saved} saved @param {number[]} sizes */
  constructor(saved, sizes) {
    this.#sizes = sizes;
    this.#attempt = new Attempt(saved);
    this.sizeChoice = choice("Size", sizeOptions(sizes), saved.size, (size) =>
      this.#take(storedOrNew(size)),
    );
    const onTurn = this.#pad.drag.bind(this.#pad);
    this.#player = new Player(this.#attempt.track, { label: "The practice cube", onTurn });
    this.#past = new PastSolves({
      onRetry: (solve) => this.#resume(new Attempt(solve).puzzle),
      onPar: (solve, verdict) => {
        if (solve.at === this.#solvedAt) this.#say(`${solvedIn(solve)} ${verdict}`, "good");
        return solve.at === this.#solvedAt;
      },
    });
    const restart = button("Restart", () => this.#replace(this.#attempt.puzzle));
    const another = () => this.#scrambleAnew(this.#length);
    this.element = box(
      "workshop",
      box("stage", this.#player.cube.element, this.#player.net.element),
      box(
        "card stack controls",
        box("row score", stat("time", this.#time), stat("moves", this.#count), this.#verdict),
        this.#pad.element,
        box(
          "row acts",
          this.#undo,
          this.#redo,
          restart,
          button("New scramble", another, "primary"),
        ),
        this.#made,
        hint("Drag a sticker to turn, or the background to look around."),
        hint("Keys: U D L R F B X Y Z, with Shift to go back; 1 to 4 for the layer; W for wide."),
      ),
      this.#scrambleForm(),
      box("stack history", this.#unfinished.element, this.#past.element),
    );
    onKey((event) =>
      event.ctrlKey || event.metaKey
        ? undoKey(event, (way) => this.#go(way))
        : this.#pad.key(event),
    );
    setInterval(() => write(this.#time, clock(this.#attempt.ms)), TICK_MS);
    addEventListener("pagehide", () => this.#keepClock());
    addEventListener("blur", () => this.#keepClock());
    watch("workshop.", () => this.#catchUp());
    this.#pad.setSize(saved.size);
    this.#replace(saved);
  }

  get #size() {
    return this.#attempt.puzzle.size;
  }

  /** That of the scramble on the screen, as `LENGTHS` has it. */
  get #length() {
    if (this.#attempt.puzzle.randomState) return RANDOM_STATE;
    const { length } = this.#attempt.puzzle.scramble.split(" ");
    return LENGTHS.some(([n]) => n === length) ? length : 0;
  }

  #scrambleForm() {
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const digits = this.#seed.value.trim();
      const whole = /^\d{1,9}$/.test(digits);
      this.#seed.setCustomValidity(whole ? "" : "A seed is a whole number of up to nine digits.");
      if (this.#seed.reportValidity()) this.#scrambleAnew(this.#length, Number(digits));
    };
    this.#seed.addEventListener("input", () => this.#seed.setCustomValidity(""));
    const seed = box("row tight", field("Seed", this.#seed), h("button", {}, "Use seed"));
    return h(
      "form",
      { class: "card stack scrambler", submit },
      h("h2", {}, "Scramble"),
      this.#scramble,
      box("row", this.#lengthChoice, seed),
    );
  }

  /** @param {number} length @param {number} [seed] */
  #scrambleAnew(length, seed) {
    if (length === RANDOM_STATE) this.#say("Finding the moves to a random state…", "");
    this.#take(scrambled(this.#size, length, seed));
  }

  /** Of several asked for in a hurry, the last one counts. @param {Promise<Saved>} coming */
  async #take(coming) {
    const request = ++this.#requests;
    try {
      const saved = await coming;
      if (request === this.#requests) this.#replace(saved);
    } catch (error) {
      if (request !== this.#requests) return;
      this.#showChoices();
      this.#say(/** @type {Error} */ (error).message, "bad");
    }
  }

  /** @param {Saved} saved */
  #resume(saved) {
    this.#unfinished.remove(saved);
    this.#replace(saved);
    scrollTo(0, 0);
  }

  /** Any moves that it displaces are set aside. @param {Saved} saved */
  #replace(saved) {
    this.#requests++;
    this.#keepClock();
    const displaced = stored(saved.size);
    const isWork = displaced?.words?.length && !isSameWork(displaced, saved);
    if (isWork) this.#unfinished.add(displaced);
    save(`workshop.${saved.size}`, saved);
    saveOwn("workshop.size", saved.size);
    this.#begin(saved);
    if (isWork) this.#say("Undo brings your last attempt back.", "");
  }

  /** With what another tab has done. */
  #catchUp() {
    const saved = stored(this.#size);
    if (saved && !isSameWork(saved, this.#attempt.saved)) this.#begin(saved);
    else this.#unfinished.show(this.#size);
  }

  /** Moves are saved as they are made. A clock that stands still here may have run in another tab. */
  #keepClock() {
    const { saved, running } = this.#attempt;
    if (running && isSameWork(stored(this.#size) ?? saved, saved)) this.#keep();
  }

  #keep() {
    save(`workshop.${this.#size}`, this.#attempt.saved);
  }

  /** @param {Saved} saved */
  #begin(saved) {
    if (saved.size !== this.#size) this.#pad.setSize(saved.size);
    [this.#attempt, this.#solvedAt] = [new Attempt(saved), 0];
    this.#seed.value = String(saved.seed);
    write(this.#scramble, saved.scramble);
    this.#say(
      saved.over ? "Solved. Try a new scramble." : "The clock starts with your next turn.",
      "",
    );
    this.#past.show(saved.size);
    this.#unfinished.show(saved.size);
    this.#player.jump(this.#attempt.step, this.#attempt.track);
    this.#showChoices();
    this.#show();
  }

  /** @param {string} word */
  #turn(word) {
    this.#catchUp();
    const { step, track } = this.#attempt;
    if (step < track.length) this.#player.jump(step); // it may still be showing what is now dropped
    this.#act(() => this.#attempt.turn(word));
  }

  /** Until a first move is made, there is the attempt before to go back to. */
  get #attemptBefore() {
    return this.#attempt.track.length ? undefined : this.#unfinished.of(this.#size).at(0);
  }

  /** @param {"undo" | "redo"} way */
  #go(way) {
    this.#catchUp();
    const [before, step] = [this.#attemptBefore, this.#attempt.step + (way === "undo" ? -1 : 1)];
    if (step >= 0 && step <= this.#attempt.track.length) this.#act(() => this.#attempt.goTo(step));
    else if (way === "undo" && before) this.#resume(before);
  }

  /** @param {() => void} change */
  #act(change) {
    const attempt = this.#attempt;
    const wasOver = attempt.over;
    attempt.setClockAtLeast(stored(this.#size)?.ms ?? 0);
    change();
    this.#keep();
    this.#player.glide(attempt.step);
    this.#show();
    if (attempt.running) this.#say("The clock is running.", "");
    if (wasOver || !attempt.over) return;
    this.#solvedAt = Date.now();
    const solve = { ...attempt.puzzle, at: this.#solvedAt, ms: attempt.ms, moves: attempt.moves };
    this.#say(solvedIn(solve), "good");
    this.#past.add(solve);
  }

  #show() {
    const { step, track, moves, ms } = this.#attempt;
    write(this.#time, clock(ms));
    write(this.#count, String(moves));
    write(this.#made, track.words.slice(0, step).join(" "));
    this.#made.scrollTop = this.#made.scrollHeight;
    enable(this.#undo, step > 0 || Boolean(this.#attemptBefore));
    enable(this.#redo, step < track.length);
  }

  #showChoices() {
    setChosen(this.sizeChoice, this.#sizes.indexOf(this.#size));
    setChosen(
      this.#lengthChoice,
      LENGTHS.findIndex(([length]) => length === this.#length),
    );
  }

  /** @param {string} text @param {string} tone */
  #say(text, tone) {
    this.#verdict.className = `notice ${tone}`;
    write(this.#verdict, text);
  }
}

/** @param {import("../parts/past-solves.js").Solve} solve */
const solvedIn = ({ ms, moves }) => `Solved in ${clock(ms)} and ${counted(moves, "move")}.`;
