"""The cubes that people try first get sensible answers. Fixed widths, so no clock plays a part."""

import json
import random
import unittest

from running import NARROW, SHORTCUBE, SolverTest, cube, records, run, scrambled
from states import FLIPPED_EDGE, any_moves

SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"
MIXED = scrambled(1)
# In stages 1, 3, 4 and 5.
TRAPS = [
    "BRFDDBDLRDFBUFUBLLFDLUFUBRLRRBFDBURLBRFLRDFUBFRRLRBBDLUBLRBUFDFUDBDRRUUFDFR"
    "FRBUUFULRUBFDBDFLLBULDBDFLURLURFDFLLDLULLBUBRDLRDLRBUBDDRRUFUDBUBDFRLFDLUFF",
    "BBBLRFRUFRLUUURLBULBLRFFFRUDBDBDFLDFFRBBBUFLURDUBUFUDRDRDLBDLLFRRRULBUFDURU"
    "LRFFFLBDLBLDDDRFRDFRBBBLRLUDFDFDBRDBBLFFFUBRULDUFUBUDLDLDRFDRRBLLLURFUBDULU",
    "FLUBRFDFUBURUDUBDBUFBLUFRBDRDFRRDRRRRRRRRRURRBURUFLUFRDUFDBDFBFLFDFUBULDFRU"
    "BLDFRBUBDFDRDUDFUFDBFLDBRDLLLDFLLLBLFLBLFLLLBULLLUDRBULDFDBUBLBFBUFUBDURBDL",
    "UDDUUDDUDUDUUUDUDUDDUUDDURLLRRLLRLRLRRRLRLRLLRRLLRFFBBFFBFBBBFFFBBBFBFFBBFF"
    "DUUDDUUDUDUDDDUDUDUUDDUUDLRRLLRRLRLRLLLRLRLRRLLRRLBBFFBBFBFFFBBBFFFBFBBFFBB",
]


def widened(moves):
    return " ".join(move[0] + "w" + move[1:] for move in moves.split())


class Answers(SolverTest):
    def answer(self, *options):
        result = run([*SHORTCUBE, "--json", *options])
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def test_light_scrambles(self):
        readme = "Rw U2 Fw' L Dw B2 Lw' Uw F R2 Bw D' Rw2 Uw'"
        states = [cube.apply(cube.SOLVED, readme), *(scrambled(seed, 5, 14) for seed in range(8))]
        for metric in ("all", "outer"):
            answers = self.solve_all(states, "--metric", metric, *NARROW)
            self.assertLessEqual(max(answer["count"] for answer in answers), 14)

    def test_no_answer_is_longer_than_the_scramble_given(self):
        draw = random.Random(1)
        tokens = {3: "R U' F2 M E' S2 Rw Dw2 x y'", 5: "R U' Fw2 3Rw 4Uw' 2D 3F2 4L M S' x z2"}
        for size, length, metric, most in (
            (3, 9, "all", 18),
            (5, 45, "all", 45),
            (5, 28, "outer", 56),
        ):
            for _ in range(3):
                moves = " ".join(draw.choices(tokens[size].split(), k=length))
                options = ["--size", str(size), "--metric", metric, "--scramble", moves]
                answer = self.answer(*options, *NARROW)
                state = cube.apply(cube.solved(size), moves)
                self.assertTrue(cube.is_solved(cube.apply(state, answer["moves"])))
                self.assertLessEqual(answer["count"], most)
        hard = "L2 R' F D2 L' F' L' R B' F L F U2 L' B F2"
        self.assertLessEqual(self.answer("--size", "3", "--scramble", hard, *NARROW)["count"], 16)

    def test_3x3s_in_outer_or_wide_turns_skip_the_stages(self):
        scrambles = [SUPERFLIP, *(cube.scramble(seed, 3, 40) for seed in range(3))]
        states = [cube.apply(cube.SOLVED, form(s)) for s in scrambles for form in (str, widened)]
        for answer in self.solve_all(states, "--width", "20000"):
            self.assertLessEqual(answer["count"], 22)
            self.assertEqual(len(answer["stages"]), 1)

    def test_symmetric_cubes_on_which_a_plain_beam_comes_back_empty(self):
        for answer in self.solve_all(TRAPS, "--width", "500"):
            self.assertLessEqual(answer["count"], 70)

    def test_patterns_whose_edges_have_next_to_no_promise(self):
        states = [
            "UDFDUDUDUDRDUDLDUDUDUDBDURLDLRLRLRLBLRLFLRLRLRLULRFBDBFBFBFBRBFBLBFBFBFBUBF"
            "DUBUDUDUDURUDULUDUDUDUFUDLRDRLRLRLRFRLRBRLRLRLRURLBFDFBFBFBFLFBFRFBFBFBFUFB",
            "UUBUUUDDDULDUDRUDDDUUUFUURRURRRLLLRFLRLBRLLLRRRDRRFFUFFFBBBFLBFBRFBBBFFFDFF"
            "DDFDDDUUUDLUDURDUUUDDDBDDLLULLLRRRLBRLRFLRRRLLLDLLBBUBBBFFFBRFBFLBFFFBBBDBB",
        ]
        for answer in self.solve_all(states, "--width", "500"):
            self.assertLessEqual(answer["count"], 40)

    def test_no_budget_loses_what_the_least_one_finds(self):
        def cubes_of_all_kinds(size):
            ways = [
                cube.scramble(7, size, 60),
                cube.scramble(7, size, 16),
                cube.scramble(7, 3, 30),
            ]
            if size > 3:
                ways += [f"{FLIPPED_EDGE} R U' F", "2R U' 2L' U 2R' U' 2L U F2 D R'"]
            return [cube.apply(cube.solved(size), way) for way in ways]

        states = [state for size in (3, 4, 5) for state in cubes_of_all_kinds(size)]
        cases = [{"state": state} for state in states] + [{"state": MIXED, "target": scrambled(2)}]

        def counts(*options):
            return [record["count"] for record in records(cases, *options)]

        for metric, budgets in (
            ("all", (["--time", "0.01"], ["--time", "0.2"], ["--width", "700"])),
            ("outer", (["--time", "0.01"],)),
        ):
            least = counts("--metric", metric, "--width", "1")
            self.assertEqual(len(least), len(cases))
            for budget in budgets:
                longer = [
                    a > b for a, b in zip(counts("--metric", metric, *budget), least, strict=True)
                ]
                self.assertFalse(any(longer), (metric, budget, longer))

    def test_near_targets_are_reached_directly(self):
        draw = random.Random(2)
        ways = [any_moves(draw, length) for length in (1, 4, 8)]
        for way in [*ways, "2R U' 2L' U 2R' U' 2L U", cube.scramble(3, 5, 14)]:
            target = cube.apply(MIXED, way)
            answer = self.answer(MIXED, "--target", target, "--width", "2000")
            self.assertEqual(cube.apply(MIXED, answer["moves"]), target)
            self.assertLessEqual(answer["count"], cube.count(way))
            self.assertEqual(answer["shortest"], answer["count"] <= 11)


if __name__ == "__main__":
    unittest.main()
