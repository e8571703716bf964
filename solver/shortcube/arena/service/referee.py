"""Answering the tools. Each call is one transaction, committed before its reply is returned."""

import contextlib
from typing import Any

from ..base.jsontext import Json
from ..rules import match as matches
from ..rules.match import Match
from ..rules.run import Call, Run
from ..rules.terms import Caller, Category, Moment, Refusal
from . import access, boards, export, guide, schema, views
from .data import Data
from .log import log_fault
from .tools import RUN, TOOLS

OPEN_MATCHES_EACH = 50
OPEN_MATCHES_IN_ALL = 1000

_RUN_KEYS = {name: RUN[name] for name in ("run_id", "run_token")}


class Referee:
    def __init__(self, data: Data, site: str) -> None:
        """`site` is the address at which spectators find the service."""
        self.data = data
        self._store = data.store
        self._site = site

    def identify(self, access_token: str) -> Caller | None:
        with self.data.database.turn:
            return access.identify(self.data.database, access_token, self.data.clock())

    def call(self, caller: Caller, tool: str, arguments: Any) -> Json:
        try:
            with self.data.transaction() as now:
                try:
                    answer = self._on_a_run if TOOLS[tool].on_a_run else self._outside_a_run
                    return {"ok": True, **answer(caller, tool, arguments, now)}
                except Refusal as refusal:  # committed all the same: a refused call may count
                    return _error(refusal.category, str(refusal))
        except Exception:
            log_fault(f"{tool} failed")
            self._give_up_run(caller, arguments)
            return _error(Category.INTERNAL, "The arena failed; its log has the cause.")

    def _outside_a_run(self, caller: Caller, tool: str, arguments: Any, now: Moment) -> Json:
        given = schema.checked(TOOLS[tool].schema, arguments)
        match tool:
            case "get_rules":
                return guide.RULES
            case "list_formats":
                return {"formats": guide.FORMATS}
            case "create_match":
                return self._create_match(caller, matches.Settings(**given), now)
            case "start_run":
                return self._start_run(caller, given, now)
            case "get_match":
                found = self._match(caller, given["match_id"])
                return {"match": views.for_spectator(found, self._store.run, now)}
            case "get_results":
                return self._results(caller, self._match(caller, given["match_id"]))
            case _:
                return {"rows": boards.rows(self.data.database, **given)}

    def _create_match(self, caller: Caller, settings: matches.Settings, now: Moment) -> Json:
        owners = self._store.owners_of_open_matches()
        if owners.count(caller.name) >= OPEN_MATCHES_EACH or len(owners) >= OPEN_MATCHES_IN_ALL:
            raise Refusal(
                Category.UNAUTHORIZED,
                f"Too many open matches: {OPEN_MATCHES_EACH} each, and {OPEN_MATCHES_IN_ALL} in"
                " all. Finish one, or wait: a match that nobody enters closes in an hour.",
            )
        match, tokens = matches.create(caller, settings, now)
        self._store.save_match(match)
        return views.for_creator(match, tokens, self._site)

    def _start_run(self, caller: Caller, entry: Json, now: Moment) -> Json:
        schema.require_publishable(entry["metadata"])
        match = self._match(caller, entry["match_id"])
        run, token = match.start(caller, entry, now)
        self._store.save_match(match)
        self._store.add_call(run, Call(1, "start_run", 0))
        self.data.save(run, now)
        return {
            "run": views.for_entrant(run, now),
            "run_token": token,
            "instructions": guide.INSTRUCTIONS[run.league],
            "limits": run.limits,
        }

    def _results(self, caller: Caller, match: Match) -> Json:
        if caller.name != match.owner or match.current:
            raise Refusal(Category.UNAUTHORIZED, "Results are for the owner, once a match is over.")
        return {
            "results": [self._store.result(i) for each in match.rounds for i in each.run_ids],
            "public_key": self.data.key.public_key.hex(),
            "export_version": export.VERSION,
        }

    def _on_a_run(self, caller: Caller, tool: str, arguments: Any, now: Moment) -> Json:
        run = self._run(caller, arguments, now)
        if run.failure and tool in ("get_run", "abandon_run"):
            schema.checked(TOOLS[tool].schema, arguments)
            return {"run": views.for_entrant(run, now, self._scramble(run))}
        run.require_active()

        call = run.count_call(tool, now)
        refused = None
        try:
            run.require_active()
            _act(run, call, caller, schema.checked(TOOLS[tool].schema, arguments))
        except Refusal as refusal:
            refused = run.refuse(call, refusal)
        self._store.add_call(run, call)
        self.data.save(run, now)
        if refused:
            raise refused

        scramble = self._scramble(run)
        reply: Json = {"run": views.for_entrant(run, now, scramble)}
        if "sequence" in arguments:
            reply["accepted_moves"] = call.accepted_moves
            reply["rejected_moves"] = call.rejected_moves
            reply["result"] = self._store.result(run.run_id) if scramble else None
        return reply

    def _scramble(self, run: Run) -> str | None:
        if not run.failure:
            return None
        match = self._store.match(run.match_id)
        return views.revealed_scramble(match, match.round(run.round_id))

    def _match(self, caller: Caller, match_id: str) -> Match:
        with contextlib.suppress(KeyError):
            if (match := self._store.match(match_id)).visible_to(caller):
                return match
        raise Refusal(Category.UNAUTHORIZED, "There is no such match, or it is private.")

    def _run(self, caller: Caller, arguments: Any, now: Moment) -> Run:
        """The run that a call is about. Until that is proved, the call cannot count against it."""
        given = arguments if isinstance(arguments, dict) else {}
        keys = schema.checked(schema.record(_RUN_KEYS), {key: given.get(key) for key in _RUN_KEYS})
        with contextlib.suppress(KeyError):
            run = self._store.run(keys["run_id"])
            ids = {"match_id": run.match_id, "participant_id": run.participant_id}
            agreed = all(given.get(name) in (None, known) for name, known in ids.items())
            if agreed and run.opens_to(caller, keys["run_token"], now):
                return run
        raise Refusal(Category.UNAUTHORIZED, "The run token is expired, or not for these ids.")

    def _give_up_run(self, caller: Caller, arguments: Any) -> None:
        """A run cannot fairly go on after a fault of ours, so end it if the database lets us."""
        with contextlib.suppress(Exception), self.data.transaction() as now:
            run = self._run(caller, arguments, now)
            run.require_active()
            run.elapsed_ms, run.failure = run.elapsed(now), Category.INTERNAL
            self.data.save(run, now)


def _act(run: Run, call: Call, caller: Caller, given: Json) -> None:
    if "trusted_usage" in given:
        run.report_usage(caller, given["trusted_usage"])
    match call.tool:
        case "submit_solution":
            run.submit(given["sequence"], call)
        case "apply_moves":
            run.apply(given["sequence"], call)
        case "extend_timeout":
            run.extend(given["additional_time_ms"])
        case "abandon_run":
            run.failure = Category.ABANDONED


def _error(category: str, message: str) -> Json:
    return {"ok": False, "error": {"category": category, "message": message}}
