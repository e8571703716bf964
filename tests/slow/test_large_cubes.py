"""The 6x6 and the 7x7 with their tables. Fixed widths, so no clock plays a part."""

import json
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from running import BINARY, NARROW, SHORTCUBE, TABLES, SolverTest, cube, run, scrambled
from solver.arena.solving import par

from solver.checking.cubes import fresh_states

LONGEST = {6: {"all": 120, "outer": 140}, 7: {"all": 165, "outer": 195}}


class LargeCubes(SolverTest):
    def answer(self, *options):
        return json.loads(run([*SHORTCUBE, "--json", *options], check=True).stdout)

    def test_uniformly_random_states_in_both_metrics(self):
        for size, by_metric in LONGEST.items():
            for metric, most in by_metric.items():
                states = fresh_states(1, 30, size)
                for answer in self.solve_all(states, "--metric", metric, *NARROW, timeout=600):
                    self.assertLessEqual(answer["count"], most)
                    barred = r"[xyz]" if metric == "all" else r"[xyzMES]|\b\d[A-Z](?!w)"
                    self.assertNotRegex(answer["moves"], barred)

    def test_threads_change_no_answer(self):
        for size in LONGEST:
            options = [scrambled(1, size), "--width", "3000"]
            alone, together = self.answer(*options), self.answer(*options, "--threads", "3")
            self.assertEqual(alone["moves"], together["moves"])

    def test_light_scrambles_get_no_longer_answers(self):
        for size in LONGEST:
            for length in (1, 6, 16):
                states = [scrambled(seed, size, length) for seed in range(4)]
                for answer in self.solve_all(states, "--width", "5000"):
                    self.assertLessEqual(answer["count"], length)

    def test_near_and_far_targets(self):
        for size, most in LONGEST.items():
            start = scrambled(1, size)
            near = cube.apply(start, "3Rw U 2F' 3L y")
            for target, longest in ((near, 4), (scrambled(2, size), 2 * most["all"])):
                answer = self.answer(start, "--target", target, *NARROW)
                self.assertEqual(cube.apply(start, answer["moves"]), target)
                self.assertLessEqual(answer["count"], longest)

    def test_a_scramble_makes_its_state_and_turns_one_half_of_a_6x6(self):
        for size in LONGEST:
            command = [*SHORTCUBE, "scramble", "--json", "--size", str(size), "--seed", "1"]
            made = json.loads(run(command, check=True).stdout)
            self.assertEqual(cube.apply(cube.solved(size), made["moves"]), made["state"])
            self.assertEqual(any(f"3{face}w" in made["moves"] for face in "DLB"), size == 7)

    def test_par_is_proven_as_deep_as_promised(self):
        for size in LONGEST:
            for seed in range(10):
                scramble = cube.scramble(seed, size, par.PROVEN_TO[size])
                self.assertTrue(par.of_scramble(size, scramble).proven)

    def test_the_tables_are_as_large_as_declared(self):
        reply = json.loads(run([BINARY, "serve"], '{"request": "sizes"}').stdout)
        declared = {each["size"]: each["table_megabytes"] for each in reply["sizes"]}
        for size in LONGEST:
            names = [f"{size}x{size}-*", "stage[345].*", "phase*", "2x2.*", "run-hash.*"]
            names += ["near-3x3.*", f"near*-{size - 2}x{size - 2}.*"]
            found = sum(file.stat().st_size for name in names for file in TABLES.glob(name))
            self.assertAlmostEqual(found / 1e6, declared[size], delta=5)


if __name__ == "__main__":
    unittest.main()
