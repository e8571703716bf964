"""Drawing the cubes of tasks. Each depends on the seed and on those before it, not on the count."""

import itertools
from collections.abc import Iterator

from ... import cube
from ..base.problem import Problem
from ..solving import par
from ..solving.par import Par
from .splits import split_of

Drawn = tuple[str, Par]  # a scramble, and its par

_RARE_FROM = 10  # the depth from which a scramble of the 2x2 seldom needs all its moves
_WELL_MIXED = 25  # moves
_LOOKS = 200  # at the cubes around one start
_PATIENCE = 200, 12  # draws in a row that give no new cube: so many, and more for each cube met


def as_they_come(name: str, size: int, length: int) -> Iterator[Drawn]:
    """Scrambles of a length, whether or not their cubes have come before."""
    for number in itertools.count(1):
        draws = (cube.scramble(f"{name}/{number}/{n}", size, length) for n in itertools.count())
        scramble = next(each for each in draws if not cube.is_solved(_state(size, each)))
        yield scramble, par.of_scramble(size, scramble)


def different(name: str, size: int, length: int, exact: bool, split: str | None) -> Iterator[Drawn]:
    """No cube twice, and if `exact`, only those proven to need `length` moves.

    It ends when the cubes are used up, as far as a long run of draws without a new one can tell.
    """
    if exact and size == 2 and length >= _RARE_FROM:
        scrambles = _found_by_climbing(name, length)
    else:
        scrambles = (cube.scramble(f"{name}/{n}", size, length) for n in itertools.count())
    seen: set[str] = set()
    repeats = 0
    for scramble in scrambles:
        if (state := _state(size, scramble)) in seen:
            repeats += 1
            if repeats > _PATIENCE[0] + _PATIENCE[1] * len(seen):
                return
            continue
        seen.add(state)
        repeats = 0
        # A larger cube has no one inverse, since its centres of one colour are alike.
        inverse = _state(size, par.undone(scramble)) if split and size <= 3 else None
        if cube.is_solved(state) or (split and split_of(state, inverse) != split):
            continue
        found = par.of_scramble(size, scramble)
        if exact and found.length == length and not found.proven:
            raise Problem(f"the solver could not prove that {scramble} needs {length} moves")
        if not exact or found.length == length:
            yield scramble, found


def _found_by_climbing(name: str, depth: int) -> Iterator[str]:
    """Shortest scrambles of 2x2s of a depth, looked for beside random cubes one move less deep.

    Only one 2x2 in 1,400 is at depth 11, but far more of the neighbours of depth 10 are.
    """
    for start in itertools.count():
        states = [_state(2, cube.scramble(f"{name}/{start}", 2, _WELL_MIXED))]
        for state in itertools.islice(states, _LOOKS):
            found = par.of_state(state)
            if found.length == depth:
                yield par.undone(found.moves)
                break
            if found.length == depth - 1:
                # No turn of the face that the answer starts with leads further away.
                faces = "URF".replace(found.moves[0], "")
                beside = (cube.turn(state, f, range(1, 2), n) for f in faces for n in (1, 2, 3))
                states += [each for each in beside if each not in states]


def _state(size: int, scramble: str) -> str:
    return cube.apply(cube.solved(size), scramble)
