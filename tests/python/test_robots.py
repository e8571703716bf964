"""Moves as data, how the cube ends up held, several answers, and the manual's robot."""

import ast
import contextlib
import csv
import io
import itertools
import json
import random
from unittest import mock

from running import NARROW, SHORTCUBE, SolverTest, cube, example_in, records, run, scrambled
from scans import readings_of

from solver import library


def after(state, turns):
    for turn in turns:
        for layer in turn["layers"]:
            state = cube.turn(state, turn["face"], range(layer, layer + 1), turn["quarters"])
    return state


def in_any_order(moves):
    def axis(move):
        return next(at % 3 for at, name in enumerate("URFDLBEMS") if name in move)

    return tuple(frozenset(run) for _, run in itertools.groupby(moves.split(), axis))


class MovesAsData(SolverTest):
    def test_turns_do_what_the_moves_do_and_held_says_how_they_end(self):
        for answer in self.solve_all([scrambled(2, size) for size in (2, 3, 4, 5)], *NARROW):
            end = after(answer["state"], answer["turns"])
            self.assertEqual(end, cube.apply(answer["state"], answer["moves"]))
            self.assertEqual((answer["end_state"], answer["held"]), (end, end[:: len(end) // 6]))

    def test_each_kind_of_move(self):
        (answer,) = records([{"scramble": "M' 2F2 Dw", "target": "y"}], *NARROW)
        turns = [tuple(turn.values()) for turn in answer["turns"]]
        whole = [1, 2, 3, 4, 5]
        self.assertEqual(turns, [("D", [1, 2], -1), ("F", [2], 2), ("L", [3], 1), ("U", whole, 1)])
        self.assertEqual(answer["held"], "UBRDFL")
        self.assertIsNone(records([{"size": 2, "target": "R"}])[0]["held"])

    def test_moves_may_be_a_list(self):
        solver = self.library_solver()
        for size in (2, 3, 4, 5):
            wide = library.Turn("R", tuple(range(1, size)), -1)
            whole = {"face": "u", "layers": list(range(1, size + 1)), "quarters": 5}
            moves = ["F // a comment", wide, whole, "D2 B"]
            state = cube.apply(cube.solved(size), "F x' L' y D2 B")
            self.assertEqual(solver.read(scramble=moves, size=size).state, state)
            self.assertEqual(solver.solve(target=moves, size=size, width=200).end_state, state)
        self.assertEqual(solver.solve(target=["R", "U"], size=3).moves, "R U")
        self.assertEqual(solver.solve(scramble=[], size=3).moves, "")

    def test_bad_lists(self):
        good = {"face": "R", "layers": [1], "quarters": 1}
        faults = [{"face": "RU"}, {"quarters": 0.5}, {"quarters": None}, {"layers": 1}]
        faults += [{"layers": layers} for layers in ([], [0], [6], [1, 1], ["a"])]
        moves = [7, None, ["R"], "Q", *(good | fault for fault in faults)]
        refusals = records([{"scramble": [move]} for move in moves], "--check")
        self.assertEqual([each.get("kind") for each in refusals], ["bad-move"] * len(moves))
        with self.assertRaisesRegex(library.InputError, "a str or a Turn"):
            self.library_solver().solve(scramble=[b"R"])


class SeveralAnswers(SolverTest):
    def test_they_are_different_and_close_and_all_arrive(self):
        cubes = [{"state": scrambled(3, size)} for size in (2, 3, 4, 5)]
        cubes += [{"size": 4, "target": scrambled(4, 4)}, {"size": 5, "target": "cube-in-cube"}]
        for width in ("500", "2000"):
            for reply in records(cubes, "--answers", "5", "--width", width):
                answers = reply["answers"]
                counts = [each["count"] for each in answers]
                self.assertEqual(len({in_any_order(each["moves"]) for each in answers}), 5)
                self.assertEqual((counts, answers[0]["moves"]), (sorted(counts), reply["moves"]))
                self.assertLessEqual(counts[-1] - counts[0], 2)
                for each in answers:
                    end = cube.apply(reply["state"], each["moves"])
                    self.assertTrue(end == reply.get("target") or cube.is_solved(end))

    def test_every_front_end_gives_the_same_ones_on_any_number_of_threads(self):
        state, options = scrambled(5, 4), ["--answers", "4", "--width", "1000"]
        lines = run([*self.solve_py(), *options], state).stdout.splitlines()
        self.assertEqual(len(lines), 4)
        answer = self.library_solver().solve(state, answers=4, width=1000, threads=3)
        self.assertEqual([each.moves for each in answer.answers], lines)
        table = run([*SHORTCUBE, "--batch", "--csv", *options], state).stdout
        self.assertEqual([row["moves"] for row in csv.DictReader(io.StringIO(table))], lines)

    def test_only_the_shortest_are_called_so_and_none_is_far_longer(self):
        solver = self.library_solver()
        answers = solver.solve(scrambled(1, 2), answers=100).answers
        self.assertEqual(len(answers), 100)
        for each in answers:
            self.assertEqual(each.shortest, each.count == answers[0].count)
        for size in (2, 3, 4, 5):
            answers = solver.solve(scramble="R U", size=size, answers=3).answers
            self.assertEqual([each.count for each in answers], [2])

    def test_within_waits_for_all(self):
        answer = self.library_solver().solve(scrambled(1, 3), answers=9, within=21, seconds=1e6)
        self.assertEqual([each.count <= 21 for each in answer.answers], [True] * 9)


class TheManualsRobot(SolverTest):
    def test_its_motors_solve_the_cube_by_the_quickest_answer(self):
        state, names = scrambled(6, 3), {}
        readings = json.dumps(readings_of(random.Random(1), state, "plain"))
        package = mock.Mock(Solver=self.library_solver)
        with (
            mock.patch.dict("sys.modules", shortcube=package),
            mock.patch("sys.stdin", io.StringIO(readings)),
            contextlib.redirect_stdout(io.StringIO()) as printed,
        ):
            exec(example_in("library.md", "A robot"), names)
        steps = list(map(ast.literal_eval, printed.getvalue().splitlines()))
        for face, degrees in (motor for step in steps for motor in step.items()):
            state = cube.turn(state, face, range(1, 2), degrees // 90)
        self.assertTrue(cube.is_solved(state))
        durations = list(map(names["duration"], names["answers"]))
        taken = sum(170 if 180 in step.values() else 100 for step in steps)
        self.assertEqual((len(durations), taken), (20, min(durations)))
        self.assertLess(taken, max(durations))
