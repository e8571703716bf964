"""Files of replies: a task a line, with a reply and its scores. A bad line costs only itself."""

from collections.abc import Iterator
from typing import TextIO

from ..base.jsontext import Json, parse_record
from . import scoring
from .progress import progress

MAX_LINE = 64_000_000  # characters
DECODING = "surrogateescape"  # how to open a file, so that a bad byte reaches `read`


def lines(file: TextIO) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. Of an overlong line, only its start."""
    for number, start in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
        rest = start
        while rest and not rest.endswith("\n"):
            rest = file.readline(MAX_LINE)
        if start.strip("\0\ufeff \t\r\n"):
            yield number, start


def read(line: str) -> Json:
    """The row, or ValueError."""
    if len(line) > MAX_LINE:
        raise ValueError(f"a line has {MAX_LINE:,} characters at most")
    try:
        line.encode()
        # A power cut leaves NULs at a file's end, and joining files leaves their marks inside.
        row = parse_record(line.strip("\0\ufeff\r\n"))
    except UnicodeError:
        raise ValueError("this line is not UTF-8") from None
    except ValueError as error:
        raise ValueError(f"each line must be a whole JSON object ({error})") from None
    if not isinstance(row, dict) or row.get("reply") is None:
        raise ValueError('each line must be one task, with a "reply" added')
    return row


def is_cut_off(row: Json) -> bool:
    return row.get("finish_reason") in ("length", "model_length", "max_tokens")


def scored(row: Json) -> Json:
    """The row with today's scores, whatever it held before."""
    scores = scoring.score(row["reply"], row.get("info"), is_cut_off(row))
    return row | scores | {"reward_version": scoring.VERSION}


def with_progress(row: Json) -> Json:
    """A scored row with its progress. That takes a search, so a saved figure is kept."""
    if isinstance(row.get("progress"), float):
        return row
    return row | {
        "progress": progress(row["reply"], row["info"], row.get("answer"), is_cut_off(row))
    }
