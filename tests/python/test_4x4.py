"""What the 5x5 promises holds for the 4x4. Fixed widths, so no clock plays a part."""

import json
import random
import unittest

from running import NARROW, SHORTCUBE, SolverTest, cube, run, scrambled
from states import FLIPPED_EDGE, all_slots, as_4x4, uniform_state

SOLVED = cube.solved(4)


def swapped(one, other):
    state = list(cube.SOLVED)
    for first, second in zip(one, other, strict=True):
        state[first], state[second] = state[second], state[first]
    return as_4x4(state)


class FourByFour(SolverTest):
    def answer(self, *options):
        result = run([*SHORTCUBE, "--json", *options])
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def test_random_states_in_both_metrics(self):
        draw = random.Random(1)
        states = [as_4x4(uniform_state(draw)) for _ in range(12)]
        for metric, most in (("all", 48), ("outer", 52)):
            for answer in self.solve_all(states, "--metric", metric, *NARROW):
                self.assertLessEqual(answer["count"], most)
                self.assertNotRegex(answer["moves"], "[xyzMES3]")
                if metric == "outer":
                    self.assertNotRegex(answer["moves"], "(^| )2")

    def test_any_way_to_hold_it_is_solved(self):
        states = [cube.apply(SOLVED, turns) for turns in ("", "x", "y z2", "Rw Lw'")]
        self.assertEqual([answer["count"] for answer in self.solve_all(states, *NARROW)], [0] * 4)

    def test_both_parity_cases(self):
        corners = all_slots()[0]
        flipped = cube.apply(SOLVED, FLIPPED_EDGE)
        states = [flipped, cube.apply(flipped, "x y")]
        states += [swapped(corners[0][0], corners[other][0]) for other in (1, 7)]
        for metric in ("all", "outer"):
            for answer in self.solve_all(states, "--metric", metric, "--width", "2000"):
                self.assertLessEqual(answer["count"], 25)

    def test_short_scrambles_get_short_answers(self):
        for length in (3, 8, 13):
            states = [scrambled(seed, 4, length) for seed in range(4)]
            for answer in self.solve_all(states, "--width", "1000"):
                self.assertLessEqual(answer["count"], length)

    def test_near_and_far_targets(self):
        start = scrambled(1, 4)
        for target, most in ((cube.apply(start, "Rw U 2F' L y"), 4), (scrambled(2, 4), 96)):
            answer = self.answer(start, "--target", target, *NARROW)
            self.assertEqual(cube.apply(start, answer["moves"]), target)
            self.assertLessEqual(answer["count"], most)

    def test_an_impossible_cube_is_refused_with_its_cause(self):
        corners, _, wings = all_slots()[:3]
        twisted = list(cube.SOLVED)
        for to, source in zip(*corners[0][:2], strict=True):
            twisted[to] = cube.SOLVED[source]
        one_wing_flipped = swapped(wings[0][0][:1], wings[0][0][1:])
        for state, cause in (
            (as_4x4(twisted), "twisted corner: look first at ("),
            (one_wing_flipped, "wing"),
        ):
            self.assert_fails(run([*SHORTCUBE, state]), 2, cause)


if __name__ == "__main__":
    unittest.main()
