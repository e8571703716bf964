// The matches that this tab has created. It alone keeps their tokens, and only while they are of use.

import { get, post } from "../api.js";
import { box, button, fill, h, link, snippet, write } from "../dom.js";
import { arenaHeading } from "./arena.js";
import { overHttp, overStdio } from "./harness.js";

/**
 * @typedef {object} Created the reply to create_match, and what the page adds
 * @property {string} match_id
 * @property {string} match_token
 * @property {string | null} spectator_url
 * @property {{ participant_id: string, tokens: Record<string, string>[] }[]} participants
 * @property {string} name
 * @property {number} until when it is over at the latest
 * @property {boolean} withAccess an access token made it, which is never kept
 * @property {boolean} ownerStarts
 */

const KEY = "shortcube.v1.created";
export const OWNER_STARTS =
  "Only its owner starts its runs, so every harness must connect with the access token that creates it.";

/** @returns {Created[]} */
export function remembered() {
  try {
    /** @type {Created[]} */
    const all = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
    return all.filter((match) => match.until > Date.now() && match.participants.length);
  } catch {
    return [];
  }
}

/** False if the browser keeps nothing. @param {Created[]} matches */
function keep(matches) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(matches));
    return true;
  } catch {
    return false;
  }
}

/** @param {Created} match */
export const remember = (match) => keep([match, ...remembered()]);

/** @param {string} id */
const forget = (id) => keep(remembered().filter(({ match_id }) => match_id !== id));

/** Only a public match can be asked about. A private one is forgotten in time. */
export async function forgetFinished() {
  const watchable = remembered().filter(({ spectator_url }) => spectator_url);
  await Promise.allSettled(
    watchable.map(async ({ match_id }) => {
      if ((await get(`matches/${match_id}`)).match.status === "completed") forget(match_id);
    }),
  );
}

/** @param {HTMLElement} main @param {Created} match @param {import("../api.js").Site} facts */
export function showCreated(main, match, facts) {
  const { match_id, spectator_url, participants, withAccess } = match;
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
  const kept = remembered().some((each) => each.match_id === match_id);
  const warning = h(
    "p",
    { class: "notice", tabindex: -1 },
    h("strong", {}, "Only this tab has these tokens. "),
    `Copy them before you ${kept ? "close" : "leave or reload"} it. `,
    "The first round waits an hour for its entrants.",
  );
  const configuration =
    facts.local && !withAccess ? overStdio(facts) : overHttp(facts, withAccess);
  fill(
    main,
    arenaHeading("Your match is ready", watch),
    box(
      "stack narrow",
      warning,
      box(
        "card stack",
        h("h2", {}, "1. Connect each harness"),
        match.ownerStarts && h("p", {}, OWNER_STARTS),
        snippet("MCP configuration", configuration),
      ),
      box("card stack", h("h2", {}, "2. Give each agent its own message"), ...briefs),
      canceller(main, match),
    ),
  );
  warning.focus();
  scrollTo(0, 0);
}

/** It asks first. @param {HTMLElement} main @param {Created} match */
function canceller(main, { match_id, match_token }) {
  const fault = h("p", { class: "notice bad", role: "alert" });
  const controls = box("row tight centred");
  const offer = () => fill(controls, button("Cancel the match", ask));

  function ask() {
    // Where the first button was, so that a double tap cancels nothing.
    const stay = button("No, keep the match", offer);
    fill(controls, stay, button("Yes, cancel it", cancel, "primary"));
    stay.focus();
  }

  async function cancel() {
    try {
      const reply = await post("cancel", { match_id, match_token });
      if (!reply.ok) throw new Error(reply.error.message);
    } catch (error) {
      return write(fault, /** @type {Error} */ (error).message);
    }
    forget(match_id);
    const what = h("p", {}, "Its tokens no longer work. A run that has started goes on to its end.");
    const next = box("row", link("/create", "Create another", "primary"));
    fill(main, arenaHeading("The match is cancelled"), box("card stack narrow", what, next));
  }

  offer();
  return box("stack", controls, fault);
}
