"""tasks and score."""

import argparse
import re

from ..base.jsontext import compact
from ..base.problem import Problem
from ..environment import rows, tasks
from ..environment.tasks import LEVELS, Difficulty
from ..solving import readiness
from . import common
from .common import between, note


def add_commands(commands: common.Commands) -> None:
    add_choice_of_tasks(common.command(commands, "tasks", _tasks))

    parser = common.command(commands, "score", _score)
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")


def add_choice_of_tasks(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", type=_levels, nargs="+", help="0 to 4, or several: 0..2 or 1,3 (default: all)")
    add(
        "--size",
        type=int,
        choices=readiness.solvable_sizes(),
        help="with --moves, instead of a level",
    )
    add("--moves", type=between(1, 200), metavar="N", help="the scramble's length")
    add("--count", type=between(1, 1_000_000), default=10, metavar="N", help="per level (10)")
    add("--seed", type=int, default=0, help="the same seed gives the same tasks (0)")


def _levels(text: str) -> list[int]:
    levels: list[int] = []
    for part in text.replace(",", " ").split() or [""]:
        span = re.fullmatch(r"([0-4])(?:(?:\.\.|-)([0-4]))?", part)
        if not span or span[1] > (last := span[2] or span[1]):
            raise argparse.ArgumentTypeError("levels are 0 to 4, as in 2, 0..4 or 1,3")
        levels += range(int(span[1]), int(last) + 1)
    return levels


def difficulties(args: argparse.Namespace) -> list[Difficulty]:
    if args.size or args.moves:
        if args.level or not (args.size and args.moves):
            raise Problem("give either --level, or both --size and --moves")
        chosen = [Difficulty(args.size, args.moves)]
    else:
        chosen = [d for d in LEVELS if not args.level or any(d.level in g for g in args.level)]
    readiness.require_built(each.size for each in chosen)  # before anything is printed or asked
    return chosen


def _tasks(args: argparse.Namespace) -> int:
    """print tasks, a line of JSON each"""
    for difficulty in difficulties(args):
        for task in tasks.make(difficulty, args.count, args.seed):
            print(compact(task))
    return 0


def _score(args: argparse.Namespace) -> int:
    """read tasks with a reply added, and print each with its reward"""
    code = 0
    with common.open_input(args.file, rows.DECODING) as file:
        for number, line in rows.lines(file):
            try:
                print(compact(rows.scored(rows.read(line))), flush=True)
            except ValueError as error:
                print(compact({"line": number, "error": str(error)}), flush=True)
                note(f"arena: line {number}: {error}")
                code = 2
    return code
