"""Par: the solver's answer at a fixed amount of work, which is the same on every machine."""

import math
from collections.abc import Sequence
from typing import Any

from ... import cube
from ...library import InputError, Solver
from ..base.problem import Problem
from .readiness import require_built

SETTINGS: dict[str, Any] = {"metric": "outer", "width": 2000}


def size_of(state: str) -> int:
    return math.isqrt(len(state) // 6)


def solve(states: Sequence[str]) -> list[str]:
    """An answer for each state, in outer and two-layer wide turns."""
    require_built(map(size_of, states))
    with Solver() as solver:
        try:
            return [solver.solve(state, **SETTINGS).moves for state in states]
        except (InputError, MemoryError, RuntimeError) as error:
            raise Problem(f"the solver failed: {error}") from error


def par_answers(scrambled: Sequence[tuple[int, str]]) -> list[str]:
    """For each size and scramble, the solver's answer, or the scramble undone if shorter."""
    found = solve([cube.apply(cube.solved(size), scramble) for size, scramble in scrambled])
    return [
        min(answer, undone(scramble), key=cube.count)
        for answer, (_, scramble) in zip(found, scrambled, strict=True)
    ]


def undone(scramble: str) -> str:
    return " ".join(
        move if move.endswith("2") else move[:-1] if move.endswith("'") else move + "'"
        for move in reversed(scramble.split())
    )
