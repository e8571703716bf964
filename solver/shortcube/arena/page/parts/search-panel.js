// Setting the solver to work, and watching the answer shrink.

import { runSolver } from "../api.js";
import { COLOURS } from "../cube/colours.js";
import { sizeOf } from "../cube/geometry.js";
import { box, button, choice, fill, h, hint, link, write } from "../dom.js";
import { capital, counted } from "../format.js";
import { load, save } from "../storage.js";
import { answerLink } from "./answer-link.js";
import { SolverNotice } from "./solver-notice.js";

/** @import { Answer, SolverEvent } from "../api.js" */

const SECONDS = [2, 5, 15, 60];
const LONG_ANSWER = 150; // moves: the fallback's, made before the search has an answer of its own

export class SearchPanel {
  #settings = load("search", { metric: "outer", seconds: 5 });
  #notice = new SolverNotice();
  #outcome = h("div", { class: "outcome", "aria-live": "polite" });
  #status = h("p", { class: "hint" });
  #bar = h("progress", { "aria-label": "Time used", hidden: true });
  #start = button(
    "Solve",
    () => (this.#stopper ? this.#stopper.abort() : this.#solve()),
    "primary big",
  );
  /** @type {AbortController | null} */
  #stopper = null;
  #state = "";
  /** @type {Answer | undefined} */
  #best;
  /** @type {number[]} */
  #lengths = [];
  #options;

  /**
   * @param {object} options
   * @param {(answer: Answer) => void} options.onAnswer
   * @param {(stickers: number[]) => void} options.onFault
   * @param {() => { message: string, stickers: number[] } | null} options.obstacle why not to start
   */
  constructor(options) {
    this.#options = options;
    const set = (/** @type {object} */ change) =>
      save("search", Object.assign(this.#settings, change));
    const { metric, seconds } = this.#settings;
    /** @type {[string, string][]} */
    const metrics = [
      ["outer", "Outer and wide"],
      ["all", "Slices too"],
    ];
    this.metric = choice("Turns", metrics, metric, (metric) => set({ metric }));
    const times = SECONDS.map((n) => /** @type {[number, string]} */ ([n, `${n} s`]));
    this.element = h(
      "section",
      { class: "card stack search" },
      h("h2", {}, "Find a short answer"),
      this.#notice.element,
      box(
        "row",
        this.metric,
        choice("Time", times, seconds, (seconds) => set({ seconds })),
      ),
      this.#start,
      this.#bar,
      this.#status,
      this.#outcome,
    );
  }

  /** Another cube ends the search for the last. @param {string} state @param {Answer} [answer] */
  show(state, answer) {
    this.#stopper?.abort();
    this.#rest();
    if (state.length !== this.#state.length) this.#notice.watch(sizeOf(state));
    [this.#state, this.#best, this.#lengths] = [state, answer, []];
    this.#showBest();
  }

  async #solve() {
    const obstacle = this.#options.obstacle();
    if (obstacle) return this.#showFault(obstacle.message, obstacle.stickers);
    const stopper = (this.#stopper = new AbortController());
    // In initials, so that a refusal names colours and not faces.
    const state = [...this.#state].map((letter) => COLOURS[letter].initial).join("");
    const asked = { state, ...this.#settings };
    let began = 0;
    this.#lengths = [];
    write(this.#start, "Stop");
    this.#showBest();
    Object.assign(this.#bar, { hidden: false, max: asked.seconds * 1000, value: 0 });
    const hear = (/** @type {SolverEvent} */ { ahead, answer }) => {
      if (stopper.signal.aborted) return;
      write(this.#status, ahead ? `Waiting for ${counted(ahead, "other cube")}…` : "Searching…");
      if (!ahead) this.#bar.value = performance.now() - (began ||= performance.now());
      if (answer) this.#hearAnswer({ ...answer, metric: asked.metric });
    };
    const end = await runSolver("solve", asked, hear, stopper);
    if (this.#stopper !== stopper) return;
    this.#rest();
    this.#showBest();
    if (end.kind === "impossible") {
      this.#showFault(`No real cube looks like this. ${capital(end.message ?? "")}.`, end.stickers);
    } else if (end.kind === "off" || end.kind === "unbuilt") {
      this.#notice.watch(sizeOf(state));
      write(this.#status, "The solver cannot run now: see above.");
    } else if (end.message) {
      this.#outcome.prepend(h("p", { class: "notice bad" }, capital(end.message)));
    }
  }

  /** A second search starts long, and must not cost the first one's answer. @param {Answer} answer */
  #hearAnswer(answer) {
    const best = this.#best;
    if (best && best.metric === answer.metric && best.count < answer.count) return;
    if (answer.count !== this.#lengths.at(-1)) this.#lengths.push(answer.count);
    this.#best = answer;
    this.#options.onAnswer(answer);
    this.#showBest();
  }

  #rest() {
    this.#stopper = null;
    this.#bar.hidden = true;
    write(this.#start, "Solve");
    write(this.#status, "");
  }

  #showBest() {
    const best = this.#best;
    if (!best) return fill(this.#outcome);
    if (!best.count)
      return fill(this.#outcome, h("p", { class: "notice good" }, "It is solved already."));
    const earlier = this.#lengths.slice(0, -1).map((count) => h("s", {}, String(count)));
    const unit = `move${best.count === 1 ? "" : "s"}${best.shortest ? ", the fewest possible" : ""}`;
    fill(
      this.#outcome,
      box("lengths", ...earlier, h("strong", {}, String(best.count)), h("span", {}, unit)),
      best.count > LONG_ANSWER && !this.#stopper && hint("With more time it will be far shorter."),
      link(
        answerLink(this.#state, best.stages),
        "Show me the moves →",
        this.#stopper ? "big" : "big go",
      ),
    );
  }

  /** @param {string} message @param {number[]} stickers */
  #showFault(message, stickers = []) {
    const look = stickers.length > 0 && h("p", {}, "The stickers to look at are lit.");
    fill(this.#outcome, h("div", { class: "notice bad" }, h("p", {}, message), look));
    this.#options.onFault(stickers);
  }
}
