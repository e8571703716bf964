// Solve my cube: enter it, and have it solved.

import { site } from "../api.js";
import { BLANK, COLOURS } from "../cube/colours.js";
import { centreOf, FACES, faceOf, sizeOf, solved } from "../cube/geometry.js";
import { Net } from "../cube/net.js";
import { readMoves } from "../cube/notation.js";
import { readState } from "../cube/stickers.js";
import { Track } from "../cube/track.js";
import { CubeView } from "../cube/view.js";
import { box, button, choice, enable, field, fill, h, heading, hint, write } from "../dom.js";
import { counted, sizeOptions } from "../format.js";
import { Painter } from "../parts/painter.js";
import { SearchPanel } from "../parts/search-panel.js";
import { load, save } from "../storage.js";

/** @typedef {{ state: string, answer?: import("../api.js").Answer }} Draft one is kept for each size */

const MAX_PASTED = 65_536; // characters, as for the solver

/** @param {HTMLElement} main */
export async function open(main) {
  const screen = new SolveScreen((await site()).solver_sizes);
  fill(main, heading("Solve my cube", screen.sizeChoice), screen.element);
}

/** Only the fixed centres are painted. @param {number} size */
function blank(size) {
  const letters = [...solved(size)];
  return letters.map((face, i) => (i === centreOf(face, size) ? face : BLANK)).join("");
}

class SolveScreen {
  sizeChoice = box("");
  #sizes;
  #size;
  /** @type {Draft} */
  #draft = { state: "" };
  /** @type {Draft[]} */
  #earlier = [];
  #cube = new CubeView("Your cube");
  #net = new Net((face) => this.#painter.turnTo(face));
  #verdict = h("p", { role: "status" });
  #undo = button("Undo", () => this.#restore(this.#earlier.pop()));
  #painter = new Painter({
    onPaint: (sticker, letter) => {
      const { state } = this.#draft;
      this.#change(state.slice(0, sticker) + letter + state.slice(sticker + 1));
    },
    onFace: (face, angles) => {
      save("solve.face", face);
      this.#cube.lookFrom(angles);
      this.#net.faces.forEach((each, i) => each.classList.toggle("current", FACES[i] === face));
    },
  });
  #search = new SearchPanel({
    obstacle: () => this.#unpainted(),
    onAnswer: (answer) => this.#keep({ ...this.#draft, answer }),
    onFault: (stickers) => this.#light(stickers),
  });

  /** @param {number[]} sizes */
  constructor(sizes) {
    this.#sizes = sizes;
    this.#size = load("solve.size", Math.max(...sizes));
    const paste = this.#pasteForm();
    const method = choice(
      "Enter it by",
      [
        [false, "Painting"],
        [true, "Pasting"],
      ],
      false,
      (pasting) => {
        [this.#painter.element.hidden, paste.hidden] = [pasting, !pasting];
      },
    );
    const clear = button("Clear", () => this.#change(blank(this.#size)));
    this.element = box(
      "solve",
      box("stage", this.#cube.element, this.#net.element),
      h(
        "section",
        { class: "card stack entry", "aria-label": "Enter the cube" },
        box("row spread", method, box("row tight", this.#undo, clear)),
        this.#painter.element,
        paste,
      ),
      this.#search.element,
    );
    this.#chooseSize(this.#size);
    this.#offerSizes();
    this.#painter.turnTo(load("solve.face", "F"));
  }

  #offerSizes() {
    const choose = (/** @type {number} */ size) => this.#chooseSize(size);
    fill(this.sizeChoice, choice("Size", sizeOptions(this.#sizes), this.#size, choose));
  }

  /** @param {number} size */
  #chooseSize(size) {
    save("solve.size", (this.#size = size));
    this.#earlier = [];
    this.#search.metric.hidden = size <= 3; // those are always solved in outer turns
    this.#restore(load(`solve.${size}`, { state: blank(size) }));
  }

  /** @param {string} state */
  #change(state) {
    if (state === this.#draft.state) return;
    this.#earlier.push(this.#draft);
    this.#restore({ state });
  }

  /** @param {Draft | undefined} draft */
  #restore(draft) {
    if (!draft) return;
    this.#keep(draft);
    this.#search.show(draft.state, draft.answer);
    enable(this.#undo, this.#earlier.length > 0);
    this.#light([]);
  }

  /** @param {Draft} draft */
  #keep(draft) {
    save(`solve.${this.#size}`, (this.#draft = draft));
  }

  /** @param {number[]} lit */
  #light(lit) {
    const { state } = this.#draft;
    write(this.#verdict, ""); // it was about the cube as pasted, before any change or fault
    this.#cube.show({ state, lit });
    this.#net.show({ state, lit });
    this.#painter.show(state, lit);
    const faces = lit.map((sticker) => faceOf(sticker, this.#size));
    if (lit.length && !faces.includes(this.#painter.face)) this.#painter.turnTo(faces[0]);
  }

  #unpainted() {
    const stickers = [...this.#draft.state].flatMap((letter, i) => (letter === BLANK ? [i] : []));
    if (!stickers.length) return null;
    const message = `${counted(stickers.length, "sticker")} still to paint.`;
    return { message, stickers: stickers.length > this.#size ** 2 ? [] : stickers };
  }

  #pasteForm() {
    const text = h("textarea", { rows: 7, spellcheck: "false", autocapitalize: "off" });
    text.value = load("solve.pasted", "");
    text.addEventListener("input", () => save("solve.pasted", text.value.slice(0, MAX_PASTED + 1)));
    const verdict = this.#verdict;
    /** Two buttons and no guess: 24 face letters can be a scramble or a 2×2. */
    const reader = (/** @type {string} */ label, /** @type {() => string} */ read) =>
      button(label, () => {
        try {
          if (text.value.length > MAX_PASTED) throw new Error("That is far too long for a cube.");
          if (!text.value.trim()) throw new Error("Paste or type something first.");
          this.#take(read());
          verdict.className = "notice good";
          write(verdict, "Got it. Check it against the picture, then solve.");
        } catch (error) {
          verdict.className = "notice bad";
          write(verdict, /** @type {Error} */ (error).message);
        }
      });
    const scrambled = () => new Track(solved(this.#size), readMoves(text.value, this.#size)).end;
    const initials = [...FACES].map((face) => COLOURS[face].initial).join(" ");
    return h(
      "div",
      { class: "stack", hidden: true },
      field("A scramble or a state", text),
      box(
        "row fill",
        reader("Use as scramble", scrambled),
        reader("Use as state", () => readState(text.value, this.#sizes)),
      ),
      verdict,
      hint("A scramble is moves such as Rw U2 F', made with white on top and green in front."),
      hint(
        `A state is a letter a sticker, such as ${initials}: the faces U R F D L B row by row, or a net.`,
      ),
    );
  }

  /** @param {string} state */
  #take(state) {
    if (state.length !== this.#draft.state.length) {
      this.#chooseSize(sizeOf(state));
      this.#offerSizes();
    }
    this.#change(state);
  }
}
