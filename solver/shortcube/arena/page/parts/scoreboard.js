// A match as a whole: who is ahead or has won, the totals, and what it is waiting for.

import { box, h, hint, table } from "../dom.js";
import { clock, counted, when } from "../format.js";
import { claims, entrantName, rank } from "./arena.js";

/**
 * @import { Match } from "./arena.js"
 *
 * @typedef {object} Score an entrant's totals over the rounds that are over
 * @property {number} seat
 * @property {string} participant_id
 * @property {Record<string, string>} metadata
 * @property {number | null} place none without a solve
 * @property {number} rounds
 * @property {number} solved
 * @property {number | null} median_ms
 * @property {number} total_ms
 * @property {number} moves
 */

/** Entrants of one name are told apart by their seats. @param {Score} score @param {Score[]} all */
function nameOf({ metadata: { display_name }, seat }, all) {
  const shared = all.filter(({ metadata }) => metadata.display_name === display_name).length > 1;
  return entrantName(shared ? `${display_name} (entrant ${seat + 1})` : display_name);
}

/** @param {Node[]} names */
const listed = (names) =>
  names.flatMap((name, nth) => [nth > 0 && (nth < names.length - 1 ? ", " : " and "), name]);

/** @param {Match} match @param {Score[]} scores @returns {import("../dom.js").Child[]} */
export function verdict(match, scores) {
  const over = match.status === "completed";
  const first = scores.filter(({ place }) => place === 1);
  const names = listed(first.map((score) => nameOf(score, scores)));
  if (!first.length) return [over ? "Nobody solved a cube" : "Nobody has solved a cube yet"];
  if (match.entrant_count === 1) {
    return [...names, ` solved ${first[0].solved} of ${counted(first[0].rounds, "cube")}`];
  }
  if (match.cancelled && over) return [...names, " led when it was cancelled"];
  if (first.length > 1) return [...names, over ? " tied" : " share the lead"];
  return [...names, over ? " won" : " leads"];
}

/** @param {Match} match @param {Score[]} scores */
export function scoreboard(match, scores) {
  const rows = scores.map((score) => [
    rank(score.place),
    box("", h("b", {}, nameOf(score, scores)), claims(score.metadata)),
    `${score.solved}/${score.rounds}`,
    score.median_ms === null ? "–" : clock(score.median_ms),
    score.solved ? clock(score.total_ms) : "–",
    score.solved ? String(score.moves) : "–",
  ]);
  const played = match.rounds.filter((round) => round.on_show && round.status === "completed");
  const rounds = `After ${played.length} of ${counted(match.rounds.length, "round")}.`;
  return box(
    "card stack scoreboard",
    h("h2", {}, ...verdict(match, scores)),
    table(["#", "Entrant", "Solved", "Median", "Total", "Moves"], rows, "ranking"),
    hint(`${rounds} By the share solved, then by median time. Times and moves are of solved cubes.`),
  );
}

/**
 * What holds up the open round.
 * @param {Match} match @param {Score[]} scores @param {string[]} awaited participants' ids
 */
export function waitingFor(match, scores, awaited) {
  const round = match.rounds.find(({ status }) => status !== "completed");
  if (!round?.expires_at || !awaited.length) return null;
  const names = match.participants.flatMap(({ participant_id }, seat) => {
    if (!awaited.includes(participant_id)) return [];
    const known = scores.find((score) => score.participant_id === participant_id);
    return known ? nameOf(known, scores) : entrantName(`entrant ${seat + 1}`);
  });
  const otherwise =
    awaited.length === match.entrant_count
      ? "If nobody has by then, the match ends."
      : "Then it goes on with those who have.";
  return h(
    "p",
    { class: "notice waiting", role: "status" },
    `Round ${round.index + 1} is waiting for `,
    ...listed(names),
    ` to start, until ${when(round.expires_at)}. ${otherwise}`,
  );
}
