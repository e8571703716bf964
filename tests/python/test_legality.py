"""The cubes of check.py: which are legal, and that fresh ones are well mixed."""

import random
import unittest

from running import cube
from states import is_odd, uniform_state

from solver.checking.cubes import LONG_SCRAMBLE, fresh_states
from solver.checking.legality import fault_of


def cycled(state, *places):
    stickers = list(state)
    for to, source in zip(places, places[1:] + places[:1], strict=True):
        stickers[to] = state[source]
    return "".join(stickers)


class Legality(unittest.TestCase):
    def test_legal_cubes_held_any_way(self):
        draw = random.Random(1)
        for _ in range(20):
            self.assertEqual(fault_of(uniform_state(draw)), "")
        for size in range(2, 8):
            for seed in range(10):
                moves = [cube.scramble(seed, size), *draw.choices("xyz", k=4)]
                self.assertEqual(fault_of(cube.apply(cube.solved(size), moves)), "")

    def test_each_fault_on_each_size(self):
        for size in range(2, 8):
            area = size * size
            state = cube.apply(cube.solved(size), cube.scramble(1, size))
            corner = (area - 1, area, 2 * area + size - 1)
            self.assertIn("twisted", fault_of(cycled(state, *corner)))
            self.assertIn("no cube has", fault_of(cycled(state, *corner[:2])))
            if size > 2:
                edge = (area - size + size // 2, 2 * area + size // 2)
                self.assertIn("flipped" if size % 2 else "no cube", fault_of(cycled(state, *edge)))
            for pair in zip(corner, (area - size, 2 * area, 4 * area + size - 1), strict=True):
                state = cycled(state, *pair)
            self.assertEqual(fault_of(state), "two pieces are swapped" if size % 2 else "")

    def test_fresh_4x4s_have_both_parities_of_wings(self):
        labels = "".join(map(chr, range(96)))
        wings = [at for at in range(96) if at % 16 in (1, 7, 8, 14)]
        parities = set()
        for number, state in enumerate(fresh_states(0, 10, 4), 1):
            moved = cube.apply(labels, cube.scramble(f"0/{number}", 4, LONG_SCRAMBLE))
            self.assertEqual(state, moved.translate(cube.solved(4)))
            parities.add(is_odd([moved[at] for at in wings]))
        self.assertEqual(parities, {0, 1})
