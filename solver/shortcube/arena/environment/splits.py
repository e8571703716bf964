"""Which cubes are for training and which for tests. The cube decides, not the seed or the level."""

import functools
import hashlib
import operator
from collections.abc import Callable, Iterable

from ... import cube

NAMES = ("train", "test")
_ONE_IN = 4  # of the kinds of cube are for tests
# Shallow cubes are of few kinds. This is the first salt that shares those out near that ratio.
_SALT = 1659


def split_of(state: str, inverse: str | None = None) -> str:
    """The same for a cube however it is held, mirrored or coloured, and for its `inverse`."""
    kind = min(
        _recoloured("".join(view(each)))
        for each in filter(None, (state, inverse))
        for view in _views(cube.size_of(state))
    )
    return "train" if hashlib.sha256(f"{_SALT} {kind}".encode()).digest()[0] % _ONE_IN else "test"


def _recoloured(state: str) -> str:
    """With its colours named in the order in which they first appear."""
    return state.translate(str.maketrans("".join(dict.fromkeys(state)), cube.FACES))


@functools.cache
def _views(size: int) -> list[Callable[[str], Iterable[str]]]:
    """The 48 symmetries, each as the stickers that it picks."""
    views = ["".join(map(chr, range(6 * size * size)))]
    for view in views:
        turned = [cube.turn(view, face, range(1, size + 1)) for face in "RU"]
        views += [each for each in dict.fromkeys([*turned, _mirrored(view)]) if each not in views]
    return [operator.itemgetter(*map(ord, view)) for view in views]


def _mirrored(state: str) -> str:
    """Left for right."""
    size = cube.size_of(state)
    rows = [state[start : start + size][::-1] for start in range(0, len(state), size)]
    faces = {face: rows[n * size : (n + 1) * size] for n, face in enumerate(cube.FACES)}
    return "".join("".join(faces[face]) for face in "ULFDRB")
