// Holds our two readers of moves against Twizzle's, on what print_algorithms.py prints.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { puzzles } from "cubing/puzzles";

const cases = await json(process.stdin);
assert.ok(cases.some(({ made }) => made.solver));
for (const { size, text, layers, state, made } of cases) {
  const puzzle = await puzzles[`${size}x${size}x${size}`].kpuzzle();
  const same = puzzle.algToTransformation(text).isIdentical(puzzle.algToTransformation(layers));
  assert.ok(same, `cubing turns other layers of a ${size}x${size} for ${text}`);
  for (const [reader, reached] of Object.entries(made)) {
    assert.equal(reached, state, `${reader} differs on a ${size}x${size} for ${text}`);
  }
}
console.log(`${cases.length} algorithms agree with cubing`);
