"""Results as a JSON or CSV file, and checking such a file."""

import csv
import io
import sys
from collections.abc import Iterable, Iterator

from ..base.jsontext import Json, compact, parse
from ..base.problem import Problem
from .signing import is_genuine

VERSION = 1
_FROM_METADATA = ["display_name", "claimed_provider", "claimed_model", "harness_name"]
_FROM_RESULT = [
    *["submitter", "league", "size", "verification", "warmup", "success", "failure", "elapsed_ms"],
    *["move_count", "tool_call_count", "started_at", "scramble", "match_id", "run_id", "result_id"],
]
_COLUMNS = ["export_version", *_FROM_METADATA, *_FROM_RESULT, "par", "signed_result"]


def pieces(form: str, results: Iterable[Json], public_key: bytes, pars: Json) -> Iterator[str]:
    """An export as `json` or `csv`, a result at a time, so that no more than one is held."""
    return _as_csv(results, pars) if form == "csv" else _as_json(results, public_key, pars)


def check(text: str, public_key: bytes) -> tuple[int, list[str]]:
    """The number of results in an export, and what is wrong with any of them."""
    try:
        entries = _read_json(text) if text.lstrip().startswith("{") else _read_csv(text)
    except (ValueError, LookupError, TypeError, csv.Error) as error:
        raise Problem(f"not an export as the arena wrote it: {error!r:.200}") from None
    faults, seen = [], set()
    for number, (result, cells) in enumerate(entries, 1):
        if not (isinstance(result, dict) and is_genuine(result, public_key)):
            faults.append(f"result {number}: altered, or not signed by this key")
            continue
        if result["result_id"] in seen:
            faults.append(f"result {number}: a copy of an earlier one")
        elif cells and (wrong := [k for k, cell in _cells(result).items() if cells.get(k) != cell]):
            faults.append(f"result {number}: {wrong[0]} is not what was signed")
        seen.add(result["result_id"])
    return len(entries), faults


def _as_json(results: Iterable[Json], public_key: bytes, pars: Json) -> Iterator[str]:
    head = compact({"export_version": VERSION, "public_key": public_key.hex(), "par": pars})
    yield head.removesuffix("}") + ',"results":['
    for index, result in enumerate(results):
        yield ("," if index else "") + "\n" + compact(result)
    yield "\n]}\n"


def _as_csv(results: Iterable[Json], pars: Json) -> Iterator[str]:
    yield _csv_line(_COLUMNS)
    for result in results:
        extras = {"par": pars.get(result["round_id"]), "signed_result": compact(result)}
        yield _csv_line(map((_cells(result) | extras).get, _COLUMNS))


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()


def _read_json(text: str) -> list[tuple[Json, Json]]:
    document = parse(text)
    _require_version(document["export_version"])
    return [(result, {}) for result in document["results"]]


def _read_csv(text: str) -> list[tuple[Json, Json]]:
    csv.field_size_limit(sys.maxsize)
    reader = csv.DictReader(io.StringIO(text.lstrip(), newline=""))
    if "signed_result" not in (reader.fieldnames or []):
        raise ValueError("neither a JSON object nor CSV with a signed_result column")
    rows = [row for row in reader if any(row.values())]
    for row in rows:
        _require_version(int(row["export_version"]))
    return [(parse(row["signed_result"]), row) for row in rows]


def _require_version(version: object) -> None:
    if version != VERSION:
        raise Problem(f"the export is of version {version!a:.20}; this arena reads {VERSION}")


def _cells(result: Json) -> dict[str, str]:
    values = {"export_version": VERSION}
    values |= {name: result["metadata"].get(name, "") for name in _FROM_METADATA}
    values |= {name: result[name] for name in _FROM_RESULT}
    return {name: _cell(value) for name, value in values.items()}


def _cell(value: object) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return compact(value)
    return "'" + value if value.lstrip().startswith(tuple("=+-@＝＋－＠")) else value
