// Finding and measuring a face, and deciding when to take it. None of this needs a browser.
import assert from "node:assert/strict";
import test from "node:test";

import { CLEAR, findFace } from "../../solver/shortcube/arena/page/scan/finder.js";
import { distance, sideOf, upright } from "../../solver/shortcube/arena/page/scan/grid.js";
import { contrast } from "../../solver/shortcube/arena/page/scan/pixels.js";
import { quarterTurned, sampleFace } from "../../solver/shortcube/arena/page/scan/sampling.js";
import { isSameFace, Shutter } from "../../solver/shortcube/arena/page/scan/shutter.js";
import { facesFor } from "../../solver/shortcube/arena/page/scan/tour.js";
import { chooseScene, drawPhoto, mixedCube } from "./photos/drawing.mjs";
import { ROOMS } from "./photos/rooms.mjs";

const SIZES = [2, 3, 4, 5, 6, 7];
const sceneOf = (size, seed, choices) => chooseScene(mixedCube(size, seed), seed, choices);

/** In stickers. */
const errorOf = ({ corners }, photo, size) =>
  (size * Math.max(...corners.map((corner, i) => distance(corner, photo.corners[i])))) /
  sideOf(photo.corners);

for (const size of SIZES) {
  test(`a ${size}×${size}'s face is found in every room`, () => {
    Object.keys(ROOMS).forEach((room, i) => {
      const photo = drawPhoto(sceneOf(size, 10 * size + i, { room }), "F");
      const find = findFace(photo, size, SIZES);
      assert.ok(errorOf(find, photo, size) < 0.45 && find.clarity >= CLEAR && !find.rival, room);
    });
  });
}

test("a room and a hand are no face", () => {
  Object.keys(ROOMS).forEach((room, seed) => {
    const photo = drawPhoto(sceneOf(3, seed, { room }), null);
    for (const size of SIZES) assert.ok(findFace(photo, size).clarity < CLEAR, `${room} ${size}`);
  });
});

test("a blank picture, however small, gives the middle and no clarity", () => {
  for (const [width, height] of [
    [1, 1],
    [640, 2],
    [100, 100],
  ]) {
    const data = new Uint8ClampedArray(4 * width * height);
    const { corners, clarity } = findFace({ width, height, data }, 3, SIZES);
    assert.equal(clarity, 0);
    assert.equal(sampleFace({ width, height, data }, corners, 3).length, 9);
  }
});

test("a cube of another size is said to be one", () => {
  for (const [size, chosen] of [
    [3, 5],
    [5, 3],
    [4, 2],
    [2, 3],
  ]) {
    const photo = drawPhoto(sceneOf(size, 1, { room: "wood" }), "R");
    assert.equal(findFace(photo, chosen, SIZES).rival, size);
  }
});

test("a finger, a logo and a glint do not tint their stickers", () => {
  const [red, side] = [[200, 30, 40], 300];
  const spoilers = [
    { x: 0, y: 150, radius: 50, colour: [220, 160, 130] },
    { x: 150, y: 150, radius: 27, colour: [20, 60, 170] },
    { x: 250, y: 50, radius: 25, colour: [255, 255, 255] },
  ];
  const data = new Uint8ClampedArray(4 * side * side);
  for (let i = 0; i < side * side; i++) {
    const over = spoilers.find(
      ({ x, y, radius }) => distance([x, y], [i % side, i / side]) < radius,
    );
    data.set(over?.colour ?? red, 4 * i);
  }
  const corners = upright([
    [0, 0],
    [side, side],
    [0, side],
    [side, 0],
  ]);
  for (const colour of sampleFace({ width: side, height: side, data }, corners, 3)) {
    assert.ok(contrast(colour, red) < 0.02, String(colour));
  }
});

test("a yellow that is bleached white is told by its fringe", () => {
  const side = 120;
  const data = new Uint8ClampedArray(4 * side * side);
  for (let i = 0; i < side * side; i++) {
    const [x, y] = [i % side, Math.floor(i / side)];
    const depth = Math.min(...[x, y].map((at) => 26 - Math.abs((at % 60) - 30)));
    const light = 0.1 + 0.25 * Math.max(0, depth);
    data.set([250 * light, 250 * light, (x < 60 ? 250 : 170) * light], 4 * i);
  }
  const corners = upright([
    [0, 0],
    [side, side],
    [0, side],
    [side, 0],
  ]);
  const [white, yellow] = sampleFace({ width: side, height: side, data }, corners, 2);
  assert.deepEqual(white, [255, 255, 255]);
  assert.ok(yellow[0] === 255 && yellow[2] < 215, String(yellow));
  const asVideo = { width: side, height: side, data: data.map((value) => Math.min(value, 235)) };
  const [, paler] = sampleFace(asVideo, corners, 2);
  assert.ok(paler[0] === 235 && paler[2] < 200, String(paler));
});

test("a face is known again turned or dimmed, but red is not orange", () => {
  const [red, orange, green] = [
    [225, 40, 50],
    [252, 130, 40],
    [60, 205, 75],
  ];
  const dimmed = (face) => face.map((colour) => colour.map((value) => 0.6 * value));
  const face = [red, orange, green, green];
  assert.deepEqual(quarterTurned(face, 1), [green, red, green, orange]);
  assert.ok(isSameFace(dimmed(quarterTurned(face, 1)), face));
  assert.ok(!isSameFace([orange, red, green, green], face));
  assert.ok(!isSameFace(Array(9).fill(red), dimmed(Array(9).fill(orange))));
});

test("the shutter waits for a face that is still, and takes it once", () => {
  const scene = sceneOf(3, 1, { room: "wall" });
  const [front, right] = [drawPhoto(scene, "F"), drawPhoto(scene, "R")];
  const shutter = new Shutter(3);
  let now = 0;
  const see = (photo, { shift = 0, clarity = 1, known = [] } = {}) => {
    const corners = photo.corners.map(([x, y]) => [x + shift, y]);
    return shutter.see(photo, { corners, clarity }, known, (now += 250)).kind;
  };
  const watch = (photo, options) => [0, 1, 2, 3, 4].map(() => see(photo, options));
  const swing = 0.05 * sideOf(front.corners);
  for (let i = 0; i < 8; i++)
    assert.equal(see(front, { shift: i % 2 ? swing : -swing }), "holding");
  assert.deepEqual(new Set(watch(front, { clarity: 0.3 })), new Set(["none"]));
  assert.deepEqual(watch(front), ["holding", "holding", "holding", "take", "known"]);
  const known = [sampleFace(front, front.corners, 3)];
  assert.ok(watch(right, { known }).includes("take"));
  assert.deepEqual(new Set(watch(front, { known })), new Set(["known"]));
});

test("photos go to the faces that they name, or else to those that are wanted", () => {
  assert.deepEqual(facesFor(["U.jpg", "Front.PNG", "down.jpeg"], ["R"]), ["U", "F", "D"]);
  assert.deepEqual(facesFor(["U.jpg", "IMG_2.jpg"], ["B", "L", "U"]), ["B", "L"]);
  assert.deepEqual(facesFor([..."123456"], ["D"]), [..."FRBLUD"]);
  assert.throws(() => facesFor(["1", "2"], ["D"]), /2 photos, but one is wanted/);
});
