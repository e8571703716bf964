// The scanner's buttons, and which of them are on offer.

import { box, button, h } from "../dom.js";
import { once } from "../input.js";
import { hasLiveVideo } from "./camera.js";

const MAIN = {
  film: "Use the camera",
  take: "Take now",
  other: "Other camera",
  stop: "Stop",
  read: "Read the cube",
  snap: "Take a photo",
  choose: "Choose photos",
};
const LESSER = {
  retake: "Retake",
  turn: "Turn ↻",
  keep: "Keep the old one",
  anew: "New scan",
  undo: "Undo",
};

/** @typedef {keyof typeof MAIN | keyof typeof LESSER} Name */

/** Unlike live video, this needs no HTTPS. @param {object} source @param {(files: File[]) => void} take */
function fileInput(source, take) {
  const change = () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) take(files);
  };
  const input = h("input", { type: "file", accept: "image/*", hidden: true, change, ...source });
  return input;
}

export class Controls {
  /** @type {Map<Name, HTMLButtonElement>} */
  #buttons = new Map();
  #isBusy = false;

  /**
   * @param {Record<Exclude<Name, "snap" | "choose">, () => unknown>} actions
   * @param {(files: File[]) => void} onPhotos
   */
  constructor(actions, onPhotos) {
    const fromCamera = fileInput({ capture: "environment" }, onPhotos);
    const fromFiles = fileInput({ multiple: true }, onPhotos);
    const all = { ...actions, snap: () => fromCamera.click(), choose: () => fromFiles.click() };
    const buttonsFor = (/** @type {Record<string, string>} */ labels) =>
      /** @type {Name[]} */ (Object.keys(labels)).map((name) => {
        const act = () => this.#isBusy || all[name]();
        const control = button(labels[name], name === "turn" ? act : once(act));
        this.#buttons.set(name, control);
        return control;
      });
    this.rows = [
      box("actions", ...buttonsFor(MAIN), fromCamera, fromFiles),
      box("lesser", ...buttonsFor(LESSER)),
    ];
  }

  /**
   * @param {import("./shots.js").Scan} scan
   * @param {import("./camera.js").Camera} camera
   * @param {Record<"wantsFace" | "showsPhoto" | "isRetaking" | "canUndo" | "isBusy", boolean>} now
   */
  show(
    { shots, isRead },
    { isOn, devices },
    { wantsFace, showsPhoto, isRetaking, canUndo, isBusy },
  ) {
    const isWaiting = wantsFace && !isOn;
    const offered = {
      film: isWaiting && hasLiveVideo,
      take: isOn,
      other: isOn && devices.length > 1,
      stop: isOn,
      read: !wantsFace,
      snap: isWaiting && !hasLiveVideo,
      choose: isWaiting,
      retake: showsPhoto,
      turn: showsPhoto,
      keep: isRetaking,
      anew: Object.keys(shots).length > 0 && !isRetaking,
      undo: canUndo,
    };
    const usual = ["film", "snap", "take", isRead ? "anew" : "read"];
    const controls = [...this.#buttons.values()];
    const focused = controls.find((control) => control === document.activeElement);
    for (const [name, control] of this.#buttons) {
      control.hidden = !offered[name];
      control.classList.toggle("primary", usual.includes(name));
    }
    // The keyboard goes on from a button that has done its job.
    if (focused?.hidden) controls.find(({ hidden }) => !hidden)?.focus({ preventScroll: true });
    this.#isBusy = isBusy;
  }
}
