"""The 6x6 and the 7x7 without their tables. The slow tests make those, and search."""

import json
import random
import re
import unittest

from running import BINARY, SolverTest, cube, run, scrambled
from scans import grouping, readings_of

from solver.checking.cubes import fresh_states

SIZES = (6, 7)


class Large(SolverTest):
    def test_the_fallback_solves_random_states(self):
        folder = self.solver_folder_with(self.new_folder())
        for size in SIZES:
            for state in fresh_states(1, 4, size):
                result = run(self.solve_py(folder), state)
                self.assertTrue(cube.is_solved(cube.apply(state, result.stdout)))

    def test_missing_tables_name_the_command_that_makes_them(self):
        folder = self.solver_folder_with(self.new_folder())
        for size in SIZES:
            result = run([*self.solve_py(folder), "--time", "1"], scrambled(1, size))
            self.assert_fails(result, 3, f"--size {size}")

    def test_measured_colours_and_unknown_stickers_are_read(self):
        draw = random.Random(1)
        for size in SIZES:
            state = scrambled(2, size)
            for text in (json.dumps(readings_of(draw, state)), f"{state[:9]}?{state[10:]}"):
                read = run([BINARY, "--check"], text, check=True).stdout.strip()
                self.assertEqual(grouping(read), grouping(state))

    def test_the_sheet_tells_second_layers_from_third(self):
        sheet = self.new_folder() / "sheet.svg"
        folder = self.solver_folder_with(self.new_folder())
        run([*self.solve_py(folder), "--size", "7", "--scramble", "3R 2U", "--picture", sheet])
        self.assertEqual(
            re.findall(r"\w+ from (?:top|right)", sheet.read_text()),
            ["2nd from top", "3rd from right"],
        )

    def test_the_7x7_has_a_true_checkerboard(self):
        command = [BINARY, "--check", "--json", "--size", "7", "--target", "checkerboard"]
        up = json.loads(run(command).stdout)["target"][:49]
        self.assertEqual(up, "UD" * 24 + "U")


if __name__ == "__main__":
    unittest.main()
