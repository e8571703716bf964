// Copying a real cube's colours, a face at a time, and mending those that a scanner doubted.

import { BLANK, COLOURS, tint } from "../cube/colours.js";
import { centreOf, FACES, faceOf, faceTowards, FRAMES, scaled, sizeOf } from "../cube/geometry.js";
import { sideName } from "../cube/words.js";
import { box, button, enable, fill, h, hint, write } from "../dom.js";
import { capital } from "../format.js";
import { once } from "../input.js";
import { Easel } from "./easel.js";

const QUARTER = Math.PI / 2;

/** The faces in the order that needs the least handling, each with the way to it. */
const TOUR = [
  { face: "F", yaw: 0, pitch: 0, how: "Hold the cube in front of you." },
  { face: "R", yaw: QUARTER, pitch: 0, how: "Spin it to the left, a quarter turn." },
  { face: "B", yaw: 2 * QUARTER, pitch: 0, how: "Spin it to the left again." },
  { face: "L", yaw: 3 * QUARTER, pitch: 0, how: "And to the left once more." },
  { face: "U", yaw: 0, pitch: QUARTER, how: "Go back to the front, and tip the top towards you." },
  { face: "D", yaw: 0, pitch: -QUARTER, how: "Go back to the front, and tip the top away." },
];

