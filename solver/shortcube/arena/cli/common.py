"""Options and output that several commands share."""

import argparse
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TextIO, TypeAlias

from ..service.folder import default_path

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int]
) -> argparse.ArgumentParser:
    """A command, described by its function's docstring."""
    parser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
    parser.set_defaults(run=run)
    return parser


def between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high:,}")
        return int(text)

    return number


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=default_path(),
        metavar="DIR",
        help="the database and the signing key (default: %(default)s)",
    )


def open_input(name: str, errors: str = "strict") -> TextIO:
    """A file, or standard input for `-`."""
    return open(0 if name == "-" else name, encoding="utf-8-sig", errors=errors)


def note(message: str) -> None:
    print(message, file=sys.stderr)


def on_stop_signal(stop: Callable[[], None]) -> None:
    """Only the first is acted on, so that tidying up gets done. An ignored one stays so."""
    stopping = [signal.SIGTERM, signal.SIGINT, signal.SIGHUP]
    heeded = [number for number in stopping if signal.getsignal(number) != signal.SIG_IGN]

    def handle(*_: object) -> None:
        for number in heeded:
            signal.signal(number, lambda *_: None)  # child processes would inherit SIG_IGN
        stop()

    for number in heeded:
        signal.signal(number, handle)


def interrupt_on_signals() -> None:
    def interrupt() -> None:
        raise KeyboardInterrupt

    on_stop_signal(interrupt)


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
