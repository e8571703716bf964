"""Results as a JSON or CSV file."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping

from ..base.jsontext import Json, compact
from .published import Published

VERSION = 1
_FROM_METADATA = ["display_name", "claimed_provider", "claimed_model", "harness_name"]
_FROM_RESULT = [
    *["submitter", "league", "size", "verification", "warmup", "success", "failure", "elapsed_ms"],
    *["move_count", "tool_call_count", "started_at", "scramble", "match_id", "run_id", "result_id"],
]
ADDED_COLUMNS = ["par_proven", "difficulty", "voided", "model_id", "reasoning_effort"]
_COLUMNS = [
    *["export_version", *_FROM_METADATA, *_FROM_RESULT, "par", "signed_result"],
    *ADDED_COLUMNS,
]

Pars = Mapping[str, tuple[int, bool]]  # by round: the moves, and whether no answer is shorter


def pieces(form: str, results: Published, public_key: bytes | None, pars: Pars) -> Iterator[str]:
    """An export as `json` or `csv`, a result at a time, so that no more than one is held."""
    return _as_csv(results, pars) if form == "csv" else _as_json(results, public_key, pars)


def cells(result: Json) -> dict[str, str]:
    """The columns that repeat what is signed."""
    values: Json = {"export_version": VERSION}
    for name in [*_FROM_METADATA, "model_id", "reasoning_effort"]:
        values[name] = result["metadata"].get(name, "")
    values |= {name: result[name] for name in _FROM_RESULT}
    values |= {"difficulty": result.get("difficulty") or "", "voided": result.get("voided", False)}
    return {name: _cell(value) for name, value in values.items()}


def _as_json(results: Published, public_key: bytes | None, pars: Pars) -> Iterator[str]:
    head = {
        "export_version": VERSION,
        "public_key": public_key.hex() if public_key else None,
        "par": {round_id: moves for round_id, (moves, _) in pars.items()},
        "par_proven": {round_id: proven for round_id, (_, proven) in pars.items()},
    }
    yield compact(head).removesuffix("}") + ',"results":['
    for index, result in enumerate(results):
        yield ("," if index else "") + "\n" + compact(result)
    missing = f',"unreadable":{compact(results.unreadable)}' if results.unreadable else ""
    yield f"\n]{missing}}}\n"


def _as_csv(results: Published, pars: Pars) -> Iterator[str]:
    yield _csv_line(_COLUMNS)
    for result in results:
        row = cells(result) | {"signed_result": compact(result)}
        if par := pars.get(result["round_id"]):
            row["par"], row["par_proven"] = map(_cell, par)
        yield _csv_line(map(row.get, _COLUMNS))


def _csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(values)
    return line.getvalue()


def _cell(value: object) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return compact(value)
    return "'" + value if value.lstrip().startswith(tuple("=+-@＝＋－＠")) else value
