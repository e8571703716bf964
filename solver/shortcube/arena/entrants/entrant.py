"""What every entrant does: start each round's run, play it, and leave none open."""

import contextlib
import queue
import threading
from collections.abc import Generator, Sequence
from typing import Protocol

from ..base.jsontext import Json
from ..base.problem import Problem
from .client import Client

MOVE_TOOLS = {"sprint": "submit_solution", "live": "apply_moves"}


class Player(Protocol):
    metadata: Json

    def prepare(self, arena: Client) -> None:
        """Do what can be done before a clock runs."""

    def play(self, arena: Client, started: Json, keys: Json) -> None:
        """Work on the run that start_run gave. `keys` are the ids and the token of each call on it.

        Raising Problem says that the fault was not the player's, so the run is no attempt.
        """


def play_rounds(
    arena: Client, match: Json, players: Sequence[Player]
) -> Generator[tuple[int, Json | Problem], None, None]:
    """Seats the players in order. Gives a seat with its run as that starts, and as it ends.

    A Problem stands for a run that a fault has ended, and makes its round the last.
    """
    for player in players:
        player.prepare(arena)
    for index in range(len(match["rounds"])):
        if not (yield from _play_round(arena, match, index, players)):
            return


def as_owner(match: Json) -> Json:
    """The arguments that prove a match ours, even on an open arena and with no access token."""
    return {name: match[name] for name in ("match_id", "match_token")}


def stickers(run: Json) -> str:
    """A run's cube as cube.py and the solver write it."""
    return "".join("".join(run["state"]["facelets"][face]) for face in run["face_order"])


def _play_round(
    arena: Client, match: Json, index: int, players: Sequence[Player]
) -> Generator[tuple[int, Json | Problem], None, bool]:
    """All play at once, so that nobody's token expires while another thinks."""
    ended: queue.SimpleQueue[tuple[int, Json | Exception]] = queue.SimpleQueue()
    open_runs: dict[int, Json] = {}

    def play(seat: int, started: Json, keys: Json) -> None:
        try:
            players[seat].play(arena, started, keys)
            ended.put((seat, arena.call("abandon_run", **keys)["run"]))  # if it is not over
        except Exception as error:
            _void(arena, match, keys)
            ended.put((seat, error))

    seats = [each["participant_id"] for each in match["participants"]]
    went_well = True
    try:
        for participant in match["rounds"][index]["execution_order"]:
            seat = seats.index(participant)
            entry = match["participants"][seat]["tokens"][index]
            ids = {"match_id": match["match_id"], "participant_id": participant}
            started = arena.call(
                "start_run",
                **ids,
                round_id=entry["round_id"],
                participant_token=entry["participant_token"],
                metadata=players[seat].metadata,
            )
            keys = ids | {"run_id": started["run"]["run_id"], "run_token": started["run_token"]}
            open_runs[seat] = keys
            threading.Thread(target=play, args=(seat, started, keys), daemon=True).start()
            yield seat, started["run"]
        while open_runs:
            seat, outcome = ended.get()
            del open_runs[seat]
            if not isinstance(outcome, dict | Problem):
                raise outcome
            went_well &= isinstance(outcome, dict)
            yield seat, outcome
    finally:
        for keys in open_runs.values():
            _void(arena, match, keys)
    return went_well


def _void(arena: Client, match: Json, keys: Json) -> None:
    """Ends a run as no attempt."""
    with contextlib.suppress(Problem):  # so as not to hide why play stopped
        arena.attempt("void_run", keys | as_owner(match))
