"""The cubes of check.py: which are legal, and that fresh ones are uniformly random."""

import random
import unittest

from running import cube
from states import is_odd, uniform_state

from solver.checking.cubes import fresh_states
from solver.checking.legality import fault_of
from solver.checking.orbits import colours_in, orbits_of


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

    def test_each_sticker_of_a_fresh_cube_has_each_colour_as_often(self):
        for size in (2, 3, 4):
            states = fresh_states(0, 600, size)
            self.assertEqual(fresh_states(0, 3, size), states[:3])
            self.assertEqual(len(set(states)), 600)
            for at, colours in enumerate(zip(*states, strict=True)):
                is_fixed = size == 3 and at % 9 == 4
                for face in "" if is_fixed else cube.FACES:
                    self.assertAlmostEqual(colours.count(face), 100, delta=40)

    def test_fresh_4x4s_have_both_parities_of_wings(self):
        wings = orbits_of(4)[1]
        parities = [
            is_odd([wings.homes[colours_in(state, ways[0])][0] for ways in wings.slots])
            for state in fresh_states(0, 200, 4)
        ]
        self.assertAlmostEqual(sum(parities), 100, delta=25)