export class Painter {
  #state = "";
  /** @type {number[]} */
  #lit = [];
  /** While there are any, a sticker is chosen first and then its colour. @type {number[]} */
  #doubtful = [];
  #asked = -1;
  #stop = 0;
  #brush = "U";
  #options;
  #title = h("h3");
  #guidance = h("p", { class: "guidance", "aria-live": "polite" });
  #back = button("←", () => this.#goTo(this.#stop - 1));
  #next = button("Next face →", () => this.#goTo(this.#stop + 1));
  #easel = new Easel({
    onTap: (place) => this.#tap(this.#first + place),
    onDrag: () => this.#stroke(),
    onType: (place, letter) => this.#type(place, letter),
  });
  #swatches = [...FACES].map((letter) => {
    const change = () => (this.#brush = letter);
    const radio = h("input", { type: "radio", name: "brush", autocomplete: "off", change });
    radio.checked = letter === this.#brush;
    const [sample, count] = [h("span", { class: "sticker" }), h("small")];
    tint(sample, letter);
    return { letter, radio, count, element: h("label", {}, radio, sample, count) };
  });
  #palette = h(
    "fieldset",
    { class: "palette", "aria-label": "Colour to paint with" },
    ...this.#swatches.map(({ element }) => element),
  );
  #question = h("b", { "aria-live": "polite" });
  #mender;

  /**
   * @param {object} options
   * @param {(sticker: number, letter: string, sameStroke: boolean) => boolean} options.onPaint
   *   says whether anything changed
   * @param {() => void} options.onTrust the doubtful stickers are all right
   * @param {(face: string, angles: import("../cube/camera.js").Angles) => void} options.onFace
   */
  constructor(options) {
    this.#options = options;
    this.#back.ariaLabel = "Previous face";
    const colours = [...FACES].map((letter) => {
      const answer = button(
        "",
        once(() => this.#mend(letter)),
        "sticker",
      );
      answer.ariaLabel = `It is ${COLOURS[letter].name}`;
      tint(answer, letter);
      return answer;
    });
    this.#mender = box(
      "mender",
      box("row spread", this.#question, button("All are right", options.onTrust, "small")),
      box("palette", ...colours),
    );
    this.element = box(
      "painter",
      box("row faces", this.#title, this.#back, this.#next),
      this.#guidance,
      this.#easel.element,
      this.#palette,
      this.#mender,
      hint("Pick a colour, then tap or drag. Or select a sticker and type W, R, G, Y, O or B."),
    );
  }

  get face() {
    return TOUR[this.#stop].face;
  }

  /** @param {string} state @param {number[]} lit @param {number[]} doubtful */
  show(state, lit, doubtful) {
    [this.#state, this.#lit, this.#doubtful] = [state, lit, doubtful];
    this.#goTo(this.#stop, false);
  }

  /** @param {string} face */
  turnTo(face) {
    this.turnToFirstOf([face]);
  }

  /** With none, to the start. @param {string[]} faces */
  turnToFirstOf(faces) {
    const stop = TOUR.findIndex(({ face }) => faces.includes(face));
    this.#goTo(Math.max(0, stop));
  }

  /** @param {number} stop */
  #goTo(stop, turning = true) {
    if (!TOUR[stop]) return;
    this.#stop = stop;
    this.#asked = this.#doubtful.find((each) => faceOf(each, this.#size) === this.face) ?? -1;
    this.#draw();
    if (!turning) return;
    // A little off square, so that it still looks like a cube.
    const { face, yaw, pitch } = TOUR[stop];
    this.#options.onFace(
      face,
      pitch ? { yaw, pitch: pitch * 0.75 } : { yaw: yaw + 0.4, pitch: 0.4 },
    );
  }

  get #size() {
    return sizeOf(this.#state);
  }

  get #first() {
    return FACES.indexOf(this.face) * this.#size ** 2;
  }

  /** It tells which face this is, so no slip of a finger may change it. @param {number} sticker */
  #isFixed(sticker) {
    const inQuestion = this.#state[sticker] === BLANK || this.#lit.includes(sticker);
    return sticker === centreOf(this.face, this.#size) && !inQuestion;
  }

  /** @param {number} sticker */
  #tap(sticker) {
    const paint = () => this.#options.onPaint(sticker, this.#brush, false);
    if (this.#doubtful.length) {
      this.#asked = sticker;
      this.#draw();
    } else if (!this.#isFixed(sticker)) {
      paint();
    } else if (this.#state[sticker] !== this.#brush) {
      const repaint = button("Repaint the centre", paint, "small");
      fill(this.#guidance, "A centre never moves. Is yours another colour? ", repaint);
    }
  }

  #stroke() {
    let begun = false;
    return (/** @type {number} */ place) => {
      const sticker = this.#first + place;
      if (this.#doubtful.length || this.#isFixed(sticker)) return;
      begun = this.#options.onPaint(sticker, this.#brush, begun) || begun;
    };
  }

  /** Typing a colour paints and moves on, to the next face too. @param {number} place @param {string} letter */
  #type(place, letter) {
    this.#options.onPaint(this.#first + place, letter, false);
    const turning = place === this.#size ** 2 - 1 && TOUR[this.#stop + 1];
    if (turning) this.#goTo(this.#stop + 1);
    this.#easel.focus(turning ? 0 : place + 1);
  }

  /** @param {string} letter */
  #mend(letter) {
    if (this.#asked >= 0) this.#options.onPaint(this.#asked, letter, false);
    const faces = this.#doubtful.map((sticker) => faceOf(sticker, this.#size));
    if (faces.length && !faces.includes(this.face)) this.turnToFirstOf(faces);
  }

  #draw() {
    const [state, size, first] = [this.#state, this.#size, this.#first];
    const { out, along, down } = FRAMES[this.face];
    const [middle, ...around] = [out, scaled(down, -1), along, down, scaled(along, -1)].map(
      (way) => state[centreOf(faceTowards(way), size)] ?? BLANK,
    );
    const name = sideName(this.face);
    const [letters, lit] = [
      state.slice(first, first + size * size),
      this.#lit.map((i) => i - first),
    ];
    this.#easel.show({ name, letters, around, lit, asked: this.#asked - first });
    fill(this.#title, `${capital(name)} face `, h("small", {}, `${this.#stop + 1} of 6`));
    enable(this.#back, this.#stop > 0);
    enable(this.#next, this.#stop < TOUR.length - 1);
    this.#showGuidance(middle, around[0]);
    this.#showCounts();
    this.#showQuestion();
  }

  /** @param {string} middle @param {string} top the centres' letters */
  #showGuidance(middle, top) {
    const { how } = TOUR[this.#stop];
    const hold = `The ${COLOURS[middle].name} centre faces you, with ${COLOURS[top].name} on top.`;
    const isTour = this.#state.includes(BLANK); // a whole cube is mended, in any order
    if (middle !== BLANK && top !== BLANK) write(this.#guidance, isTour ? `${how} ${hold}` : hold);
    else if (!isTour) write(this.#guidance, "Hold your cube so that it matches this face.");
    else
      write(this.#guidance, this.#stop ? how : `${how} Any face can be the front: remember which.`);
  }

  #showCounts() {
    const each = this.#size ** 2;
    for (const { letter, radio, count } of this.#swatches) {
      const painted = this.#state.split(letter).length - 1;
      write(count, `${painted}/${each}`);
      count.className = painted > each ? "bad" : painted === each ? "good" : "";
      radio.ariaLabel = `${COLOURS[letter].name}, ${painted} of ${each}`;
    }
  }

  #showQuestion() {
    const left = this.#doubtful.length;
    [this.#palette.hidden, this.#mender.hidden] = [left > 0, !left];
    const ask = this.#asked < 0 ? "Tap a sticker to mend it." : "Tap the true colour of “?”";
    fill(this.#question, ask, h("small", {}, ` ${left} to check`));
  }
}
