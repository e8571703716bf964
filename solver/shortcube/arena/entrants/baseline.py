"""The solver as an entrant. It sees what any other sees: the stickers."""

from ..base.jsontext import Json
from ..solving import par
from .client import Client
from .entrant import MOVE_TOOLS, stickers

_LIVE_BATCH = 5  # moves; one batch would do, but several show a Live run for what it is


class SolverPlayer:
    def __init__(self) -> None:
        self.metadata = {"display_name": "shortcube solver", "harness_name": "shortcube play"}

    def prepare(self, arena: Client) -> None:
        """It needs nothing but the cube."""

    def play(self, arena: Client, started: Json, keys: Json) -> None:
        run = started["run"]
        moves = par.of_state(stickers(run)).moves.split()
        step = _LIVE_BATCH if run["league"] == "live" else max(1, len(moves))
        for first in range(0, len(moves), step):
            sequence = " ".join(moves[first : first + step])
            if not arena.attempt(MOVE_TOOLS[run["league"]], keys | {"sequence": sequence})["ok"]:
                return
