// Creating a match. The address then names it, so that a reload shows its tokens again.

import { post, site } from "../api.js";
import { box, choice, field, fill, h, hint, write } from "../dom.js";
import { sizeOptions } from "../format.js";
import { arenaHeading, DIFFICULTIES, LEAGUES, matchName } from "../parts/arena.js";
import { forgetFinished, OWNER_STARTS, remember, remembered, showCreated } from "../parts/created.js";

const LONGEST_ROUND_MS = 2 * 3_600_000; // an hour for entrants to come, and one to play

/** @type {Record<string, [label: string, settings: object, meaning: string]>} */
const KINDS = {
  community: ["Public", {}, "Anyone may watch, and results go on the community board."],
  warmup: ["Warm-up", { warmup: true }, "Anyone may watch, and results never rank."],
  private: [
    "Private",
    { visibility: "private" },
    `Never shown on this page, and never ranked. ${OWNER_STARTS}`,
  ],
  ranked: [
    "Ranked",
    { ranked: true },
    `For the verified board. It takes a runner's access token. ${OWNER_STARTS}`,
  ],
};
/** @type {Record<string, string>} */
const PLAY = {
  live: "Entrants send moves in batches, and see the cube after each.",
  sprint: "Entrants send one whole solution.",
};
/** @type {Record<string, string>} */
const SCRAMBLES = {
  "": "A scramble of 10 moves for each layer, and at least 20.",
  easy: "A scramble of 15 moves.",
  medium: "A scramble of 20 moves.",
  hard: "A scramble of 30 moves.",
  extra_hard: "3×3 Live only: the superflip, one move a call, in 20 moves and 30 minutes.",
};

/** @param {HTMLElement} main */
export async function open(main) {
  const facts = await site();
  const asked = new URLSearchParams(location.search).get("match");
  await forgetFinished();
  addEventListener("popstate", () => location.reload());
  const match = remembered().find(({ match_id }) => match_id === asked);
  if (match) return showCreated(main, match, facts);
  const gone = h("p", { class: "notice" }, "That match is over, or another tab has its tokens.");
  const body = box("stack narrow", asked && gone, stillOpen(), form(main, facts));
  fill(main, arenaHeading("Create a match"), body);
}

function stillOpen() {
  const links = remembered().flatMap(({ match_id, name }, nth) => [
    nth > 0 && ", ",
    h("a", { href: `?match=${match_id}` }, name),
  ]);
  const what = "This tab still has the tokens of your ";
  return links.length > 0 && h("p", { class: "notice" }, what, ...links, ".");
}

/** @param {HTMLElement} main @param {import("../api.js").Site} facts */
function form(main, facts) {
  const chosen = { league: "live", size: 3, kind: "community", difficulty: "" };
  const scramble = hint(SCRAMBLES[""]);
  const needsAccess = !facts.local && !facts.open;
  const [play, meaning] = [hint(PLAY.live), hint(KINDS.community[2])];
  const { time_ms, moves, tool_calls } = facts.limits;
  const numbers = {
    entrants: number(1, 8, 1),
    rounds: number(1, 20, 1),
    seconds: number(time_ms.minimum / 1000, time_ms.maximum / 1000, time_ms.default / 1000),
    moves: number(moves.minimum, moves.maximum, moves.default),
    calls: number(tool_calls.minimum, tool_calls.maximum, tool_calls.default),
  };
  const token = h("input", { type: "password", autocomplete: "off", required: needsAccess });
  const fault = h("p", { class: "notice bad", role: "alert" });
  const create = h("button", { class: "primary big" }, "Create the match");

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const [entrant_count, trial_count, seconds, moves, tool_calls] = Object.values(numbers).map(
      (input) => input.valueAsNumber,
    );
    const { league, size, kind, difficulty } = chosen;
    const limits = { time_ms: 1000 * seconds, moves, tool_calls };
    const settings = { league, size, entrant_count, trial_count, limits, ...KINDS[kind][1] };
    const access = token.value.trim().replace(/^Bearer +/i, "");
    create.disabled = true;
    write(create, "Creating…");
    write(fault, "");
    try {
      if (!/^[\w.-]*$/.test(access)) throw new Error("That is not an access token.");
      const reply = await post("create", { ...settings, difficulty: difficulty || null }, access);
      if (!reply.ok) throw new Error(reply.error.message);
      const match = {
        ...reply,
        name: matchName(chosen),
        until: Date.now() + trial_count * LONGEST_ROUND_MS,
        withAccess: Boolean(access),
        ownerStarts: Boolean(access) && ["ranked", "private"].includes(kind),
      };
      remember(match);
      history.pushState(null, "", `?match=${match.match_id}`);
      showCreated(main, match, facts);
    } catch (error) {
      write(fault, /** @type {Error} */ (error).message);
    }
    create.disabled = false;
    write(create, "Create the match");
  }

  /** @param {string} difficulty */
  function setDifficulty(difficulty) {
    write(scramble, SCRAMBLES[(chosen.difficulty = difficulty)]);
    const { seconds, moves, calls } = numbers;
    for (const limit of [seconds, moves, calls]) limit.disabled = difficulty === "extra_hard";
  }

  const kinds = Object.entries(KINDS).map(
    ([kind, [label]]) => /** @type {[string, string]} */ ([kind, label]),
  );
  return h(
    "form",
    { class: "card stack", submit },
    box(
      "",
      choice("League", LEAGUES, chosen.league, (league) =>
        write(play, PLAY[(chosen.league = league)]),
      ),
      play,
    ),
    choice("Size", sizeOptions(facts.sizes), chosen.size, (size) => (chosen.size = size)),
    box(
      "wrapping",
      choice("Difficulty", [["", "Usual"], ...DIFFICULTIES], "", setDifficulty),
      scramble,
    ),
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
      needsAccess ? "Access token" : "Access token (only to be ranked, or to own the match)",
      token,
    ),
    fault,
    create,
  );
}

/** @param {number} min @param {number} max @param {number} value */
const number = (min, max, value) => h("input", { type: "number", min, max, value, required: true });
