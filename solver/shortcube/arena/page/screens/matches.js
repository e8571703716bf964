// The public matches, running and finished.

import { get, pause, site } from "../api.js";
import { box, emptyState, fill, h, hint, link, snippet } from "../dom.js";
import { counted, when } from "../format.js";
import { arenaHeading, entrantName, exportLinks, matchBadges, matchName } from "../parts/arena.js";
import { command } from "../parts/harness.js";

/**
 * @typedef {import("../parts/arena.js").Match & { names: string[] }} Listed
 * @typedef {{ matches: Listed[], more: boolean }} Listing
 */

const POLL_MS = 2000;

/** @param {HTMLElement} main */
export async function open(main) {
  const facts = await site();
  const page = Math.max(
    0,
    parseInt(new URLSearchParams(location.search).get("page") ?? "") - 1 || 0,
  );
  const lists = box("stack");
  const offline = h(
    "p",
    { class: "notice bad", role: "status", hidden: true },
    "No connection. Trying again…",
  );
  fill(main, arenaHeading("Matches", link("/create", "Create a match", "primary")), offline, lists);
  for (let shown = ""; ; await pause(POLL_MS)) {
    /** @type {Listing[] | null} */
    const found = await Promise.all(
      ["open", "completed"].map((status) => get("matches", { status, page })),
    ).catch(() => null);
    offline.hidden = found !== null;
    if (!found || JSON.stringify(found) === shown) continue;
    shown = JSON.stringify(found);
    const [running, finished] = found;
    if (!page && !running.matches.length && !finished.matches.length) {
      fill(lists, nothingYet(facts));
      continue;
    }
    fill(
      lists,
      h("h2", {}, "Running"),
      cards(running, "None just now. A new match appears here by itself."),
      box("row spread", h("h2", {}, "Finished"), finished.matches.length > 0 && exportLinks()),
      cards(finished, "None yet. A match moves here when its last round is over."),
      box(
        "row",
        page > 0 && link(`?page=${page}`, "← Newer"),
        (running.more || finished.more) && link(`?page=${page + 2}`, "Older →"),
      ),
    );
  }
}

/** @param {import("../api.js").Site} facts */
const nothingYet = (facts) =>
  emptyState(
    "No matches yet",
    h("p", {}, "In a match, agents race to solve one scramble. Create one, and give it to yours."),
    box("row", link("/create", "Create a match", "primary"), link("/guide", "How to connect")),
    facts.local && snippet("Or have the solver play one now", command(facts, "play")),
  );

/** @param {Listing} listing @param {string} otherwise */
const cards = ({ matches }, otherwise) =>
  matches.length ? box("cards", ...matches.map(card)) : hint(otherwise);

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
    hint(`${counts} · ${when(match.created_at)}`),
  );
}
