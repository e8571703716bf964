// Turns and faces in words, for people who know no notation.

/** @import { Turn } from "./geometry.js" */

/**
 * Each face's name, and what someone who looks at the front sees a turn do, one way and the other.
 * @type {Record<string, [name: string, clockwise: string, anticlockwise: string]>}
 */
const SIDES = {
  U: ["top", "front goes left", "front goes right"],
  R: ["right", "front goes up", "front goes down"],
  F: ["front", "top goes right", "top goes left"],
  D: ["bottom", "front goes right", "front goes left"],
  L: ["left", "front goes down", "front goes up"],
  B: ["back", "top goes left", "top goes right"],
};

/** @param {string} face */
export const sideName = (face) => SIDES[face][0];

/** What to take hold of, and what to do with it. @param {Turn} turn @param {number} size */
export function describe({ face, first, last, quarters }, size) {
  const [side, clockwise, anticlockwise] = SIDES[face];
  let layers = `The ${side} layer`;
  if (last - first + 1 === size) layers = "The whole cube";
  else if (first < last) layers = `The ${last} ${side} layers together`;
  else if (first + last === size + 1) layers = `The middle layer, beside the ${side} ones`;
  else if (first > 1) layers = `Only layer ${first} from the ${side}`;
  const quarter = `A quarter turn: its ${quarters > 0 ? clockwise : anticlockwise}`;
  return [layers, quarters === 2 ? "A half turn, either way" : quarter];
}
