// The spectator's own time. Runs start at different moments, so each is shown by its own clock.

import { box, button, choice, enable, h, write } from "../dom.js";
import { clock } from "../format.js";

/** @import { Seat } from "./seat.js" */

const NOTCHES = 200; // of the slider
const LIVE_LAG_MS = 400; // the longest that a cube takes to show a batch, when live
const BATCH_MS = 4000; // and once there is no hurry
/** @type {[number, string][]} */
const SPEEDS = [
  [1, "1×"],
  [4, "4×"],
  [16, "16×"],
];

export class Playback {
  #seats;
  /** On the runs' clocks. Infinity is live, or the end. */
  #moment = Infinity;
  #paused = false;
  #speed = 1;
  #toggle = button("Pause", () => this.#setPaused(!this.#paused));
  #latest = button("Live", () => this.#seek(Infinity, false));
  #slider = h("input", { type: "range", "aria-label": "Time in the round", max: NOTCHES });
  #time = h("span", { class: "time" });

  /** @param {Seat[]} seats */
  constructor(seats) {
    this.#seats = seats;
    this.#slider.addEventListener("input", () => {
      this.#seek((this.#slider.valueAsNumber / NOTCHES) * this.#duration, true);
    });
    const replay = button("Replay", () => this.#seek(0, false), "primary");
    const speed = choice("Speed", SPEEDS, 1, (speed) => (this.#speed = speed));
    this.element = box(
      "card playback",
      box("row tight", replay, this.#toggle, this.#latest),
      box("row scrub", this.#slider, this.#time),
      speed,
    );
    this.#seek(Infinity, false);
    this.#run(performance.now());
  }

  /** Whether the spectator has seen all there is, and has not asked to stay. */
  get atRest() {
    return this.#moment === Infinity && !this.#paused && this.#seats.every((seat) => seat.caughtUp);
  }

  get #duration() {
    return Math.max(...this.#seats.map((seat) => seat.elapsed));
  }

  get #over() {
    return this.#seats.every((seat) => seat.run.failure);
  }

  /** @param {number} moment @param {boolean} paused */
  #seek(moment, paused) {
    [this.#moment, this.#paused] = [moment, paused];
    for (const seat of this.#seats) seat.showAt(moment, 0);
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    if (this.#over && this.atRest) return;
    [this.#moment, this.#paused] = [Math.min(this.#moment, this.#duration), paused];
    if (paused) for (const seat of this.#seats) seat.halt();
  }

  /** @param {number} before */
  #run(before) {
    requestAnimationFrame(() => {
      if (!this.element.isConnected) return;
      const now = performance.now();
      if (!this.#paused) this.#advance(now - before);
      this.#showControls();
      this.#run(now);
    });
  }

  /** @param {number} ms */
  #advance(ms) {
    this.#moment += ms * this.#speed;
    if (this.#moment >= this.#duration) this.#moment = Infinity;
    const live = this.#moment === Infinity && !this.#over;
    const withinMs = live ? LIVE_LAG_MS : BATCH_MS / this.#speed;
    for (const seat of this.#seats) seat.showAt(this.#moment, withinMs);
  }

  #showControls() {
    const duration = this.#duration;
    const moment = Math.max(0, Math.min(this.#moment, duration));
    this.#slider.valueAsNumber = duration ? (NOTCHES * moment) / duration : NOTCHES;
    this.#slider.ariaValueText = clock(moment, 0);
    write(this.#time, `${clock(moment, 1)} / ${clock(duration, 1)}`);
    write(this.#toggle, this.#paused ? "Play" : "Pause");
    write(this.#latest, this.#over ? "End" : "Live");
    enable(this.#toggle, !(this.#over && this.atRest));
    enable(this.#latest, this.#paused || this.#moment !== Infinity || (this.#over && !this.atRest));
  }
}
