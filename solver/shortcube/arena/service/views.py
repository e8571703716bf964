"""What is shown of runs and matches. Fields are picked one by one, so no secret slips in."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from ... import cube
from ..base.jsontext import Json
from ..rules.match import Match, Round
from ..rules.run import Run
from ..rules.terms import Category, Moment

# The schema is CubeBench's contract. The others are ours, and rise when what they name changes.
VERSIONS = {
    "schema": "2.1.0",
    "engine": "1",
    "notation": "1",
    "generator": "1",
    "prompt": "2",
    "format": "1",
}
COLOURS = dict(zip(cube.FACES, ["white", "red", "green", "yellow", "orange", "blue"], strict=True))
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def date(calendar: int | None) -> str | None:
    if calendar is None:
        return None
    moment = _EPOCH + timedelta(milliseconds=calendar)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def state(stickers: str, size: int) -> Json:
    each = size * size
    faces = {face: list(stickers[i * each : (i + 1) * each]) for i, face in enumerate(cube.FACES)}
    return {"size": size, "facelets": faces}


def for_entrant(run: Run, now: Moment, scramble: str | None = None) -> Json:
    elapsed = run.elapsed(now)
    used = {"time_ms": elapsed, "moves": run.move_count, "tool_calls": run.tool_call_count}
    return {
        "match_id": run.match_id,
        "round_id": run.round_id,
        "participant_id": run.participant_id,
        "run_id": run.run_id,
        "league": run.league,
        "size": run.size,
        "difficulty": run.difficulty,
        "status": "finished" if run.failure else "active",
        "failure": run.failure,
        "solved": run.failure == Category.SOLVED,
        "voided": run.voided,
        "state": state(run.state, run.size),
        "scramble": scramble,
        "previous_accepted_moves": run.previous_accepted_moves,
        "move_count": run.move_count,
        "tool_call_count": run.tool_call_count,
        "elapsed_ms": elapsed,
        "remaining": {name: max(0, run.limits[name] - used[name]) for name in used},
        "face_order": list(cube.FACES),
        "color_scheme": COLOURS,
        "metadata": run.metadata,
        "verification": run.verification,
        "versions": VERSIONS,
        "started_at": date(run.started_at),
        "finished_at": date(run.started_at + elapsed) if run.failure else None,
    }


def revealed_scramble(match: Match, of: Round) -> str | None:
    return match.scramble(of) if of.over and of.run_ids else None


def outline(match: Match) -> Json:
    """A match without its runs."""
    return {
        "match_id": match.match_id,
        **vars(match.settings),
        "result_class": match.settings.result_class,
        "status": match.status,
        "cancelled": match.cancelled,
        "created_at": date(match.created_at),
        "rounds": [
            {
                "round_id": each.round_id,
                "index": index,
                "execution_order": each.execution_order,
                "status": "completed" if each.over else "active" if each.run_ids else "waiting",
                "on_show": each.watchable and bool(each.run_ids),
                "revealed": each.watchable and bool(each.run_ids),
                "expires_at": date(each.expires_at),
                "scramble": revealed_scramble(match, each),
                "seed": None if match.current else each.seed,
            }
            for index, each in enumerate(match.rounds)
        ],
        "participants": [{"participant_id": each} for each in match.participants],
    }


def for_spectator(match: Match, load_run: Callable[[str], Run], now: Moment) -> Json:
    shown, runs = outline(match), []
    for each, outlined in zip(match.rounds, shown["rounds"], strict=True):
        # A solution is as good as the scramble to a rival who is still at work.
        withheld: Json = {} if each.over else {"previous_accepted_moves": []}
        if not match.shows_cubes(each):
            withheld["state"] = None
        for run_id in each.run_ids if each.watchable else []:
            runs.append(for_entrant(load_run(run_id), now, outlined["scramble"]) | withheld)
    names = {run["participant_id"]: run["metadata"]["display_name"] for run in runs}
    for participant in shown["participants"]:
        participant["display_name"] = names.get(participant["participant_id"])
    return shown | {"runs": runs}


def for_creator(
    match: Match, match_token: str, tokens: dict[str, dict[str, str]], site: str
) -> Json:
    def tokens_of(participant: str) -> list[Json]:
        return [
            {
                "round_id": each.round_id,
                "participant_token": tokens[each.round_id][participant],
                "expires_at": date(each.expires_at),
            }
            for each in match.rounds
        ]

    return {
        "match_id": match.match_id,
        "match_token": match_token,
        "difficulty": match.settings.difficulty,
        "spectator_url": f"{site}/matches/{match.match_id}" if match.settings.public else None,
        "participants": [{"participant_id": p, "tokens": tokens_of(p)} for p in match.participants],
        "rounds": [
            {"round_id": each.round_id, "index": index, "execution_order": each.execution_order}
            for index, each in enumerate(match.rounds)
        ],
    }
