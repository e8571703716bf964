// The public matches, running and finished.

import { get, pause, site } from "../api.js";
import { box, emptyState, fill, h, hint, link, snippet } from "../dom.js";
import { counted, when } from "../format.js";
import {
  arenaHeading,
  Connection,
  entrantName,
  exportLinks,
  matchBadges,
  matchName,
} from "../parts/arena.js";
import { command } from "../parts/harness.js";
import { verdict } from "../parts/scoreboard.js";

/**
 * @import { Score } from "../parts/scoreboard.js"
 * @typedef {import("../parts/arena.js").Match & { names: string[], scores: Score[] }} Listed
 * @typedef {{ matches: Listed[], more: boolean }} Listing
 */

const POLL_MS = 2000;
const LAST_PAGE = 1_000_000;

/** @param {HTMLElement} main */
export async function open(main) {
  const facts = await site();
  const [lists, connection] = [box("stack"), new Connection()];
  const heading = arenaHeading("Matches", link("/create", "Create a match", "primary"));
  fill(main, heading, connection.element, lists);
  for (let shown = ""; ; await pause(POLL_MS)) {
    /** @type {Listing[]} */
    const found = await connection.insist(() =>
      Promise.all([
        get("matches", { status: "open", page: pageOf("running") - 1 }),
        get("matches", { status: "completed", page: pageOf("page") - 1 }),
      ]),
    );
    if (JSON.stringify(found) === shown) continue;
    shown = JSON.stringify(found);
    const [running, finished] = found;
    if (!location.search && !running.matches.length && !finished.matches.length) {
      fill(lists, nothingYet(facts));
      continue;
    }
    fill(
      lists,
      h("h2", {}, "Running"),
      ...paged(running, "running", "None just now. A new match appears here by itself."),
      box("row spread", h("h2", {}, "Finished"), finished.matches.length > 0 && exportLinks()),
      ...paged(finished, "page", "None yet. A match moves here when its last round is over."),
    );
  }
}

/** Each list has a page number of its own in the address. @param {string} name */
function pageOf(name) {
  const asked = parseInt(new URLSearchParams(location.search).get(name) ?? "") || 1;
  return Math.min(Math.max(1, asked), LAST_PAGE);
}

/** @param {import("../api.js").Site} facts */
const nothingYet = (facts) =>
  emptyState(
    "No matches yet",
    h("p", {}, "In a match, agents race to solve one scramble. Create one, and give it to yours."),
    box("row", link("/create", "Create a match", "primary"), link("/guide", "How to connect")),
    facts.local && snippet("Or have the solver play one now", command(facts, "play")),
  );

/** @param {Listing} listing @param {string} name of its page number @param {string} ifNone */
function paged({ matches, more }, name, ifNone) {
  const page = pageOf(name);
  /** @param {number} other @param {string} label */
  const turn = (other, label) => {
    const address = new URLSearchParams(location.search);
    address.set(name, String(other));
    return link(`?${address}`, label);
  };
  const none = page > 1 ? "No older ones." : ifNone;
  return [
    matches.length ? box("cards", ...matches.map(card)) : hint(none),
    box("row", page > 1 && turn(page - 1, "← Newer"), more && turn(page + 1, "Older →")),
  ];
}

/** @param {Listed} match */
function card(match) {
  const names = match.names.flatMap((name, nth) => [nth > 0 && ", ", entrantName(name)]);
  const nobody = match.status === "completed" ? "Nobody came" : "Waiting for entrants";
  const counts = `${counted(match.entrant_count, "entrant")} · ${counted(match.rounds.length, "round")}`;
  return h(
    "a",
    { class: "card match", href: `/matches/${match.match_id}` },
    box("row spread", h("h3", {}, matchName(match)), matchBadges(match)),
    h("p", { class: "names" }, ...(names.length ? names : [nobody])),
    match.scores.length > 0 && h("p", { class: "verdict" }, ...verdict(match, match.scores)),
    hint(`${counts} · ${when(match.created_at)}`),
  );
}
