// Leaderboards. The address says which, so a board can be linked to.

import { get, site } from "../api.js";
import { box, choice, emptyState, fill, h, hint, link, table } from "../dom.js";
import { clock, sizeOptions } from "../format.js";
import { arenaHeading, entrantName, exportLinks, LEAGUES } from "../parts/arena.js";

/**
 * @typedef {object} Row
 * @property {string} competitor
 * @property {string | null} claimed_model
 * @property {string} submitter
 * @property {number} attempts
 * @property {number} completed
 * @property {number | null} median_ms
 * @property {number | null} mean_ms
 * @property {number | null} minimum_ms
 * @property {string | null} best_run_id
 */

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
  const board = h("div", { "aria-live": "polite" });

  async function show() {
    const query = String(asked);
    history.replaceState(null, "", `?${query}`);
    const content = await get("board", Object.fromEntries(asked)).then(
      ({ rows }) =>
        rows.length ? ranking(rows) : nobody(asked.get("result_class") === "verified"),
      (error) => h("p", { class: "notice bad" }, error.message),
    );
    if (query === String(asked)) fill(board, content);
  }

  /** @param {string} name @param {string} legend @param {[string | number, string][]} options @param {string | number} usual */
  function filter(name, legend, options, usual) {
    const chosen = options.find(([value]) => String(value) === address.get(name))?.[0] ?? usual;
    asked.set(name, String(chosen));
    return choice(legend, options, chosen, (value) => {
      asked.set(name, String(value));
      show();
    });
  }

  const filters = box(
    "row",
    filter("league", "League", LEAGUES, "live"),
    filter("result_class", "Class", CLASSES, "community"),
    filter("size", "Size", sizes, 3),
  );
  fill(main, arenaHeading("Leaderboards", exportLinks()), box("stack", filters, board));
  await show();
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
    const { competitor: display_name, claimed_model, submitter } = row;
    const details = [claimed_model, `by ${submitter}`].filter(Boolean).join(" · ");
    const best = {
      href: `/runs/${row.best_run_id}`,
      "aria-label": `Best run: ${time(row.minimum_ms)}`,
    };
    return [
      h("span", { class: "rank" }, String(place + 1)),
      box("", h("b", {}, entrantName(display_name)), hint(entrantName(details))),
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
