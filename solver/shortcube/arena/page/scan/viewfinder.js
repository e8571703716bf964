// The video or a photo, with a grid over it. On a photo, the grid's corners can be dragged.

import { box, h } from "../dom.js";
import { gridThrough, guideIn, isConvex, pointOn, upright } from "./grid.js";
import { penOf } from "./pictures.js";

/** @import { Point } from "./grid.js" */

const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** @type {Record<string, number[]>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const INKS = { plain: "#fff", good: "#5cf29a", bad: "#ffb84d" };

export class Viewfinder {
  #photo = h("canvas", { role: "img", "aria-label": "The photo of this face" });
  #overlay = h("canvas", { "aria-hidden": "true" });
  #handles = CORNER_NAMES.map((name, corner) =>
    h("button", {
      type: "button",
      class: "corner",
      "aria-label": `${name} corner. Arrow keys move it.`,
      pointerdown: (event) => this.#drag(event, corner),
      keydown: (event) => this.#nudge(event, corner),
    }),
  );
  #video;
  #frame;
  #onCorners;
  /** @type {Point[]} */
  #corners = [];
  #size = 0;

  /** @param {HTMLVideoElement} video @param {(corners: Point[]) => void} onCorners they were moved */
  constructor(video, onCorners) {
    this.#video = video;
    this.#onCorners = onCorners;
    this.#frame = box("frame", video, this.#photo, this.#overlay, ...this.#handles);
    this.element = box("viewfinder", this.#frame);
  }

  /** @param {ImageData} picture @param {Point[]} corners @param {number} size */
  showPhoto(picture, corners, size) {
    this.#prepare(picture, "photo");
    Object.assign(this.#photo, { width: picture.width, height: picture.height });
    penOf(this.#photo).putImageData(picture, 0, 0);
    this.#size = size;
    this.#place(corners);
  }

  /**
   * The grid over the video, or over nothing while there is none.
   * @param {number} size
   * @param {object} sight
   * @param {ImageData} [sight.picture] the video's latest
   * @param {boolean} [sight.isMirrored]
   * @param {Point[]} [sight.corners] of a face, if one is seen
   * @param {number} [sight.progress] of holding still
   * @param {number[]} [sight.arrow] the way to turn the cube
   */
  showGuide(size, { picture, isMirrored = false, corners, progress, arrow }) {
    const area = picture ?? { width: 480, height: 480 };
    this.#prepare(area, "guide", isMirrored);
    const outline = corners ?? guideIn(area);
    this.#drawGrid(outline, size, progress === undefined ? INKS.plain : INKS.good);
    if (progress) this.#drawProgress(outline, progress);
    if (arrow && progress === undefined) this.#drawArrow(outline, arrow);
  }

  /** Says that a face was taken, to someone who is looking at the cube. */
  flash() {
    this.element.animate({ outlineColor: [INKS.good, "transparent"] }, 900);
    navigator.vibrate?.(60);
  }

  /** @param {{ width: number, height: number }} area @param {"photo" | "guide"} kind */
  #prepare({ width, height }, kind, isMirrored = false) {
    Object.assign(this.#overlay, { width, height });
    this.#frame.style.setProperty("--shape", String(width / height));
    this.#frame.classList.toggle("mirrored", isMirrored);
    this.#video.hidden = kind === "photo";
    for (const part of [this.#photo, ...this.#handles]) part.hidden = kind !== "photo";
  }

  /** @param {Point[]} corners */
  #place(corners) {
    const { width, height } = this.#overlay;
    this.#corners = corners;
    this.#handles.forEach(({ style }, i) => {
      style.left = `${(100 * corners[i][0]) / width}%`;
      style.top = `${(100 * corners[i][1]) / height}%`;
    });
    penOf(this.#overlay).clearRect(0, 0, width, height);
    const outline = upright(corners);
    if (isConvex(outline)) this.#drawGrid(outline, this.#size, INKS.good);
    else this.#stroke([[...outline, outline[0]]], INKS.bad, 2);
  }

  /** @param {number} corner @param {Point} point */
  #move(corner, [x, y]) {
    const { width, height } = this.#overlay;
    const within = [Math.max(0, Math.min(width, x)), Math.max(0, Math.min(height, y))];
    this.#place(this.#corners.with(corner, within));
  }

  /** The corner keeps its distance from the finger, which then need not hide it. @param {PointerEvent} down @param {number} corner */
  #drag(down, corner) {
    if (down.button !== 0) return;
    const [handle, from] = [this.#handles[corner], this.#corners[corner]];
    const scale = this.#overlay.width / this.#frame.clientWidth;
    const dragging = new AbortController();
    const follow = (/** @type {PointerEvent} */ { clientX, clientY }) =>
      this.#move(corner, [
        from[0] + scale * (clientX - down.clientX),
        from[1] + scale * (clientY - down.clientY),
      ]);
    const drop = () => {
      dragging.abort();
      if (this.#corners[corner] !== from) this.#onCorners(this.#corners);
    };
    handle.setPointerCapture(down.pointerId);
    handle.addEventListener("pointermove", follow, { signal: dragging.signal });
    for (const end of ["pointerup", "pointercancel"]) {
      handle.addEventListener(end, drop, { signal: dragging.signal });
    }
  }

  /** @param {KeyboardEvent} event @param {number} corner */
  #nudge(event, corner) {
    const [way, [x, y], step] = [NUDGES[event.key], this.#corners[corner], event.shiftKey ? 20 : 4];
    if (!way || event.altKey) return;
    event.preventDefault();
    this.#move(corner, [x + step * way[0], y + step * way[1]]);
    this.#onCorners(this.#corners);
  }

  /** @param {Point[]} corners @param {number} size @param {string} ink */
  #drawGrid(corners, size, ink) {
    const grid = gridThrough(corners, size);
    const lines = Array.from({ length: size + 1 }, (_, at) => [
      [pointOn(grid, at, 0), pointOn(grid, at, size)],
      [pointOn(grid, 0, at), pointOn(grid, size, at)],
    ]);
    this.#stroke(lines.flat(), ink, 3);
  }

  /** A line that runs round the face. @param {Point[]} corners @param {number} progress */
  #drawProgress(corners, progress) {
    const sides = Math.floor(4 * progress);
    const [from, to] = [corners[sides], corners[(sides + 1) % 4]];
    const tip = from.map((value, i) => value + (to[i] - value) * (4 * progress - sides));
    this.#stroke([[...corners.slice(0, sides + 1), tip]], INKS.good, 8);
  }

  /** @param {Point[]} corners @param {number[]} way */
  #drawArrow(corners, [dx, dy]) {
    const grid = gridThrough(corners, 1);
    const at = (/** @type {number} */ along, aside = 0) =>
      pointOn(grid, 0.5 + along * dx + aside * dy, 0.5 + along * dy + aside * dx);
    const head = [at(0.15, -0.17), at(0.35), at(0.15, 0.17)];
    this.#stroke([[at(-0.35), at(0.35)], head], INKS.plain, 10);
  }

  /** With a dark edge, to show on any picture. @param {Point[][]} lines @param {string} ink @param {number} width */
  #stroke(lines, ink, width) {
    const pen = penOf(this.#overlay);
    pen.beginPath();
    for (const line of lines)
      line.forEach(([x, y], i) => (i ? pen.lineTo(x, y) : pen.moveTo(x, y)));
    pen.lineCap = pen.lineJoin = "round";
    Object.assign(pen, { strokeStyle: "#0009", lineWidth: width + 3 }).stroke();
    Object.assign(pen, { strokeStyle: ink, lineWidth: width }).stroke();
  }
}
