// One entrant in a round: all that is known of the run, shown as it stood at a moment of its clock.

import { Player } from "../cube/player.js";
import { Track } from "../cube/track.js";
import { badge, box, fill, h, hint, stat, write } from "../dom.js";
import { againstPar, clock } from "../format.js";
import { claims, entrantName } from "./arena.js";
import { MoveList } from "./move-list.js";

/**
 * @typedef {object} Call
 * @property {number} elapsed_ms
 * @property {string[]} accepted_moves
 * @property {string[]} rejected_moves
 * @property {number | null} refused which of those ended the run
 *
 * @typedef {object} Run
 * @property {string} run_id
 * @property {Record<string, string>} metadata
 * @property {string | null} failure
 * @property {boolean} voided
 * @property {string} state null while the cubes are hidden
 * @property {number} elapsed_ms
 * @property {number} time_limit_ms
 * @property {number} move_count
 * @property {number} tool_call_count
 * @property {Call[]} calls the new ones
 */

const INSTANT_MS = 0.001; // keeps moves of one millisecond apart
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

/** What a run's card has, with a cube or without. */
class Card {
  #status = badge("");
  #figures = [h("strong"), h("strong"), h("strong")];

  /** @param {Run} run @param {Node} picture @param {Node[]} below */
  constructor({ metadata }, picture, ...below) {
    const stats = ["time", "moves", "calls"].map((name, nth) => stat(name, this.#figures[nth]));
    this.element = h(
      "article",
      { class: "card seat" },
      box("row spread", h("h2", {}, entrantName(metadata.display_name)), this.#status),
      claims(metadata),
      picture,
      box("row spread", ...stats),
      ...below,
    );
  }

  /** @param {Run | null} ended @param {number[]} figures time, moves and calls */
  show(ended, [ms, moves, calls], remark = "") {
    const texts = [clock(ms, ended ? 2 : 1), String(moves), String(calls)];
    texts.forEach((text, nth) => write(this.#figures[nth], text));
    const failure = ended?.failure;
    write(this.#status, failure ? ENDINGS[failure] + remark : "Solving");
    const tone = !failure ? "accent" : failure === "solved" ? "good" : ended.voided ? "" : "bad";
    this.#status.className = `badge ${tone}`;
  }
}

/** An entrant in a ranked round that is not over: counts and a clock, and no cube. */
export class VeiledSeat extends Card {
  /** @param {Run} run */
  constructor(run) {
    super(run, box("veil", "The cube shows when the round is over."));
  }

  /** @param {Run} run */
  hear(run) {
    const elapsed = Math.min(run.elapsed_ms, run.time_limit_ms);
    this.show(run.failure ? run : null, [elapsed, run.move_count, run.tool_call_count]);
  }
}

export class Seat {
  /** @type {number | undefined} */
  par;
  /** Told the moment of a move that the spectator picks. @type {(moment: number) => void} */
  onPick = () => {};
  /** Each move's moment. A batch is spread over the time before its call. @type {number[]} */
  moments = [];
  /** Each call's. @type {number[]} */
  #calls = [];
  #track;
  #player;
  #card;
  #heardAt = 0;
  #moment = 0;
  #list = new MoveList((step) => this.onPick(this.moments[step - 1]));
  #refusal = h("p", { class: "refusal" });
  #remark = hint();

  /** @param {Run} run @param {string} initialState */
  constructor(run, initialState) {
    this.run = run;
    this.#track = new Track(initialState);
    this.#player = new Player(this.#track, {
      label: `The cube of ${run.metadata.display_name}`,
      onStep: () => this.#showFigures(),
    });
    const views = box("views", this.#player.cube.element, this.#player.net.element);
    this.#card = new Card(run, views, this.#refusal, this.#list.element, this.#remark);
    this.element = this.#card.element;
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
      const [from, words] = [this.#calls.at(-1) ?? 0, call.accepted_moves];
      words.forEach((word, nth) => {
        const spread = call.elapsed_ms - (call.elapsed_ms - from) * (1 - (nth + 1) / words.length);
        this.moments.push(Math.max(spread, (this.moments.at(-1) ?? 0) + INSTANT_MS));
        this.#track.add(word);
        this.#list.add(word);
      });
      this.#calls.push(call.elapsed_ms);
      if (call.rejected_moves.length) this.#showRejected(call);
    }
  }

  /** @param {Call} call */
  #showRejected({ rejected_moves, refused }) {
    this.#list.addUnplayed(rejected_moves, refused ?? -1);
    if (refused === null) return;
    const word = h("b", { class: "moves" }, entrantName(rejected_moves[refused]));
    fill(this.#refusal, `Move ${this.#track.length + refused + 1} was refused: `, word);
  }

  /** @param {number} moment @param {number} withinMs to turn the cube to it; 0 jumps */
  showAt(moment, withinMs) {
    this.#moment = moment;
    const step = this.moments.findLastIndex((ms) => ms <= moment) + 1;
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

  /** The moment of the move that the cube shows, if it is still catching up. */
  get reached() {
    const { step, track } = this.#player;
    const lagging = track === this.#track && this.moments[step] <= this.#moment;
    return lagging ? (this.moments[step - 1] ?? 0) : Infinity;
  }

  /** Whether the cube shows all that has happened. */
  get caughtUp() {
    return this.#player.step === this.#player.track.length;
  }

  #callsMade() {
    return this.#calls.findLastIndex((ms) => ms <= this.#moment) + 1;
  }

  #ended() {
    return this.run.failure !== null && this.#moment >= this.run.elapsed_ms;
  }

  #showFigures() {
    const [{ failure, move_count, tool_call_count }, { step, track }] = [this.run, this.#player];
    const ended = this.#ended() && this.caughtUp;
    const counts = ended ? [move_count, tool_call_count] : [step, this.#callsMade()];
    const par = failure === "solved" && this.par ? `, ${againstPar(move_count, this.par)}` : "";
    this.#card.show(ended ? this.run : null, [Math.min(this.#moment, this.elapsed), ...counts], par);
    const withheld = track !== this.#track;
    this.#list.mark(withheld ? this.#track.length : step);
    const voided = this.run.voided ? "Not the entrant's fault, so this is no attempt." : "";
    write(this.#remark, withheld ? "The last moves show when the round is over." : voided);
  }
}
