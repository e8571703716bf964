// What a cube looks like from close by: its make, its shades and its logo.
import { clamped, dimmed, light, mixed } from "./paint.mjs";

// prettier-ignore
const SHADES = [
  { U: [235, 235, 232], R: [190, 25, 40], F: [10, 150, 75], D: [240, 210, 20], L: [245, 105, 15], B: [10, 70, 175] },
  { U: [238, 238, 236], R: [225, 40, 50], F: [60, 205, 75], D: [232, 235, 50], L: [252, 130, 40], B: [25, 125, 225] },
  { U: [228, 226, 215], R: [205, 35, 35], F: [35, 175, 110], D: [238, 220, 85], L: [240, 125, 60], B: [35, 95, 200] },
];
const BODIES = { black: light([22, 22, 25]), white: light([225, 225, 220]) };

export function chooseMake(chance, size) {
  const body = chance.oneOf(["none", "none", "none", "none", "black", "black", "black", "white"]);
  const shades = Object.entries(chance.oneOf(SHADES)).map(([face, shade]) => [
    face,
    light(shade.map((value) => Math.max(0, value + chance.within(8)))),
  ]);
  // The outer layers of a big cube are the thickest.
  const outer = size > 3 ? chance.between(1, 1.3) : 1;
  const cuts = chance.several(size - 1, (i) => (size * (outer + i)) / (size - 2 + 2 * outer));
  return {
    body,
    shades: Object.fromEntries(shades),
    cuts: [0, ...cuts, size],
    seam: chance.between(0.006, 0.03),
    seamLight: chance.between(0.08, 0.55),
    margin: chance.between(0.05, 0.12),
    rounding: chance.between(0.04, 0.14),
    innerRounding: chance.between(0.1, 0.36),
    logo: chance.happens(0.8) && {
      ink: light(
        chance.oneOf([
          [20, 60, 170],
          [200, 30, 30],
          [25, 25, 25],
        ]),
      ),
      radius: chance.between(0.18, 0.32),
      waves: chance.several(3, () => chance.between(14, 34)),
    },
  };
}

/** The sticker with the logo: the white nearest to a face's middle. */
export function logoPlace(state, size) {
  const aside = (place) =>
    Math.hypot((place % size) + 0.5 - size / 2, (Math.floor(place / size) % size) + 0.5 - size / 2);
  const whites = [...state].flatMap((letter, place) => (letter === "U" ? [place] : []));
  return whites.reduce((best, place) => (aside(place) < aside(best) ? place : best));
}

/** The colour at a place on a face, counted in stickers. `pixel` is a pixel's width in those. */
export function surfaceAt({ make, state, size, logoAt }, face, across, down, pixel) {
  const { cuts } = make;
  let [column, row] = [0, 0];
  while (column < size - 1 && across > cuts[column + 1]) column++;
  while (row < size - 1 && down > cuts[row + 1]) row++;
  const x = across - (cuts[column] + cuts[column + 1]) / 2;
  const y = down - (cuts[row] + cuts[row + 1]) / 2;
  const isInner = (at, offset) => (offset < 0 ? at > 0 : at < size - 1);
  const radius = isInner(column, x) && isInner(row, y) ? make.innerRounding : make.rounding;
  const inset = make.body === "none" ? make.seam : make.margin;
  const dx = Math.abs(x) - (cuts[column + 1] - cuts[column]) / 2 + inset + radius;
  const dy = Math.abs(y) - (cuts[row + 1] - cuts[row]) / 2 + inset + radius;
  const depth = radius - (dx > 0 && dy > 0 ? Math.sqrt(dx * dx + dy * dy) : Math.max(dx, dy));

  const place = (face * size + row) * size + column;
  let colour = make.shades[state[place]];
  if (make.logo && place === logoAt && Math.hypot(x, y) < make.logo.radius) {
    const [a, b, c] = make.logo.waves;
    if (Math.sin(a * x) + Math.sin(b * y) + Math.sin(c * (x + y)) > -0.3) colour = make.logo.ink;
  }
  const inside = clamped(0.5 + depth / pixel);
  if (make.body === "none") {
    const gap = dimmed(colour, depth < -0.05 ? 0.04 : make.seamLight);
    return mixed(gap, dimmed(colour, 0.85 + 0.15 * clamped(depth / 0.05)), inside);
  }
  const body = dimmed(BODIES[make.body], 0.25 + 0.75 * clamped((depth + inset) / 0.03));
  return mixed(body, colour, inside);
}
