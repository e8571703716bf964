"""The arena's one door to the solver."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import cube

from .problem import Problem

FOLDER = Path(__file__).resolve().parents[1]
SIZES = (2, 3, 5)
WIDTH = 2000  # fixed work, not fixed time, so that par is the same on every machine
_NOT_BUILT = 3  # the exit code of solve.py


class NotBuilt(Problem):
    """The solver's binary or tables are missing."""


def solve(states: Sequence[str]) -> list[str]:
    """An answer for each state, in outer and two-layer wide turns."""
    options = ["--batch", "--metric", "outer", "--width", str(WIDTH)]
    done = subprocess.run(
        [sys.executable, FOLDER / "solve.py", *options],
        input="".join(state + "\n" for state in states),
        capture_output=True,
        text=True,
    )
    if done.returncode == _NOT_BUILT:
        raise NotBuilt(f"the solver is not built yet: run python3 {FOLDER / 'build.py'}")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    if done.returncode:
        causes = [answer["error"] for answer in answers if "error" in answer]
        raise Problem(f"the solver failed: {causes[0] if causes else done.stderr.strip()}")
    return [answer["moves"] for answer in answers]


def par_answers(scrambled: Sequence[tuple[int, str]]) -> list[str]:
    """For each size and scramble, the solver's answer, or the scramble undone if shorter."""
    found = solve([cube.apply(cube.solved(size), scramble) for size, scramble in scrambled])
    return [
        min(answer, _undo(scramble), key=cube.count)
        for answer, (_, scramble) in zip(found, scrambled, strict=True)
    ]


def build_if_needed() -> None:
    try:
        solve([cube.apply(cube.solved(3), "R")])
    except NotBuilt:
        print("Building the solver, once: about three minutes and 1.2 GB.", file=sys.stderr)
        if subprocess.run([sys.executable, FOLDER / "build.py"], stdout=2).returncode:
            raise Problem("the solver could not be built") from None


def _undo(scramble: str) -> str:
    return " ".join(
        move if move.endswith("2") else move[:-1] if move.endswith("'") else move + "'"
        for move in reversed(scramble.split())
    )
