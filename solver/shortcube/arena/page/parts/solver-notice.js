// Says when the solver cannot be used, and offers to make a size's tables.

import { get, pause, post } from "../api.js";
import { box, button, fill, h } from "../dom.js";
import { clock, sizeName } from "../format.js";

/**
 * @typedef {object} Status
 * @property {"ready" | "off" | "unbuilt" | "building"} state
 * @property {string} [message]
 * @property {number} [size] whose tables are being made
 * @property {string[]} [lines] the build's latest
 * @property {number} [steps]
 * @property {number} [elapsed_ms]
 */

const POLL_MS = 1000;
const COST = "That is done once. For a big cube it takes a few minutes and 1 to 3 GB of disk.";

export class SolverNotice {
  element = box("solver-notice");
  #size = 0;
  #watches = 0;
  #state = "";
  #log = h("pre");
  #progress = h("p");

  /** Keeps asking until the solver is ready, or a later call takes over. @param {number} size */
  async watch(size) {
    const watch = ++this.#watches;
    [this.#size, this.#state] = [size, ""];
    for (; watch === this.#watches; await pause(POLL_MS)) {
      /** @type {Status | null} */
      const status = await get("solver", { size }).catch(() => null);
      if (status && watch === this.#watches) this.#show(status);
      if (status?.state === "ready") return;
    }
  }

  /** @param {Status} status */
  #show({ state, message, size = this.#size, lines, steps = 0, elapsed_ms = 0 }) {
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
      notice("", title(`Making the ${sizeName(size)}'s tables…`), bar, this.#progress, this.#log);
    } else if (state === "unbuilt") {
      notice(
        lines ? "bad" : "",
        title(
          `The ${sizeName(size)}'s tables ${lines ? "could not be made" : "are not made yet"}.`,
        ),
        lines ? this.#log : h("p", {}, COST),
        button("Make the tables", () => this.#build(), "primary"),
      );
    } else if (wasBuilding) {
      notice("good", title("The solver is ready."));
    } else {
      fill(this.element);
    }
  }

  async #build() {
    await post("build", { size: this.#size }).then(
      () => this.watch(this.#size),
      (error) => this.element.append(h("p", { class: "notice bad" }, error.message)),
    );
  }
}
