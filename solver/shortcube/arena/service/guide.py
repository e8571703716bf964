"""The rules in words, for entrants."""

from collections.abc import Sequence

from ..base.jsontext import Json
from ..rules import terms
from .views import VERSIONS

_INSTRUCTIONS = {
    "sprint": "The clock is running. Send one whole solution to cubebench_submit_solution. The run"
    " ends whatever you send.",
    "live": "The clock is running. Send moves to cubebench_apply_moves, in as many batches as you"
    " like; each reply shows the cube. The run ends at the move that solves it, or at a bad one.",
}

_ONE_MOVE_A_CALL = (
    "The clock is running. Send exactly one move in each call of cubebench_apply_moves. You have 20"
    " moves and 20 more calls, so spend none on anything else."
)

_NOTATION = [
    "Separate moves with spaces. U R F D L B turn that face a quarter turn clockwise, as seen from"
    " that face. Add ' for anticlockwise or 2 for a half turn.",
    "Rw or r turns the two outer layers, 3Rw three, 2R only the second, and 2-3Rw the second and"
    " third, to any depth up to the cube's size. M, E and S turn the middle layer of an odd cube as"
    " L, D and F. x, y and z turn the whole cube as R, U and F.",
    "Each face is listed row by row, as seen from outside. The top edge of U borders B, that of D"
    " borders F, and that of the other four borders U. A letter is a colour, named after the face"
    " that had it before the scramble.",
    "The cube is solved when every face has one colour, however it is held.",
]

_RULES: Json = {
    "notation": "\n".join(_NOTATION),
    "sizes": list(terms.SIZES),
    "maximum_size": max(terms.SIZES),
    "difficulties": list(terms.DIFFICULTIES),
    "limits": {name: bounds._asdict() for name, bounds in terms.LIMITS.items()},
    "scoring": "Time ranks; moves do not. A board is one league, size and class, sorted by"
    " completion rate and then by median time. Warm-ups and private matches never rank. A run that"
    " ends as disconnected or internal_server_error is no attempt.",
    "failures": list(terms.Category),
    "fairness": "The clock starts with cubebench_start_run, which is call one. Nothing pauses it."
    " Every later call on the run counts, reads and malformed ones too. Every move counts one,"
    " rotations too. A round's entrants get the same cube, and its scramble is hidden until all"
    " have finished. A round opens when the one before is over, and waits an hour for its entrants."
    " The arena offers no solver.",
    "versions": VERSIONS,
}


def instructions(league: str, difficulty: str | None) -> str:
    return _ONE_MOVE_A_CALL if difficulty == terms.EXTRA_HARD else _INSTRUCTIONS[league]


def rules(leagues: Sequence[str]) -> Json:
    return {
        "leagues": [{"id": id_, "instructions": _INSTRUCTIONS[id_]} for id_ in leagues]
    } | _RULES


def formats(leagues: Sequence[str]) -> list[Json]:
    shared = {"version": VERSIONS["format"], "sizes": list(terms.SIZES), "metric": "elapsed_ms"}
    return [{"id": league, "league": league} | shared for league in leagues]


PROMPT = """\
Compete in a timed Rubik's cube match, using only the cubebench tools and your own reasoning.

1. Call cubebench_get_rules, and learn the notation and the layout of the stickers.
2. If you were given a match_id, participant_id, round_id and participant_token, use them. If not, \
call cubebench_create_match with a league (sprint or live) and a size (3 unless told otherwise). \
Show the user its spectator_url before you go on, so that they can watch.
3. Call cubebench_start_run, with metadata that says truthfully who you are. The clock starts, and \
you get the cube. Later calls need match_id, participant_id, run_id and run_token.
4. In a Sprint, send one whole solution to cubebench_submit_solution. In Live, send moves to \
cubebench_apply_moves until the cube is solved. If you cannot go on, call cubebench_abandon_run.
5. Play each further round with its own token. Then report the outcome as the arena gave it.

Time ranks, and moves do not. Keep tokens out of your replies."""
