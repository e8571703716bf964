"""The moves of a match: the benchmark's to any depth, `r` for `Rw`, and ranges like `2-3Rw`."""

import re
from typing import NamedTuple

from ... import cube
from .terms import Category, Refusal

_NUMBER = "[1-9][0-9]{0,2}"
_MOVE = re.compile(
    rf"""(?: (?: (?:(?P<first>{_NUMBER})-)? (?P<last>{_NUMBER}) )? (?P<block>[URFDLB]w|[urfdlb])
           | (?P<layer>{_NUMBER})? (?P<face>[URFDLB])
           | (?P<slice>[MES])
           | (?P<rotation>[xyz])
         ) (?P<half>2)? (?P<prime>['’′‘`´])?""",
    re.VERBOSE,
)
_FOLLOWS = dict(zip("MESxyz", "LDFRUF", strict=True))


class Turn(NamedTuple):
    face: str
    layers: range
    quarters: int

    def applied_to(self, state: str) -> str:
        return cube.turn(state, self.face, self.layers, self.quarters)


def read(word: str, size: int) -> Turn:
    move = _MOVE.fullmatch(word)
    if not move:
        raise Refusal(Category.NOTATION, "not a move")
    if move["block"]:
        face, first, last = (
            move["block"][0].upper(),
            int(move["first"] or 1),
            int(move["last"] or 2),
        )
    elif move["face"]:
        face = move["face"]
        first = last = int(move["layer"] or 1)
    elif move["rotation"]:
        face, first, last = _FOLLOWS[move["rotation"]], 1, size
    elif size % 2:
        face = _FOLLOWS[move["slice"]]
        first = last = size // 2 + 1
    else:
        raise Refusal(Category.ILLEGAL_MOVE, "this cube has no middle layer")
    if first > last:
        raise Refusal(Category.NOTATION, "a range names its outer layer first")
    if last > size:
        raise Refusal(Category.ILLEGAL_MOVE, "deeper than the cube")
    return Turn(face, range(first, last + 1), 2 if move["half"] else 3 if move["prime"] else 1)
