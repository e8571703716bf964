"""Answering the tools. Each call is one transaction, committed before its reply is returned."""

import contextlib
import sqlite3
from collections.abc import Callable
from typing import Any

from ..base.jsontext import Json
from ..base.problem import Problem
from ..rules import match as matches
from ..rules.match import Match
from ..rules.run import Call, Run
from ..rules.terms import LEAGUES, Caller, Category, Moment, Refusal
from . import boards, export, guide, schema, views
from .data import Data
from .log import log_fault
from .store import Store
from .tools import RUN, TOOLS, USAGE

OPEN_MATCHES_EACH = 50
OPEN_MATCHES_IN_ALL = 1000
# Callers with no token have a pool of their own, so that they cannot crowd the others out.
OPEN_MATCHES_AN_ADDRESS = 20
OPEN_MATCHES_OF_VISITORS = 500

_RUN_KEYS = {name: RUN[name] for name in ("run_id", "run_token")}
_BOARD = ("league", "result_class", "size", "difficulty")


class Referee:
    def __init__(self, data: Data, site: str | Callable[[], str]) -> None:
        """`site` is the address at which spectators find the service."""
        self.data = data
        self._store = data.store
        self._site: Callable[[], str] = (lambda: site) if isinstance(site, str) else site

    def call(
        self, caller: Caller, tool: str, arguments: Any, arrived: Moment | None = None
    ) -> Json:
        """A caller that queues calls passes `arrived`, from a `Data.arrival` that is still open."""
        with self.data.arrival() as now:
            return self._call(caller, tool, arguments, arrived or now)

    def _call(self, caller: Caller, tool: str, arguments: Any, arrived: Moment) -> Json:
        try:
            site = self._site() if tool == "create_match" else ""  # it may wait for a lock
            with self.data.transaction() as now:
                try:
                    if TOOLS[tool].on_a_run:
                        reply = self._on_a_run(caller, tool, arguments, arrived, now)
                    else:
                        reply = self._outside_a_run(caller, tool, arguments, site, now)
                    return {"ok": True, **reply}
                except Refusal as refusal:  # committed all the same: a refused call may count
                    return _error(refusal.category, str(refusal))
        except Exception:
            log_fault(f"{tool} failed")
            outcome = " The run is over, and is no attempt." * self._spoil(caller, arguments)
            return _error(Category.INTERNAL, f"The arena failed; its log has the cause.{outcome}")

    def _outside_a_run(
        self, caller: Caller, tool: str, arguments: Any, site: str, now: Moment
    ) -> Json:
        given = schema.checked(TOOLS[tool].schema, arguments)
        leagues = [given["league"]] if "league" in given else LEAGUES
        match tool:
            case "get_rules":
                return guide.rules(leagues)
            case "list_formats":
                return {"formats": guide.formats(leagues)}
            case "create_match":
                return self._create_match(caller, matches.Settings(**given), site, now)
            case "start_run":
                return self._start_run(caller, given, now)
            case "get_match":
                found = self._match(caller, given)
                return {"match": views.for_spectator(found, self._store.run, now)}
            case "get_results":
                return self._results(caller, given)
            case "cancel_match":
                return self._cancel(caller, given, now)
            case _:
                board = {name: given.get(name) for name in _BOARD}
                return board | {"rows": boards.rows(self.data.database, **given)}

    def _create_match(
        self, caller: Caller, settings: matches.Settings, site: str, now: Moment
    ) -> Json:
        owners = self._store.owners_of_open_matches(caller.anonymous)
        each, in_all = (
            (OPEN_MATCHES_AN_ADDRESS, OPEN_MATCHES_OF_VISITORS)
            if caller.anonymous
            else (OPEN_MATCHES_EACH, OPEN_MATCHES_IN_ALL)
        )
        if owners.count(caller.name) >= each or len(owners) >= in_all:
            raise Refusal(
                Category.UNAUTHORIZED,
                f"Too many open matches: {each} each, and {in_all} in all. Finish one, or wait: a"
                " match that nobody enters closes in an hour.",
            )
        match, match_token, tokens = matches.create(caller, settings, now)
        self._store.save_match(match)
        return views.for_creator(match, match_token, tokens, site)

    def _start_run(self, caller: Caller, entry: Json, now: Moment) -> Json:
        schema.require_publishable(entry["metadata"])
        match = self._match(caller, entry)
        run, token = match.start(caller, entry, now)
        self._store.save_match(match)
        self._store.add_call(run, Call(1, "start_run", 0))
        self.data.save(run, now)
        return {
            "run": views.for_entrant(run, now),
            "run_token": token,
            "instructions": guide.instructions(run.league, run.difficulty),
            "limits": run.limits,
        }

    def _cancel(self, caller: Caller, given: Json, now: Moment) -> Json:
        match, token = self._match(caller, given), given.get("match_token")
        if not match.is_owned_by(caller, token):
            raise Refusal(Category.UNAUTHORIZED, "Only its owner cancels a match.")
        if current := match.current:
            match.cancel()
            self.data.save_progress(match, current)
        return {"match": views.for_spectator(match, self._store.run, now)}

    def _results(self, caller: Caller, given: Json) -> Json:
        match = self._match(caller, given)
        # Anyone may export a finished public match, so there a name that others share is enough.
        allowed = caller.name == match.owner or match.is_owned_by(caller, given.get("match_token"))
        if not allowed or match.current:
            raise Refusal(Category.UNAUTHORIZED, "Results are for the owner, once a match is over.")
        return {
            "results": [self._store.result(i) for each in match.rounds for i in each.run_ids],
            "public_key": self.data.key.public_key.hex(),
            "export_version": export.VERSION,
        }

    def _on_a_run(
        self, caller: Caller, tool: str, arguments: Any, arrived: Moment, now: Moment
    ) -> Json:
        run = _run(self._store, caller, arguments, now)
        if not run.failure and arrived.steady >= run.deadline:
            self.data.time_out(run, now)  # an earlier arrival has kept it open
        if run.failure and tool in ("get_run", "abandon_run", "void_run"):
            schema.checked(TOOLS[tool].schema, arguments)
            return {"run": views.for_entrant(run, now, self._scramble(run))}
        run.require_active()

        call = run.count_call(tool, arrived)
        call.duration_ms = now.steady - arrived.steady
        run.held_up |= self.data.delays.held_up(arrived)
        refused = None
        try:
            # First, so that a run that this call ends by its other faults still has its usage.
            if (totals := arguments.get("trusted_usage")) is not None:
                name = "trusted_usage"
                run.report_usage(caller, schema.checked(USAGE[name], totals, name))
            if tool != "void_run":  # which needs no call to spare
                run.require_active()
            self._act(run, call, caller, schema.checked(TOOLS[tool].schema, arguments))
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

    def _act(self, run: Run, call: Call, caller: Caller, given: Json) -> None:
        match call.tool:
            case "submit_solution":
                run.submit(given["sequence"], call)
            case "apply_moves":
                run.apply(given["sequence"], call)
            case "extend_timeout":
                run.extend(given["additional_time_ms"])
            case "abandon_run":
                run.failure = Category.ABANDONED
            case "void_run":
                match = self._store.match(run.match_id)
                run.void(caller, match.is_owned_by(caller, given.get("match_token")))

    def _scramble(self, run: Run) -> str | None:
        if not run.failure:
            return None
        match = self._store.match(run.match_id)
        return views.revealed_scramble(match, match.round(run.round_id))

    def _match(self, caller: Caller, given: Json) -> Match:
        token = given.get("match_token")
        with contextlib.suppress(KeyError):
            match = self._store.match(given["match_id"])
            entering = match.anonymous and match.awaits(given.get("participant_token"))
            if match.settings.public or match.is_owned_by(caller, token) or entering:
                return match
        raise Refusal(
            Category.UNAUTHORIZED,
            "There is no such match, or it is private."
            + " A private match opens to its match_token." * caller.anonymous,
        )

    def _spoil(self, caller: Caller, arguments: Any) -> bool:
        """A run cannot fairly go on after a fault of ours. False if the call named no such run."""
        with contextlib.suppress(Refusal, OSError, Problem, sqlite3.Error, ValueError):
            with contextlib.closing(self.data.database.snapshot()) as database:
                run = _run(Store(database), caller, arguments, self.data.clock())
            run.require_active()
            self.data.spoil(run)
            return True
        return False


def _run(store: Store, caller: Caller, arguments: Any, now: Moment) -> Run:
    """The run that a call is about. Until that is proved, the call cannot count against it."""
    given = arguments if isinstance(arguments, dict) else {}
    keys = schema.checked(schema.record(_RUN_KEYS), {key: given.get(key) for key in _RUN_KEYS})
    with contextlib.suppress(KeyError):
        run = store.run(keys["run_id"])
        ids = {"match_id": run.match_id, "participant_id": run.participant_id}
        agreed = all(given.get(name) in (None, known) for name, known in ids.items())
        if agreed and run.opens_to(caller, keys["run_token"], now):
            return run
    raise Refusal(Category.UNAUTHORIZED, "The run token is expired, or not for these ids.")


def _error(category: str, message: str) -> Json:
    return {"ok": False, "error": {"category": category, "message": message}}
