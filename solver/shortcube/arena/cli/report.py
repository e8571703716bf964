"""report."""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

from ..base.jsontext import Json
from ..base.problem import Problem
from ..environment import chart, journal, report, rows
from . import common
from .common import note


def add_commands(commands: common.Commands) -> None:
    add = common.command(commands, "report", _report).add_argument
    add("files", nargs="*", default=["eval.jsonl"], metavar="FILE", help="default: eval.jsonl")
    add("--svg", type=Path, metavar="FILE", help="also draw solve rate against depth")
    add("--json", action="store_true", help="print every figure as JSON, instead of tables")


def _report(args: argparse.Namespace) -> int:
    """compare the models whose replies eval has saved"""
    if (
        args.svg
        and args.svg.exists()
        and any(n != "-" and args.svg.samefile(n) for n in args.files)
    ):
        raise Problem("--svg names a file of replies, which it would overwrite")
    found = report.compare(_saved(args.files))
    if not found["models"]:
        raise Problem("there is no reply to report on")
    if found["repeated"]:
        note(
            f"{found['repeated']} lines repeat a model, task and sample. The first of each counts."
        )
    if args.json:
        print(json.dumps(found, indent=2))
    else:
        _print_tables(found)
    if args.svg:
        args.svg.write_text(chart.svg(found), encoding="utf-8")
    return 0


def _saved(names: list[str]) -> Iterator[Json]:
    for name in names:
        with common.open_input(name, rows.DECODING) as file:
            yield from map(rows.with_progress, journal.saved(file, name, note))


def _print_tables(found: Json) -> None:
    models = found["models"]
    # pass@1 is the solve rate. Beside it, each model's largest k, for all that have so many.
    ks = sorted({max(model["pass_at"], key=int) for model in models} - {"1"}, key=int)
    headings = ["tasks", "replies", "solved", "95% interval", *(f"pass@{k}" for k in ks)]
    headings += ["progress", "tokens in", "tokens out", "cut off"]
    common.print_table(
        [["rank", "model", *headings], *([m["rank"], m["name"], *_cells(m, ks)] for m in models)]
    )
    for model in models:
        if 0 < model["without_usage"] < model["replies"]:
            print(f"The tokens of {model['name']} leave out {model['without_usage']} replies.")
    if not found["same_tasks"]:
        print("These models did not all answer the same tasks: compare them by the pairs below.")

    parts = [(part, model["name"]) for model in models for part in model["by_kind"]]
    if len({part["kind"] for part, _ in parts}) > 1:
        parts.sort(key=lambda each: re.sub(r"\d+", lambda n: n[0].zfill(3), each[0]["kind"]))
        print()
        common.print_table(
            [
                ["cube", "model", *headings],
                *([p["kind"], name, *_cells(p, ks)] for p, name in parts),
            ]
        )

    if found["pairs"]:
        print()
        common.print_table(
            [
                ["pair", "same tasks", "difference", "interval", "verdict"],
                *map(_pair, found["pairs"]),
            ]
        )
    elif len(models) > 1:
        print("No two models share a task, so none is ranked above another.")


def _cells(measures: Json, ks: list[str]) -> list[str]:
    def shown(value: float | None, form: str) -> str:
        return "-" if value is None else format(value, form)

    low, high = measures["interval"]
    return [
        measures["tasks"],
        measures["replies"],
        f"{measures['solve_rate']:.1%}",
        f"{low:.1%} to {high:.1%}",
        *(shown(measures["pass_at"].get(k), ".1%") for k in ks),
        shown(measures["progress"], "z.2f"),
        shown(measures["input_tokens"], ",.0f"),
        shown(measures["output_tokens"], ",.0f"),
        measures["cut_off"],
    ]


def _pair(pair: Json) -> list[str]:
    low, high = pair["interval"]
    return [
        f"{pair['first']} against {pair['second']}",
        pair["tasks"],
        f"{pair['difference']:+z.1%}",
        f"{low:+.1%} to {high:+.1%}",
        f"{pair['better']} is better" if pair["better"] else "tie",
    ]
