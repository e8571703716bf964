"""The cubes to grade with: from a file, or fresh from a seed."""

import dataclasses
import json
import random
from pathlib import Path
from typing import Any

import cube

from . import UsageError
from .legality import fault_of
from .orbits import orbits_of
from .running import Limits

PRACTICE = Path(__file__).resolve().parents[2] / "practice.json"
MAX_BYTES = 10_000_000
SIZES = range(2, 8)  # all that cube.py can judge; a solver may solve fewer
_KIT_LIMITS = {
    "buildSecs": "build_seconds",
    "solveSecs": "solve_seconds",
    "reference": "reference_moves",
}


def fresh_states(seed: int, count: int, size: int) -> list[str]:
    """A 5x5 is scrambled as the benchmark's are. Any other size is uniformly random."""
    seeds = [f"{seed}/{number}" for number in range(1, count + 1)]
    if size == cube.N:
        return [cube.apply(cube.SOLVED, cube.scramble(each)) for each in seeds]
    return [_uniform_state(each, size) for each in seeds]


def _uniform_state(seed: str, size: int) -> str:
    """Puts the pieces together at random until they make a legal cube."""
    draw = random.Random(seed).random  # the one method whose sequence Python promises to keep
    solved = cube.solved(size)
    while True:
        stickers = list(solved)
        for orbit in orbits_of(size):
            places = sorted(orbit.slots, key=lambda _: draw())
            for home, ways in zip(orbit.slots, places, strict=True):
                for source, to in zip(home[0], ways[int(draw() * len(ways))], strict=True):
                    stickers[to] = solved[source]
        if not fault_of(state := "".join(stickers)):
            return state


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
    elif "practice" in data and "cubes" not in data:
        data = _from_the_kit(data)
    cubes = data["cubes"] if isinstance(data.get("cubes"), list) else []
    return _limits(path, data.get("limits", {})), {
        f"cube {number}": entry.get("state") if isinstance(entry, dict) else entry
        for number, entry in enumerate(cubes, 1)
    }


def _from_the_kit(data: dict[str, Any]) -> dict[str, Any]:
    """The benchmark's own practice.json, in our words. Its other limits mean nothing here."""
    limits = data.get("limits", {})
    if isinstance(limits, dict):
        limits = {ours: limits[its] for its, ours in _KIT_LIMITS.items() if its in limits}
    return {"limits": limits, "cubes": data["practice"]}


def _limits(path: Path, changes: Any) -> Limits:
    """Those left out are the grader's."""
    limits = dataclasses.asdict(Limits())
    if not isinstance(changes, dict) or not all(
        name in limits and type(value) in (int, float) and 0 < value < 2**62
        for name, value in changes.items()
    ):
        raise UsageError(f"{path}: the limits are positive numbers named {', '.join(limits)}")
    for name, value in changes.items():
        limits[name] = int(value) if name.endswith("_bytes") else value
    return Limits(**limits)


def _checked_state(place: str, entry: object) -> str:
    try:
        state = cube.read_state(entry) if isinstance(entry, str) else ""
    except cube.ReadingError:
        state = ""
    if not any(sorted(state) == sorted(cube.solved(size)) for size in SIZES):
        raise UsageError(
            f"{place} needs a state of a 2x2 to 7x7, with as many of each of {cube.FACES}:"
            f" 25 each for a 5x5. It has {str(entry)[:20]!r}"
        )
    if fault := fault_of(state):
        raise UsageError(f"{place} is impossible: {fault}")
    return state
