"""The reward for a reply."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, overload

from ... import cube
from .messages import text_of
from .reply import moves_in
from .tasks import VERSION as TASK_VERSION

VERSION = 2  # of the way that a reply is read; saved beside each score
WEIGHTS = {"correctness": 1.0, "efficiency": 0.3, "format": 0.2}
_MOST_PAR = 10_000  # far beyond any task's


@overload
def reward(completion: object, info: Mapping[str, Any], **columns: Any) -> float: ...
@overload
def reward(*, info: Sequence[Mapping[str, Any]], **columns: Any) -> list[float]: ...


# `completions` has no place in the signature, where `verifiers` would take it for a group's reward.
def reward(completion: object = None, info: object = None, **columns: Any) -> float | list[float]:
    """From 0 to 1.5, for a reply (text or chat messages) to the task with this `info`.

    Given `completions` and a list of `info`, as TRL passes them, it gives a list. Other keywords
    are ignored. Raises ValueError if a reply or an `info` is of another form.
    """
    if not isinstance(info, list | tuple):
        return score(completion, info)["reward"]
    replies = columns.get("completions", completion)
    if not isinstance(replies, list | tuple) or len(replies) != len(info):
        raise ValueError("a batch needs as many completions as it has info")
    return [score(*pair)["reward"] for pair in zip(replies, info, strict=True)]


def score(reply: object, info: object, cut_off: bool = False) -> dict[str, float]:
    """The reward, and its parts before they are weighted."""
    state, par = cube_and_par(info)
    moves = moves_in(text_of(reply), state, cut_off)
    solved = bool(moves) and cube.is_solved(cube.apply(state, moves))
    parts = {
        "correctness": float(solved),
        "efficiency": min(par, len(moves)) / len(moves) if solved else 0.0,
        "format": float(bool(moves)),
    }
    return {"reward": math.fsum(WEIGHTS[name] * part for name, part in parts.items()), **parts}


def cube_and_par(info: object) -> tuple[str, float]:
    facts = info if isinstance(info, Mapping) else {}
    state, par = facts.get("state"), facts.get("par")
    if not (isinstance(state, str) and isinstance(par, int | float) and 0 <= par <= _MOST_PAR):
        raise ValueError("info needs the state and par that `tasks` gave it")
    if facts.get("version", TASK_VERSION) != TASK_VERSION:
        raise ValueError(f"only tasks of version {TASK_VERSION} can be scored")
    cube.is_solved(state)  # refuses a state of no cube's length
    return state, par
