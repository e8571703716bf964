// What the arena's screens share.

import { badge, box, h, heading } from "../dom.js";
import { capital, sizeName } from "../format.js";

/**
 * @typedef {object} Round
 * @property {number} index
 * @property {"waiting" | "active" | "completed"} status
 * @property {boolean} on_show
 * @property {string | null} scramble
 * @property {string | null} seed
 *
 * @typedef {object} Match
 * @property {string} match_id
 * @property {string} league
 * @property {number} size
 * @property {number} entrant_count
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

/** @param {Match} match */
export const matchName = ({ size, league }) => `${sizeName(size)} ${capital(league)}`;

/** @param {Match} match */
export function matchBadges({ status, ranked, warmup }) {
  const [name, tone] = {
    waiting: ["Waiting"],
    active: ["Running", "live"],
    completed: ["Finished"],
  }[status];
  return box(
    "row tight",
    badge(name, tone),
    ranked && badge("Ranked", "accent"),
    warmup && badge("Warm-up"),
  );
}

/** A name is set apart, so that its direction of writing is its own. @param {string} name */
export const entrantName = (name) => h("bdi", {}, name);

/** Of one match, or of all. @param {string} [matchId] */
export function exportLinks(matchId) {
  const query = matchId ? `?${new URLSearchParams({ match: matchId })}` : "";
  const links = ["json", "csv"].map((form) =>
    h(
      "a",
      { class: "button", href: `/export.${form}${query}`, download: true },
      `Export ${form.toUpperCase()}`,
    ),
  );
  return box("row tight", ...links);
}
