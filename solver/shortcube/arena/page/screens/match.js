// Watching a round of a match. All that it does is read, so it cannot touch a run.

import { findPar, get, pause, Refusal, site } from "../api.js";
import { box, button, emptyState, fill, h, hint, link, write } from "../dom.js";
import { counted } from "../format.js";
import { arenaHeading, exportLinks, matchBadges, matchName } from "../parts/arena.js";
import { Playback } from "../parts/playback.js";
import { Seat } from "../parts/seat.js";

/**
 * @typedef {object} Report
 * @property {import("../parts/arena.js").Match} match
 * @property {number} index of the round
 * @property {number} started how many entrants have
 * @property {string | null} initial_state
 * @property {import("../parts/seat.js").Run[]} runs none until the round is on show
 */

const [POLL_MS, RETRY_MS] = [200, 1000];
const LINGER_MS = 3000; // on a finished round, before following the match to the next

/** @param {HTMLElement} main */
export async function open(main) {
  const address = new URLSearchParams(location.search);
  const asked = Math.max(0, parseInt(address.get("round") ?? "") || 0) - 1;
  const { solver_sizes } = await site();
  // With no round named, each turn of this loop follows the match to its latest.
  for (let more = true; more;) {
    const screen = new RoundScreen(address.get("run"), solver_sizes);
    fill(main, screen.element);
    more = await screen.follow(location.pathname.split("/")[2], asked);
  }
}

class RoundScreen {
  /** @type {Seat[]} */
  #seats = [];
  /** @type {Playback | undefined} */
  #playback;
  #outline = "";
  #head = box("");
  #offline = h("p", { class: "notice bad", role: "status", hidden: true });
  #body = box("stack");
  #facts = box("card stack facts");
  #singledOut;
  #parSizes;
  element = box("", this.#head, box("stack", this.#offline, this.#body, this.#facts));

  /** @param {string | null} singledOut a run's id @param {number[]} parSizes */
  constructor(singledOut, parSizes) {
    this.#singledOut = singledOut;
    this.#parSizes = parSizes;
    write(this.#offline, "No connection. Trying again: nothing will be missed.");
  }

  /**
   * Until the match is over (false), or it is time to move on to a later round (true).
   * @param {string} matchId @param {number} asked a round's index, or -1 for the latest
   */
  async follow(matchId, asked) {
    for (let index = asked; ;) {
      const report = await this.#ask(matchId, index);
      index = report.index;
      this.#hear(report);
      const { rounds, status } = report.match;
      const overtaken = asked < 0 && rounds[index + 1]?.on_show;
      if (status === "completed" && !overtaken) return false;
      if (overtaken && this.#playback?.atRest) {
        await pause(LINGER_MS);
        if (this.#playback.atRest) return true;
      }
      await pause(rounds[index].status === "completed" ? RETRY_MS : POLL_MS);
    }
  }

  /** @param {string} matchId @param {number} index @returns {Promise<Report>} */
  async #ask(matchId, index) {
    const seen = this.#seats.map((seat) => seat.seen).join();
    for (; ; await pause(RETRY_MS)) {
      try {
        const report = await get(`matches/${matchId}`, index < 0 ? { seen } : { index, seen });
        this.#offline.hidden = true;
        return report;
      } catch (error) {
        if (error instanceof Refusal) throw error;
        this.#offline.hidden = false;
      }
    }
  }

  /** @param {Report} report */
  #hear(report) {
    const { runs, initial_state } = report;
    if (initial_state) this.#seats = runs.map((run) => new Seat(run, initial_state));
    runs.forEach((run, nth) => this.#seats[nth].hear(run));
    if (initial_state) this.#showSeats();
    const outline = JSON.stringify([report.match, report.started]);
    if (outline === this.#outline) return;
    this.#outline = outline;
    this.#showHead(report);
    this.#showFacts(report);
    if (!runs.length) fill(this.#body, waitingRoom(report));
  }

  #showSeats() {
    this.#playback = new Playback(this.#seats);
    const seats = box(
      this.#seats.length > 2 ? "seats many" : "seats",
      ...this.#seats.map((s) => s.element),
    );
    fill(this.#body, this.#playback.element, seats);
    const best = this.#seats.find((seat) => seat.run.run_id === this.#singledOut)?.element;
    best?.setAttribute("aria-current", "true");
    best?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Report} report */
  #showHead({ match, index }) {
    const rounds = match.rounds.map((round) => {
      const attributes = {
        href: `?round=${round.index + 1}`,
        "aria-current": round.index === index && "page",
      };
      return h("a", attributes, String(round.index + 1));
    });
    const picker =
      rounds.length > 1 &&
      h("nav", { class: "rounds", "aria-label": "Rounds" }, "Round", ...rounds);
    fill(this.#head, arenaHeading(matchName(match), matchBadges(match), picker));
  }

  /** @param {Report} report */
  #showFacts({ match, index, runs }) {
    const { scramble, seed } = match.rounds[index];
    this.#facts.hidden = !runs.length;
    const par = h("p", { role: "status" });
    const askPar = async () => {
      try {
        const moves = await findPar(match.size, scramble ?? "");
        for (const seat of this.#seats) seat.par = moves;
        write(par, `Par is ${counted(moves, "move")}.`);
      } catch (error) {
        write(par, /** @type {Error} */ (error).message);
      }
    };
    fill(
      this.#facts,
      h("h2", {}, "Scramble"),
      scramble
        ? h("p", { class: "moves" }, scramble)
        : hint("Hidden until every entrant has finished."),
      scramble && hint(seed ? `Seed ${seed}` : "Its seed is hidden until the match is over."),
      scramble &&
        box(
          "row tight centred",
          match.status === "completed" && exportLinks(match.match_id),
          this.#parSizes.includes(match.size) && button("Find par", askPar),
          par,
        ),
    );
  }
}

/** @param {Report} report */
function waitingRoom({ match, index, started }) {
  if (match.rounds[index].status === "completed") {
    const why = h("p", {}, "Its entrants did not come within the hour.");
    return emptyState("This round was not played", why, link("/create", "Create a match"));
  }
  if (index > 0 && match.rounds[index - 1].status !== "completed") {
    return emptyState("Not open yet", h("p", {}, "This round opens when the one before is over."));
  }
  return emptyState(
    `${started} of ${counted(match.entrant_count, "entrant")} started`,
    h("p", {}, "The cubes appear here once all have started, so that nobody gets an early look."),
    link("/guide", "How to connect an entrant"),
  );
}
