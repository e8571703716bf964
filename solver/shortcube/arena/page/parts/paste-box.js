// A cube from pasted text: what must be asked about it first, and what is wrong with it.

import { COLOURS } from "../cube/colours.js";
import { FACES } from "../cube/geometry.js";
import { readPasted, ReadingError } from "../cube/reading.js";
import { box, button, field, fill, h, hint } from "../dom.js";
import { counted, sizeName } from "../format.js";
import { loadOwn, saveOwn } from "../storage.js";
import { faultInWords, misreadingInWords } from "./faults.js";

/**
 * @import { Draft } from "./drafts.js"
 * @typedef {{ size: number, sizeIsSure?: boolean, lowerCase?: "wide" | "inner" }} Terms
 */

const MAX_PASTED = 65_536; // characters, as for the solver

export class PasteBox {
  #text = h("textarea", {
    rows: 4,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
  });
  #reply = h("div", { role: "status" });
  /** The text that was last dealt with, and the cube that was then on the screen. */
  #settled = loadOwn("solve.settled", { text: "", state: "" });
  #readings = 0;
  #options;

  /**
   * @param {object} options
   * @param {() => number} options.size the chosen one
   * @param {(draft: Draft, lit?: number[]) => void} options.onCube
   * @param {() => void} options.onReply something is said in the box, which may be out of sight
   */
  constructor(options) {
    this.#options = options;
    this.#text.value = loadOwn("solve.pasted", "");
    this.#text.addEventListener("input", () => {
      saveOwn("solve.pasted", this.#text.value.slice(0, MAX_PASTED + 1));
      this.forget();
    });
    const initials = [...FACES].map((face) => COLOURS[face].initial).join(" ");
    this.element = box(
      "stack paste",
      field("A scramble or a state", this.#text),
      button("Use it", () => this.#read({ size: options.size() })),
      this.#reply,
      hint(
        "A scramble is moves such as Rw U2 F', made with white on top and green in front. ",
        `A state has a colour for each sticker, such as ${initials}: `,
        "the top, right, front, bottom, left and back, each row by row.",
      ),
    );
  }

  /** The cube or the text has changed, so a reply on its way or on the screen is out of date. */
  forget() {
    this.#readings++;
    fill(this.#reply);
  }

  /**
   * Goes on once it is sure whether the text here or the cube on the screen is meant.
   * @param {string} state on the screen @param {() => void} goOn
   */
  settle(state, goOn) {
    const text = this.#text.value;
    const [isNew, inSight] = [text !== this.#settled.text, !this.element.hidden];
    if (!text.trim() || (!isNew && (!inSight || state === this.#settled.state))) return goOn();
    const useText = () => this.#read({ size: this.#options.size() }, goOn);
    if (isNew && inSight) return useText();
    const usePicture = () => {
      this.#settle(state);
      this.forget();
      goOn();
    };
    this.#ask("This text is not the cube in the picture. Which is to be solved?", [
      ["The text", useText],
      ["The picture", usePicture],
    ]);
  }

  /** @param {string} state */
  #settle(state) {
    saveOwn("solve.settled", (this.#settled = { text: this.#text.value, state }));
  }

  /** @param {Terms} terms @param {() => void} [goOn] if it is a real cube */
  async #read(terms, goOn) {
    const text = this.#text.value;
    this.forget();
    if (!text.trim()) return this.#say("bad", "Paste or type something first.");
    if (text.length > MAX_PASTED) return this.#say("bad", "That is far too long for a cube.");
    const reading = this.#readings;
    const outcome = await readPasted(text, terms.size, terms.lowerCase).catch(
      (/** @type {Error} */ error) => error,
    );
    if (reading !== this.#readings) return;
    const again = (/** @type {Partial<Terms>} */ more) => this.#read({ ...terms, ...more }, goOn);
    if (outcome instanceof ReadingError) return this.#refuse(outcome, terms, again);
    if (outcome instanceof Error) return this.#say("bad", outcome.message);
    const { from, size, state, moves, doubtful, suggestedSize } = outcome;
    if (suggestedSize && !terms.sizeIsSure) return this.#askSize(suggestedSize, [size], again);
    this.#take({ state, doubtful });
    const what = from === "moves" ? `${counted(moves.length, "move")} on a` : "the stickers of a";
    this.#say("good", `Got it: ${what} ${sizeName(size)}. Check it against the picture.`);
    if (!doubtful.length) goOn?.();
  }

  /** @param {Draft} draft @param {number[]} [lit] */
  #take(draft, lit) {
    this.#options.onCube(draft, lit);
    this.#settle(draft.state);
  }

  /** @param {ReadingError} error @param {Terms} terms @param {(more: Partial<Terms>) => void} again */
  #refuse(error, { sizeIsSure }, again) {
    const { kind, state, stickers, suggestedSize } = error;
    if (suggestedSize && !sizeIsSure) {
      this.#askSize(suggestedSize, [], again);
    } else if (kind === "lower-case") {
      this.#ask("What does a small letter, such as r, turn in this scramble?", [
        ["Two layers together", () => again({ lowerCase: "wide" })],
        ["The inner layer alone", () => again({ lowerCase: "inner" })],
      ]);
    } else if (state) {
      this.#take({ state }, stickers);
      this.#say("bad", faultInWords(error, state));
    } else {
      this.#say("bad", misreadingInWords(error));
    }
  }

  /**
   * @param {number} likely
   * @param {number[]} others that the text would also suit
   * @param {(more: Partial<Terms>) => void} again
   */
  #askSize(likely, others, again) {
    this.#ask(
      `This looks like it is for a ${sizeName(likely)}. Which cube is yours?`,
      [likely, ...others].map((size) => [`A ${sizeName(size)}`, () => again({ size, sizeIsSure: true })]),
    );
  }

  /** @param {string} question @param {[label: string, act: () => unknown][]} answers */
  #ask(question, answers) {
    const buttons = answers.map(([label, act]) => button(label, act));
    this.#say("", question, box("row tight", ...buttons));
    this.#options.onReply();
    this.#reply.scrollIntoView({ block: "nearest" });
    buttons[0]?.focus({ preventScroll: true });
  }

  /** @param {string} tone @param {string} text @param {Element} [more] */
  #say(tone, text, more) {
    fill(this.#reply, box(`notice ${tone}`, h("p", {}, text), more));
    this.#reply.scrollIntoView({ block: "nearest" });
  }
}
