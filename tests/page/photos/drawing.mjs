// Photos of a cube in somebody's hand, drawn by casting a ray through each pixel.
import {
  dot,
  FACES,
  FRAMES,
  moved,
  rotated,
  sizeOf,
  solved,
  turned,
} from "../../../solver/shortcube/arena/page/cube/geometry.js";
import { Chance } from "./chance.mjs";
import { clamped, dimmed, light, mixed } from "./paint.mjs";
import { chooseMake, logoPlace, surfaceAt } from "./plastic.mjs";
import { ROOMS } from "./rooms.mjs";

const DEGREE = Math.PI / 180;
const SKINS = [
  [235, 185, 160],
  [215, 155, 120],
  [165, 110, 75],
  [105, 68, 48],
].map(light);
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const SIDES = [...FACES].map((face) => FRAMES[face]);

/** What the six photos of a set share. `choices` overrides chance. */
export function chooseScene(state, seed, choices = {}) {
  const chance = new Chance(seed);
  const size = sizeOf(state);
  const warmth = chance.between(-0.25, 1);
  const [width, height] = chance.oneOf([
    [640, 480],
    [480, 640],
    [720, 405],
  ]);
  return {
    chance,
    state,
    size,
    width,
    height,
    make: chooseMake(chance, size),
    logoAt: logoPlace(state, size),
    room: chance.oneOf(["wall", "wood", "squares", "clutter", "clutter"]),
    skin: chance.oneOf(SKINS),
    lamp: [1, 1 - 0.28 * warmth, 1 - 0.62 * warmth],
    exposure: chance.between(0.3, 1.15),
    noise: chance.between(1, 6),
    softness: chance.between(0, 0.33),
    ...choices,
  };
}

/** A picture of one face, or with no face, of the room and the hand. It has the true `corners`. */
export function drawPhoto(scene, face) {
  const { chance, width, height } = scene;
  const view = chooseView(scene, face ?? "F");
  const room = ROOMS[scene.room](chance);
  const fingers = chooseFingers(chance, view, scene.size);
  const lighting = chooseLighting(scene, view);
  const unit = Math.min(width, height);
  const lit = new Float32Array(3 * width * height);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [x, y] = [(column + 0.5 - width / 2) / unit, (row + 0.5 - height / 2) / unit];
      const cube = face && cubeAt(scene, view, x, y);
      let colour = cube || room(x, y);
      for (const finger of fingers) colour = withFinger(colour, finger, scene.skin, x, y);
      const [shine, glare] = [lighting.shineAt(x, y), cube ? lighting.glareAt(x, y) : 0];
      for (let i = 0; i < 3; i++) lit[at++] = (colour[i] + glare) * shine * lighting.tint[i];
    }
  }
  const corners = CORNERS.map(([across, down]) => view.show(across, down)).map(([x, y]) => [
    x * unit + width / 2,
    y * unit + height / 2,
  ]);
  return { width, height, data: developed(lit, scene), corners };
}

/** The cube reaches from -1 to 1, and the camera is up to 30° off each way. */
function chooseView({ chance, width, height }, face) {
  const { out, along, down } = FRAMES[face];
  const [yaw, pitch, roll] = [30, 30, 25].map(
    (most) => (chance.within(most) + chance.within(most)) * 0.5 * DEGREE,
  );
  const aimed = (way) => rotated(rotated(rotated(way, out, roll), along, pitch), down, yaw);
  const [back, right, below] = [out, along, down].map(aimed);
  const range = chance.between(5, 12);
  const side = chance.between(0.32, 0.66);
  const zoom = (side * range) / 2;
  const unit = Math.min(width, height);
  const middle = [width, height].map((length) =>
    chance.within(0.7 * (length / unit / 2 - 0.72 * side)),
  );
  const eye = moved(out, back, range);
  const show = (across, lower) => {
    const ray = moved(moved(moved(out, along, across), down, lower), eye, -1);
    return [right, below].map((way, i) => middle[i] - (zoom * dot(ray, way)) / dot(ray, back));
  };
  const visible = SIDES.flatMap((frame, index) => {
    const towards = (way) => [
      dot(right, way) / zoom,
      dot(below, way) / zoom,
      -dot(back, way),
      dot(eye, way),
    ];
    const shade = 0.45 + 0.55 * dot(frame.out, back);
    const axes = [frame.out, frame.along, frame.down].map(towards);
    return dot(eye, frame.out) > 1 ? [{ index, shade, axes }] : [];
  });
  return { middle, side, show, visible, pixel: 1 / (side * unit) };
}

