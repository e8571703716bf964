"""Leaderboards. A row is brought up to date with each run, so reading a board adds nothing up."""

import json

from ..base.jsontext import Json, canonical
from ..rules.run import Run
from ..rules.terms import Category
from .database import Database


def enter(database: Database, run: Run) -> None:
    [(standing, completed)] = database.run(
        """INSERT INTO standings (board, competitor) VALUES (?, ?)
        ON CONFLICT DO UPDATE SET attempts = attempts + 1 RETURNING standing, completed""",
        _board(run.league, run.size, run.verification),
        canonical(run.metadata | {"submitter": run.submitter}).decode(),
    )
    if run.failure != Category.SOLVED:
        return
    database.run("INSERT INTO solves VALUES (?, ?, ?)", standing, run.elapsed_ms, run.run_id)
    completed += 1
    middle = database.column(
        "SELECT elapsed_ms FROM solves WHERE standing = ? ORDER BY elapsed_ms LIMIT ? OFFSET ?",
        standing,
        2 - completed % 2,
        (completed - 1) // 2,
    )
    database.run(
        """UPDATE standings SET completed = ?, total_ms = total_ms + ?, median_ms = ?
        WHERE standing = ?""",
        completed,
        run.elapsed_ms,
        sum(middle) / len(middle),
        standing,
    )


def rows(database: Database, league: str, size: int, result_class: str, limit: int) -> list[Json]:
    """Times are those of solved runs."""
    solves = "FROM solves WHERE solves.standing = standings.standing"
    found = database.run(
        f"""SELECT competitor, attempts, completed, 1.0 * completed / attempts AS completion_rate,
            median_ms, round(1.0 * total_ms / completed, 1) AS mean_ms,
            (SELECT min(elapsed_ms) {solves}) AS minimum_ms,
            (SELECT max(elapsed_ms) {solves}) AS maximum_ms,
            (SELECT run_id {solves} ORDER BY elapsed_ms LIMIT 1) AS best_run_id
        FROM standings WHERE board = ?
        ORDER BY completion_rate DESC, median_ms, standing LIMIT ?""",
        _board(league, size, result_class),
        limit,
    )
    names = [column[0] for column in found.description]
    return [
        dict(zip(names, row, strict=True)) | {"competitor": json.loads(row[0])} for row in found
    ]


def _board(league: str, size: int, result_class: str) -> str:
    return f"{league}/{size}/{result_class}"
