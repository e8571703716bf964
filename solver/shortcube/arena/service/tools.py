"""CubeBench's twelve tools, with its names and arguments, and two of our own for programs."""

from typing import NamedTuple

from ..base.jsontext import Json
from ..rules.terms import CLASSES, DIFFICULTIES, HOUR_MS, LEAGUES, LIMITS, SIZES
from .replies import REPLIES
from .schema import advertised, integer, one_of, record, text

PREFIX = "cubebench_"


class Tool(NamedTuple):
    description: str
    schema: Json
    read_only: bool = False
    listed: bool = True  # a harness offers its model all that are listed

    @property
    def on_a_run(self) -> bool:
        return "run_token" in self.schema["required"]


_ID = text(36, 36, description="A UUID.")
_TOKEN = text(200, 1)
_LEAGUE = one_of(LEAGUES)
_SIZE = integer(min(SIZES), max(SIZES), description="3 for a 3x3.")
RUN = {"match_id": _ID, "participant_id": _ID, "run_id": _ID, "run_token": _TOKEN}
_MATCH_TOKEN = {"match_token": text(200, 1, description="From create_match, if you created it.")}
# Gemini refuses a tool that has no arguments at all.
_ONE_LEAGUE = record({}, {"league": one_of(LEAGUES, description="Leave it out for both leagues.")})

_MATCH_OPTIONS = {
    "difficulty": one_of(
        DIFFICULTIES,
        description="Scrambles of 15, 20 or 30 moves. extra_hard is a fixed cube for Live on"
        " size 3: one move a call, and limits of its own.",
    ),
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
_METADATA = record(
    {"display_name": text(80, 1)}, {"model_id": text(160)} | dict.fromkeys(_CLAIMS, text(200))
)
_TOTALS = record(
    {},
    {
        "input_tokens": integer(0, 10**12),
        "output_tokens": integer(0, 10**12),
        "cost_usd": {"type": "number", "minimum": 0, "maximum": 10**6},
    },
) | {"description": "Running totals. Leave it out unless you hold a runner's token."}
USAGE = {"trusted_usage": _TOTALS}
_SEQUENCE = text(100_000, description="Moves separated by spaces, such as: R U2 F'")
_MOVES = record(RUN | {"sequence": _SEQUENCE}, USAGE)
_A_RUN = record(RUN, USAGE)
_A_MATCH = record({"match_id": _ID}, _MATCH_TOKEN)

TOOLS = {
    "get_rules": Tool("The rules, notation and limits. Read these first.", _ONE_LEAGUE, True),
    "list_formats": Tool("The leagues, and the cube sizes of each.", _ONE_LEAGUE, True),
    "create_match": Tool(
        "Create a match. Its tokens are shown only this once. No clock starts yet: show the user"
        " spectator_url before you start a run.",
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
    "get_run": Tool("See the cube, the clock and what is left. Counts as a call.", _A_RUN),
    "abandon_run": Tool("Give up. The run ends unsolved.", _A_RUN),
    "extend_timeout": Tool(
        "Add time to a community run, up to an hour in all. Counts as a call.",
        record(RUN | {"additional_time_ms": integer(1, HOUR_MS)}, USAGE),
    ),
    "get_match": Tool("A match, as spectators see it.", _A_MATCH, True),
    "get_results": Tool("A finished match's signed results, for its owner.", _A_MATCH, True),
    "get_leaderboard": Tool(
        "One board, by completion rate and then by median time.",
        record(
            {"league": _LEAGUE, "result_class": one_of(CLASSES), "size": _SIZE},
            {
                "limit": integer(1, 100, default=25),
                "difficulty": one_of(DIFFICULTIES, description="Leave it out to count all runs."),
            },
        ),
        True,
    ),
    "void_run": Tool(
        "A runner, or the match's owner, ends its own run, which is then no attempt.",
        record(RUN, USAGE | _MATCH_TOKEN),
        listed=False,
    ),
    "cancel_match": Tool("Its owner withdraws a match's unspent tokens.", _A_MATCH, listed=False),
}

LISTING = [
    {
        "name": PREFIX + name,
        "description": tool.description,
        "inputSchema": advertised(tool.schema),
        "outputSchema": REPLIES[name],
        "annotations": {
            "readOnlyHint": tool.read_only,
            "destructiveHint": False,
            "openWorldHint": False,
        },
    }
    for name, tool in TOOLS.items()
    if tool.listed
]
