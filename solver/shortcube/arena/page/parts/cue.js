// What someone who follows an answer is told at each step, in writing and aloud.

import { COLOURS } from "../cube/colours.js";
import { centreOf, FACES, sizeOf } from "../cube/geometry.js";
import { describe } from "../cube/words.js";
import { counted } from "../format.js";

/**
 * @typedef {{ where: string, sign: string, what: string, how: string, aloud: string }} Cue
 * @param {import("./walk.js").Walk} walk
 * @param {{ end: number }[]} stages
 * @returns {Cue}
 */
export function cueFor({ mode, step, route, isOver, lastCheck }, stages) {
  const [{ words, turns, states, size, length }, made] = route;
  const after = step ? `after move ${step}` : "at the start";
  if (mode === "check") {
    const what = "Does your cube look like this?";
    const how = "Compare its top, front and right.";
    return {
      where: `Check ${after}`,
      sign: "?",
      what,
      how,
      aloud: `${what} ${grip(states[step])}`,
    };
  }
  if (mode === "lost") {
    const what = "Is it held as below?";
    const back = step ? `undo ${counted(step - lastCheck, "move")} to the last check, or ` : "";
    const how = `If so, ${back}scan it again.`;
    return {
      where: `A slip, ${after}`,
      sign: "!",
      what,
      how,
      aloud: `${grip(states[step])} ${how}`,
    };
  }
  if (isOver) {
    const how = `That was ${counted(length, "move")}.`;
    return { where: "The end", sign: "✓", what: "Solved!", how, aloud: "Solved!" };
  }
  const [what, how] = describe(turns[made], size);
  const move = { sign: words[made], what, how, aloud: `${what}. ${how}.` };
  if (mode === "undo") return { ...move, where: `Undoing move ${step} · ${length - made} to go` };
  const stage = stages.findIndex(({ end }) => step < end) + 1;
  const inStage = stages.length > 1 ? ` · stage ${stage} of ${stages.length}` : "";
  return { ...move, where: `Move ${step + 1} of ${length}${inStage}` };
}

/** How the cube is held, which changes on the way if middle layers turn. @param {string} state */
export function grip(state) {
  const size = sizeOf(state);
  const area = size * size;
  // With no fixed centres, one corner says it. Its line break is fixed, or longer names of colours
  // would move the buttons below.
  const [landmark, ...stickers] =
    size % 2
      ? ["Centres: ", centreOf("U", size), centreOf("F", size)]
      : ["Top front right corner:\n", area - 1, FACES.indexOf("F") * area + size - 1];
  const [top, front] = stickers.map((at) => COLOURS[state[at]].name);
  return `${landmark}${top} on top, ${front} in front.`;
}
