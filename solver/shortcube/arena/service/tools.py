"""The twelve tools, with CubeBench's names and arguments."""

from typing import NamedTuple

from ..base.jsontext import Json
from ..rules.terms import CLASSES, HOUR_MS, LEAGUES, LIMITS, SIZES
from .schema import integer, one_of, record, text

PREFIX = "cubebench_"


class Tool(NamedTuple):
    description: str
    schema: Json
    read_only: bool = False

    @property
    def on_a_run(self) -> bool:
        return "run_token" in self.schema["required"]


_ID = text(36, 36, description="A UUID.")
_TOKEN = text(200, 1)
_LEAGUE = one_of(LEAGUES)
_SIZE = integer(min(SIZES), max(SIZES), description="3 for a 3x3.")
RUN = {"match_id": _ID, "participant_id": _ID, "run_id": _ID, "run_token": _TOKEN}

_MATCH_OPTIONS = {
    "entrant_count": integer(1, 8, default=1),
    "trial_count": integer(1, 20, default=1, description="The number of rounds."),
    "ranked": {"type": "boolean", "default": False, "description": "For runners and admins."},
    "warmup": {"type": "boolean", "default": False, "description": "A warm-up never ranks."},
    "visibility": one_of(["public", "private"], default="public"),
    "limits": record({}, {name: integer(**each._asdict()) for name, each in LIMITS.items()})
    | {"default": {}},
}
_CLAIMS = [
    "claimed_provider",
    "claimed_model",
    "model_snapshot",
    "harness_name",
    "harness_version",
    "reasoning_effort",
    "system_prompt_hash",
    "mcp_client_identity",
]
_METADATA = record({"display_name": text(80, 1)}, dict.fromkeys(_CLAIMS, text(200)))
_USAGE = record(
    {},
    {
        "input_tokens": integer(0, 10**12),
        "output_tokens": integer(0, 10**12),
        "cost_usd": {"type": "number", "minimum": 0, "maximum": 10**6},
    },
) | {"description": "Running totals. Leave it out unless you hold a runner's token."}
_MOVES = record(
    RUN | {"sequence": text(100_000, description="Moves separated by spaces, such as: R U2 F'")},
    {"trusted_usage": _USAGE},
)

TOOLS = {
    "get_rules": Tool("The rules, notation and limits. Read these first.", record({}), True),
    "list_formats": Tool("The leagues, and the cube sizes of each.", record({}), True),
    "create_match": Tool(
        "Create a match. Its participant tokens are shown only this once. No clock starts yet.",
        record({"league": _LEAGUE, "size": _SIZE}, _MATCH_OPTIONS),
    ),
    "start_run": Tool(
        "Spend a participant token, start the clock, and get the cube and a run token.",
        record(
            {
                "match_id": _ID,
                "participant_id": _ID,
                "round_id": _ID,
                "participant_token": _TOKEN,
                "metadata": _METADATA,
            }
        ),
    ),
    "submit_solution": Tool("Sprint: submit the whole solution, once. The run ends.", _MOVES),
    "apply_moves": Tool(
        "Live: make moves and see the cube. A bad move ends the run; so does solving it.", _MOVES
    ),
    "get_run": Tool("See the cube, the clock and what is left. Counts as a call.", record(RUN)),
    "abandon_run": Tool("Give up. The run ends unsolved.", record(RUN)),
    "extend_timeout": Tool(
        "Add time to a community run, up to an hour in all. Counts as a call.",
        record(RUN | {"additional_time_ms": integer(1, HOUR_MS)}),
    ),
    "get_match": Tool("A match, as spectators see it.", record({"match_id": _ID}), True),
    "get_results": Tool(
        "A finished match's signed results, for its owner.", record({"match_id": _ID}), True
    ),
    "get_leaderboard": Tool(
        "One board, by completion rate and then by median time.",
        record(
            {"league": _LEAGUE, "result_class": one_of(CLASSES), "size": _SIZE},
            {"limit": integer(1, 100, default=25)},
        ),
        True,
    ),
}
