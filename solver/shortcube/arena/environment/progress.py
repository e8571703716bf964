"""How much nearer to solved a reply leaves its cube. It needs the solver; the reward does not."""

import functools
import threading
from collections.abc import Mapping
from typing import Any

from ... import cube
from ..base.problem import Problem
from ..solving import par, readiness
from .messages import text_of
from .reply import moves_in
from .scoring import cube_and_par

_one_at_a_time = threading.Lock()  # or else each of eval's threads would start a solver


def progress(
    reply: object, info: Mapping[str, Any], answer: object = None, cut_off: bool = False
) -> float | None:
    """From -1 to 1: the fall in par, as a share of the larger par. None if it cannot be measured.

    The task's `answer` and scramble keep par from missing what a reply undid of them.
    """
    state, before = cube_and_par(info)
    moves = " ".join(moves_in(text_of(reply), state, cut_off))
    left = cube.apply(state, moves)
    if left == state or cube.is_solved(left):
        return float(left != state)
    ways = [answer, par.undone(str(info.get("scramble")))]
    known = [way for way in ways if isinstance(way, str) and _solves(state, way)]
    with _one_at_a_time:
        if not _is_built(cube.size_of(state)):
            return None
        try:
            if "par_proven" not in info:  # an earlier release's par is another yardstick
                before = par.of_state(state, known).length
            after = par.of_state(left, [_joined(par.undone(moves), way) for way in known]).length
        except Problem:
            return None
    return (before - after) / max(before, after)


@functools.cache
def _is_built(size: int) -> bool:
    return readiness.is_built(size)


def _solves(state: str, moves: str) -> bool:
    """Whether they do, written just as a task's answer is."""
    return moves_in(moves, state) == moves.split() and cube.is_solved(cube.apply(state, moves))


def _joined(first: str, second: str) -> str:
    """One after the other, less the moves that cancel or merge."""
    turns: list[tuple[str, int]] = []
    for move in f"{first} {second}".split():
        layers = move.rstrip("2'")
        quarters = {"": 1, "2": 2, "'": 3}[move.removeprefix(layers)]
        if turns and turns[-1][0] == layers:
            quarters += turns.pop()[1]
        if quarters % 4:
            turns.append((layers, quarters % 4))
    return " ".join(layers + ["", "2", "'"][quarters - 1] for layers, quarters in turns)
