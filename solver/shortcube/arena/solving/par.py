"""Par: how near to solved a cube is known to be, in outer and wide turns.

The work is fixed and the time is not, so par is the same on every machine.
"""

import functools
import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from ... import cube
from ...library import InputError, Solver
from ..base.problem import Problem
from ..rules.terms import SUPERFLIP
from .readiness import require_built

# By size, the depth to which par is always the shortest.
PROVEN_TO = {2: 11, 3: 13, 4: 8, 5: 8, 6: 7, 7: 7}
GODS_NUMBER = 20  # no 3x3 needs more (Rokicki, Kociemba, Davidson and Dethridge, 2010)

_QUICK = {"metric": "outer", "width": 2000}
_THOROUGH = {"metric": "outer", "width": 200_000}


class Par(NamedTuple):
    moves: str
    proven: bool  # no answer is shorter

    @property
    def length(self) -> int:
        return cube.count(self.moves)


class Search(NamedTuple):
    """Made if the best answer so far is not proven, and its length is within these bounds."""

    settings: dict[str, Any]
    least: int = 0
    most: float = math.inf

    def is_called_for(self, best: Par | None) -> bool:
        return not best or (not best.proven and self.least <= best.length <= self.most)


def searches(size: int) -> list[Search]:
    if size != 3:
        return [Search(_QUICK)]
    return [
        Search(_QUICK),
        Search(_THOROUGH | {"within": GODS_NUMBER}, least=GODS_NUMBER + 1),
        Search(_THOROUGH, most=PROVEN_TO[3]),
    ]


def of_scramble(size: int, scramble: str) -> Par:
    return of_state(cube.apply(cube.solved(size), scramble), [undone(scramble)])


def of_state(state: str, known: Iterable[str] = ()) -> Par:
    """Never longer than any of the answers that are `known`."""
    best = unsearched(state, known)
    for search in searches(cube.size_of(state)):
        if search.is_called_for(best):
            best = better(_solve(state, search.settings), best)
    assert best
    return best


def unsearched(state: str, known: Iterable[str]) -> Par | None:
    """The best that is known with no search. The superflip's length is a published result."""
    if state == _superflip():
        return Par(SUPERFLIP, proven=True)
    return min((Par(moves, False) for moves in known), key=_merit, default=None)


def better(new: Par, old: Par | None) -> Par:
    return min(new, old or new, key=_merit)


def undone(scramble: str) -> str:
    return " ".join(
        move if move.endswith("2") else move[:-1] if move.endswith("'") else move + "'"
        for move in reversed(scramble.split())
    )


def _merit(par: Par) -> tuple[int, bool]:
    return par.length, not par.proven


def _solve(state: str, settings: dict[str, Any]) -> Par:
    try:
        answer = _solver(cube.size_of(state)).solve(state, **settings)
    except (InputError, MemoryError, RuntimeError) as error:
        raise Problem(f"the solver failed: {error}") from error
    return Par(answer.moves, answer.shortest)


@functools.cache
def _solver(size: int) -> Solver:
    require_built([size])
    return Solver()


@functools.cache
def _superflip() -> str:
    return cube.apply(cube.solved(3), SUPERFLIP)
