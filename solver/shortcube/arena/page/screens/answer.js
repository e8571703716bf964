// Following an answer on a real cube, a move at a time.

import { pause, site } from "../api.js";
import { Player } from "../cube/player.js";
import { box, button, choice, copyButton, emptyState, enable, fill, h } from "../dom.js";
import { heading, hint, link, toggle, write } from "../dom.js";
import { counted, sizeName } from "../format.js";
import { once, onKey } from "../input.js";
import { linkAtStep, readAnswerLink } from "../parts/answer-link.js";
import { cueFor, grip } from "../parts/cue.js";
import { canSpeak, hush, keepAwake, speak } from "../parts/hands-free.js";
import { StageList } from "../parts/stage-list.js";
import { keepPlace } from "../parts/places.js";
import { CHECK_EVERY, Walk } from "../parts/walk.js";
import { load, save } from "../storage.js";

const TURN_MS = 420;
const PACES = [1.5, 4, 8, 15]; // seconds a move, when it plays by itself

/** @param {HTMLElement} main */
export async function open(main) {
  addEventListener("hashchange", () => location.reload());
  const { sizes } = await site();
  let answer;
  try {
    answer = readAnswerLink(location.hash, sizes);
  } catch (error) {
    const cause = h("p", {}, `${/** @type {Error} */ (error).message} Was all of the link copied?`);
    const empty = emptyState("This link cannot be shown", cause, link("/solve", "Solve a cube"));
    return fill(main, heading("The answer"), empty);
  }
  const { size, length } = answer.track;
  const screen = new AnswerScreen(answer);
  fill(main, heading(`${sizeName(size)} in ${counted(length, "move")}`), screen.element);
  keepAwake();
}

class AnswerScreen {
  #answer;
  #walk;
  #player;
  #list;
  #playing = false;
  /** Counts what has been shown, so that a wait can tell when it is overtaken. */
  #showings = 0;
  #settings = load("follow", { spoken: false, checks: true, seconds: 4 });
  #cue = h("div", { class: "cue", "aria-live": "polite" });
  #lost = button("Lost?", () => this.#byHand(() => (this.#walk.mode = "lost")), "small lost");
  /** They keep their places and the keyboard's focus, whatever they say. */
  #buttons = ["big", "big", "primary big"].map((classes, nth) =>
    button("", () => this.#offers()[nth][1]?.(), classes),
  );

