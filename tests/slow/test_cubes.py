"""Many cubes, and cubes that are close to solved."""

import random
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from running import NARROW, SolverTest, cube, scrambled
from states import MOVES, as_4x4, uniform_state


class Cubes(SolverTest):
    def test_1000_scrambles(self):
        self.solve_all([scrambled(seed) for seed in range(1000)], *NARROW, timeout=1000)

    def test_1000_uniformly_random_states(self):
        draw = random.Random(1)
        self.solve_all([uniform_state(draw) for _ in range(1000)], *NARROW, timeout=1000)

    def test_2000_uniformly_random_4x4s(self):
        draw = random.Random(3)
        self.solve_all([as_4x4(uniform_state(draw)) for _ in range(2000)], *NARROW, timeout=1000)

    def assert_no_longer(self, states, length, seconds):
        answers = self.solve_all(states, "--time", str(seconds), timeout=2 * seconds * len(states))
        self.assertEqual([answer for answer in answers if answer["count"] > length], [])

    def test_up_to_ten_moves_get_no_longer_answer(self):
        draw = random.Random(2)
        for length in range(1, 11):
            with self.subTest(length):
                scrambles = [draw.choices(MOVES, k=length) for _ in range(10)]
                self.assert_no_longer([cube.apply(cube.SOLVED, s) for s in scrambles], length, 10)

    def test_the_usual_levels_of_small_cubes(self):
        for size, length in ((2, 4), (2, 8), (3, 6), (3, 12), (3, 20)):
            with self.subTest(size=size, length=length):
                states = [scrambled(seed, size, length) for seed in range(20)]
                self.assert_no_longer(states, length, 3)


if __name__ == "__main__":
    unittest.main()
