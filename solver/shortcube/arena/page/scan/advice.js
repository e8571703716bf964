// What the scanner says about the picture in its viewfinder.

import { sideName } from "../cube/words.js";
import { sizeName } from "../format.js";
import { isSameFace } from "./shutter.js";

/** @typedef {{ text: string, tone?: string, rival?: number }} Advice `rival` is a size to offer */

const VERDICTS = {
  none: "Hold the face in the grid, with your fingers at its rim.",
  far: "Bring the cube closer.",
  known: "That face is taken, so turn the cube. If you have, press Take now.",
  holding: "Hold still…",
  take: "Taken.",
};

/** @param {number} rival @returns {Advice} */
const otherSize = (rival) => ({ text: `This looks like a ${sizeName(rival)}.`, rival });

/** @param {import("./live.js").Sight} sight @returns {Advice} */
export const adviceOnSight = ({ find, verdict }) =>
  find.rival ? otherSize(find.rival) : { text: VERDICTS[verdict.kind] };

/** @param {import("./shots.js").Scan} scan @param {string} face @returns {Advice} */
export function adviceOnShot({ shots }, face) {
  const { colours, origin, rival } = shots[face];
  const drag = "Drag the four rings to the corners of the face.";
  if (!colours.length) return { text: `No face has that shape. ${drag}`, tone: "bad" };
  if (rival) return otherSize(rival);
  if (origin === "guessed") return { text: `The face is not clear here. ${drag}`, tone: "bad" };
  const twin = Object.keys(shots).find((other) => {
    const others = shots[other].colours;
    return other !== face && others.length && isSameFace(colours, others);
  });
  if (twin) return { text: `This looks like the ${sideName(twin)} face. If it is, retake one.` };
  return { text: `This is the ${sideName(face)} face. If the grid is off it, drag the rings.` };
}
