"""The solver and cube.py read moves alike, and refuse alike."""

import json
import random
import unittest

from algorithms import algorithm
from running import ROOT, cube, records, solver_sizes
from solver.arena.rules import notation, terms

CASES = json.loads((ROOT / "tests/text/cases.json").read_text("utf-8"))
LOOK_ALIKES = {
    "'": "’‘′´`ʼʹʻ‛‵＇",
    " ": "\t\xa0\u1680\u2003\u200a\u202f\u205f\u3000\xad\u200b\u200d\u200f\u2060\ufeff;",
    "\n": "\r\v\f\x85\u2028\u2029",
    "-": "‐‑–−",
    "2": "²",
    "(": "（",
    ")": "）",
    "[": "［",
    "]": "］",
    ",": "，",
    ":": "：",
}


def as_pasted(draw, text):
    return "".join(draw.choice(LOOK_ALIKES.get(mark, "") + mark) for mark in text)


def damaged(draw, text):
    text = text.replace(" ", "") if draw.random() < 0.5 else text
    at = draw.randrange(len(text) + 1)
    extra = draw.choice(["", "/*", "/**/", *"()[],:'-/. 012345wvxRrMmQé"])
    return text[:at] + extra + text[at + draw.randrange(2) :]


def by_cube_py(text, size, lower_case):
    try:
        return cube.apply(cube.solved(size), text, lower_case)
    except cube.MoveError:
        return None


def outcome(read, *arguments, **options):
    try:
        return read(*arguments, **options)
    except cube.ReadingError as error:
        return error.kind


def by_engine(lines, *options):
    return [each.get("kind") or each["state"] for each in records(lines, "--check", *options)]


class Cases(unittest.TestCase):
    """tests/page/reading.test.mjs holds the page to the same file."""

    def test_moves(self):
        for case in CASES["moves"]:
            text, size, lower_case = case["text"], case["size"], case.get("lower_case")
            solved = cube.solved(size)
            expected = case.get("kind") or cube.apply(solved, case["means"])
            options = ["--lower-case", lower_case] * bool(lower_case)
            self.assertEqual(outcome(cube.apply, solved, text, lower_case), expected, case)
            self.assertEqual(
                by_engine([{"scramble": text, "size": size}], *options), [expected], case
            )

    def test_each_benchmarks_rule(self):
        def by_cube_arena(text, size):
            return cube.apply(cube.solved(size), cube.tokenize(text, size, strict=True))

        def by_cubebench(text, size):
            return notation.read(text, size).applied_to(cube.solved(size))

        for case in CASES["moves"]:
            text, size = case["text"], case["size"]
            for rule, read in [("cube-arena", by_cube_arena), ("cubebench", by_cubebench)]:
                with self.subTest(case=case, rule=rule):
                    if rule not in case.get("rules", []):
                        self.assertRaises((cube.MoveError, terms.Refusal), read, text, size)
                    elif "means" in case:
                        self.assertEqual(
                            read(text, size), cube.apply(cube.solved(size), case["means"])
                        )
                    else:
                        self.assertNotEqual(read(text, size), cube.solved(size))

    def test_states(self):
        texts = [case["text"] for case in CASES["states"]]
        expected = [case.get("kind") or case["state"] for case in CASES["states"]]
        self.assertEqual([outcome(cube.read_state, text) for text in texts], expected)
        self.assertEqual(by_engine([{"state": text} for text in texts]), expected)


class Agreement(unittest.TestCase):
    def states(self, texts, size, lower_case):
        """Those that both make, with None where both refuse."""
        options = ["--check", "--size", str(size), *["--lower-case", lower_case] * bool(lower_case)]
        answers = records([{"scramble": text} for text in texts], *options)
        states = [by_cube_py(text, size, lower_case) for text in texts]
        for text, answer, state in zip(texts, answers, states, strict=True):
            self.assertEqual(answer.get("state"), state, (size, lower_case, text, answer))
        return states

    def test_on_algorithms_as_written_and_as_pasted(self):
        draw = random.Random(1)
        for size in solver_sizes():
            texts = [algorithm(draw, size) for _ in range(100)]
            states = self.states(texts, size, "wide")
            self.assertNotIn(None, states)
            self.assertEqual(self.states([as_pasted(draw, t) for t in texts], size, "wide"), states)

    def test_on_damaged_algorithms(self):
        draw = random.Random(2)
        for size in solver_sizes():
            for lower_case in (None, "wide", "inner"):
                texts = [damaged(draw, algorithm(draw, size, depth=1)) for _ in range(400)]
                refused = self.states(texts, size, lower_case).count(None)
                self.assertTrue(20 < refused < 380, refused)
