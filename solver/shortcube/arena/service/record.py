"""A result: the whole record of a finished run, secrets of its round included."""

import hashlib
import uuid

from ..base.jsontext import Json, canonical
from ..rules import terms
from ..rules.match import Match
from ..rules.run import Run
from ..rules.terms import Category, Moment
from . import views
from .tools import PREFIX

VERSION = 2
_MOVE_TOOLS = ("submit_solution", "apply_moves")


def result(run: Run, match: Match, calls: list[Json], now: Moment) -> Json:
    played = match.round(run.round_id)
    shown = views.for_entrant(run, now, match.scramble(played))
    usage = dict(run.usage_of_last_call)
    if "cost_usd" in usage:  # as text, because languages print fractions differently
        usage["cost_usd"] = f"{usage['cost_usd']:.6f}"
    ranked = match.settings.ranked
    fields = {
        "result_version": VERSION,
        "rules_version": terms.VERSION,
        "result_id": str(uuid.uuid4()),
        **shown,
        "success": shown["solved"],
        "submitter": run.submitter,
        "submitter_identity": run.submitter,
        "runner_identity": match.owner if ranked else None,
        "classification": (
            "practice" if match.settings.warmup else "ranked" if ranked else "community"
        ),
        "warmup": match.settings.warmup,
        "limits": run.limits,
        "seed": played.seed,
        "initial_state": views.state(match.initial_state(played), run.size),
        "final_state": shown["state"],
        "time_to_first_move_ms": next(
            (call["elapsed_ms"] for call in calls if call["accepted_moves"]), None
        ),
        "calls": calls,
        "attempts": [_attempt(call, run) for call in calls if call["tool"] in _MOVE_TOOLS],
        "timeline": [_timed(call, run) for call in calls],
        "trusted_usage": usage or None,
        "previous_event_hash": match.event_hash,
    }
    return fields | {"event_hash": _event_hash(fields)}


def _event_hash(result: Json) -> str:
    """Carries the match's chain on, over this run's calls and then its end."""
    link: str = result["previous_event_hash"] or result["match_id"]
    ending = {name: result[name] for name in ("run_id", "failure", "elapsed_ms")}
    for event in [*result["calls"], ending]:
        link = hashlib.sha256(link.encode() + canonical(event)).hexdigest()
    return link


def _attempt(call: Json, run: Run) -> Json:
    outcome = _outcome(call, run)
    return {
        "call_index": call["number"],
        "sequence": " ".join(call["accepted_moves"] + call["rejected_moves"]),
        "accepted": call["accepted_moves"],
        "rejected": call["rejected_moves"],
        "failure": None if outcome in ("ok", Category.SOLVED) else outcome,
    }


def _timed(call: Json, run: Run) -> Json:
    return {
        "index": call["number"],
        "tool": PREFIX + call["tool"],
        "received_at": views.date(run.started_at + call["elapsed_ms"]),
        "elapsed_ms": call["elapsed_ms"],
        "duration_ms": call.get("duration_ms", 0),  # version 1 of the database did not keep it
        "outcome": _outcome(call, run),
    }


def _outcome(call: Json, run: Run) -> str:
    """Why the call was refused, or how it ended the run, or `ok`."""
    between_calls = run.voided or run.failure == Category.TIMEOUT
    ended_it = call["number"] == run.tool_call_count and (
        call["tool"] == "void_run" or not between_calls
    )
    return str(call["error"] or (run.failure if ended_it else "ok"))
