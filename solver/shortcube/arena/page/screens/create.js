// Creating a match. Its tokens are in this screen's memory and nowhere else.

import { post, site } from "../api.js";
import { box, choice, field, fill, h, hint, link, snippet, write } from "../dom.js";
import { sizeOptions } from "../format.js";
import { arenaHeading, LEAGUES } from "../parts/arena.js";
import { overHttp, overStdio } from "../parts/harness.js";

/**
 * @typedef {{ participant_id: string, tokens: { round_id: string, participant_token: string }[] }} Participant
 * @typedef {{ match_id: string, spectator_url: string | null, participants: Participant[] }} Created
 */

/** @type {Record<string, [label: string, settings: object, meaning: string]>} */
const KINDS = {
  community: ["Public", {}, "Anyone may watch, and results go on the community board."],
  warmup: ["Warm-up", { warmup: true }, "Anyone may watch, and results never rank."],
  private: ["Private", { visibility: "private" }, "Never shown on this page, and never ranked."],
  ranked: ["Ranked", { ranked: true }, "For the verified board. It takes a runner's access token."],
};
/** @type {Record<string, string>} */
const PLAY = {
  live: "Entrants send moves in batches, and see the cube after each.",
  sprint: "Entrants send one whole solution.",
};

/** @param {HTMLElement} main */
export async function open(main) {
  const facts = await site();
  const chosen = { league: "live", size: 3, kind: "community" };
  const [play, meaning] = [hint(PLAY.live), hint(KINDS.community[2])];
  const { time_ms, moves, tool_calls } = facts.limits;
  const numbers = {
    entrants: number(1, 8, 1),
    rounds: number(1, 20, 1),
    seconds: number(time_ms.minimum / 1000, time_ms.maximum / 1000, time_ms.default / 1000),
    moves: number(moves.minimum, moves.maximum, moves.default),
    calls: number(tool_calls.minimum, tool_calls.maximum, tool_calls.default),
  };
  const token = h("input", { type: "password", autocomplete: "off", required: !facts.local });
  const fault = h("p", { class: "notice bad", role: "alert" });
  const create = h("button", { class: "primary big" }, "Create the match");

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const [entrant_count, trial_count, seconds, moves, tool_calls] = Object.values(numbers).map(
      (input) => input.valueAsNumber,
    );
    const { league, size, kind } = chosen;
    const limits = { time_ms: 1000 * seconds, moves, tool_calls };
    const settings = { league, size, entrant_count, trial_count, limits, ...KINDS[kind][1] };
    const access = token.value.trim().replace(/^Bearer +/i, "");
    create.disabled = true;
    try {
      if (!/^\w*$/.test(access))
        throw new Error("An access token is cb_ and 64 letters and digits.");
      const reply = await post("create", settings, access);
      if (!reply.ok) throw new Error(reply.error.message);
      showTokens(main, reply, access ? overHttp(facts) : overStdio(facts));
    } catch (error) {
      write(fault, /** @type {Error} */ (error).message);
    }
    create.disabled = false;
  }

  const kinds = Object.entries(KINDS).map(
    ([kind, [label]]) => /** @type {[string, string]} */ ([kind, label]),
  );
  const form = h(
    "form",
    { class: "card stack narrow", submit },
    box(
      "",
      choice("League", LEAGUES, chosen.league, (league) =>
        write(play, PLAY[(chosen.league = league)]),
      ),
      play,
    ),
    choice("Size", sizeOptions(facts.sizes), chosen.size, (size) => (chosen.size = size)),
    box(
      "",
      choice("Kind", kinds, chosen.kind, (kind) => write(meaning, KINDS[(chosen.kind = kind)][2])),
      meaning,
    ),
    box("row fill", field("Entrants", numbers.entrants), field("Rounds", numbers.rounds)),
    box(
      "row fill",
      field("Seconds a run", numbers.seconds),
      field("Moves", numbers.moves),
      field("Calls", numbers.calls),
    ),
    field(
      facts.local ? "Access token (only to be ranked, or to own the match)" : "Access token",
      token,
    ),
    fault,
    create,
  );
  fill(main, arenaHeading("Create a match"), form);
}

/** @param {number} min @param {number} max @param {number} value */
const number = (min, max, value) => h("input", { type: "number", min, max, value, required: true });

/** @param {HTMLElement} main @param {Created} match @param {string} configuration */
function showTokens(main, { match_id, spectator_url, participants }, configuration) {
  const briefs = participants.map(({ participant_id, tokens }, nth) => {
    const rounds = tokens.map(({ round_id, participant_token }) => ({
      round_id,
      participant_token,
    }));
    const entry = JSON.stringify({ match_id, participant_id, rounds }, null, 2);
    const brief = `Play this Rubik's cube match with the cubebench tools. Call cubebench_get_rules, then cubebench_start_run for each round in turn, and solve the cube.\n${entry}`;
    return snippet(`Entrant ${nth + 1}`, brief);
  });
  const watch = spectator_url && link(`/matches/${match_id}`, "Watch in a new tab", "primary");
  if (watch) watch.target = "_blank";
  const warning = h(
    "p",
    { class: "notice", tabindex: -1 },
    h("strong", {}, "These tokens are shown only once. "),
    "Copy them before you leave. The first round waits an hour for its entrants.",
  );
  fill(
    main,
    arenaHeading("Your match is ready", watch),
    box(
      "stack narrow",
      warning,
      box(
        "card stack",
        h("h2", {}, "1. Connect each harness"),
        snippet("MCP configuration", configuration),
      ),
      box("card stack", h("h2", {}, "2. Give each agent its own message"), ...briefs),
    ),
  );
  warning.focus();
  scrollTo(0, 0);
}
