"""The kinds of piece of any size of cube, found by turning its stickers."""

import functools
from typing import NamedTuple

import cube

_Way = tuple[int, ...]  # the stickers of a slot, in the order in which some piece can lie there


class Orbit(NamedTuple):
    """The slots that one kind of piece moves among, each with its ways, a twist apart."""

    slots: list[list[_Way]]
    homes: dict[str, tuple[int, int]]  # the slot and twist of each piece, by its colours
    pieces: list[str]


def colours_in(state: str, way: _Way) -> str:
    return "".join([state[at] for at in way])


def pieces_in(state: str, slots: list[list[_Way]]) -> list[str]:
    return sorted(colours_in(state, way) for ways in slots for way in ways)


@functools.cache
def orbits_of(size: int) -> list[Orbit]:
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


def _orbit_of(piece: _Way, turns: list[str], solved: str) -> Orbit:
    reached = [piece]
    for way in reached:
        reached += sorted({tuple(ord(turn[at]) for at in way) for turn in turns} - {*reached})
    firsts = {frozenset(way): way for way in reached}.values()
    twists = len(reached) // len(firsts)
    slots = [[way[twist:] + way[:twist] for twist in range(twists)] for way in firsts]
    homes = {
        colours_in(solved, way): (slot, twist)
        for slot, ways in enumerate(slots)
        for twist, way in enumerate(ways)
    }
    return Orbit(slots, homes, pieces_in(solved, slots))
