// Numbers and terms, in words.

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Of the cube to solve, until another is chosen. */
export const USUAL_SIZE = 5;

/** @param {number} size */
export const sizeName = (size) => `${size}×${size}`;

/** @param {number[]} sizes @returns {[number, string][]} */
export const sizeOptions = (sizes) => sizes.map((size) => [size, sizeName(size)]);

/** As a stopwatch shows it: 1:07.25. @param {number} ms */
export function clock(ms, decimals = 2) {
  const ticks = 10 ** decimals;
  const seconds = Math.floor((ms * ticks) / 1000) / ticks;
  const rest = (seconds % 60).toFixed(decimals);
  return `${Math.floor(seconds / 60)}:${seconds % 60 < 10 ? "0" : ""}${rest}`;
}

/** @param {string | number} moment */
export const when = (moment) =>
  new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} moves @param {number} par */
export function againstPar(moves, par) {
  if (moves === par) return "on par";
  return `${Math.abs(moves - par)} ${moves > par ? "over" : "under"} par`;
}
