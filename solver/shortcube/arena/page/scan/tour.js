// The order in which faces are shown, and how to get from each to the next.

import { sideName } from "../cube/words.js";

export const TOUR = [..."FRBLUD"];

/**
 * A mirrored preview belongs to a camera that faces the user, whose left is the camera's right.
 * @param {string} face @param {boolean} isMirrored
 */
function wayTo(face, isMirrored) {
  const side = isMirrored ? "left" : "right";
  const spin = `turn the side on your ${side} to the camera.`;
  /** @type {Record<string, string>} */
  const ways = {
    F: "Show any side of the cube. That will be its front.",
    R: `Keep the same top, and ${spin}`,
    B: `Once more, ${spin}`,
    L: `And a third time, ${spin}`,
    U: "Spin on to the first side again, then tip the top towards the camera.",
    D: "Tip it twice more the same way, so that the bottom faces the camera.",
  };
  return ways[face];
}

/**
 * Where the scan stands, and what to do.
 * @param {import("./shots.js").Scan} scan @param {string | undefined} next @param {boolean} isMirrored
 */
export function guidanceFor({ shots, isRead }, next, isMirrored) {
  if (next && shots[next]) {
    return [
      `The ${sideName(next)} face again.`,
      "Hold it the same way up as in its small picture.",
    ];
  }
  if (next) return [`Face ${TOUR.indexOf(next) + 1} of 6.`, wayTo(next, isMirrored)];
  if (isRead) return ["Your last scan.", "Retake a face that was misread, or begin a new scan."];
  return ["All six are taken.", "Tap a face to check its grid, then read the cube."];
}

/** Which way the side that faces the camera goes, in the picture. @type {Record<string, number[]>} */
export const ARROWS = { R: [-1, 0], B: [-1, 0], L: [-1, 0], U: [0, 1], D: [0, 1] };

/**
 * The face for each of some photos. Names such as U.jpg and front.png say which, if all have one.
 * @param {string[]} names @param {string[]} open the faces that are wanted, in order
 */
export function facesFor(names, open) {
  const named = names.flatMap((name) => {
    const stem = name.replace(/\.\w+$/, "").toLowerCase();
    const side = { up: "top", down: "bottom" }[stem] ?? stem;
    return TOUR.filter((face) => [face.toLowerCase(), sideName(face)].includes(side));
  });
  if (new Set(named).size === names.length) return named;
  if (names.length === TOUR.length) return TOUR;
  if (names.length <= open.length) return open.slice(0, names.length);
  const wanted = open.length === 1 ? "one is" : `${open.length} are`;
  throw new Error(`That is ${names.length} photos, but ${wanted} wanted.`);
}
