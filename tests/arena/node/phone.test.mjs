// Somebody else's reader scans the code that `serve --phone` prints.
import assert from "node:assert/strict";
import test from "node:test";

import jsQR from "jsqr";

import { python, startService } from "./arena.mjs";

const SCALE = 4; // pixels to a module

function scan(printed) {
  const lines = printed.match(/^[█▀▄ ]+$/gm);
  const rows = lines.flatMap((line) => ["█▀", "█▄"].map((ink) => [...line].map((c) => ink.includes(c))));
  const [width, height] = [SCALE * rows[0].length, SCALE * rows.length];
  const pixels = Uint8ClampedArray.from({ length: 4 * width * height }, (_, i) => {
    const [x, y] = [(i >> 2) % width, (i >> 2) / width].map((pixel) => Math.floor(pixel / SCALE));
    return rows[y][x] ? 255 : 0;
  });
  return jsQR(pixels, width, height, { inversionAttempts: "dontInvert" })?.data;
}

test("the code opens the solver, which is closed without it", async (context) => {
  const { greeting, close } = await startService("--phone", "--host", "127.0.0.2");
  context.after(close);
  const link = scan(greeting);
  assert.equal(link, greeting.match(/^phone +(http:\/\/127\.0\.0\.2:\S+)/m)[1]);
  const [Cookie] = (await fetch(link, { redirect: "manual" })).headers.get("Set-Cookie").split(";");
  const solver = new URL("/api/solver?size=2", link);
  assert.equal((await fetch(solver)).status, 403);
  assert.equal((await (await fetch(solver, { headers: { Cookie } })).json()).state, "ready");
});

test("links at both ends of each size of code can be read", () => {
  const draw = `import sys
from solver.arena.cli import qrcode
for link in sys.argv[1:]: print(qrcode.drawing(link, False), end="\\n\\n")`;
  const links = [20, 32, 33, 53, 54, 78, 79, 106].map((length) => "https://".padEnd(length, "arena.example/"));
  assert.deepEqual(python(["-c", draw, ...links]).split("\n\n").map(scan), links);
});
