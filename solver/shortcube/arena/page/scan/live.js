// Watching the video for a face.

import { pause } from "../api.js";
import { Camera } from "./camera.js";
import { findFace } from "./finder.js";
import { Shutter } from "./shutter.js";

/**
 * @typedef {object} Sight
 * @property {ImageData} picture
 * @property {ReturnType<typeof findFace>} find
 * @property {import("./shutter.js").Verdict} verdict
 *
 * @typedef {object} Watcher
 * @property {number[]} sizes all that the cube may have
 * @property {() => { size: number, known: import("./pixels.js").Colour[][] }} wanted
 * @property {(sight: Sight) => void} onSight
 * @property {() => void} onLost the camera was unplugged, or another program took it
 */

/** Between looks, so that taps are heard. */
const REST_MS = 50;

export class LiveScan {
  camera = new Camera();
  /** The latest, while the camera is on. @type {Sight | null} */
  sight = null;
  #watcher;
  #runs = 0;

  /** @param {Watcher} watcher */
  constructor(watcher) {
    this.#watcher = watcher;
    addEventListener("pagehide", () => this.stop());
  }

  /** @param {string} [device] */
  async start(device) {
    this.stop();
    const run = this.#runs;
    await this.camera.start(device);
    this.#watch(run);
  }

  stop() {
    this.#runs++;
    this.sight = null;
    this.camera.stop();
  }

  /** @param {number} run */
  async #watch(run) {
    const { sizes, wanted, onSight, onLost } = this.#watcher;
    let shutter = new Shutter(0);
    for (; run === this.#runs; await pause(REST_MS)) {
      if (!this.camera.isOn) {
        this.stop();
        return onLost();
      }
      const picture = document.hidden ? null : this.camera.picture();
      if (!picture) continue;
      const { size, known } = wanted();
      if (shutter.size !== size) shutter = new Shutter(size);
      const now = performance.now();
      const find = findFace(picture, size, sizes);
      onSight((this.sight = { picture, find, verdict: shutter.see(picture, find, known, now) }));
    }
  }
}
