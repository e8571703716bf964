"""A page for the solver (start with serve), and tasks and timed matches for language models."""

import argparse
import os
import sqlite3
import sys

from .base.commands import arena_command
from .base.problem import Problem
from .cli import access, environment, evaluate, play, report, results, serving

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


def main() -> int:
    parser = argparse.ArgumentParser(prog=arena_command(), description=__doc__)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for group in (environment, evaluate, report, play, serving, access, results):
        group.add_commands(commands)
    try:
        try:
            args = parser.parse_args(sys.argv[1:] or ["--help"])
            code: int = args.run(args)
            return code
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit
        return CLOSED_PIPE
    except (Problem, OSError, UnicodeError, sqlite3.Error) as error:
        print(f"arena: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
