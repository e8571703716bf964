// The spectator's own time. Runs start at different moments, so each is shown by its own clock.

import { box, button, choice, enable, h, write } from "../dom.js";
import { clock } from "../format.js";

/** @import { Seat } from "./seat.js" */

const NOTCHES = 1000; // of the slider
const LIVE_LAG_MS = 400; // the longest that a cube takes to show a batch, when live
const STEP_MS = 300; // when going move by move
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
  #back = button("‹ Move", () => this.#step(-1));
  #forward = button("Move ›", () => this.#step(1));
  #slider = h("input", { type: "range", "aria-label": "Time in the round", max: NOTCHES });
  #time = h("span", { class: "time" });

  /** @param {Seat[]} seats */
  constructor(seats) {
    this.#seats = seats;
    this.#slider.addEventListener("input", () => {
      this.#seek((this.#slider.valueAsNumber / NOTCHES) * this.#duration, true);
    });
    for (const seat of seats) seat.onPick = (moment) => this.#seek(moment, true);
    this.#back.ariaLabel = "Previous move";
    this.#forward.ariaLabel = "Next move";
    const replay = button("Replay", () => this.#seek(0, false), "primary");
    const speed = choice("Speed", SPEEDS, 1, (speed) => (this.#speed = speed));
    this.element = box(
      "card playback",
      box("row tight", replay, this.#toggle, this.#latest),
      box("row scrub", this.#slider, this.#time),
      box("row tight", this.#back, this.#forward),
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
    return Math.max(...this.#seats.map((seat) => Math.max(seat.elapsed, seat.moments.at(-1) ?? 0)));
  }

  get #over() {
    return this.#seats.every((seat) => seat.run.failure);
  }

  /** @param {number} moment @param {boolean} paused */
  #seek(moment, paused, withinMs = 0) {
    [this.#moment, this.#paused] = [moment, paused];
    for (const seat of this.#seats) seat.showAt(moment, withinMs);
  }

  /** To the next move of any entrant, or to before the last. @param {1 | -1} direction */
  #step(direction) {
    const stops = [...new Set([0, ...this.#seats.flatMap((seat) => seat.moments)])];
    stops.sort((a, b) => a - b);
    const reached = stops.findLastIndex((stop) => stop <= this.#moment);
    this.#seek(stops[Math.max(0, reached + direction)] ?? this.#duration, true, STEP_MS);
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    if (this.#over && this.atRest) return;
    // A cube may lag behind the clock. A pause stops at what the spectator sees.
    const shown = paused ? this.#seats.map((seat) => seat.reached) : [];
    this.#seek(Math.min(this.#moment, this.#duration, ...shown), paused);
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
    enable(this.#back, this.#seats.some((seat) => seat.moments[0] <= moment));
    enable(this.#forward, this.#paused ? moment < duration : this.#moment !== Infinity);
    enable(this.#toggle, !(this.#over && this.atRest));
    enable(this.#latest, this.#paused || this.#moment !== Infinity || (this.#over && !this.atRest));
  }
}
