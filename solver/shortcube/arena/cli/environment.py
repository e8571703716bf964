"""tasks, score and eval."""

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TextIO

from .. import solving
from ..base.jsontext import Json, compact, parse
from ..base.problem import Problem
from ..environment import evaluation, scoring, tasks
from ..environment.evaluation import Journal
from ..environment.tasks import LEVELS, Difficulty
from ..outbound.chat import Endpoint, RequestFailed
from . import common
from .common import between, note

MAX_LINE = 64_000_000  # characters


def add_commands(commands: common.Commands) -> None:
    _add_choice_of_tasks(common.command(commands, "tasks", _tasks))

    parser = common.command(commands, "score", _score)
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")

    parser = common.command(commands, "eval", _eval)
    _add_choice_of_tasks(parser)
    common.add_endpoint(parser, required=True)
    add = parser.add_argument
    add("--jobs", type=between(1, 64), default=4, metavar="N", help="requests at a time (4)")
    add("--output", type=Path, default="eval.jsonl", metavar="FILE", help="replies (eval.jsonl)")


def _add_choice_of_tasks(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", type=_levels, nargs="+", help="0 to 4, or several: 0..2 or 1,3 (default: all)")
    add("--size", type=int, choices=solving.SIZES, help="with --moves, instead of a level")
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


def _difficulties(args: argparse.Namespace) -> list[Difficulty]:
    if args.size or args.moves:
        if args.level or not (args.size and args.moves):
            raise Problem("give either --level, or both --size and --moves")
        chosen = [Difficulty(args.size, args.moves)]
    else:
        chosen = [d for d in LEVELS if not args.level or any(d.level in g for g in args.level)]
    solving.require_built(each.size for each in chosen)  # before anything is printed or asked
    return chosen


def _tasks(args: argparse.Namespace) -> int:
    """print tasks, a line of JSON each"""
    for difficulty in _difficulties(args):
        for task in tasks.make(difficulty, args.count, args.seed):
            print(compact(task))
    return 0


def _score(args: argparse.Namespace) -> int:
    """read tasks with a reply added, and print each with its reward"""
    code = 0
    with common.open_input(args.file) as file:
        for number, line in enumerate(_lines(file), 1):
            try:
                if not line.isspace():
                    print(compact(_scored(line)), flush=True)
            except ValueError as error:
                print(compact({"line": number, "error": str(error)}), flush=True)
                note(f"arena: line {number}: {error}")
                code = 2
    return code


def _lines(file: TextIO) -> Iterator[str]:
    """Of an overlong line, only its start."""
    while start := file.readline(MAX_LINE + 1):
        yield start
        while start and not start.endswith("\n"):
            start = file.readline(MAX_LINE)


def _scored(line: str) -> Json:
    if len(line) > MAX_LINE:
        raise ValueError(f"a line has {MAX_LINE:,} characters at most")
    try:
        row = parse(line)
    except ValueError as error:
        raise ValueError(f"each line must be a whole JSON object ({error})") from None
    if not isinstance(row, dict) or row.get("reply") is None:
        raise ValueError('each line must be one task, with a "reply" added')
    return row | scoring.score(row["reply"], row.get("info"))


def _eval(args: argparse.Namespace) -> int:
    """put tasks to a model at an OpenAI-compatible endpoint; run it again to resume"""
    endpoint, difficulties = common.endpoint(args), _difficulties(args)
    with closing(Journal(args.output, endpoint.settings)) as journal:
        note("Finding par for each task.")
        groups = {each: list(tasks.make(each, args.count, args.seed)) for each in difficulties}
        everything = [task for group in groups.values() for task in group]
        waiting = [task for task in everything if not journal.score_of(task)]
        note(f"{len(waiting)} to ask; {len(everything) - len(waiting)} are in {args.output}.")
        failed: set[str] = set()
        try:
            _ask(endpoint, waiting, args.jobs, journal, failed)
        finally:  # after Ctrl-C too
            _print_summary(groups, journal, failed)
            if missing := sum(not journal.score_of(task) for task in waiting):
                note(f"{missing} have no reply yet. The same command asks for those.")
    return 1 if missing else 0


def _ask(
    endpoint: Endpoint, waiting: list[Json], jobs: int, journal: Journal, failed: set[str]
) -> None:
    terminal = sys.stderr.isatty()
    every = 1 if terminal else max(1, len(waiting) // 20)
    for done, (task, outcome) in enumerate(evaluation.ask(endpoint, waiting, jobs), 1):
        if isinstance(outcome, RequestFailed):
            failed.add(task["info"]["id"])
            note(f"task {task['info']['id']} failed: {outcome}")
        else:
            journal.add(task, outcome)
        if done % every == 0:
            progress = f"{done}/{len(waiting)} asked, {len(failed)} failed"
            print(progress, end="\r" if terminal else "\n", file=sys.stderr)


def _print_summary(
    groups: dict[Difficulty, list[Json]], journal: Journal, failed: set[str]
) -> None:
    measures = ["reward", *scoring.WEIGHTS]
    rows: list[list[object]] = [["level", "cube", "scored", "failed", *measures]]
    for difficulty, group in groups.items():
        scores = [scored for task in group if (scored := journal.score_of(task))]
        rows.append(
            [
                "-" if difficulty.level is None else difficulty.level,
                difficulty,
                f"{len(scores)}/{len(group)}",
                sum(task["info"]["id"] in failed for task in group),
                *(evaluation.mean_and_error([s[name] for s in scores]) for name in measures),
            ]
        )
    common.print_table(rows)
