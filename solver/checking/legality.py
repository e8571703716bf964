"""Whether turning could have made a state, worked out from cube.py's turns alone."""

import functools
import math
from typing import NamedTuple

import cube

_Way = tuple[int, ...]  # the stickers of a slot, in the order in which some piece can lie there


class _Orbit(NamedTuple):
    """The slots that one kind of piece moves among, each with its ways, a twist apart."""

    slots: list[list[_Way]]
    homes: dict[str, tuple[int, int]]  # the slot and twist of each piece, by its colours
    pieces: list[str]


def fault_of(state: str) -> str:
    """Empty for a legal cube. The state must have as many of each letter as a solved one."""
    size = math.isqrt(len(state) // 6)
    orbits = _orbits(size)
    state = state.translate(str.maketrans(_scheme(state, size), cube.FACES))
    swaps = 0
    for orbit in orbits:
        if _pieces(state, orbit.slots) != orbit.pieces:
            return "it has pieces that no cube has"
        twists = len(orbit.slots[0])
        if twists == 1:  # wings and centres can swap alone
            continue
        homes = [orbit.homes[_colours(state, ways[0])] for ways in orbit.slots]
        if sum(twist for _, twist in homes) % twists:
            return "a corner is twisted" if twists == 3 else "an edge is flipped"
        swaps += sum(one > other for at, one in enumerate(homes) for other in homes[at:])
    return "two pieces are swapped" if size % 2 and swaps % 2 else ""


def _scheme(state: str, size: int) -> str:
    """The colour of each face: from the fixed centres, or else from the corner at U, R and F."""
    area = size * size
    if size % 2:
        return state[area // 2 :: area]
    corners = [_colours(state, ways[0]) for ways in _orbits(size)[0].slots]
    near = "".join(state[at] for at in (area - 1, area, 2 * area + size - 1))
    beside = ["".join(corner for corner in corners if colour in corner) for colour in near]
    return near + "".join(min(cube.FACES, key=colours.count) for colours in beside)


def _colours(state: str, way: _Way) -> str:
    return "".join([state[at] for at in way])


def _pieces(state: str, slots: list[list[_Way]]) -> list[str]:
    return sorted(_colours(state, way) for ways in slots for way in ways)


@functools.cache
def _orbits(size: int) -> list[_Orbit]:
    """The corners first."""
    area = size * size
    labels = "".join(map(chr, range(6 * area)))
    layers = [range(depth, depth + 1) for depth in range(1, size // 2 + 1)]
    turns = [cube.turn(labels, face, layer) for face in cube.FACES for layer in layers]
    # One piece of every kind is on the U face: a corner, edges along F, and centres.
    pieces: list[_Way] = [(area - 1, area, 2 * area + size - 1)]
    pieces += [(area - size + column, 2 * area + column) for column in range(1, (size + 1) // 2)]
    rows, columns = range(1, size // 2), range(1, (size + 1) // 2)
    pieces += [(row * size + column,) for row in rows for column in columns]
    return [_orbit_of(piece, turns, cube.solved(size)) for piece in pieces]


def _orbit_of(piece: _Way, turns: list[str], solved: str) -> _Orbit:
    reached = [piece]
    for way in reached:
        reached += {tuple(ord(turn[at]) for at in way) for turn in turns} - {*reached}
    firsts = {frozenset(way): way for way in reached}.values()
    twists = len(reached) // len(firsts)
    slots = [[way[twist:] + way[:twist] for twist in range(twists)] for way in firsts]
    homes = {
        _colours(solved, way): (slot, twist)
        for slot, ways in enumerate(slots)
        for twist, way in enumerate(ways)
    }
    return _Orbit(slots, homes, _pieces(solved, slots))
