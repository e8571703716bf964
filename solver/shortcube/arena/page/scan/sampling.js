// Measuring each sticker's colour. Which of the six colours that is, is for the engine to say.

import { gridThrough, middlesOf, pointOn } from "./grid.js";
import { contrast, mean, median, offsetOf, ramp } from "./pixels.js";

/**
 * @import { Grid, Point } from "./grid.js"
 * @import { Colour, Picture } from "./pixels.js"
 */

/** Where a sticker is sampled, from its middle: short of its rounded corners. */
const SPOTS = middlesOf(9)
  .map((spot) => spot.map((steps) => (steps - 4.5) * 0.08))
  .filter(([across, down]) => Math.hypot(across, down) < 0.39);
/** Lines outwards across a sticker's edge. */
const RAYS = Array.from({ length: 32 }, (_, ray) => {
  const [across, down] = [Math.cos((ray * Math.PI) / 16), Math.sin((ray * Math.PI) / 16)];
  return Array.from({ length: 45 }, (_, i) => [(0.2 + i / 100) * across, (0.2 + i / 100) * down]);
});
/** Samples within this contrast are of one thing. */
const ALIKE = 0.16;

/** Row by row. @param {Picture} picture @param {Point[]} corners @param {number} size */
export function sampleFace(picture, corners, size) {
  const grid = gridThrough(corners, size);
  return middlesOf(size).map((middle) => {
    const colour = sampleSticker(picture, grid, middle, size);
    return unbleached(colour, picture, grid, middle).map(Math.round);
  });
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
    return (
      Math.max(0.1, clearOfFingers) * (onRim && size > 2 ? 1 : clearOfLogo) * notBody * notGlare
    );
  });
  const supports = colours.map((colour) =>
    mean(colours.map((other, i) => trusts[i] * ramp(contrast(colour, other), ALIKE, 0))),
  );
  const commonest = colours[supports.indexOf(Math.max(...supports))];
  const alike = colours.filter((colour) => contrast(colour, commonest) < ALIKE);
  return [0, 1, 2].map((channel) => mean(alike.map((colour) => colour[channel])));
}

/**
 * In too much light, yellow and even orange come out white. The hue survives only in the fringe,
 * where the sticker fades into the dark around it. Some cameras' white is well short of 255.
 * @param {Colour} colour @param {Picture} picture @param {Grid} grid @param {Point} middle
 */
function unbleached(colour, picture, grid, [column, row]) {
  const brightest = Math.max(...colour);
  const bleaching = ramp(brightest, 215, 225) * ramp(Math.min(...colour) / brightest, 0.8, 0.9);
  if (!bleaching) return colour;
  const fringes = RAYS.flatMap((ray) => {
    const colours = ray.map(([across, down]) => {
      const [x, y] = pointOn(grid, column + across, row + down);
      const offset = offsetOf(picture, x, y);
      return [...picture.data.subarray(offset, offset + 3)];
    });
    const fade = colours.findIndex((each) => Math.max(...each) < 0.85 * brightest);
    const next = fade < 0 ? [] : colours.slice(fade, fade + 12);
    // What does not go on to be dark may be the neighbour's colour.
    return next.some((each) => Math.max(...each) < 0.45 * brightest) ? [colours[fade]] : [];
  });
  if (fringes.length < RAYS.length / 3) return colour;
  return colour.map((value, channel) => {
    const shortfall = median(fringes.map((fringe) => Math.max(...fringe) - fringe[channel]));
    return value + bleaching * (brightest - shortfall - value);
  });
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
