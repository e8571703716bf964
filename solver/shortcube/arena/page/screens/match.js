// Watching a round of a match. All that it does is read, so it cannot touch a run.

import { findPar, get, pause } from "../api.js";
import { box, button, emptyState, fill, h, hint, link, write } from "../dom.js";
import { counted } from "../format.js";
import { arenaHeading, Connection, exportLinks, matchBadges, matchName } from "../parts/arena.js";
import { Playback } from "../parts/playback.js";
import { scoreboard, waitingFor } from "../parts/scoreboard.js";
import { Seat, VeiledSeat } from "../parts/seat.js";

/**
 * @typedef {object} Report
 * @property {import("../parts/arena.js").Match} match
 * @property {number} index of the round
 * @property {number} started how many entrants have
 * @property {string[]} awaited the participants for whom the open round waits
 * @property {import("../parts/scoreboard.js").Score[]} scores
 * @property {string | null} initial_state
 * @property {import("../parts/seat.js").Run[]} runs none until the round is on show
 */

const [POLL_MS, IDLE_POLL_MS] = [200, 1000];
const LINGER_MS = 3000; // on a finished round, before following the match to the next

/** @param {HTMLElement} main */
export async function open(main) {
  const address = new URLSearchParams(location.search);
  const asked = Math.max(0, parseInt(address.get("round") ?? "") || 0) - 1;
  // With no round named, each turn of this loop follows the match to its latest.
  for (let more = true; more;) {
    const screen = new RoundScreen(address.get("run"));
    fill(main, screen.element);
    more = await screen.follow(location.pathname.split("/")[2], asked);
  }
}

class RoundScreen {
  /** @type {Seat[]} */
  #seats = [];
  /** @type {VeiledSeat[]} */
  #veiled = [];
  /** @type {Playback | undefined} */
  #playback;
  #outline = "";
  #head = box("");
  #connection = new Connection();
  #news = box("stack news");
  #body = box("stack");
  #standing = box("news");
  #facts = box("card stack facts");
  #singledOut;
  element = box(
    "",
    this.#head,
    box("stack", this.#connection.element, this.#news, this.#body, this.#standing, this.#facts),
  );

  /** @param {string | null} singledOut a run's id */
  constructor(singledOut) {
    this.#singledOut = singledOut;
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
      await pause(rounds[index].status === "completed" ? IDLE_POLL_MS : POLL_MS);
    }
  }

  /** @param {string} matchId @param {number} index @returns {Promise<Report>} */
  #ask(matchId, index) {
    const seen = this.#seats.map((seat) => seat.seen).join();
    const query = index < 0 ? { seen } : { index, seen };
    return this.#connection.insist(() => get(`matches/${matchId}`, query));
  }

  /** @param {Report} report */
  #hear(report) {
    const { runs, initial_state } = report;
    if (initial_state) this.#seats = runs.map((run) => new Seat(run, initial_state));
    if (runs.length && !this.#seats.length && !this.#veiled.length) {
      this.#veiled = runs.map((run) => new VeiledSeat(run));
      fill(this.#body, seating(this.#veiled));
    }
    const seats = this.#seats.length ? this.#seats : this.#veiled;
    runs.forEach((run, nth) => seats[nth].hear(run));
    if (initial_state) this.#showSeats();
    const outline = JSON.stringify([report.match, report.started, report.awaited]);
    if (outline === this.#outline) return;
    this.#outline = outline;
    this.#showHead(report);
    this.#showNews(report);
    this.#showFacts(report);
    if (!runs.length) fill(this.#body, waitingRoom(report));
  }

  #showSeats() {
    this.#playback = new Playback(this.#seats);
    fill(this.#body, this.#playback.element, seating(this.#seats));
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
  #showNews({ match, index, scores, awaited }) {
    const playing = match.rounds.find(({ status, on_show }) => on_show && status === "active");
    const elsewhere =
      playing &&
      playing.index !== index &&
      h(
        "p",
        { class: "notice" },
        `Round ${playing.index + 1} is being played. `,
        h("a", { href: location.pathname }, "Watch it"),
      );
    const totals = scores.length > 0 && scoreboard(match, scores);
    fill(this.#news, waitingFor(match, scores, awaited), elsewhere);
    // Above the cubes once it is the answer to "who won?", and out of their way until then.
    const over = match.status === "completed";
    if (over && totals) this.#news.append(totals);
    fill(this.#standing, !over && totals);
  }

  /** @param {Report} report */
  #showFacts({ match, index, runs }) {
    const { scramble, seed } = match.rounds[index];
    this.#facts.hidden = !runs.length;
    const par = h("p", { role: "status" });
    const askPar = async () => {
      try {
        const { moves, proven } = await findPar(match.size, scramble ?? "");
        for (const seat of this.#seats) seat.par = moves;
        const proof = proven ? "proven to be the fewest" : "not proven to be the fewest";
        write(par, `Par is ${counted(moves, "move")}, ${proof}.`);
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
          match.status === "completed" && exportLinks({ match: match.match_id }),
          button("Find par", askPar),
          par,
        ),
    );
  }
}

/** @param {{ element: HTMLElement }[]} seats */
const seating = (seats) =>
  box(seats.length > 2 ? "seats many" : "seats", ...seats.map((seat) => seat.element));

/** @param {Report} report */
function waitingRoom({ match, index, started }) {
  if (match.rounds[index].status === "completed") {
    const why = h(
      "p",
      {},
      match.cancelled ? "The match was cancelled." : "Its entrants did not come within the hour.",
    );
    return emptyState("This round was not played", why, link("/create", "Create a match"));
  }
  if (index > 0 && match.rounds[index - 1].status !== "completed") {
    return emptyState("Not open yet", h("p", {}, "This round opens when the one before is over."));
  }
  return emptyState(
    `${started} of ${counted(match.entrant_count, "entrant")} started`,
    h("p", {}, "The runs appear here once all have started, so that nobody gets an early look."),
    link("/guide", "How to connect an entrant"),
  );
}
