"""Whether turning could have made a state, worked out from cube.py's turns alone."""

import math

import cube

from .orbits import colours_in, orbits_of, pieces_in


def fault_of(state: str) -> str:
    """Empty for a legal cube. The state must have as many of each letter as a solved one."""
    size = math.isqrt(len(state) // 6)
    orbits = orbits_of(size)
    state = state.translate(str.maketrans(_scheme(state, size), cube.FACES))
    swaps = 0
    for orbit in orbits:
        if pieces_in(state, orbit.slots) != orbit.pieces:
            return "it has pieces that no cube has"
        twists = len(orbit.slots[0])
        if twists == 1:  # wings and centres can swap alone
            continue
        homes = [orbit.homes[colours_in(state, ways[0])] for ways in orbit.slots]
        if sum(twist for _, twist in homes) % twists:
            return "a corner is twisted" if twists == 3 else "an edge is flipped"
        swaps += sum(one > other for at, one in enumerate(homes) for other in homes[at:])
    return "two pieces are swapped" if size % 2 and swaps % 2 else ""


def _scheme(state: str, size: int) -> str:
    """The colour of each face: from the fixed centres, or else from the corner at U, R and F."""
    area = size * size
    if size % 2:
        return state[area // 2 :: area]
    corners = [colours_in(state, ways[0]) for ways in orbits_of(size)[0].slots]
    near = "".join(state[at] for at in (area - 1, area, 2 * area + size - 1))
    beside = ["".join(corner for corner in corners if colour in corner) for colour in near]
    return near + "".join(min(cube.FACES, key=colours.count) for colours in beside)
