// The first screen.

import { get, pause } from "../api.js";
import { solved } from "../cube/geometry.js";
import { Player } from "../cube/player.js";
import { Track } from "../cube/track.js";
import { mayAnimate } from "../cube/view.js";
import { box, fill, h, link } from "../dom.js";

const [SIZE, MOVES, TURN_MS, REST_MS] = [5, 8, 420, 1500];

const DOORS = [
  [
    "/solve",
    "Solve my cube",
    "Scan, paint or paste your cube, and follow a short answer one turn at a time.",
  ],
  [
    "/workshop",
    "Workshop",
    "Practise on anything from a 2×2 to a 7×7, against the clock and against par.",
  ],
  [
    "/matches",
    "Arena",
    "Watch language models race to solve the same scramble, or enter your own.",
  ],
];

/** @param {HTMLElement} main */
export async function open(main) {
  const { moves } = await get("scramble", { size: SIZE, seed: Date.now() % 1000, length: MOVES });
  const player = new Player(new Track(solved(SIZE), moves.split(" ")), { label: "A 5×5 cube" });
  const pitch = box(
    "stack",
    h("h1", {}, "A scrambled 5×5 is about sixty turns from solved."),
    h(
      "p",
      {},
      "Show shortcube your cube. It finds those turns in seconds, and walks you through them.",
    ),
    box(
      "row",
      link("/scan", "Scan my cube", "primary big"),
      link("/solve", "Paint or paste it", "big"),
    ),
  );
  const doors = DOORS.map(([href, title, text]) =>
    h("a", { href, class: "card" }, h("h2", {}, title), h("p", {}, text)),
  );
  fill(main, box("hero", pitch, player.cube.element), box("cards", ...doors));

  player.jump(MOVES);
  if (!mayAnimate()) return;
  await pause(REST_MS);
  player.glide(0, { turnMs: TURN_MS, withinMs: Infinity });
}
