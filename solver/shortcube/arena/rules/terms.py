"""The words and numbers that the other rules share."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

VERSION = 1
HOUR_MS = 3_600_000
LEAGUES = ("sprint", "live")
SIZES = range(2, 8)
ROLES = ("community", "runner", "admin")
CLASSES = ("verified", "community")
TOKEN_SHAPE = re.compile(r"cb_[0-9a-f]{64}")


class Bounds(NamedTuple):
    default: int
    minimum: int
    maximum: int


LIMITS = {
    "time_ms": Bounds(300_000, 1_000, HOUR_MS),
    "moves": Bounds(1_000, 1, 10_000),
    "tool_calls": Bounds(200, 2, 2_000),
}

SCRAMBLE_LENGTHS = {"easy": 15, "medium": 20, "hard": 30}
EXTRA_HARD = "extra_hard"
DIFFICULTIES = (*SCRAMBLE_LENGTHS, EXTRA_HARD)
# Every edge flipped in place. Michael Reid proved in 1995 that it needs 20 face turns.
SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"
EXTRA_HARD_LIMITS = {"time_ms": HOUR_MS // 2, "moves": 20, "tool_calls": 21}


class Category(StrEnum):
    """How a run ended, or why a call was refused."""

    SOLVED = "solved"
    UNSOLVED = "unsolved_submission"
    NOTATION = "invalid_notation"
    ILLEGAL_MOVE = "illegal_move_for_cube_size"
    MALFORMED = "malformed_tool_arguments"
    MOVE_LIMIT = "move_limit_exceeded"
    CALL_LIMIT = "tool_call_limit_exceeded"
    TIMEOUT = "timeout"
    ABANDONED = "abandoned"
    DISCONNECTED = "disconnected"
    UNAUTHORIZED = "unauthorized"
    INTERNAL = "internal_server_error"


class Refusal(Exception):
    def __init__(self, category: str, message: str) -> None:
        super().__init__(message)
        self.category = category


class Moment(NamedTuple):
    """Milliseconds on two clocks: the calendar's dates things, and the steady one times runs."""

    calendar: int
    steady: int

    @property
    def offset(self) -> int:
        """The same from moment to moment, unless the calendar is set or the machine sleeps."""
        return self.calendar - self.steady


@dataclass(frozen=True)
class Caller:
    name: str
    role: str
    anonymous: bool = False  # named after its address, which others may share and it may change

    @property
    def trusted(self) -> bool:
        return self.role in ("runner", "admin")


# Whoever runs `mcp` on the data, and so could do anything to it. No token can name it.
LOCAL = Caller("(local)", "community")


def new_token() -> str:
    return "cb_" + secrets.token_hex(32)


def digest(token: str) -> str:
    """What is kept of a token. Comparing digests tells a guesser nothing, however long it takes."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
