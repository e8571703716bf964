"""Seeded tasks, as rows with a prompt, an answer and facts about the cube."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from ... import cube
from ..base.jsontext import Json
from ..solving import par

VERSION = 1
_BATCH = 100  # cubes for each start of the solver


@dataclass(frozen=True)
class Difficulty:
    size: int
    moves: int
    level: int | None = None

    def __str__(self) -> str:
        return f"{self.size}x{self.size}, {self.moves} move{'s' * (self.moves != 1)}"


LEVELS = [
    Difficulty(size, moves, level)
    for level, (size, moves) in enumerate([(2, 4), (2, 8), (3, 6), (3, 12), (3, 20)])
]

_SYSTEM = """\
You solve Rubik's cubes.

A cube is drawn as a net: the U (up) face on top, then the row L (left), F (front), R (right), \
B (back), then the D (down) face below F. Each face is seen from outside. A letter is a sticker's \
colour, named after the face that had it before the scramble.

The moves are U, D, L, R, F and B. Each turns that face a quarter turn clockwise, as seen from \
that face. Add ' for anticlockwise (R') or 2 for a half turn (R2).{wide} There are no other moves.

The cube is solved when every face has one colour. Shorter solutions score more. End your reply \
with the moves, separated by spaces, between <answer> and </answer>."""
_WIDE = " Add w to turn the two outer layers together (Rw, Rw', Rw2)."


def make(difficulty: Difficulty, count: int, seed: int) -> Iterator[Json]:
    """A task depends on the seed, the difficulty and its own number, and not on the count."""
    size = difficulty.size
    system = _SYSTEM.format(wide=_WIDE if size > 3 else "")
    for first in range(1, count + 1, _BATCH):
        numbers = range(first, min(first + _BATCH, count + 1))
        ids = [f"{seed}/{size}/{difficulty.moves}/{number}" for number in numbers]
        scrambles = [_scramble(task_id, difficulty) for task_id in ids]
        answers = par.par_answers([(size, scramble) for scramble in scrambles])
        for task_id, scramble, answer in zip(ids, scrambles, answers, strict=True):
            state = cube.apply(cube.solved(size), scramble)
            question = f"Solve this {size}x{size} cube.\n\n{cube.show(state)}"
            yield {
                "prompt": [
                    {"role": "system", "content": system},
                    {"role": "user", "content": question},
                ],
                "answer": answer,
                "info": {
                    "version": VERSION,
                    "id": task_id,
                    "level": difficulty.level,
                    "size": size,
                    "state": state,
                    "scramble": scramble,
                    "par": cube.count(answer),
                },
            }


def _scramble(task_id: str, difficulty: Difficulty) -> str:
    """Drawn again in the rare case that it leads back to the solved cube."""
    size = difficulty.size
    draws = (cube.scramble(f"{task_id}/{n}", size, difficulty.moves) for n in itertools.count())
    return next(
        moves for moves in draws if not cube.is_solved(cube.apply(cube.solved(size), moves))
    )
