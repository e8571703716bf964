"""Results, saved as they come and read back to resume."""

import csv
import dataclasses
import io
import json
import signal
import statistics
from pathlib import Path
from typing import Any

from . import UsageError
from .running import Limits

VERSION = 1
MAX_BYTES = 1_000_000_000


@dataclasses.dataclass
class Result:
    cube: int
    state: str
    seconds: float
    peak_bytes: int
    solved: bool = False
    moves: int | None = None
    score: float = 0.0
    answer: str = ""
    failure: str = ""


def summarize(results: list[Result]) -> dict[str, Any]:
    moves = [result.moves for result in results if result.moves is not None]
    return {
        "cubes": len(results),
        "solved": len(moves),
        "mean_moves": statistics.fmean(moves) if moves else None,
        "standard_error": statistics.stdev(moves) / len(moves) ** 0.5 if len(moves) > 1 else None,
        "score": statistics.fmean(result.score for result in results),
        "slowest_seconds": max(result.seconds for result in results),
        "peak_bytes": max(result.peak_bytes for result in results),
    }


class Results:
    """Those so far. The files are whole at every moment."""

    def __init__(
        self,
        json_file: Path | None,
        csv_file: Path | None,
        settings: dict[str, Any],
        limits: Limits,
    ) -> None:
        files = [(json_file, self._json), (csv_file, self._csv)]
        self._files = [(path, text) for path, text in files if path]
        self._json_file = json_file
        self._settings = settings
        self._limits = limits
        self._solvers: set[str] = set()  # of the cubes taken up; empty text if a file does not say
        self.by_cube: dict[int, Result] = {}

    def in_order(self) -> list[Result]:
        return [self.by_cube[number] for number in sorted(self.by_cube)]

    def add(self, result: Result) -> None:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            self.by_cube[result.cube] = result
            for path, text in self._files:
                if not is_stream(path):
                    _replace(path.resolve(), text())
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def finish(self) -> None:
        """A pipe or a terminal can be written only once."""
        for path, text in self._files if self.by_cube else []:
            if is_stream(path):
                path.write_text(text(), encoding="utf-8")

    def resume(self, states: list[str]) -> None:
        """Takes up what the files hold, if they are of the same cubes and settings."""
        for path, _ in self._files:
            if not path.is_file():
                continue
            try:
                if path.stat().st_size > MAX_BYTES:
                    raise ValueError("too large")
                read = self._read_json if path == self._json_file else self._read_csv
                saved = read(path.read_text(encoding="utf-8-sig"))
            except (ValueError, LookupError, TypeError, RecursionError, csv.Error) as error:
                raise UsageError(f"cannot resume: {path} does not hold results") from error
            for result in saved:
                if result.cube > len(states):
                    raise UsageError(f"cannot resume: {path} has more cubes; raise --count")
                if result.cube < 1 or states[result.cube - 1] != result.state:
                    raise UsageError(f"cannot resume: cube {result.cube} is another in {path}")
                self.by_cube[result.cube] = result

    def begin(self, solver: str | None, is_vouched_for: bool) -> None:
        """`solver` identifies the one that is about to add cubes, if any is."""
        solvers = self._solvers | ({solver} if solver else set())
        if len(solvers) > 1 and not is_vouched_for:
            cause = "do not say which solver made them" if "" in solvers else "are another solver's"
            raise UsageError(
                f"cannot resume: the saved cubes {cause}. Save to a new file, or give --same-solver"
                " if it makes no difference"
            )
        self._settings["solver"] = solver or max(solvers) or None
        if self.by_cube:  # one of two files may be new
            self.add(self.in_order()[-1])

    def _check_settings(self, version: object, saved: dict[str, Any]) -> None:
        if _cell(version) != str(VERSION):
            raise ValueError("another version")
        self._solvers.add(_cell(saved.get("solver")))
        for name in ("time", "width", "metric"):
            if (was := _cell(saved[name])) != _cell(self._settings[name]):
                raise UsageError(f"cannot resume: --{name} was {was or 'not given'}")

    def _read_json(self, text: str) -> list[Result]:
        report = json.loads(text)
        self._check_settings(report["version"], report["settings"])
        if Limits(**report["limits"]) != self._limits:
            raise UsageError("cannot resume: the limits were others")
        return [_result_of(row) for row in report["cubes"]]

    def _read_csv(self, text: str) -> list[Result]:
        rows = list(csv.DictReader(io.StringIO(text)))
        for row in rows or [{}]:
            self._check_settings(row["version"], row)
        return [_result_of(row) for row in rows]

    def _json(self) -> str:
        results = self.in_order()
        report = {
            "version": VERSION,
            "settings": self._settings,
            "limits": vars(self._limits),
            "summary": summarize(results),
        }
        # A cube a line: indenting each field takes several times as long, after every cube.
        cubes = ",\n    ".join(json.dumps(vars(result)) for result in results)
        head = json.dumps(report, indent=2).removesuffix("\n}")
        return f'{head},\n  "cubes": [\n    {cubes}\n  ]\n}}\n'

    def _csv(self) -> str:
        # No cell can be taken for a formula: `failure` starts with our words, not the solver's.
        head = {"version": VERSION} | self._settings
        last = {"solver": head.pop("solver")}  # so that the other columns keep their places
        rows = [head | vars(each) | last for each in self.in_order()]
        text = io.StringIO()
        writer = csv.DictWriter(text, rows[0])
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()


def is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _replace(path: Path, text: str) -> None:
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_bytes(text.encode())
    unfinished.replace(path)


def _cell(value: object) -> str:
    return "" if value is None else str(value)


def _result_of(row: dict[str, Any]) -> Result:
    return Result(
        cube=int(row["cube"]),
        state=row["state"],
        seconds=float(row["seconds"]),
        peak_bytes=int(row["peak_bytes"]),
        solved={"true": True, "false": False}[str(row["solved"]).lower()],
        moves=int(row["moves"]) if _cell(row["moves"]) else None,
        score=float(row["score"]),
        answer=row["answer"],
        failure=row["failure"],
    )
