// The 3D cube. It draws the picture that it is given, and only reports the turns that are asked for.

import { box, button, h } from "../dom.js";
import { Camera, HOME } from "./camera.js";
import { LETTERS_CHANGED } from "./colours.js";
import { drawCube } from "./drawing.js";
import { sizeOf } from "./geometry.js";

/**
 * @import { Angles } from "./camera.js"
 * @import { Picture } from "./drawing.js"
 * @import { Turn } from "./geometry.js"
 */

const DRAG_PIXELS = 12; // before a touch on a sticker is a turn
const RADIANS_ACROSS = 3.4; // for a drag over the whole picture
const SWING_MS = 450;
/** @type {Record<string, number[]>} */
const LOOK_KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const mayAnimate = () => !reducedMotion.matches;

/** Starts and ends gently. @param {number} t from 0 to 1 */
export const eased = (t) => t * t * (3 - 2 * t);

export class CubeView {
  #canvas;
  /** @type {Picture | null} */
  #picture = null;
  #angles = HOME;
  #rest = HOME;
  #swing = 0;
  #springsBack;
  #lookBack = button("Look back", () => this.lookBack(), "small");

  /**
   * @param {string} label
   * @param {object} [options]
   * @param {(turn: Turn) => void} [options.onTurn] makes stickers draggable
   * @param {boolean} [options.springsBack] for words beside it that speak of its left and front
   */
  constructor(label, { onTurn, springsBack = false } = {}) {
    this.#springsBack = springsBack;
    this.#lookBack.hidden = true;
    const keys = springsBack ? "Hold Shift, and arrow keys" : "Arrow keys";
    const canvas = (this.#canvas = h("canvas", {
      tabindex: 0,
      role: "img",
      "aria-label": `${label}. ${keys} look around. Escape looks back.`,
      pointerdown: (event) => this.#drag(event, onTurn),
      keydown: (event) => this.#lookByKey(event),
      keyup: ({ key }) => springsBack && key === "Shift" && this.lookBack(),
      blur: () => springsBack && this.lookBack(),
      dblclick: () => this.lookBack(),
    }));
    this.element = box(onTurn ? "cube turnable" : "cube", canvas, this.#lookBack);
    new ResizeObserver(() => {
      canvas.width = canvas.height = Math.round(canvas.clientWidth * devicePixelRatio);
      this.#draw();
    }).observe(canvas);
    document.addEventListener(LETTERS_CHANGED, () => this.#draw());
  }

  /** @param {Picture} picture */
  show(picture) {
    this.#picture = picture;
    this.#draw();
  }

  /** Swings round by the shorter way. @param {Angles} goal */
  lookFrom(goal) {
    const [from, began] = [this.#angles, performance.now()];
    const yaw = Math.atan2(Math.sin(goal.yaw - from.yaw), Math.cos(goal.yaw - from.yaw));
    const step = () => {
      const time = mayAnimate() ? Math.min(1, (performance.now() - began) / SWING_MS) : 1;
      const done = eased(time);
      this.#look(from.yaw + yaw * done, from.pitch + (goal.pitch - from.pitch) * done);
      if (time < 1) this.#swing = requestAnimationFrame(step);
      else this.#angles = goal;
    };
    this.#rest = goal;
    this.#lookBack.hidden = true;
    step();
  }

  lookBack() {
    if (this.#angles !== this.#rest) this.lookFrom(this.#rest);
  }

  /** @param {number} yaw @param {number} pitch */
  #lookAway(yaw, pitch) {
    this.#lookBack.hidden = this.#springsBack;
    this.#look(yaw, pitch);
  }

  /** @param {number} yaw @param {number} pitch */
  #look(yaw, pitch) {
    cancelAnimationFrame(this.#swing);
    this.#angles = { yaw, pitch: Math.max(-Math.PI / 2, Math.min(Math.PI / 2, pitch)) };
    this.#draw();
  }

  /** @param {number} width */
  #camera(width) {
    return new Camera(this.#angles, sizeOf(this.#picture?.state ?? ""), width);
  }

  #draw() {
    const [pen, { width }] = [this.#canvas.getContext("2d"), this.#canvas];
    if (!pen || !this.#picture) return;
    pen.clearRect(0, 0, width, width);
    drawCube(pen, this.#camera(width), this.#picture);
  }

  /** @param {KeyboardEvent} event */
  #lookByKey(event) {
    const [way, { yaw, pitch }] = [LOOK_KEYS[event.key], this.#angles];
    if (event.key === "Escape") this.lookBack();
    else if (!way || (this.#springsBack && !event.shiftKey)) return;
    else this.#lookAway(yaw + way[0] * 0.3, pitch + way[1] * 0.3);
    event.preventDefault();
  }

  /** @param {PointerEvent} down @param {(turn: Turn) => void} [onTurn] */
  #drag(down, onTurn) {
    if (!down.isPrimary || down.button !== 0) return;
    const [canvas, from] = [this.#canvas, this.#angles];
    const camera = this.#camera(canvas.clientWidth);
    const sticker = onTurn ? camera.stickerAt(down.offsetX, down.offsetY) : -1;
    const dragging = new AbortController();
    const follow = (/** @type {PointerEvent} */ move) => {
      if (move.pointerId !== down.pointerId) return;
      const [dx, dy] = [move.clientX - down.clientX, move.clientY - down.clientY];
      if (sticker < 0) {
        const rate = RADIANS_ACROSS / canvas.clientWidth;
        this.#lookAway(from.yaw - dx * rate, from.pitch + dy * rate);
      } else if (Math.hypot(dx, dy) >= DRAG_PIXELS) {
        dragging.abort();
        onTurn?.(camera.turnByDrag(sticker, dx, dy));
      }
    };
    canvas.setPointerCapture(down.pointerId);
    canvas.addEventListener("pointermove", follow, { signal: dragging.signal });
    // A cancelled drag was a scroll of the page.
    const end = (/** @type {Event} */ { type }) => {
      dragging.abort();
      if (this.#springsBack || type === "pointercancel") this.lookBack();
    };
    for (const type of ["pointerup", "pointercancel"]) {
      canvas.addEventListener(type, end, { signal: dragging.signal });
    }
  }
}
