"""`shortcube scramble`. tests/solve/random_state_test.cpp tests how the states are spread."""

import json
from collections import Counter

from running import BINARY, SHORTCUBE, SolverTest, cube, records, run

from solver import library

SPELLINGS = {2: "[URF]", 3: "[URFDLB]", 4: "([URF]w|[URFDLB])", 5: "[URFDLB]w?"}
# How many of the 2x2's positions need up to 6 turns, then 7, 8, 9, and 10 or 11.
POSITIONS = {6: 62_360, 7: 227_536, 8: 870_072, 9: 1_887_748, 10: 626_444}


def scrambles(size, count, *options):
    command = [*SHORTCUBE, "scramble", "--json", f"--size={size}", f"--count={count}", *options]
    return list(map(json.loads, run(command).stdout.splitlines()))


def chi_squared(lengths):
    counts = Counter(min(max(length, 6), 10) for length in lengths)
    share = counts.total() / sum(POSITIONS.values())
    return sum((counts[n] - share * many) ** 2 / (share * many) for n, many in POSITIONS.items())


class Scrambles(SolverTest):
    def test_they_make_their_states_in_the_turns_of_competitions(self):
        for size, count, longest in [(2, 30, 11), (3, 5, 22), (4, 5, 48), (5, 2, 70)]:
            made = scrambles(size, count, "--seed", "3")
            self.assertEqual(len({each["state"] for each in made}), count)
            for each in made:
                self.assertRegex(each["moves"] + " ", f"^({SPELLINGS[size]}['2]? )+$")
                self.assertEqual(cube.apply(cube.solved(size), each["moves"]), each["state"])
                self.assertTrue(cube.count(each["moves"], size) == each["count"] <= longest)

    def test_2x2s_are_as_far_from_solved_as_all_positions_are(self):
        once_in_a_thousand = 18.5
        lengths = [each["count"] for each in scrambles(2, 500, "--seed", "1")]
        self.assertLess(chi_squared(lengths), once_in_a_thousand)
        biased = [{"size": 2, "scramble": cube.scramble(seed, 2, 11)} for seed in range(500)]
        self.assertGreater(
            chi_squared(each["count"] for each in records(biased)), once_in_a_thousand
        )

    def test_a_seed_gives_the_same_ones_everywhere_and_no_seed_gives_fresh_ones(self):
        first, second = scrambles(4, 2)
        self.assertNotEqual(scrambles(2, 1)[0]["seed"], first["seed"])
        options = ["--size", "4", "--count", "2", "--seed", str(first["seed"]), "--threads", "2"]
        printed = run([*self.solve_py(), "scramble", *options])
        self.assertEqual(printed.stdout.splitlines(), [first["moves"], second["moves"]])
        again = self.library_solver().scramble(4, seed=first["seed"], number=2)
        self.assertEqual((again.moves, again.state), (second["moves"], second["state"]))

    def test_refusals(self):
        for options, cause in [
            (["scramble", "R U"], "give --scramble"),
            (["scramble", "--time", "1"], "takes only"),
            (["scramble", "--count", "0"], "--count takes"),
            (["scramble", "--seed", "-1"], "--seed takes"),
            (["--seed", "1", "--scramble", "R"], "go with the scramble command"),
        ]:
            self.assert_fails(run([*SHORTCUBE, *options]), 2, cause)
        self.assert_fails(run([BINARY, "scramble", "--tables", self.new_folder()]), 3, "--size 5")
        for options in ({"size": 8}, {"seed": 2**63}, {"seed": 1.5}, {"seed": "a"}):
            self.assertRaises(library.InputError, self.library_solver().scramble, **options)
