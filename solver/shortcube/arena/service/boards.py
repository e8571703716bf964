"""Leaderboards. A row is brought up to date with each run, so reading a board adds nothing up."""

import hashlib
import json

from ..base.jsontext import Json, canonical
from ..rules.run import Run
from ..rules.terms import Category
from .database import Database

_CLAIMS = [
    *["model_id", "claimed_provider", "claimed_model", "model_snapshot", "reasoning_effort"],
    *["harness_name", "harness_version", "mcp_client_identity", "system_prompt_hash"],
]


def enter(database: Database, run: Run) -> None:
    """On the board of all runs, and on that of its difficulty if it has one."""
    for difficulty in dict.fromkeys([None, run.difficulty]):
        _enter(database, _board(run.league, run.size, run.verification, difficulty), run)


def _enter(database: Database, board: str, run: Run) -> None:
    [(standing, completed)] = database.run(
        """INSERT INTO standings (board, competitor, attempts, voided) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET attempts = attempts + excluded.attempts,
            voided = voided + excluded.voided
        RETURNING standing, completed""",
        board,
        canonical(run.metadata | {"submitter": run.submitter}).decode(),
        not run.voided,
        run.voided,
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


def rows(
    database: Database,
    league: str,
    size: int,
    result_class: str,
    limit: int,
    difficulty: str | None = None,
) -> list[Json]:
    """Times are those of solved runs."""
    solves = "FROM solves WHERE solves.standing = standings.standing"
    found = database.run(
        f"""SELECT competitor, attempts, completed, voided,
            1.0 * completed / attempts AS completion_rate,
            median_ms, round(1.0 * total_ms / completed, 1) AS mean_ms,
            (SELECT min(elapsed_ms) {solves}) AS minimum_ms,
            (SELECT max(elapsed_ms) {solves}) AS maximum_ms,
            (SELECT run_id {solves} ORDER BY elapsed_ms LIMIT 1) AS best_run_id
        FROM standings WHERE board = ? AND attempts > 0
        ORDER BY completion_rate DESC, median_ms, standing LIMIT ?""",
        _board(league, size, result_class, difficulty),
        limit,
    )
    names = [column[0] for column in found.description]
    return [dict(zip(names, row, strict=True)) | _identity(row[0]) for row in found]


def _identity(competitor: str) -> Json:
    known = json.loads(competitor)
    return {
        "competitor": known["display_name"],
        "identity_key": hashlib.sha256(competitor.encode()).hexdigest(),
        "submitter": known["submitter"],
    } | {name: known.get(name) for name in _CLAIMS}


def _board(league: str, size: int, result_class: str, difficulty: str | None) -> str:
    return "/".join(filter(None, [league, str(size), result_class, difficulty]))
