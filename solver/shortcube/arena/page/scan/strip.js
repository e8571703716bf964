// The six faces in small, in the colours that were measured.

import { sideName } from "../cube/words.js";
import { box, enable, fill, h } from "../dom.js";
import { capital } from "../format.js";
import { coloursOf, needsChecking } from "./shots.js";
import { TOUR } from "./tour.js";

export class Strip {
  #faces;

  /** @param {(face: string) => void} onFace */
  constructor(onFace) {
    this.#faces = TOUR.map((face) => {
      const [tiles, name] = [box("tiles"), capital(sideName(face))];
      const attributes = { type: "button", class: "plain", click: () => onFace(face) };
      return { face, name, tiles, element: h("button", attributes, tiles, h("small", {}, name)) };
    });
    const buttons = this.#faces.map(({ element }) => element);
    this.element = h("div", { class: "strip", role: "group", "aria-label": "Faces" }, ...buttons);
  }

  /** @param {import("./shots.js").Scan} scan @param {string} current the face in the viewfinder */
  show({ size, shots }, current) {
    this.element.style.setProperty("--size", String(size));
    for (const { face, name, tiles, element } of this.#faces) {
      const shot = shots[face];
      const swatches = (shot ? coloursOf(shot) : []).map((colour) => {
        const swatch = h("span");
        swatch.style.backgroundColor = `rgb(${colour})`;
        return swatch;
      });
      fill(tiles, ...swatches);
      const isDoubtful = Boolean(shot && needsChecking(shot));
      element.classList.toggle("doubtful", isDoubtful);
      element.ariaCurrent = String(face === current);
      element.ariaLabel = `${name} face, ${isDoubtful ? "to check" : shot ? "taken" : "not taken"}`;
      enable(element, Boolean(shot) || face === current);
    }
  }
}
