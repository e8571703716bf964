// The stages of an answer, for people who know no method.

/** By the names that the solver gives them. @type {Record<string, string>} */
const GOALS = {
  "inner-axis": "Gather two opposite colours in the very middles of two faces",
  ring: "Clear those two colours from the middles of two other faces",
  "inner-axes": "Leave the very middle of each face with two colours",
  "inner-oriented": "Turn the inner edge pieces the right way round",
  "inner-gathered": "Bring the inner pieces of four edges together",
  "inner-sides": "Match those up, and line up the middles beside them",
  "5x5": "Join the inner pieces into blocks, so that it turns like a 5×5",
  "first-axis": "Gather two opposite colours in the middles of two faces",
  "all-axes": "Leave the middle of each face with two colours",
  oriented: "Turn the edge pieces the right way round",
  gathered: "Bring the pieces of four edges together",
  reduced: "Finish the middles, and match up every edge",
  "3x3": "Finish it like a 3×3",
  solved: "Solve it",
  direct: "Solve it",
  "wide-3x3": "Solve it, with layers moving in pairs",
  undone: "Undo the scramble",
  cycles: "Put the pieces in place, a few at a time",
  held: "Turn the whole cube",
};

/** @param {import("../api.js").Stage[]} stages */
export const inPlainWords = (stages) =>
  stages.map(({ name = "", goal, moves }) => ({ goal: GOALS[name] ?? goal, moves }));

const LONG_ANSWER = 150; // moves

/**
 * Whether it is the very long answer that the solver holds in reserve before it searches.
 * Answers that were stored without their stages' names are known by their length.
 * @param {import("../api.js").Answer} answer
 */
export const isFallback = ({ count, stages }) =>
  stages.some(({ name }) => (name ? name === "cycles" : count > LONG_ANSWER));