function cubeAt(scene, { middle, visible, pixel }, x, y) {
  const [dx, dy, { size }] = [x - middle[0], y - middle[1], scene];
  const speed = (axis) => axis[0] * dx + axis[1] * dy + axis[2];
  for (const { index, shade, axes } of visible) {
    const far = (1 - axes[0][3]) / speed(axes[0]);
    const across = axes[1][3] + far * speed(axes[1]);
    const down = axes[2][3] + far * speed(axes[2]);
    if (Math.abs(across) > 1 || Math.abs(down) > 1) continue;
    const colour = surfaceAt(
      scene,
      index,
      ((across + 1) * size) / 2,
      ((down + 1) * size) / 2,
      pixel * size,
    );
    return dimmed(colour, shade);
  }
  return null;
}

/** Each comes from outside, and covers up to half of a sticker's depth. */
function chooseFingers(chance, { show, side }, size) {
  return chance.several(chance.below(5), () => {
    const [outwards, aside] = [chance.oneOf([-1, 1]), chance.within(0.85)];
    const isUpright = chance.happens(0.3);
    const at = (depth, along) =>
      isUpright ? show(along, outwards * depth) : show(outwards * depth, along);
    const radius = chance.between(0.22, 0.32);
    const tip = at(1 + radius - chance.between(0.1, 1) / Math.max(size, 3), aside);
    const root = at(2.6, aside + chance.within(0.7));
    return { tip, way: [root[0] - tip[0], root[1] - tip[1]], radius: (radius * side) / 2 };
  });
}

function withFinger(colour, { tip, way, radius }, skin, x, y) {
  const [dx, dy] = [x - tip[0], y - tip[1]];
  const along = clamped((dx * way[0] + dy * way[1]) / (way[0] ** 2 + way[1] ** 2));
  const away = Math.sqrt((dx - along * way[0]) ** 2 + (dy - along * way[1]) ** 2) / radius;
  if (away > 1.4) return colour;
  const shadowed = dimmed(colour, 0.65 + 0.35 * clamped((away - 1) / 0.4));
  return mixed(shadowed, dimmed(skin, 1 - 0.5 * away ** 3), (1 - away) * 20);
}

/** A phone sets exposure and white balance anew for each photo. */
function chooseLighting({ chance, lamp, exposure }, { show, middle, side }) {
  const gain = exposure * chance.between(0.7, 1.3);
  const slope = chance.several(2, () => chance.within(0.35) / side);
  const glares = chance.several(chance.oneOf([0, 1, 1, 2]), () => ({
    at: show(chance.within(0.9), chance.within(0.9)),
    ...(chance.happens(0.5)
      ? { radius: side * chance.between(0.02, 0.06), strength: chance.between(0.5, 2) }
      : { radius: side * chance.between(0.1, 0.3), strength: chance.between(0.04, 0.2) }),
  }));
  return {
    tint: lamp.map((amount) => amount * gain * chance.between(0.88, 1.12)),
    shineAt: (x, y) =>
      Math.max(0.4, Math.min(1.4, 1 + slope[0] * (x - middle[0]) + slope[1] * (y - middle[1]))),
    glareAt(x, y) {
      let glare = 0.004;
      for (const { at, radius, strength } of glares) {
        const away = ((x - at[0]) ** 2 + (y - at[1]) ** 2) / radius ** 2;
        if (away < 8) glare += strength * Math.exp(-away);
      }
      return glare;
    },
  };
}

const GAMMA = Float32Array.from({ length: 4097 }, (_, i) => 255 * (i / 4096) ** (1 / 2.2));

/** The lens blurs, the sensor clips, and it adds noise. */
function developed(lit, { chance, width, height, noise, softness }) {
  for (const step of [3, 3 * width]) {
    const sharp = lit.slice();
    for (let i = step; i < lit.length - step; i++) {
      lit[i] += softness * (sharp[i - step] + sharp[i + step] - 2 * sharp[i]);
    }
  }
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const grain = chance.within(1.5 * noise);
    for (let i = 0; i < 3; i++) {
      const value = GAMMA[Math.round(4096 * clamped(lit[3 * pixel + i]))];
      data[4 * pixel + i] = value + grain + chance.within(0.8 * noise);
    }
  }
  return data;
}

export function mixedCube(size, seed, turns = 80) {
  const chance = new Chance(~seed);
  const anyTurn = () => {
    const [last, quarters] = [1 + chance.below(size >> 1), chance.oneOf([1, 2, -1])];
    return { face: chance.oneOf([...FACES]), first: 1, last, quarters };
  };
  return chance.several(turns, anyTurn).reduce(turned, solved(size));
}

/** A scene and its six photos. Sizes 2 to 7 take turns, and every ninth cube is nearly solved. */
export function drawSet(seed, choices = {}) {
  const state = mixedCube(2 + (seed % 6), seed, seed % 9 === 8 ? seed % 5 : 80);
  const scene = chooseScene(state, seed, choices);
  return { ...scene, photos: [...FACES].map((face) => drawPhoto(scene, face)) };
}
