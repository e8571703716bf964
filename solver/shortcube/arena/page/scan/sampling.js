// Measuring each sticker's colour. Which of the six colours that is, is for the engine to say.

import { gridThrough, middlesOf, pointOn } from "./grid.js";
import { contrast, mean, offsetOf, ramp } from "./pixels.js";

/**
 * @import { Grid, Point } from "./grid.js"
 * @import { Colour, Picture } from "./pixels.js"
 */

/** Where a sticker is sampled, from its middle: short of its rounded corners. */
const SPOTS = middlesOf(9)
  .map((spot) => spot.map((steps) => (steps - 4.5) * 0.08))
  .filter(([across, down]) => Math.hypot(across, down) < 0.39);
/** Samples within this contrast are of one thing. */
const ALIKE = 0.16;

/** Row by row. @param {Picture} picture @param {Point[]} corners @param {number} size */
export function sampleFace(picture, corners, size) {
  const grid = gridThrough(corners, size);
  return middlesOf(size).map((middle) => sampleSticker(picture, grid, middle, size));
}

/**
 * The colour on which most samples agree. An average would mix in fingers, glare and the logo.
 * @param {Picture} picture @param {Grid} grid @param {Point} middle @param {number} size
 */
function sampleSticker(picture, grid, [column, row], size) {
  const colours = SPOTS.map(([across, down]) =>
    colourAt(picture, pointOn(grid, column + across, row + down)),
  );
  const brightest = Math.max(1, ...colours.flat());
  const outwards = [column, row].map((at) => Number(at > size - 1) - Number(at < 1));
  const onRim = outwards.some(Boolean);
  const trusts = SPOTS.map(([across, down], i) => {
    // Fingers come in from the rim, and a logo is in the middle of its sticker.
    const clearOfFingers = 1 - 2 * (across * outwards[0] + down * outwards[1]);
    const clearOfLogo = 0.2 + ramp(Math.hypot(across, down), 0.15, 0.3);
    const notBody = 0.1 + ramp(Math.max(...colours[i]) / brightest, 0.2, 0.45);
    const notGlare = onRim && Math.min(...colours[i]) > 245 ? 0.4 : 1;
    return Math.max(0.1, clearOfFingers) * (onRim && size > 2 ? 1 : clearOfLogo) * notBody * notGlare;
  });
  const supports = colours.map((colour) =>
    mean(colours.map((other, i) => trusts[i] * ramp(contrast(colour, other), ALIKE, 0))),
  );
  const commonest = colours[supports.indexOf(Math.max(...supports))];
  const alike = colours.filter((colour) => contrast(colour, commonest) < ALIKE);
  return [0, 1, 2].map((channel) => Math.round(mean(alike.map((colour) => colour[channel]))));
}

/** The mean of the four pixels that meet nearest a point. @param {Picture} picture @param {Point} point @returns {Colour} */
function colourAt(picture, [x, y]) {
  const offsets = middlesOf(2).map(([dx, dy]) => offsetOf(picture, x + dx - 1, y + dy - 1));
  return [0, 1, 2].map((channel) => mean(offsets.map((offset) => picture.data[offset + channel])));
}

/** A face, turned clockwise. @type {(face: Colour[], quarters: number) => Colour[]} */
export function quarterTurned(face, quarters) {
  if (!quarters) return face;
  const size = Math.sqrt(face.length);
  const turned = face.map((_, i) => face[(size - 1 - (i % size)) * size + Math.floor(i / size)]);
  return quarterTurned(turned, quarters - 1);
}
