"""Options and output that several commands share."""

import argparse
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TextIO, TypeAlias

from ..base.jsontext import Json, parse
from ..base.problem import Problem
from ..outbound.chat import Endpoint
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


def add_endpoint(parser: argparse.ArgumentParser, required: bool) -> None:
    add = parser.add_argument
    add("--model", required=required, help="the model's name at the endpoint")
    add("--base-url", required=required, metavar="URL", help="such as http://127.0.0.1:8000/v1")
    add("--key-env", metavar="NAME", help="the variable that holds the key (OPENAI_API_KEY)")
    add("--request", type=_fields, default={}, metavar="JSON", help="more fields for each request")
    add("--timeout", type=between(1, 86_400), default=600, metavar="S", help="per request (600)")


def endpoint(args: argparse.Namespace) -> Endpoint:
    if not (args.model and args.base_url):
        raise Problem("--model and --base-url go together")
    key = os.environ.get(args.key_env or "OPENAI_API_KEY", "").strip()
    if args.key_env and not key:  # not named here, in case the key itself was given
        raise Problem("--key-env takes the name of an environment variable that is set")
    return Endpoint(args.base_url, key, args.model, args.request, args.timeout)


def open_input(name: str) -> TextIO:
    """A file, or standard input for `-`."""
    return open(0 if name == "-" else name, encoding="utf-8-sig")


def note(message: str) -> None:
    print(message, file=sys.stderr)


def interrupt_on_signals() -> None:
    """A request to stop raises KeyboardInterrupt, but only once, so that tidying up gets done."""
    stopping = [signal.SIGTERM, signal.SIGINT, signal.SIGHUP]
    heeded = [number for number in stopping if signal.getsignal(number) != signal.SIG_IGN]

    def interrupt(*_: object) -> None:
        for number in heeded:
            signal.signal(number, lambda *_: None)  # child processes would inherit SIG_IGN
        raise KeyboardInterrupt

    for number in heeded:
        signal.signal(number, interrupt)


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _fields(text: str) -> Json:
    try:
        fields = parse(text)
    except ValueError:
        fields = None
    if not isinstance(fields, dict) or fields.keys() & {"model", "messages", "tools", "stream"}:
        raise argparse.ArgumentTypeError(
            'takes an object such as {"temperature": 0}, without model, messages, tools or stream'
        )
    return fields
