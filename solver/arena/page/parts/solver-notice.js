// Says when the solver cannot be used, and offers to build it.

import { get, pause, post } from "../api.js";
import { box, button, fill, h } from "../dom.js";
import { clock } from "../format.js";

/**
 * @typedef {object} Status
 * @property {"ready" | "off" | "unbuilt" | "building"} state
 * @property {string} [message]
 * @property {string[]} [lines] the build's latest
 * @property {number} [steps]
 * @property {number} [elapsed_ms]
 */

const POLL_MS = 1000;

export class SolverNotice {
  element = box("solver-notice");
  #watching = false;
  #state = "";
  #log = h("pre");
  #progress = h("p");

  /** Keeps asking until the solver is ready. */
  async watch() {
    if (this.#watching) return;
    this.#watching = true;
    for (;;) {
      /** @type {Status | null} */
      const status = await get("solver").catch(() => null);
      if (status) this.#show(status);
      if (status?.state === "ready") break;
      await pause(POLL_MS);
    }
    this.#watching = false;
  }

  /** @param {Status} status */
  #show({ state, message, lines, steps = 0, elapsed_ms = 0 }) {
    this.#log.textContent = lines?.join("\n") ?? "";
    this.#progress.textContent = `Step ${steps}, after ${clock(elapsed_ms, 0)}. You can carry on here.`;
    if (state === this.#state) return;
    const wasBuilding = this.#state === "building";
    this.#state = state;
    const notice = (
      /** @type {string} */ tone,
      /** @type {import("../dom.js").Child[]} */ ...parts
    ) => fill(this.element, h("div", { class: `notice ${tone}` }, ...parts));
    const title = (/** @type {string} */ text) => h("strong", { role: "status" }, text);
    if (state === "off") {
      notice("", title(message ?? ""));
    } else if (state === "building") {
      const bar = h("progress", { "aria-label": "Making the tables" });
      notice("", title("Making the tables…"), bar, this.#progress, this.#log);
    } else if (state === "unbuilt") {
      notice(
        lines ? "bad" : "",
        title(lines ? "The tables could not be made." : "The solver needs its tables."),
        lines
          ? this.#log
          : h("p", {}, "They are made once: about three minutes, and 1.2 GB of disk."),
        button("Make the tables", () => this.#build(), "primary"),
      );
    } else if (wasBuilding) {
      notice("good", title("The solver is ready."));
    } else {
      fill(this.element);
    }
  }

  async #build() {
    await post("build", {}).then(
      (status) => this.#show(status),
      (error) => this.element.append(h("p", { class: "notice bad" }, error.message)),
    );
  }
}
