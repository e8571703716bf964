"""The cubes to grade with: from a file, or fresh from a seed."""

import json
import math
import re
from pathlib import Path
from typing import Any

import cube

from . import UsageError
from .legality import fault_of
from .running import Limits

PRACTICE = Path(__file__).resolve().parents[2] / "practice.json"
MAX_BYTES = 10_000_000
SIZES = range(2, 8)
# The benchmark's cubes are of 60 moves. Others get enough to be as good as uniformly random.
LONG_SCRAMBLE = 300


def size_of(state: str) -> int:
    return math.isqrt(len(state) // 6)


def fresh_states(seed: int, count: int, size: int) -> list[str]:
    length = None if size == cube.N else LONG_SCRAMBLE
    return [
        cube.apply(cube.solved(size), cube.scramble(f"{seed}/{number}", size, length))
        for number in range(1, count + 1)
    ]


def read_practice(path: Path) -> tuple[Limits, list[str]]:
    """A file like practice.json, just its list of cubes, or a state a line."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise UsageError(f"{path} is larger than {MAX_BYTES:,} bytes")
    text = content.decode(json.detect_encoding(content), errors="replace")

    if text.lstrip().startswith(("{", "[")):
        limits, entries = _read_json(path, text)
    else:
        limits = _limits(path, {})
        lines = enumerate(map(str.strip, text.splitlines()), 1)
        entries = {f"line {number}": line for number, line in lines if line[:1] not in ("", "#")}
    if not entries:
        raise UsageError(f"{path} has no list of cubes")
    states = [_checked_state(f"{path}: {place}", entry) for place, entry in entries.items()]
    return limits, states


def _read_json(path: Path, text: str) -> tuple[Limits, dict[str, Any]]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not JSON: {error}") from error
    if not isinstance(data, dict):
        data = {"cubes": data}
    cubes = data["cubes"] if isinstance(data.get("cubes"), list) else []
    return _limits(path, data.get("limits", {})), {
        f"cube {number}": entry.get("state") if isinstance(entry, dict) else entry
        for number, entry in enumerate(cubes, 1)
    }


def _limits(path: Path, changes: Any) -> Limits:
    """Those left out are the grader's."""
    limits = json.loads(PRACTICE.read_bytes())["limits"]
    if not isinstance(changes, dict) or not all(
        name in limits and type(value) in (int, float) and 0 < value < 2**62
        for name, value in changes.items()
    ):
        raise UsageError(f"{path}: the limits are positive numbers named {', '.join(limits)}")
    for name, value in changes.items():
        limits[name] = int(value) if name.endswith("_bytes") else value
    return Limits(**limits)


def _checked_state(place: str, entry: object) -> str:
    state = re.sub(r"[\s,;|/\"']", "", entry).upper() if isinstance(entry, str) else ""
    size = size_of(state)
    if size not in SIZES or sorted(state) != sorted(cube.solved(size)):
        raise UsageError(
            f"{place} needs a state with as many of each of {cube.FACES}: 25 each for a 5x5"
        )
    if fault := fault_of(state):
        raise UsageError(f"{place} is impossible: {fault}")
    return state
