// Leaderboards. The address says which, so a board can be linked to.

import { get, pause, site } from "../api.js";
import { box, choice, emptyState, fill, h, hint, link, table } from "../dom.js";
import { clock, counted, sizeOptions } from "../format.js";
import {
  arenaHeading,
  claims,
  Connection,
  DIFFICULTIES,
  entrantName,
  exportLinks,
  LEAGUES,
  rank,
} from "../parts/arena.js";

/**
 * @typedef {object} Row
 * @property {string} competitor
 * @property {number} voided
 * @property {number} attempts
 * @property {number} completed
 * @property {number | null} median_ms
 * @property {number | null} mean_ms
 * @property {number | null} minimum_ms
 * @property {string | null} best_run_id
 */

const POLL_MS = 3000;

/** @type {[string, string][]} */
const CLASSES = [
  ["community", "Community"],
  ["verified", "Verified"],
];

/** @param {HTMLElement} main */
export async function open(main) {
  const sizes = sizeOptions((await site()).sizes);
  const address = new URLSearchParams(location.search);
  const asked = new URLSearchParams();
  const [board, exports, connection] = [box(""), box(""), new Connection()];
  let shown = "";

  async function refresh() {
    const [query, rows] = await connection.insist(async () => {
      const query = String(asked);
      return [query, (await get("board", Object.fromEntries(asked))).rows];
    });
    const news = JSON.stringify([query, rows]);
    if (query !== String(asked) || news === shown) return;
    shown = news;
    fill(board, rows.length ? ranking(rows) : nobody(asked.get("result_class") === "verified"));
  }

  /** The last board goes at once, so that it is never seen under another's name. */
  function change() {
    history.replaceState(null, "", `?${asked}`);
    fill(exports, exportLinks(Object.fromEntries(asked)));
    fill(board, hint("Loading…"));
    shown = "";
  }

  /** @param {string} name @param {string | number} value nothing, for any */
  const ask = (name, value) => (value ? asked.set(name, String(value)) : asked.delete(name));

  /** @param {string} name @param {string} legend @param {[string | number, string][]} options @param {string | number} usual */
  function filter(name, legend, options, usual) {
    const chosen = options.find(([value]) => String(value) === address.get(name))?.[0] ?? usual;
    ask(name, chosen);
    return choice(legend, options, chosen, (value) => {
      ask(name, value);
      change();
      refresh();
    });
  }

  const filters = box(
    "row wrapping",
    filter("league", "League", LEAGUES, "live"),
    filter("result_class", "Class", CLASSES, "community"),
    filter("size", "Size", sizes, 3),
    filter("difficulty", "Difficulty", [["", "Any"], ...DIFFICULTIES], ""),
  );
  const body = box("stack", filters, connection.element, board);
  fill(main, arenaHeading("Leaderboards", exports), body);
  for (change(); ; await pause(POLL_MS)) await refresh();
}

/** @param {boolean} verified */
function nobody(verified) {
  const how = verified ? "in a ranked match, which takes a runner's token" : "in a public match";
  const next = link("/create", "Create a match", "primary");
  return emptyState("Nobody is on this board yet", h("p", {}, `Finish a round ${how}.`), next);
}

/** @param {Row[]} rows */
function ranking(rows) {
  const time = (/** @type {number | null} */ ms) => (ms === null ? "–" : clock(ms));
  const cells = rows.map((row, place) => {
    const best = {
      href: `/runs/${row.best_run_id}`,
      "aria-label": `Best run: ${time(row.minimum_ms)}`,
    };
    return [
      rank(row.completed ? place + 1 : null),
      box(
        "",
        h("b", {}, entrantName(row.competitor)),
        claims(row),
        row.voided > 0 && hint(`${counted(row.voided, "run")} not counted: cut off by a fault`),
      ),
      `${row.completed}/${row.attempts}`,
      time(row.median_ms),
      time(row.mean_ms),
      row.best_run_id ? h("a", best, `${time(row.minimum_ms)} ▸`) : "–",
    ];
  });
  return box(
    "card stack",
    table(["#", "Entrant", "Solved", "Median", "Mean", "Best"], cells, "ranking"),
    hint(
      "By the share solved, then by median time. Names and models are the entrants' own claims.",
    ),
  );
}
