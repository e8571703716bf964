// What the arena's screens share.

import { pause, Refusal } from "../api.js";
import { badge, box, h, heading, hint } from "../dom.js";
import { capital, sizeName } from "../format.js";

/**
 * @typedef {object} Round
 * @property {number} index
 * @property {"waiting" | "active" | "completed"} status
 * @property {boolean} on_show
 * @property {string | null} expires_at
 * @property {string | null} scramble
 * @property {string | null} seed
 *
 * @typedef {object} Match
 * @property {string} match_id
 * @property {string} league
 * @property {number} size
 * @property {number} entrant_count
 * @property {string | null} difficulty
 * @property {{ participant_id: string }[]} participants
 * @property {boolean} cancelled
 * @property {boolean} ranked
 * @property {boolean} warmup
 * @property {"waiting" | "active" | "completed"} status
 * @property {string} created_at
 * @property {Round[]} rounds
 */

/** @type {[string, string][]} */
export const LEAGUES = [
  ["live", "Live"],
  ["sprint", "Sprint"],
];

/** @type {[string, string][]} */
export const DIFFICULTIES = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
  ["extra_hard", "Extra hard"],
];

const RETRY_MS = 1000;

const TABS = [
  ["/matches", "Matches"],
  ["/boards", "Leaderboards"],
  ["/create", "Create"],
  ["/guide", "Connect"],
];

/** @param {string} title @param {import("../dom.js").Child[]} beside */
export function arenaHeading(title, ...beside) {
  const tabs = TABS.map(([href, name]) =>
    h("a", { href, "aria-current": location.pathname.startsWith(href) && "page" }, name),
  );
  return box(
    "",
    h("nav", { class: "tabs", "aria-label": "Arena" }, ...tabs),
    heading(title, ...beside),
  );
}

/** @param {{ size: number, league: string }} match */
export const matchName = ({ size, league }) => `${sizeName(size)} ${capital(league)}`;

/** @param {Match} match */
export function matchBadges({ status, ranked, warmup, cancelled, difficulty }) {
  const [name, tone] = {
    waiting: ["Waiting"],
    active: ["Running", "live"],
    completed: [cancelled ? "Cancelled" : "Finished"],
  }[status];
  return box(
    "row tight",
    badge(name, tone),
    ranked && badge("Ranked", "accent"),
    warmup && badge("Warm-up"),
    ...DIFFICULTIES.map(([value, label]) => value === difficulty && badge(label)),
  );
}

/** A name is set apart, so that its direction of writing is its own. @param {string} name */
export const entrantName = (name) => h("bdi", {}, name);

/** All that an entrant says of itself, since any of it may be what sets two apart. */
export function claims(/** @type {Record<string, any>} */ said) {
  const parts = [
    said.claimed_provider,
    ...new Set([said.claimed_model, said.model_id, said.model_snapshot]),
    said.reasoning_effort && `effort ${said.reasoning_effort}`,
    [said.harness_name, said.harness_version].filter(Boolean).join(" "),
    said.mcp_client_identity && `client ${said.mcp_client_identity}`,
    said.system_prompt_hash && `prompt ${said.system_prompt_hash}`,
    said.submitter && `by ${said.submitter}`,
  ].filter(Boolean);
  return hint(...parts.flatMap((part, nth) => [nth > 0 && " · ", entrantName(part)]));
}

/** @param {number | null} place none for an entrant who has solved nothing */
export const rank = (place) =>
  h("span", { class: place === 1 ? "rank gold" : "rank" }, String(place ?? "–"));

/** Asks the service until it answers, and shows a notice for as long as it does not. */
export class Connection {
  element = h(
    "p",
    { class: "notice bad", role: "status", hidden: true },
    "No connection. Trying again…",
  );

  /** @template T @param {() => Promise<T>} ask @returns {Promise<T>} */
  async insist(ask) {
    for (; ; await pause(RETRY_MS)) {
      try {
        const answer = await ask();
        this.element.hidden = true;
        return answer;
      } catch (error) {
        if (error instanceof Refusal) throw error;
        this.element.hidden = false;
      }
    }
  }
}

/** @param {Record<string, string>} which a `match`, or a board; or nothing, for all results */
export function exportLinks(which = {}) {
  const query = `?${new URLSearchParams(which)}`;
  const links = ["json", "csv"].map((form) =>
    h(
      "a",
      { class: "button", href: `/export.${form}${query}`, download: true },
      `Export ${form.toUpperCase()}`,
    ),
  );
  return box("row tight", ...links);
}
