"""What the search does at a fixed width, to the last node. Every build must agree with this.

A change for speed or clarity leaves it alone. One that is meant to change the search pins anew:
`python3 tests/python/test_pinned.py` rewrites pinned.json.
"""

import json
from pathlib import Path

from running import BINARY, SHORTCUBE, TABLES, SolverTest, run, scrambled

PINNED = Path(__file__).with_name("pinned.json")
SOLVES = {
    "5x5": (scrambled(1), "--width", "3000"),
    "5x5, outer": (scrambled(2), "--width", "1000", "--metric", "outer"),
    "5x5, 18 moves": (scrambled(3, length=18), "--width", "1000"),
    "4x4": (scrambled(6, 4), "--width", "3000"),
    "3x3": (scrambled(4, 3, 40), "--width", "3000"),
    "2x2": (scrambled(5, 2, 20),),
}


def results(*options):
    bench = [BINARY, "bench", "--tables", TABLES, "--cubes", "2", "--width", "5000", *options]
    found = {"signature": run(bench, timeout=600, check=True).stdout.split()[-1]}
    for name, task in SOLVES.items():
        found[name] = run([*SHORTCUBE, *task, *options], timeout=600, check=True).stdout.strip()
    return found


class Pinned(SolverTest):
    maxDiff = None

    def test_the_work_and_the_answers(self):
        self.assertEqual(results(), json.loads(PINNED.read_text()))

    def test_threads_change_neither(self):
        self.assertEqual(results("--threads", "3"), json.loads(PINNED.read_text()))


if __name__ == "__main__":
    PINNED.write_text(json.dumps(results(), indent=2) + "\n")
