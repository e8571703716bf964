// One entrant in a round: all that is known of the run, shown as it stood at a moment of its clock.

import { Player } from "../cube/player.js";
import { Track } from "../cube/track.js";
import { badge, box, h, hint, stat, write } from "../dom.js";
import { againstPar, clock } from "../format.js";
import { entrantName } from "./arena.js";

/**
 * @typedef {object} Run
 * @property {string} run_id
 * @property {Record<string, string>} metadata
 * @property {string | null} failure
 * @property {string} state
 * @property {number} elapsed_ms
 * @property {number} time_limit_ms
 * @property {number} move_count
 * @property {number} tool_call_count
 * @property {{ number: number, elapsed_ms: number, accepted_moves: string[] }[]} calls the new ones
 */

const RECENT_MOVES = 8;
const UNHEARD_MS = 2000; // after which a clock is no longer run on by guesswork

/** @type {Record<string, string>} */
const ENDINGS = {
  solved: "Solved",
  unsolved_submission: "Not solved",
  invalid_notation: "Bad notation",
  illegal_move_for_cube_size: "Illegal move",
  malformed_tool_arguments: "Malformed call",
  move_limit_exceeded: "Out of moves",
  tool_call_limit_exceeded: "Out of calls",
  timeout: "Out of time",
  abandoned: "Gave up",
  disconnected: "Disconnected",
  unauthorized: "Not allowed",
  internal_server_error: "Arena fault",
};

export class Seat {
  /** @type {number | undefined} */
  par;
  /** Each call's time, and the moves made by then. @type {{ ms: number, moves: number }[]} */
  #calls = [];
  #track;
  #player;
  #heardAt = 0;
  #moment = 0;
  #status = badge("");
  #time = h("strong");
  #moveCount = h("strong");
  #callCount = h("strong");
  #recent = h("p", { class: "moves recent" });

  /** @param {Run} run @param {string} initialState */
  constructor(run, initialState) {
    const { display_name, claimed_model, harness_name } = run.metadata;
    this.run = run;
    this.#track = new Track(initialState);
    this.#player = new Player(this.#track, {
      label: `The cube of ${display_name}`,
      onStep: () => this.#showFigures(),
    });
    this.element = h(
      "article",
      { class: "card seat" },
      box("row spread", h("h2", { title: display_name }, entrantName(display_name)), this.#status),
      hint(entrantName([claimed_model, harness_name].filter(Boolean).join(" · "))),
      box("views", this.#player.cube.element, this.#player.net.element),
      box(
        "row spread",
        stat("time", this.#time),
        stat("moves", this.#moveCount),
        stat("calls", this.#callCount),
      ),
      this.#recent,
    );
  }

  /** The number of the last call heard of. The service sends those after it, so none is missed. */
  get seen() {
    return this.#calls.length;
  }

  /** The run's clock now. */
  get elapsed() {
    const { failure, elapsed_ms, time_limit_ms } = this.run;
    const since = failure ? 0 : Math.min(performance.now() - this.#heardAt, UNHEARD_MS);
    return Math.min(elapsed_ms + since, time_limit_ms);
  }

  /** @param {Run} run */
  hear(run) {
    [this.run, this.#heardAt] = [run, performance.now()];
    for (const call of run.calls) {
      for (const word of call.accepted_moves) this.#track.add(word);
      this.#calls.push({ ms: call.elapsed_ms, moves: this.#track.length });
    }
  }

  /** @param {number} moment @param {number} withinMs to turn the cube to it; 0 jumps */
  showAt(moment, withinMs) {
    this.#moment = moment;
    const step = this.#calls[this.#callsMade() - 1]?.moves ?? 0;
    const player = this.#player;
    // The moves that ended a run are withheld while rivals are at work. Their outcome is not.
    const withheld = this.#ended() && this.#track.length < this.run.move_count;
    if (player.track !== this.#track) {
      if (!withheld) player.jump(step, this.#track);
    } else if (withheld && (player.step === step || !withinMs)) {
      player.jump(0, new Track(this.run.state));
    } else if (withinMs) {
      player.glide(step, { withinMs });
    } else {
      player.jump(step);
    }
    this.#showFigures();
  }

  /** Stops a cube that is still catching up. */
  halt() {
    this.#player.jump(this.#player.step);
  }

  /** Whether the cube shows all that has happened. */
  get caughtUp() {
    return this.#player.step === this.#player.track.length;
  }

  #callsMade() {
    return this.#calls.findLastIndex(({ ms }) => ms <= this.#moment) + 1;
  }

  #ended() {
    return this.run.failure !== null && this.#moment >= this.run.elapsed_ms;
  }

  #showFigures() {
    const [{ failure, move_count, tool_call_count }, { step, track }] = [this.run, this.#player];
    const ending = this.#ended() && this.caughtUp ? failure : null;
    write(this.#time, clock(Math.min(this.#moment, this.elapsed), ending ? 2 : 1));
    write(this.#moveCount, String(ending ? move_count : step));
    write(this.#callCount, String(ending ? tool_call_count : this.#callsMade()));
    const par = ending === "solved" && this.par ? `, ${againstPar(move_count, this.par)}` : "";
    write(this.#status, ending ? ENDINGS[ending] + par : "Solving");
    this.#status.className = `badge ${ending === "solved" ? "good" : ending ? "bad" : "accent"}`;
    const recent = track.words.slice(Math.max(0, step - RECENT_MOVES), step).join(" ");
    write(this.#recent, track === this.#track ? recent : "Last moves hidden");
  }
}
