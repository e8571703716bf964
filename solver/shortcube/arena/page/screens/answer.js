// Following an answer on a real cube, a move at a time.

import { site } from "../api.js";
import { COLOURS } from "../cube/colours.js";
import { centreOf, FACES } from "../cube/geometry.js";
import { describe } from "../cube/words.js";
import { Player } from "../cube/player.js";
import { box, button, copyButton, emptyState, enable, fill, h, heading } from "../dom.js";
import { hint, link, onKey, write } from "../dom.js";
import { capital, counted, sizeName } from "../format.js";
import { linkAtStep, readAnswerLink } from "../parts/answer-link.js";

const TURN_MS = 420;
const PLAY_MS = 1400; // a move, when it plays by itself

/** @param {HTMLElement} main */
export async function open(main) {
  addEventListener("hashchange", () => location.reload());
  const { sizes } = await site();
  let answer;
  try {
    answer = readAnswerLink(location.hash, sizes);
  } catch (error) {
    const cause = h("p", {}, `${/** @type {Error} */ (error).message} Was all of the link copied?`);
    const empty = emptyState("This link cannot be shown", cause, link("/solve", "Solve a cube"));
    return fill(main, heading("The answer"), empty);
  }
  const { size, length } = answer.track;
  const share = copyButton(
    "Copy link",
    () => new URL(linkAtStep(location.hash, 0), location.href).href,
  );
  const copy = copyButton("Copy moves", () => answer.track.words.join(" "));
  fill(
    main,
    heading(`${sizeName(size)} in ${counted(length, "move")}`, box("row tight", share, copy)),
    new Walkthrough(answer).element,
  );
}

class Walkthrough {
  #track;
  #stages;
  #step = 0;
  #player;
  #playing = 0;
  #chips;
  #cue = h("div", { class: "cue", "aria-live": "polite" });
  #back = button("← Back", () => this.#take(this.#step - 1), "big");
  #next = button("Next →", () => this.#take(this.#step + 1), "primary big");
  #play = button("Play", () => this.#setPlaying(!this.#playing), "big");
  #slider = h("input", { type: "range", "aria-label": "Moves made" });

  /** @param {ReturnType<typeof readAnswerLink>} answer */
  constructor({ track, stages, step }) {
    this.#track = track;
    this.#stages = stages;
    this.#player = new Player(track, {
      label: "The cube, with the next move marked",
      marksNext: true,
    });
    this.#chips = track.words.map((word, at) =>
      h("button", { tabindex: -1, click: () => this.#take(at) }, word),
    );
    this.#slider.max = String(track.length);
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber, true));
    this.#slider.addEventListener("change", () => this.#take(this.#slider.valueAsNumber));
    const listed = stages.map(({ goal, first, end }) =>
      h(
        "li",
        {},
        box(
          "row spread",
          button(capital(goal), () => this.#take(first), "plain"),
          h("small", {}, counted(end - first, "move")),
        ),
        box("chips", ...this.#chips.slice(first, end)),
      ),
    );
    this.element = box(
      "answer",
      box("stage", this.#player.cube.element, this.#player.net.element),
      box(
        "card stack controls",
        this.#cue,
        box("row fill", this.#back, this.#play, this.#next),
        this.#slider,
      ),
      box(
        "card stack list",
        h("ol", { class: "stages" }, ...listed),
        hint("→ or Space: next. ←: back. Page Down and Page Up: a stage. Home and End."),
      ),
    );
    onKey((event) => this.#key(event));
    this.#player.jump(step);
    this.#go(step);
  }

  /** @param {KeyboardEvent} event */
  #key({ key, ctrlKey, metaKey }) {
    const [step, { length }] = [this.#step, this.#track];
    /** @type {Record<string, number>} */
    const goals = {
      ArrowRight: step + 1,
      " ": step + 1,
      ArrowLeft: step - 1,
      PageDown: this.#stages.find(({ first }) => first > step)?.first ?? length,
      PageUp: this.#stages.findLast(({ first }) => first < step)?.first ?? 0,
      Home: 0,
      End: length,
    };
    if (!(key in goals) || ctrlKey || metaKey) return false;
    this.#take(goals[key]);
    return true;
  }

  /** A step by hand, which stops the playing. @param {number} step */
  #take(step) {
    this.#setPlaying(false);
    this.#go(step);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearInterval(this.#playing);
    this.#playing = playing ? setInterval(() => this.#go(this.#step + 1), PLAY_MS) : 0;
    write(this.#play, playing ? "Pause" : "Play");
    if (playing) this.#go(this.#step < this.#track.length ? this.#step + 1 : 0);
  }

  /** Browsers ration changes of address, so a slide makes only one. @param {number} step */
  #go(step, sliding = false) {
    const { length } = this.#track;
    if (step < 0 || step > length) return;
    if (Math.abs(step - this.#step) > 1) this.#player.jump(step);
    else this.#player.glide(step, { turnMs: TURN_MS });
    this.#slider.valueAsNumber = this.#step = step;
    if (step === length) this.#setPlaying(false);
    enable(this.#back, step > 0);
    enable(this.#next, step < length);
    this.#chips.forEach(
      (chip, at) => (chip.className = at < step ? "made" : at === step ? "now" : ""),
    );
    this.#showCue();
    if (!sliding) history.replaceState(null, "", linkAtStep(location.hash, step));
  }

  #showCue() {
    const [step, { words, turns, length, size }] = [this.#step, this.#track];
    const stage = this.#stages.findIndex(({ end }) => step < end);
    const done = stage < 0;
    const [what, how] = done
      ? ["Solved!", `That was ${counted(length, "move")}.`]
      : describe(turns[step], size);
    const stages = this.#stages.length > 1 ? ` · stage ${stage + 1} of ${this.#stages.length}` : "";
    fill(
      this.#cue,
      h("small", {}, done ? "The end" : `Move ${step + 1} of ${length}${stages}`),
      h("strong", { class: done && "done" }, done ? "✓" : words[step]),
      box("", h("b", {}, what), h("p", {}, how)),
      h("small", {}, this.#grip()),
    );
  }

  /** Slices move the centres, so this changes on the way. */
  #grip() {
    const { states, size } = this.#track;
    const area = size * size;
    // With no fixed centres, one corner says how the cube is held. Its line break is fixed, or
    // longer names of colours would move the buttons below.
    const [landmark, ...stickers] =
      size % 2
        ? ["Centres: ", centreOf("U", size), centreOf("F", size)]
        : ["Top front right corner:\n", area - 1, FACES.indexOf("F") * area + size - 1];
    const [top, front] = stickers.map((at) => COLOURS[states[this.#step][at]].name);
    return `${landmark}${top} on top, ${front} in front.`;
  }
}
