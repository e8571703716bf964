// What is behind the cube. Each gives the colour at a point, in units of the picture's shorter side.
import { dimmed, light, mixed } from "./paint.mjs";

const anyColour = (chance, least = 20, most = 235) =>
  light(chance.several(3, () => chance.between(least, most)));
const dullColour = (chance) =>
  mixed(anyColour(chance), dimmed([1, 1, 1], chance.between(0.03, 0.8)), 0.75);

function wall(chance) {
  const colour = chance.happens(0.3) ? light([230, 230, 226]) : dullColour(chance);
  return (x, y) => dimmed(colour, 0.85 + 0.1 * Math.sin(2 * x + y));
}

function wood(chance) {
  const [colour, grain] = [light([170, 115, 65]), chance.between(40, 160)];
  return (x, y) => dimmed(colour, 0.7 + 0.2 * Math.sin(grain * y + 3 * Math.sin(7 * x + 9 * y)));
}

/** Tiles, a keyboard or a checked cloth: squares that are no cube. */
function squares(chance) {
  const [pitch, angle, gap] = [
    chance.between(0.07, 0.22),
    chance.within(0.6),
    chance.between(0.04, 0.2),
  ];
  const [cos, sin] = [Math.cos(angle) / pitch, Math.sin(angle) / pitch];
  const [one, between] = [dullColour(chance), dimmed(dullColour(chance), 0.3)];
  const other = chance.happens(0.3) ? anyColour(chance) : one;
  return (x, y) => {
    const [u, v] = [100 + x * cos + y * sin, 100 + y * cos - x * sin];
    if (u % 1 < gap || v % 1 < gap) return between;
    return (Math.floor(u) + Math.floor(v)) % 2 ? one : other;
  };
}

function clutter(chance) {
  const behind = chance.oneOf([wall, wood])(chance);
  const things = chance.several(24, () => {
    const angle = chance.within(0.5);
    return {
      x: chance.within(0.8),
      y: chance.within(0.7),
      wide: chance.between(0.02, 0.16),
      high: chance.between(0.02, 0.16),
      cos: Math.cos(angle),
      sin: Math.sin(angle),
      colour: chance.happens(0.5) ? anyColour(chance, 0, 255) : dullColour(chance),
    };
  });
  return (x, y) => {
    for (const thing of things) {
      const [dx, dy] = [x - thing.x, y - thing.y];
      if (Math.abs(dx * thing.cos + dy * thing.sin) > thing.wide) continue;
      if (Math.abs(dy * thing.cos - dx * thing.sin) < thing.high) return thing.colour;
    }
    return behind(x, y);
  };
}

export const ROOMS = { wall, wood, squares, clutter };
