// Solve my cube: enter it, and have it solved.

import { site } from "../api.js";
import { BLANK } from "../cube/colours.js";
import { FACES, faceOf, sizeOf } from "../cube/geometry.js";
import { Net } from "../cube/net.js";
import { CubeView } from "../cube/view.js";
import { box, button, choice, enable, fill, h, heading, link, setChosen } from "../dom.js";
import { USUAL_SIZE, counted, sizeOptions } from "../format.js";
import { onKey, undoKey } from "../input.js";
import { blank, Drafts } from "../parts/drafts.js";
import { Painter } from "../parts/painter.js";
import { PasteBox } from "../parts/paste-box.js";
import { SearchPanel } from "../parts/search-panel.js";
import { loadOwn, saveOwn, watch } from "../storage.js";

/** @import { Draft } from "../parts/drafts.js" */

/** @type {[pasting: boolean, string][]} */
const METHODS = [
  [false, "Paint"],
  [true, "Paste"],
];

/** @param {HTMLElement} main */
export async function open(main) {
  const screen = new SolveScreen((await site()).sizes);
  fill(main, heading("Solve my cube", screen.sizeChoice), screen.element);
  screen.bringMessageIntoSight();
}

class SolveScreen {
  #sizes;
  #drafts;
  /** The state on the screen. */
  #shown = "";
  /** The stickers that the last refusal named. @type {number[]} */
  #faulty = [];
  #cube = new CubeView("Your cube");
  #net = new Net((face) => this.#painter.turnTo(face));
  #message = h("div", { class: "message", role: "status" });
  #scan = link("/scan", "Scan");
  #undo = button("Undo", () => this.#go("undo"), "small");
  #redo = button("Redo", () => this.#go("redo"), "small");
  #method = choice("Enter it by", METHODS, false, (pasting) => this.#setPasting(pasting));
  #painter = new Painter({
    onPaint: (sticker, letter, sameStroke) => this.#paint(sticker, letter, sameStroke),
    onTrust: () => this.#change({ ...this.#drafts.current, doubtful: [] }),
    onFace: (face, angles) => {
      saveOwn("solve.face", face);
      this.#cube.lookFrom(angles);
      this.#net.faces.forEach((each, i) => each.classList.toggle("current", FACES[i] === face));
    },
  });
  #search = new SearchPanel({
    onPress: () => this.#paste.settle(this.#shown, () => this.#solve()),
    onAnswer: (answer) => {
      const draft = this.#drafts.current;
      if (draft.state === this.#shown) this.#drafts.amend({ ...draft, answer });
    },
    onFault: (message, stickers) => this.#refuse(message, stickers),
  });
  #paste;

  /** @param {number[]} sizes */
  constructor(sizes) {
    this.#sizes = sizes;
    const size = loadOwn("solve.size", USUAL_SIZE, (size) => sizes.includes(size));
    this.#drafts = new Drafts(size);
    this.sizeChoice = choice("Size", sizeOptions(sizes), size, (size) => {
      this.#setSize(size);
      this.#show();
      this.#turnToWork();
    });
    this.#paste = new PasteBox({
      size: () => this.#drafts.size,
      onCube: (draft, lit) => this.#takePasted(draft, lit),
      onReply: () => this.#setPasting(true),
    });
    const clear = button(
      "Clear",
      () => this.#replace({ state: blank(this.#drafts.size) }),
      "small",
    );
    this.element = box(
      "solve",
      box("stage", this.#cube.element, this.#net.element),
      h(
        "section",
        { class: "card stack entry", "aria-label": "Enter the cube" },
        box("row spread", box("row tight", this.#scan, this.#method), this.#undo),
        this.#painter.element,
        this.#paste.element,
        this.#message,
        box("row tight", this.#redo, clear),
      ),
      this.#search.resume,
      this.#search.settings,
      this.#search.bar,
    );
    onKey((event) => undoKey(event, (way) => this.#go(way)));
    watch("solve.", () => this.#catchUp());
    watch("answer.", () => this.#catchUp());
    this.#setSize(size);
    this.#setPasting(loadOwn("solve.pasting", false));
    this.#show();
    const face = loadOwn("solve.face", "", (face) => [...FACES, ""].includes(face));
    if (face && !this.#drafts.current.doubtful?.length) this.#painter.turnTo(face);
    else this.#turnToWork();
  }

  bringMessageIntoSight() {
    if (this.#message.hasChildNodes()) this.#message.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} size */
  #setSize(size) {
    saveOwn("solve.size", size);
    setChosen(this.sizeChoice, this.#sizes.indexOf(size));
    this.#drafts = new Drafts(size);
    this.#scan.href = `/scan?size=${size}`;
  }

  /** @param {boolean} pasting */
  #setPasting(pasting) {
    saveOwn("solve.pasting", pasting);
    setChosen(this.#method, Number(pasting));
    [this.#painter.element.hidden, this.#paste.element.hidden] = [pasting, !pasting];
    this.element.classList.toggle("painting", !pasting);
  }

  /** With what another tab has done. */
  #catchUp() {
    const { state, answer } = this.#drafts.current;
    if (state === this.#shown) return this.#search.show(state, answer);
    this.#show();
    this.#say("", "This cube was changed in another tab. Undo takes that back.");
  }

  /** @param {number} sticker @param {string} letter @param {boolean} sameStroke */
  #paint(sticker, letter, sameStroke) {
    const { state, answer, doubtful = [], notes } = this.#drafts.current;
    const isSame = state[sticker] === letter;
    if (isSame && !doubtful.includes(sticker)) return false;
    const draft = {
      state: state.slice(0, sticker) + letter + state.slice(sticker + 1),
      answer: isSame ? answer : undefined,
      doubtful: doubtful.filter((each) => each !== sticker),
      notes,
    };
    if (sameStroke) this.#drafts.amend(draft);
    else this.#drafts.change(draft);
    this.#show(this.#faulty.filter((each) => each !== sticker));
    return true;
  }

  /** @param {Draft} draft @param {number[]} [faulty] */
  #takePasted(draft, faulty) {
    this.#setSize(sizeOf(draft.state));
    this.#replace(draft, faulty);
    if (draft.doubtful?.length) this.#setPasting(false);
  }

  /** @param {Draft} draft a whole other cube @param {number[]} [faulty] */
  #replace(draft, faulty) {
    if (draft.state === this.#drafts.current.state) this.#show(faulty);
    else this.#change(draft, faulty);
    this.#turnToWork();
  }

  /** @param {Draft} draft @param {number[]} [faulty] */
  #change(draft, faulty) {
    this.#drafts.change(draft);
    this.#show(faulty);
  }

  /** @param {"undo" | "redo"} way */
  #go(way) {
    const before = this.#shown;
    this.#drafts.go(way);
    this.#show();
    this.#turnTo([...before].flatMap((letter, i) => (letter === this.#shown[i] ? [] : [i])));
  }

  #solve() {
    this.#show();
    const blanks = this.#blanks();
    if (!blanks.length) return this.#search.solve();
    const few = blanks.length <= this.#drafts.size ** 2;
    this.#refuse(`${counted(blanks.length, "sticker")} still to paint.`, few ? blanks : []);
  }

  #blanks() {
    return [...this.#shown].flatMap((letter, i) => (letter === BLANK ? [i] : []));
  }

  /** @param {string} message @param {number[]} stickers */
  #refuse(message, stickers = []) {
    this.#show(stickers);
    this.#turnTo(stickers);
    this.#say("bad", message);
    this.bringMessageIntoSight();
  }

  /** To the first face with something to mend or to paint, or else to the front. */
  #turnToWork() {
    const wanting = [this.#drafts.current.doubtful ?? [], this.#faulty, this.#blanks()];
    this.#painter.turnToFirstOf(this.#facesOf(wanting.find((each) => each.length) ?? []));
  }

  /** Unless some of them are in sight. @param {number[]} stickers */
  #turnTo(stickers) {
    const faces = this.#facesOf(stickers);
    if (faces.length && !faces.includes(this.#painter.face)) this.#painter.turnToFirstOf(faces);
  }

  /** @param {number[]} stickers */
  #facesOf(stickers) {
    return stickers.map((sticker) => faceOf(sticker, this.#drafts.size));
  }

  /** @param {number[]} faulty */
  #show(faulty = []) {
    const { state, answer, doubtful = [], notes } = this.#drafts.current;
    [this.#shown, this.#faulty] = [state, faulty];
    const lit = [...faulty, ...doubtful];
    this.#cube.show({ state, lit });
    this.#net.show({ state, lit });
    this.#painter.show(state, lit, doubtful);
    this.#search.show(state, answer);
    this.#paste.forget();
    enable(this.#undo, this.#drafts.can("undo"));
    enable(this.#redo, this.#drafts.can("redo"));
    if (!notes) return fill(this.#message);
    const again = h("a", { href: this.#scan.href }, "Scan a face again");
    this.#say("", ["This is your cube as it was read.", ...notes, ""].join(" "), again);
  }

  /** @param {string} tone @param {import("../dom.js").Child[]} parts */
  #say(tone, ...parts) {
    fill(this.#message, h("p", { class: `notice ${tone}` }, ...parts));
  }
}
