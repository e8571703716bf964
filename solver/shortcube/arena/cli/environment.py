"""tasks and score."""

import argparse
import re
from itertools import chain
from typing import Any

from ..base.jsontext import compact
from ..environment import rows, splits, tasks
from ..environment.tasks import Kind
from ..solving import readiness
from . import common
from .common import between, note


def add_commands(commands: common.Commands) -> None:
    add_choice_of_tasks(common.command(commands, "tasks", _tasks))

    parser = common.command(commands, "score", _score)
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")


def add_choice_of_tasks(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    several: Any = {"nargs": "+", "action": "extend", "default": []}
    add("--level", type=_levels, **several, help="0 to 4, or several: 0..2 or 1,3 (default: all)")
    add(
        "--depth",
        type=_depths,
        **several,
        metavar="N",
        help="cubes that need exactly N moves: 5, or 1..8",
    )
    add("--size", type=int, metavar="N", help="with --moves, or with --depth (3)")
    add("--moves", type=between(1, tasks.MOST_MOVES), metavar="N", help="the scramble's length")
    add("--split", choices=splits.NAMES, help="only cubes for training, or only those for tests")
    add("--picture", action="store_true", help="show the cube as a PNG, instead of as text")
    add(
        "--count",
        type=between(1, 1_000_000),
        default=10,
        metavar="N",
        help="per level or depth (10)",
    )
    add("--seed", type=int, default=0, help="the same seed gives the same tasks (0)")


def kinds(args: argparse.Namespace) -> list[Kind]:
    levels, depths = chain(*args.level), chain(*args.depth)
    chosen = tasks.kinds(levels, args.size, args.moves, depths, args.split, args.picture)
    readiness.require_built(each.size for each in chosen)  # before anything is printed or asked
    return chosen


def _levels(text: str) -> list[int]:
    return _numbers(text, "[0-4]", "levels are 0 to 4, as in 2, 0..4 or 1,3")


def _depths(text: str) -> list[int]:
    return _numbers(text, "[0-9]{1,3}", "depths are written as 5, 1..8 or 2,4")


def _numbers(text: str, number: str, complaint: str) -> list[int]:
    numbers: list[int] = []
    for part in text.replace(",", " ").split() or [""]:
        span = re.fullmatch(rf"({number})(?:(?:\.\.|-)({number}))?", part)
        if not span or int(span[1]) > (last := int(span[2] or span[1])):
            raise argparse.ArgumentTypeError(complaint)
        numbers += range(int(span[1]), last + 1)
    return numbers


def _tasks(args: argparse.Namespace) -> int:
    """print tasks, a line of JSON each"""
    for kind in kinds(args):
        for task in tasks.make(kind, args.count, args.seed, note):
            print(compact(task))
    return 0


def _score(args: argparse.Namespace) -> int:
    """read tasks with a reply added, and print each with its reward"""
    code = unmeasured = 0
    with common.open_input(args.file, rows.DECODING) as file:
        for number, line in rows.lines(file):
            try:
                row = rows.with_progress(rows.scored(rows.read(line) | {"progress": None}))
                print(compact(row), flush=True)
                unmeasured += row["progress"] is None
            except ValueError as error:
                print(compact({"line": number, "error": str(error)}), flush=True)
                note(f"arena: line {number}: {error}")
                code = 2
    if unmeasured:
        note(f"Progress is null in {unmeasured} lines: it needs the solver, built for their size.")
    return code
