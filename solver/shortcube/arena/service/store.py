"""Matches, runs, calls and results, into the database and out."""

import json

from ..base.jsontext import Json, compact
from ..rules.match import Match, Round, Settings
from ..rules.run import Call, Run
from .database import Database
from .published import Published


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save_match(self, match: Match) -> None:
        self._database.run(
            """INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
            SET open = excluded.open, entry_deadline = excluded.entry_deadline,
                body = excluded.body""",
            match.match_id,
            match.owner,
            match.settings.public,
            match.current is not None,
            match.entry_deadline,
            json.dumps(match, default=vars),
            match.anonymous,
        )

    def match(self, match_id: str) -> Match:
        """KeyError if there is none."""
        fields = self._body("SELECT body FROM matches WHERE match_id = ?", match_id)
        fields["settings"] = Settings(**fields["settings"])
        fields["rounds"] = [Round(**each) for each in fields["rounds"]]
        return Match(**fields)

    def owners_of_open_matches(self, anonymous: bool) -> list[str]:
        query = "SELECT owner FROM matches WHERE open AND anonymous = ?"
        return self._database.column(query, anonymous)

    def owns_a_match(self, name: str) -> bool:
        query = "SELECT 1 FROM matches WHERE owner = CAST(? AS TEXT) LIMIT 1"
        return bool(self._database.value(query, name.encode(errors="replace")))

    def has_open_ranked_match(self) -> bool:
        query = "SELECT 1 FROM matches WHERE open AND json_extract(body, '$.settings.ranked')"
        return bool(self._database.value(query + " LIMIT 1"))

    def public_matches(self, is_open: bool, skipped: int, count: int) -> list[Match]:
        """The newest first."""
        # The `+` makes SQLite use the index of open matches, not read all of them in order.
        which = "open ORDER BY +rowid" if is_open else "NOT open ORDER BY rowid"
        query = f"SELECT match_id FROM matches WHERE public AND {which} DESC LIMIT ? OFFSET ?"
        return [self.match(match_id) for match_id in self._database.column(query, count, skipped)]

    def matches_past_entry(self, calendar: int) -> list[Match]:
        query = "SELECT match_id FROM matches WHERE entry_deadline <= ?"
        return [self.match(match_id) for match_id in self._database.column(query, calendar)]

    def save_run(self, run: Run, process: str) -> None:
        """A run stays with the process that first saved it."""
        self._database.run(
            """INSERT INTO runs VALUES (?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET deadline = excluded.deadline, body = excluded.body""",
            run.run_id,
            process,
            None if run.failure else run.deadline,
            compact(vars(run)),
        )

    def run(self, run_id: str) -> Run:
        """KeyError if there is none."""
        return Run(**self._body("SELECT body FROM runs WHERE run_id = ?", run_id))

    def next_deadlines(self) -> list[tuple[str, int]]:
        """Each process with active runs, and when the first of them is due."""
        return self._database.run(
            "SELECT process, min(deadline) FROM runs WHERE deadline IS NOT NULL GROUP BY process"
        ).fetchall()

    def active_runs(self, process: str) -> list[Run]:
        query = "SELECT run_id FROM runs WHERE process = ? AND deadline IS NOT NULL"
        return [self.run(run_id) for run_id in self._database.column(query, process)]

    def add_call(self, run: Run, call: Call) -> None:
        statement = "INSERT INTO calls VALUES (?, ?, ?)"
        self._database.run(statement, run.run_id, call.number, compact(vars(call)))

    def calls(self, run: Run, after: int = 0) -> list[Json]:
        query = "SELECT body FROM calls WHERE run_id = ? AND number > ? ORDER BY number"
        return [json.loads(body) for body in self._database.column(query, run.run_id, after)]

    def add_result(self, result: Json) -> None:
        statement = "INSERT INTO results VALUES (?, ?, ?)"
        self._database.run(statement, result["run_id"], result["match_id"], compact(result))

    def result(self, run_id: str) -> Json:
        return self._body("SELECT body FROM results WHERE run_id = ?", run_id)

    def published_results(
        self, owner: str | None, match_id: str | None = None, board: Json | None = None
    ) -> Published:
        return Published(self._database, owner, match_id, board)

    def _body(self, query: str, key: str) -> Json:
        if (body := self._database.value(query, key)) is None:
            raise KeyError(key)
        fields: Json = json.loads(body)
        return fields
