// How far each recent answer has been followed.

import { isShapedLike, loadList, save } from "../storage.js";
import { linkAtStep } from "./answer-link.js";

/** @typedef {{ hash: string, step: number, length: number }} Place `hash` is the link's, at step 0 */

const KEPT = 20;

/** The latest first. @returns {Place[]} */
export const places = () =>
  loadList("answer.places", (place) => isShapedLike(place, { hash: "", step: 0, length: 0 }));

/** @param {string} hash */
export const placeIn = (hash) => places().find((place) => place.hash === linkAtStep(hash, 0));

/** @param {string} link its hash @param {number} step @param {number} length */
export function keepPlace(link, step, length) {
  const hash = linkAtStep(link, 0);
  const others = places().filter((place) => place.hash !== hash);
  save("answer.places", [{ hash, step, length }, ...others].slice(0, KEPT));
}

/** @param {Pick<Place, "hash" | "step">} place */
export const addressOf = ({ hash, step }) => `/answer${linkAtStep(hash, step)}`;