  /** @param {ReturnType<typeof readAnswerLink>} answer */
  constructor(answer) {
    const { track, step } = (this.#answer = answer);
    this.#walk = new Walk(track, step);
    const label = "The cube, with the next move marked";
    this.#player = new Player(track, { label, marksNext: true });
    this.#player.jump(step);
    this.#list = new StageList(answer, (step, sliding) =>
      this.#byHand(() => this.#walk.jump(step), sliding),
    );
    const address = () => new URL(linkAtStep(location.hash, 0), location.href).href;
    this.element = box(
      "answer",
      box("stage", this.#player.cube.element, this.#player.net.element),
      box("card stack controls", this.#cue, this.#lost, box("row fill", ...this.#buttons)),
      this.#handsFree(),
      box(
        "card stack list",
        this.#list.element,
        hint("→ or Space: next. ←: back. Page Down and Page Up: a stage. Home and End."),
        box(
          "row tight",
          copyButton("Copy link", address),
          copyButton("Copy moves", () => track.words.join(" ")),
        ),
      ),
    );
    onKey((event) => this.#key(event));
    addEventListener("pagehide", () => this.#setPlaying(false));
    this.#show();
  }

  #handsFree() {
    const set = (/** @type {object} */ change) => {
      save("follow", Object.assign(this.#settings, change));
      this.#show();
    };
    if (!PACES.includes(this.#settings.seconds)) this.#settings.seconds = PACES[1];
    const { spoken, checks, seconds } = this.#settings;
    const paces = PACES.map((n) => /** @type {[number, string]} */ ([n, `${n} s`]));
    return box(
      "card row hands-free",
      choice("Play a move every", paces, seconds, (seconds) => set({ seconds })),
      box(
        "",
        canSpeak() && toggle("Speak the moves", spoken, (spoken) => set({ spoken })),
        toggle(`Check every ${CHECK_EVERY} moves`, checks, (checks) => set({ checks })),
      ),
    );
  }

  /** What each of the three buttons says, and does if it can. @returns {[string, (() => unknown)?][]} */
  #offers() {
    const walk = this.#walk;
    const [back, next] = [() => this.#byHand(() => walk.back()), () => this.#next()];
    if (walk.mode === "check") {
      const no = () => this.#byHand(() => (walk.mode = "lost"));
      return [
        ["← Back", back],
        ["No", once(no)],
        ["Yes →", once(next)],
      ];
    }
    if (walk.mode === "lost") {
      const undo = () => this.#byHand(() => walk.undoToLastCheck());
      const scan = () => location.assign(`/scan?size=${this.#answer.track.size}&anew`);
      return [
        ["← Last check", walk.step ? once(undo) : undefined],
        ["Scan again", once(scan)],
        ["Go on", once(next)],
      ];
    }
    return [
      ["← Back", walk.route[1] || walk.mode === "undo" ? back : undefined],
      [this.#playing ? "Pause" : "Play", once(() => this.#setPlaying(!this.#playing))],
      ["Next →", walk.isOver ? undefined : next],
    ];
  }

  /** @param {KeyboardEvent} event */
  #key({ key, ctrlKey, metaKey }) {
    const [{ step }, { stages, track }] = [this.#walk, this.#answer];
    /** @type {Record<string, number>} */
    const jumps = {
      PageDown: stages.find(({ first }) => first > step)?.first ?? track.length,
      PageUp: stages.findLast(({ first }) => first < step)?.first ?? 0,
      Home: 0,
      End: track.length,
    };
    if (ctrlKey || metaKey) return false;
    if (key === "ArrowRight" || key === " ") this.#next();
    else if (key === "ArrowLeft") this.#byHand(() => this.#walk.back());
    else if (key in jumps) this.#list.jump(jumps[key]);
    else return false;
    return true;
  }

  /** Playing waits at a check, and goes on after a yes. */
  #next() {
    this.#playing &&= this.#walk.mode === "check";
    this.#advance();
  }

  #advance() {
    this.#walk.forward(this.#settings.checks);
    this.#playing &&= !this.#walk.isOver;
    this.#show();
    this.#keepPlace();
  }

  /** Browsers ration changes of address, so a slide makes only one. @param {() => unknown} change */
  #byHand(change, sliding = false) {
    this.#playing = false;
    change();
    this.#show();
    if (!sliding) this.#keepPlace();
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing && this.#walk.isOver) this.#list.jump(0);
    this.#playing = playing;
    this.#show(playing);
  }

  #keepPlace() {
    history.replaceState(null, "", linkAtStep(location.hash, this.#walk.step));
    keepPlace(location.hash, this.#walk.step, this.#answer.track.length);
  }

  #show(aloud = true) {
    const { mode, step, route } = this.#walk;
    const cue = cueFor(this.#walk, this.#answer.stages);
    this.#showCube(...route, mode === "move" || mode === "undo");
    this.#list.show(step);
    this.#cue.dataset.mode = mode;
    fill(
      this.#cue,
      h("small", {}, cue.where),
      h("strong", { class: this.#walk.isOver && "done" }, cue.sign),
      box("", h("b", {}, cue.what), h("p", {}, cue.how)),
      h("small", {}, grip(this.#answer.track.states[step])),
    );
    enable(this.#lost, mode !== "lost");
    this.#offers().forEach(([label, act], nth) => {
      write(this.#buttons[nth], label);
      enable(this.#buttons[nth], Boolean(act));
    });
    this.#sayAndWait(aloud && this.#settings.spoken && canSpeak() ? cue.aloud : "");
  }

  /** @param {import("../cube/track.js").Track} track @param {number} made @param {boolean} marked */
  #showCube(track, made, marked) {
    const player = this.#player;
    player.cube.lookBack();
    player.mark(marked);
    if (track !== player.track || Math.abs(made - player.goal) > 1) player.jump(made, track);
    else player.glide(made, { turnMs: TURN_MS });
  }

  /** The time for a move starts when it has been said. @param {string} words */
  async #sayAndWait(words) {
    const showing = ++this.#showings;
    await (words ? speak(words) : hush());
    if (!this.#playing || this.#walk.mode === "check") return;
    await pause(this.#settings.seconds * 1000);
    if (showing === this.#showings) this.#advance();
  }
}
