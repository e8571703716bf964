"""The solver and cube.py read moves alike, and refuse alike."""

import random
import unittest

from algorithms import algorithm
from running import cube, records, solver_sizes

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
