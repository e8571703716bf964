"""What every entrant does: start each round's run, play it, and leave none open."""

import contextlib
from collections.abc import Generator
from typing import Protocol

from ..base.jsontext import Json
from ..base.problem import Problem
from .client import Client

MOVE_TOOLS = {"sprint": "submit_solution", "live": "apply_moves"}


class Player(Protocol):
    metadata: Json

    def play(self, arena: Client, run: Json, keys: Json) -> None:
        """Work on a run. `keys` are the ids and the token that each call on it needs."""


def play_rounds(arena: Client, match: Json, player: Player) -> Generator[Json, None, None]:
    """Play as the first participant of a match. Gives each run as it starts, and as it ends."""
    participant = match["participants"][0]
    ids = {"match_id": match["match_id"], "participant_id": participant["participant_id"]}
    for entry in participant["tokens"]:
        started = arena.call(
            "start_run",
            **ids,
            round_id=entry["round_id"],
            participant_token=entry["participant_token"],
            metadata=player.metadata,
        )
        keys = ids | {"run_id": started["run"]["run_id"], "run_token": started["run_token"]}
        try:
            yield started["run"]
            player.play(arena, started["run"], keys)
        finally:
            with contextlib.suppress(Problem):  # so as not to hide why play stopped
                arena.attempt("abandon_run", keys)  # a run that is over stays as it is
        yield arena.call("get_run", **keys)["run"]


def stickers(run: Json) -> str:
    """A run's cube as cube.py and the solver write it."""
    return "".join("".join(run["state"]["facelets"][face]) for face in run["face_order"])
