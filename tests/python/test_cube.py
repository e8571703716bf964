"""cube.py, against facts that are known about the cube without any program."""

import itertools
import json
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

import cube


def labelled(size):
    """No two stickers alike, so equal states mean equal permutations."""
    return "".join(chr(0x100 + index) for index in range(6 * size * size))


def command(*args):
    return subprocess.run([sys.executable, ROOT / "cube.py", *args], capture_output=True, text=True)


class Moves(unittest.TestCase):
    def assert_same(self, size, first, second):
        with self.subTest(size=size, first=first, second=second):
            self.assertEqual(cube.apply(labelled(size), first), cube.apply(labelled(size), second))

    def test_outer_turns_give_the_well_known_states(self):
        for move, state in {
            "R": "UUFUUFUUF RRRRRRRRR FFDFFDFFD DDBDDBDDB LLLLLLLLL UBBUBBUBB",
            "U": "UUUUUUUUU BBBRRRRRR RRRFFFFFF DDDDDDDDD FFFLLLLLL LLLBBBBBB",
            "F": "UUUUUULLL URRURRURR FFFFFFFFF RRRDDDDDD LLDLLDLLD BBBBBBBBB",
        }.items():
            self.assertEqual(cube.apply(cube.solved(3), move), state.replace(" ", ""))

    def test_inner_and_wide_turns_reach_their_depth(self):
        for move, row in {"Rw": "UUUFF", "3Rw": "UUFFF", "2R": "UUUFU", "4R": "UFUUU"}.items():
            self.assertEqual(cube.apply(cube.SOLVED, move)[:25], row * 5)

    def test_identities(self):
        for face, opposite in zip("URFDLB", "DLBURF", strict=True):
            self.assert_same(5, f"{face}w", f"2{face}w")
            self.assert_same(5, f"4{face}w", f"{face} 2{face} 3{face} 4{face}")
            self.assert_same(5, f"2{face}", f"4{opposite}'")
            self.assert_same(5, f"{face}2", f"{face}' {face}'")
        self.assert_same(5, "M E S", "3L 3D 3F")
        self.assert_same(5, "x y z", "4Rw L' 4Uw D' 4Fw B'")
        self.assert_same(3, "x y z", "R M' L' Uw D' F S B'")
        self.assert_same(2, "x y z", "R L' U D' F B'")
        self.assert_same(4, "x y z", "Rw Lw' 3Uw D' F 2F 3F B'")
        self.assert_same(6, "x y z", "3Rw 3Lw' 5Uw D' 4Fw 5F B'")
        self.assert_same(7, "x M E S", "6Rw L' 4L 4D 4F")
        for size in range(2, 8):
            self.assert_same(size, "y R y'", "B")

    def test_turn_takes_any_block_of_layers(self):
        state = labelled(7)
        self.assertEqual(cube.turn(state, "R", range(2, 5), -1), cube.apply(state, "2R' 3R' M"))
        self.assertEqual(cube.turn(state, "D", range(1, 8)), cube.apply(state, "y'"))
        self.assertEqual(cube.turn(cube.solved(7), "R", range(5, 7))[:49], "UFFUUUU" * 7)
        for face, layers in [("R", range(0, 2)), ("R", range(7, 9)), ("M", range(1, 2))]:
            self.assertRaises(cube.MoveError, cube.turn, state, face, layers)

    def test_orders(self):
        for size, moves, order in [(3, "R U", 105), (3, "R U2 D' B D'", 1260), (2, "R U", 15)]:
            state, repeats = cube.apply(cube.solved(size), moves), 1
            while state != cube.solved(size):
                state, repeats = cube.apply(state, moves), repeats + 1
            self.assertEqual(repeats, order)

    def test_solved_in_any_orientation_with_six_colours(self):
        self.assertTrue(cube.is_solved(cube.apply(cube.SOLVED, "x y2 z'")))
        self.assertFalse(cube.is_solved(cube.apply(cube.SOLVED, "M")))
        self.assertFalse(cube.is_solved("U" * 150))

    def test_a_small_cube_lacks_deep_moves(self):
        even = [(2, "Rw"), (2, "M"), (2, "2R"), (4, "4R"), (6, "S")]
        for size, move in [*even, (3, "3R"), (3, "3Rw")]:
            with self.assertRaisesRegex(cube.MoveError, f"{move} is not a move on a {size}x{size}"):
                cube.apply(cube.solved(size), move)


