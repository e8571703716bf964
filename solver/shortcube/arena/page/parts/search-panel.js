// Setting the solver to work, and watching the answer shrink.

import { runSolver } from "../api.js";
import { COLOURS } from "../cube/colours.js";
import { sizeOf } from "../cube/geometry.js";
import { box, button, choice, enable, fill, h, hint, write } from "../dom.js";
import { capital, counted } from "../format.js";
import { once } from "../input.js";
import { load, save } from "../storage.js";
import { answerHash } from "./answer-link.js";
import { faultInWords } from "./faults.js";
import { addressOf, placeIn, places } from "./places.js";
import { SolverNotice } from "./solver-notice.js";
import { inPlainWords, isFallback } from "./stages.js";

/** @import { Answer, SolverEvent } from "../api.js" */

const SECONDS = [2, 5, 15, 60];
/** @type {[string, string][]} */
const METRICS = [
  ["outer", "Easier turns"],
  ["all", "Fewer turns"],
];
const STOP_AFTER_MS = 1000; // sooner than this, a press is the second half of a double tap

export class SearchPanel {
  #settings = load(
    "search",
    { metric: "outer", seconds: 5 },
    ({ metric, seconds }) => METRICS.some(([name]) => name === metric) && SECONDS.includes(seconds),
  );
  #notice = new SolverNotice();
  #outcome = h("div", { class: "outcome", "aria-live": "polite" });
  #progress = h("progress", { "aria-label": "Time used", hidden: true });
  #start = button(
    "Solve",
    once(() => this.#press()),
    "primary big",
  );
  /** It stays in place as the answer improves, or a press on it could be lost. */
  #follow = h("a", { class: "button big" }, "Show me the moves");
  #lengthsShown = box("lengths");
  #metric;
  /** @type {AbortController | null} */
  #stopper = null;
  #mayStop = false;
  #status = "";
  #state = "";
  /** @type {Answer | undefined} */
  #best;
  /** @type {number[]} */
  #lengths = [];
  #options;
  /** The way back to an answer that was left part of the way through. */
  resume = h("p", { class: "notice resume" });
  bar = box("card bar", this.#progress, this.#start, this.#outcome);

  /**
   * @param {object} options
   * @param {() => void} options.onPress Solve was pressed; `solve` is to be called if all is ready
   * @param {(answer: Answer) => void} options.onAnswer
   * @param {(message: string, stickers?: number[]) => void} options.onFault
   */
  constructor(options) {
    this.#options = options;
    const set = (/** @type {object} */ change) =>
      save("search", Object.assign(this.#settings, change));
    const { metric, seconds } = this.#settings;
    this.#metric = box(
      "",
      choice("Turns", METRICS, metric, (metric) => set({ metric })),
      hint("Fewer turns include those of an inner layer by itself."),
    );
    const times = SECONDS.map((n) => /** @type {[number, string]} */ ([n, `${n} s`]));
    const time = box(
      "",
      choice("Time to search", times, seconds, (seconds) => set({ seconds })),
      hint("More time gives a shorter answer."),
    );
    this.settings = box("card stack search", this.#notice.element, box("row", this.#metric, time));
    fill(this.#outcome, this.#lengthsShown, this.#follow);
  }

  /** Another cube ends the search for the last. @param {string} state @param {Answer} [answer] */
  show(state, answer) {
    if (state !== this.#state) {
      this.#stopper?.abort();
      this.#rest();
      this.#lengths = [];
    }
    if (state.length !== this.#state.length) this.#notice.watch(sizeOf(state));
    this.#metric.hidden = sizeOf(state) <= 3; // those are always solved in outer turns
    [this.#state, this.#best] = [state, answer];
    this.#showBest();
  }

  #press() {
    if (!this.#stopper) this.#options.onPress();
    else if (this.#mayStop) this.#stopper.abort();
  }

  async solve() {
    if (this.#stopper) return;
    const stopper = this.#begin();
    // The solver takes any six letters. These make its own messages name colours, not faces.
    const state = [...this.#state].map((letter) => COLOURS[letter].initial).join("");
    const asked = { state, ...this.#settings };
    let began = 0;
    /** @type {Answer | undefined} */
    let latest;
    const hear = (/** @type {SolverEvent} */ { ahead, answer }) => {
      if (stopper.signal.aborted) return;
      this.#status = ahead ? `Waiting for ${counted(ahead, "other cube")}…` : "Searching…";
      const spent = ahead ? 0 : performance.now() - (began ||= performance.now());
      this.#progress.value = spent / (asked.seconds * 1000);
      if (answer) latest = { ...answer, metric: asked.metric };
      if (answer && latest && !isFallback(latest)) this.#take(latest);
      if (answer || !this.#best || ahead) this.#showBest();
    };
    const end = await runSolver("solve", asked, hear, stopper);
    if (this.#stopper !== stopper) return;
    if (end.kind === "done" && latest && !this.#best) this.#take(latest);
    this.#rest();
    this.#showBest();
    this.#showEnd(end);
  }

  #begin() {
    const stopper = (this.#stopper = new AbortController());
    [this.#lengths, this.#status, this.#mayStop] = [[], "Searching…", false];
    write(this.#start, "Stop");
    enable(this.#start, false);
    setTimeout(() => {
      if (this.#stopper === stopper) enable(this.#start, (this.#mayStop = true));
    }, STOP_AFTER_MS);
    Object.assign(this.#progress, { hidden: false, value: 0 });
    this.#showBest();
    return stopper;
  }

  /** A second search starts long, and must not cost the first one's answer. @param {Answer} answer */
  #take(answer) {
    const best = this.#best;
    if (best && best.metric === answer.metric && best.count < answer.count) return;
    if (answer.count !== this.#lengths.at(-1)) this.#lengths.push(answer.count);
    this.#best = answer;
    this.#options.onAnswer(answer);
  }

  #rest() {
    [this.#stopper, this.#status] = [null, ""];
    this.#progress.hidden = true;
    write(this.#start, "Solve");
    enable(this.#start, true);
  }

  /** @param {SolverEvent} end */
  #showEnd({ kind, cause, message, stickers }) {
    if (kind === "impossible") {
      this.#options.onFault(faultInWords({ kind: cause, stickers }, this.#state), stickers);
    } else if (kind === "off" || kind === "unbuilt") {
      this.#notice.watch(sizeOf(this.#state));
      this.settings.scrollIntoView({ block: "nearest" });
    } else if (message) {
      this.#options.onFault(capital(message));
    }
  }

  #showBest() {
    const best = this.#best;
    this.#outcome.hidden = !best && !this.#status;
    this.#follow.hidden = !best?.count;
    this.#follow.classList.toggle("go", Boolean(best?.count) && !this.#stopper);
    fill(this.#lengthsShown, ...this.#lengthsInWords());
    const hash = best ? answerHash(this.#state, inPlainWords(best.stages)) : "";
    this.#follow.href = addressOf(placeIn(hash) ?? { hash, step: 0 });
    const [last] = places();
    const unfinished = last && last.step > 0 && last.step < last.length;
    const words = unfinished && `Go on from move ${last.step + 1} of ${last.length}`;
    fill(
      this.resume,
      words && "You were following an answer. ",
      words && h("a", { href: addressOf(last) }, words),
    );
  }

  #lengthsInWords() {
    const best = this.#best;
    if (!best) return [this.#status];
    if (!best.count) return ["It is solved already."];
    const remark = isFallback(best)
      ? h("span", {}, ": more time gives far fewer")
      : best.shortest && h("span", { class: "remark" }, ", the fewest possible");
    return [
      ...this.#lengths.slice(0, -1).map((count) => h("s", {}, String(count))),
      h("strong", {}, String(best.count)),
      h("span", {}, best.count === 1 ? "move" : "moves", remark),
    ];
  }
}
