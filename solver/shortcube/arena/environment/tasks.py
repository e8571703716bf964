"""Seeded tasks, as rows with a prompt, an answer and facts about the cube."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from ... import cube
from ..base.jsontext import Json
from ..base.problem import Problem
from ..solving import par
from . import drawing, prompts, splits

VERSION = 1
MOST_MOVES = 200


@dataclass(frozen=True)
class Kind:
    """What the tasks of one row of a table have in common."""

    size: int
    moves: int  # of the scramble
    level: int | None = None
    exact: bool = False  # no shorter answer exists
    split: str | None = None
    picture: bool = False

    def __str__(self) -> str:
        length = (
            f"depth {self.moves}" if self.exact else f"{self.moves} move{'s' * (self.moves != 1)}"
        )
        facts = [f"{self.size}x{self.size}", length, self.split, "picture" * self.picture]
        return ", ".join(filter(None, facts))


LEVELS = [
    Kind(size, moves, level)
    for level, (size, moves) in enumerate([(2, 4), (2, 8), (3, 6), (3, 12), (3, 20)])
]


def kinds(
    levels: Iterable[int] = (),
    size: int | None = None,
    moves: int | None = None,
    depths: Iterable[int] = (),
    split: str | None = None,
    picture: bool = False,
) -> list[Kind]:
    """The kinds that a user's choices come to. With none, every level."""
    levels, depths = sorted(set(levels)), sorted(set(depths))
    if size is not None and size not in par.PROVEN_TO:
        raise Problem(f"tasks are for the sizes {', '.join(map(str, par.PROVEN_TO))}")
    if depths and not levels and moves is None:
        size = size or 3
        if not 1 <= depths[0] <= depths[-1] <= par.PROVEN_TO[size]:
            raise Problem(f"on the {size}x{size}, a depth is from 1 to {par.PROVEN_TO[size]}")
        chosen = [Kind(size, depth, exact=True) for depth in depths]
    elif size and moves is not None and not (levels or depths):
        if not 1 <= moves <= MOST_MOVES:
            raise Problem(f"a scramble has 1 to {MOST_MOVES} moves")
        chosen = [Kind(size, moves)]
    elif size or moves is not None or depths:
        raise Problem("give one of: --level; --size and --moves; --depth, with or without --size")
    elif not set(levels) <= set(range(len(LEVELS))):
        raise Problem(f"levels are 0 to {len(LEVELS) - 1}")
    else:
        chosen = [kind for kind in LEVELS if not levels or kind.level in levels]
    return [replace(kind, split=split, picture=picture) for kind in chosen]


def kind_of(info: Json) -> str:
    """In words, for a task of any release."""
    moves = len(str(info.get("scramble", "")).split())
    exact, picture = bool(info.get("depth")), bool(info.get("picture"))
    split = info["split"] if info.get("split") in splits.NAMES else None
    return str(Kind(cube.size_of(info["state"]), moves, None, exact, split, picture))


def make(
    kind: Kind, count: int, seed: int, tell: Callable[[str], None] = lambda _: None
) -> Iterator[Json]:
    """`tell` hears if there are too few cubes. Only a plain level or scramble then repeats some."""
    length = f"depth{kind.moves}" if kind.exact else kind.moves
    name = "/".join(filter(None, [f"{seed}/{kind.size}/{length}", kind.split]))
    if kind.exact or kind.split:
        drawn = drawing.different(name, kind.size, kind.moves, kind.exact, kind.split)
    else:
        drawn = drawing.as_they_come(name, kind.size, kind.moves)
    number, states = 0, set()
    for number, (scramble, found) in enumerate(itertools.islice(drawn, count), 1):
        state = cube.apply(cube.solved(kind.size), scramble)
        states.add(state)
        yield {
            "prompt": prompts.messages(state, kind.picture),
            "answer": found.moves,
            "info": {
                "version": VERSION,
                "id": f"{name}/{number}",
                "level": kind.level,
                "size": kind.size,
                "state": state,
                "scramble": scramble,
                "par": found.length,
                "par_proven": found.proven,
                "depth": kind.moves if kind.exact else None,
                "split": kind.split,
                "picture": kind.picture,
            },
        }
    whose = f"level {kind.level} ({kind})" if kind.level is not None else kind
    if number < count:
        tell(f"Too few cubes: {whose} gives only {number:,} of the {count:,} tasks asked for.")
    elif len(states) < count:
        tell(
            f"Too few cubes: {whose} has only {len(states):,} different ones in these {count:,}"
            " tasks. With --split or --depth, none comes twice."
        )
