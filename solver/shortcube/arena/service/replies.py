"""What each tool gives, as JSON Schema.

Clients check refusals against these too, so only `ok` is required.
"""

from ..base.jsontext import Json
from ..rules.terms import Category

_TEXT, _WHOLE, _NUMBER = {"type": "string"}, {"type": "integer"}, {"type": "number"}
_FLAG, _OBJECT = {"type": "boolean"}, {"type": "object"}


def _object(**fields: Json) -> Json:
    return {"type": "object", "properties": fields}


def _list(item: Json) -> Json:
    return {"type": "array", "items": item}


def _or_null(schema: Json) -> Json:
    return schema | {"type": [schema["type"], "null"]}


def _all(schema: Json, names: str) -> dict[str, Json]:
    return dict.fromkeys(names.split(), schema)


def _reply(**fields: Json) -> Json:
    error = _object(category=_TEXT | {"enum": list(Category)}, message=_TEXT)
    return _object(ok=_FLAG, error=error, **fields) | {"required": ["ok"]}


_WORDS = _list(_TEXT)
_MAYBE_TEXT = _or_null(_TEXT)
_LIMITS = _object(**_all(_WHOLE, "time_ms moves tool_calls"))
_VERSIONS = _object(**_all(_TEXT, "schema engine notation generator prompt format"))
_STATE = _object(size=_WHOLE, facelets=_OBJECT | {"additionalProperties": _WORDS})
_RUN = _object(
    **_all(_TEXT, "match_id round_id participant_id run_id league status verification started_at"),
    **_all(_MAYBE_TEXT, "difficulty failure scramble finished_at"),
    **_all(_WHOLE, "size move_count tool_call_count elapsed_ms"),
    **_all(_FLAG, "solved voided"),
    **_all(_WORDS, "previous_accepted_moves face_order"),
    **_all(_OBJECT, "color_scheme metadata"),
    state=_or_null(_STATE),
    remaining=_LIMITS,
    versions=_VERSIONS,
)
_RESULT = _object(
    **_RUN["properties"],
    **_all(_TEXT, "result_id classification submitter_identity seed event_hash"),
    **_all(_TEXT, "signing_key_id signature"),
    **_all(_MAYBE_TEXT, "runner_identity previous_event_hash"),
    **_all(_STATE, "initial_state final_state"),
    **_all(_list(_OBJECT), "calls attempts timeline"),
    success=_FLAG,
    time_to_first_move_ms=_or_null(_WHOLE),
    trusted_usage=_or_null(_OBJECT),
)
_ROUND = _object(round_id=_TEXT, index=_WHOLE, execution_order=_WORDS)
_MATCH = _object(
    **_all(_TEXT, "match_id league visibility result_class status created_at"),
    **_all(_WHOLE, "size entrant_count trial_count"),
    **_all(_FLAG, "ranked warmup cancelled"),
    difficulty=_MAYBE_TEXT,
    limits=_LIMITS,
    rounds=_list(
        _object(**_ROUND["properties"], revealed=_FLAG, **_all(_MAYBE_TEXT, "scramble seed"))
    ),
    participants=_list(_object(participant_id=_TEXT, display_name=_MAYBE_TEXT)),
    runs=_list(_RUN),
)
_ENTRY = _object(round_id=_TEXT, participant_token=_TEXT, expires_at=_MAYBE_TEXT)
_ROW = _object(
    **_all(_TEXT, "competitor identity_key submitter"),
    **_all(_MAYBE_TEXT, "model_id claimed_provider claimed_model model_snapshot reasoning_effort"),
    **_all(_MAYBE_TEXT, "harness_name harness_version mcp_client_identity best_run_id"),
    **_all(_WHOLE, "attempts completed voided"),
    **_all(_or_null(_NUMBER), "median_ms mean_ms minimum_ms maximum_ms"),
    completion_rate=_NUMBER,
)

REPLIES = {
    "get_rules": _reply(
        **_all(_TEXT, "notation scoring fairness"),
        **_all(_WORDS, "difficulties failures"),
        leagues=_list(_object(id=_TEXT, instructions=_TEXT)),
        sizes=_list(_WHOLE),
        maximum_size=_WHOLE,
        limits=_OBJECT,
        versions=_VERSIONS,
    ),
    "list_formats": _reply(
        formats=_list(_object(**_all(_TEXT, "id version league metric"), sizes=_list(_WHOLE)))
    ),
    "create_match": _reply(
        **_all(_TEXT, "match_id match_token"),
        **_all(_MAYBE_TEXT, "difficulty spectator_url"),
        participants=_list(_object(participant_id=_TEXT, tokens=_list(_ENTRY))),
        rounds=_list(_ROUND),
    ),
    "start_run": _reply(run=_RUN, run_token=_TEXT, instructions=_TEXT, limits=_LIMITS),
    **_all(
        _reply(run=_RUN, **_all(_WORDS, "accepted_moves rejected_moves"), result=_or_null(_RESULT)),
        "submit_solution apply_moves",
    ),
    **_all(_reply(run=_RUN), "get_run abandon_run extend_timeout"),
    "get_match": _reply(match=_MATCH),
    "get_results": _reply(results=_list(_RESULT), public_key=_TEXT, export_version=_WHOLE),
    "get_leaderboard": _reply(
        league=_TEXT, result_class=_TEXT, size=_WHOLE, difficulty=_MAYBE_TEXT, rows=_list(_ROW)
    ),
}
