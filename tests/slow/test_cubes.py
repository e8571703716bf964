"""Many cubes, and cubes that are close to solved."""

import random
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from running import NARROW, SolverTest, cube, scrambled

BLOCKS = [form.format(face) for form in ("{}", "{}w", "2{}") for face in cube.FACES] + list("MES")
MOVES = [block + amount for block in BLOCKS for amount in ("", "2", "'")]
LABELS = "".join(map(chr, range(len(cube.SOLVED))))  # a state in which no two stickers are alike

# The stickers of one piece of each kind.
CORNER, MIDDLE_EDGE, WING, X_CENTRE, T_CENTRE = (24, 25, 54), (22, 52), (23, 53), (6,), (7,)


def slots_of(piece):
    """For each slot that the piece can reach, every way that its stickers can lie there."""
    turns = [cube.apply(LABELS, move) for move in MOVES if move[0] not in "MES"]
    reached = [piece]
    for stickers in reached:
        for turn in turns:
            moved = tuple(ord(turn[sticker]) for sticker in stickers)
            if moved not in reached:
                reached.append(moved)
    slots = {}
    for stickers in reached:
        slots.setdefault(frozenset(stickers), []).append(stickers)
    # The first way found counts as unturned; turning it in place gives the others, in order.
    return [[ways[0][at:] + ways[0][:at] for at in range(len(ways))] for ways in slots.values()]


def is_odd(order):
    return sum(a > b for at, a in enumerate(order) for b in order[at:]) % 2


def uniform_state(draw, kinds):
    """Any legal state, each as likely as any other, put together piece by piece."""
    state = list(cube.SOLVED)
    orders = [draw.sample(range(len(slots)), len(slots)) for slots in kinds]
    corners, middle_edges = orders[:2]
    if is_odd(corners) != is_odd(middle_edges):
        corners[0], corners[1] = corners[1], corners[0]
    for slots, order in zip(kinds, orders, strict=True):
        ways = len(slots[0])
        twists = [draw.randrange(ways) for _ in order[1:]]
        twists.append(-sum(twists) % ways)
        for slot, piece, twist in zip(slots, order, twists, strict=True):
            for to, source in zip(slot[twist], slots[piece][0], strict=True):
                state[to] = cube.SOLVED[source]
    return "".join(state)


class Cubes(SolverTest):
    def test_1000_scrambles(self):
        self.solve_all([scrambled(seed) for seed in range(1000)], *NARROW, timeout=1000)

    def test_1000_uniformly_random_states(self):
        draw = random.Random(1)
        kinds = [slots_of(piece) for piece in (CORNER, MIDDLE_EDGE, WING, X_CENTRE, T_CENTRE)]
        self.solve_all([uniform_state(draw, kinds) for _ in range(1000)], *NARROW, timeout=1000)

    def assert_no_longer(self, states, length, seconds):
        answers = self.solve_all(states, "--time", str(seconds), timeout=2 * seconds * len(states))
        self.assertEqual([answer for answer in answers if answer["count"] > length], [])

    def test_up_to_ten_moves_get_no_longer_answer(self):
        draw = random.Random(2)
        for length in range(1, 11):
            with self.subTest(length):
                scrambles = [draw.choices(MOVES, k=length) for _ in range(10)]
                self.assert_no_longer([cube.apply(cube.SOLVED, s) for s in scrambles], length, 10)

    def test_the_usual_levels_of_small_cubes(self):
        for size, length in ((2, 4), (2, 8), (3, 6), (3, 12), (3, 20)):
            with self.subTest(size=size, length=length):
                states = [scrambled(seed, size, length) for seed in range(20)]
                self.assert_no_longer(states, length, 3)


if __name__ == "__main__":
    unittest.main()
