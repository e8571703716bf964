"""The reward for a reply."""

import math
from collections.abc import Mapping
from typing import Any

from ... import cube
from ..solving import size_of
from .reply import moves_in, text_of
from .tasks import VERSION

WEIGHTS = {"correctness": 1.0, "efficiency": 0.3, "format": 0.2}


def reward(completion: object, info: Mapping[str, Any], **_: object) -> float:
    """From 0 to 1.5, for a reply (text or chat messages) to the task with this `info`.

    Other keywords are ignored, since training libraries pass every column of a row.
    Raises ValueError if the reply or `info` is not of that form.
    """
    return score(completion, info)["reward"]


def score(reply: object, info: object) -> dict[str, float]:
    """The reward, and its parts before they are weighted."""
    state, par = _cube_and_par(info)
    moves = moves_in(text_of(reply), size=size_of(state))
    solved = cube.is_solved(cube.apply(state, moves)) and bool(moves)
    parts = {
        "correctness": float(solved),
        "efficiency": min(par, len(moves)) / len(moves) if solved else 0.0,
        "format": float(bool(moves)),
    }
    return {"reward": math.fsum(WEIGHTS[name] * part for name, part in parts.items()), **parts}


def _cube_and_par(info: object) -> tuple[str, float]:
    facts = info if isinstance(info, Mapping) else {}
    state, par = facts.get("state"), facts.get("par")
    if not (isinstance(state, str) and isinstance(par, int | float) and par >= 0):
        raise ValueError("info needs the state and par that `tasks` gave it")
    if facts.get("version", VERSION) != VERSION:
        raise ValueError(f"only tasks of version {VERSION} can be scored")
    return state, par