class Notation(unittest.TestCase):
    def test_separators_and_primes(self):
        for text in ["RUR'U'", "R,U;R’ U′", "R\r\nU\tR‘\u00a0U`", ["R U", "R´", "U'"]]:
            self.assertEqual(cube.tokenize(text), ["R", "U", "R'", "U'"])

    def test_a_two_belongs_to_the_move_before_it(self):
        self.assertEqual(cube.tokenize("R2U R22U R3Uw2'"), ["R2", "U", "R2", "2U", "R", "3Uw2"])

    def test_what_is_not_a_move_is_named(self):
        for word in ["r", "5Rw", "1R", "5R", "R''", "Mw", "2M", "2x", "X", "R'2", "hello"]:
            for strict in (False, True):
                with self.assertRaises(cube.MoveError) as caught:
                    cube.tokenize(f"U {word} F", strict=strict)
                self.assertIn(word, str(caught.exception))

    def test_what_cubers_write_is_multiplied_out_but_is_not_strict(self):
        for text, size, plain in [
            ("(R U)2' F", 5, "U' R' U' R' F"),
            ("[F: [R, U]]", 3, "F R U R' U' F'"),
            ("R // U\nF /* D */ . B", 5, "R F B"),
            ("R1 U3 F4 D5' L0", 4, "R U' D'"),
            ("R1U3F2", 3, "R U' F2"),
            ("r Uʼ\u200bm", 3, "Rw U' M"),
            ("2-3R 2–3u2 Lv", 4, "2-3Rw 2-3Uw2 x'"),
        ]:
            self.assertEqual(cube.tokenize(text, size), plain.split())
            self.assertRaises(cube.MoveError, cube.tokenize, text, size, strict=True)

    def test_lower_case_on_a_big_cube_must_be_explained(self):
        self.assertEqual(cube.tokenize("r 3u' m", 5, "wide"), ["Rw", "3Uw'", "2-4Lw"])
        self.assertEqual(cube.tokenize("r 3u' m", 5, "inner"), ["2R", "3U'", "M"])
        self.assertRaisesRegex(cube.MoveError, "--lower-case", cube.apply, cube.solved(4), "r")
        done = command("check", cube.apply(cube.SOLVED, "2R"), "r'", "--lower-case", "inner")
        self.assertEqual(done.stdout, "solved in 1 moves\n")

    def test_limits(self):
        self.assertEqual(cube.count("(" * 32 + "R" + ")" * 32 + " (U)99999"), 100_000)
        self.assertEqual(cube.count("R" * 100_001), 100_001)
        for text, cause in [
            ("(" * 50_000, "nested"),
            ("(R U)50001", "100,000"),
            ("[R, " * 30 + "U" + "]" * 30, "100,000"),
            ("((R)99999)0 " * 2, "100,000"),
            ("R" + "9" * 5000, "nine digits"),
        ]:
            self.assertRaisesRegex(cube.MoveError, cause, cube.tokenize, text)

    def test_only_big_cubes_read_deeper_moves(self):
        self.assertEqual(cube.tokenize("5Rw2 6U'", size=7), ["5Rw2", "6U'"])
        for size, move in [(5, "5Rw"), (5, "5R"), (6, "6R"), (7, "7Rw")]:
            self.assertRaises(cube.MoveError, cube.apply, cube.solved(size), move)

    def test_rotations_are_free(self):
        self.assertEqual(cube.count("x R2 M y' 3Rw 2U z2"), 4)
        self.assertEqual(cube.count(""), 0)


class Scrambles(unittest.TestCase):
    def test_no_block_turns_twice_in_a_run_on_one_axis(self):
        for size, kinds in [(2, 9), (3, 18), (4, 27), (5, 36), (6, 45), (7, 54)]:
            moves = cube.scramble(1, size, 2000).split()
            self.assertEqual((len(moves), len(set(moves))), (2000, kinds))
            for _, run in itertools.groupby(moves, lambda m: cube.FACES.index(m.strip("23w'")) % 3):
                blocks = [move.rstrip("2'") for move in run]
                self.assertEqual(len(blocks), len(set(blocks)))

    def test_the_practice_cubes_come_from_their_seeds(self):
        cubes = json.loads((ROOT / "practice.json").read_text())["cubes"]
        self.assertEqual(len({entry["state"] for entry in cubes}), 20)
        for number, entry in enumerate(cubes, 1):
            self.assertEqual(entry["scramble"], cube.scramble(f"0/{number}"))
            self.assertEqual(cube.count(entry["scramble"]), 60)
            self.assertEqual(entry["state"], cube.apply(cube.SOLVED, entry["scramble"]))


class Commands(unittest.TestCase):
    def test_show(self):
        self.assertEqual(
            command("show", "uubu rrrr\r\nffff dddd llll bbbu").stdout,
            "     U U\n     B U\nL L  F F  R R  B B\nL L  F F  R R  B U\n     D D\n     D D\n",
        )

    def test_a_net_reads_back(self):
        for size in range(2, 8):
            state = cube.apply(cube.solved(size), cube.scramble(3, size))
            self.assertEqual(command("apply", cube.show(state), "").stdout, state + "\n")

    def test_apply_and_check(self):
        state = command("apply", cube.SOLVED, "R Uw").stdout
        for moves, line, code in [
            (["Uw'", "R' x"], "solved in 2 moves\n", 0),
            (["R' Uw'"], "not solved in 2 moves\n", 1),
        ]:
            done = command("check", state, *moves)
            self.assertEqual((done.stdout, done.returncode), (line, code))

    def test_check_counts_deep_moves(self):
        done = command("check", cube.apply(cube.solved(7), "6Rw 5U"), "5U' 6Rw'")
        self.assertEqual(done.stdout, "solved in 2 moves\n")

    def test_scramble(self):
        options = ["scramble", "--seed", "5", "--size", "3", "--length", "12"]
        moves = cube.scramble(5, 3, 12)
        self.assertEqual(command(*options).stdout, moves + "\n")
        self.assertEqual(
            command(*options, "--state").stdout.strip(), cube.apply(cube.solved(3), moves)
        )

    def test_bad_input_gets_one_line(self):
        for args, cause in [
            (["show", "UUU"], "not 3"),
            (["check", "R" + cube.SOLVED[1:], "R"], "26 'R'"),
            (["apply", cube.SOLVED, "R u"], "'u'"),
            (["scramble", "--length", "99999999999"], "10,000"),
        ]:
            done = command(*args)
            self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (2, "", 1))
            self.assertIn(cause, done.stderr)
