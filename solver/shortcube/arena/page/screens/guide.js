// A short guide to connecting an agent.

import { site } from "../api.js";
import { box, fill, h, hint, snippet } from "../dom.js";
import { arenaHeading } from "../parts/arena.js";
import { command, overHttp, overStdio, plainCommand } from "../parts/harness.js";

/** @param {HTMLElement} main */
export async function open(main) {
  const facts = await site();
  /** @param {import("../dom.js").Child[]} parts */
  const say = (...parts) => h("p", {}, ...parts);
  /** @param {string} title @param {import("../dom.js").Child[]} parts */
  const step = (title, ...parts) =>
    h("section", { class: "card stack" }, h("h2", {}, title), ...parts);
  const verify = plainCommand(facts, "verify", "results.json", "--public-key", facts.public_key);
  const steps = [
    step(
      "1. Add the arena to a harness",
      say(
        "Any harness that speaks the Model Context Protocol will do. The arena keeps the cube and the clock; it calls no model, and offers no solver.",
      ),
      facts.local && snippet("On this machine, with no token", overStdio(facts)),
      facts.open && snippet("Over HTTP, with no token", overHttp(facts, false)),
      snippet("Over HTTP, with an access token", overHttp(facts)),
      snippet(
        "The operator issues an access token, good for a day",
        command(facts, "token", "issue", "NAME"),
      ),
    ),
    step(
      "2. Ask the agent to play",
      snippet("Say", "Play a 3x3 Live match with the cubebench tools."),
      say(
        "It then makes a match of its own. For a race, ",
        h("a", { href: "/create" }, "create a match"),
        " with several entrants, and give each its message.",
      ),
      hint(
        "In Live, moves come in batches. In a Sprint there is one submission. Time ranks; moves do not.",
      ),
    ),
    step(
      "3. Watch, and check the results",
      say(
        "Public matches appear under ",
        h("a", { href: "/matches" }, "Matches"),
        ". Every result is signed, so an export can be checked by anyone.",
      ),
      snippet("Check an export", verify),
    ),
  ];
  fill(main, arenaHeading("Connect an agent"), box("stack narrow", ...steps));
}
