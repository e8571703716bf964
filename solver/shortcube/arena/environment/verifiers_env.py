"""The tasks and the reward, as Prime Intellect's `verifiers` loads an environment."""

import importlib
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..base.problem import Problem
from ..solving import readiness
from . import scoring, tasks
from .progress import progress as measure_progress


def load_environment(
    level: int | Iterable[int] | None = None,
    *,
    size: int | None = None,
    moves: int | None = None,
    depth: int | Iterable[int] | None = None,
    picture: bool = False,
    count: int = 500,
    eval_count: int = 100,
    seed: int = 0,
) -> Any:
    """A SingleTurnEnv that trains on the train split and evaluates on the test split.

    The counts are for each level or depth. With no choice of tasks, it is level 0.
    """
    if level is None and size is None and moves is None and depth is None:
        level = 0
    try:
        train, test = (
            tasks.kinds(_numbers(level), size, moves, _numbers(depth), split, bool(picture))
            for split in ("train", "test")
        )
    except Problem as problem:
        raise ValueError(str(problem).replace("--", "")) from None
    if not all(isinstance(each, int) and each > 0 for each in (count, eval_count)):
        raise ValueError("count and eval_count are whole numbers, from 1")
    verifiers, datasets = map(importlib.import_module, ("verifiers", "datasets"))
    readiness.require_built(kind.size for kind in train)

    def dataset(kinds: list[tasks.Kind], count: int) -> Any:
        # A task of each kind in turn, since `prime eval -n` takes the first few.
        numbered = [
            each for k in kinds for each in enumerate(tasks.make(k, count, seed, warnings.warn))
        ]
        return datasets.Dataset.from_list([row for _, row in sorted(numbered, key=lambda e: e[0])])

    rubric = verifiers.Rubric(
        funcs=[*map(_part, scoring.WEIGHTS), progress], weights=[*scoring.WEIGHTS.values(), 0.0]
    )
    return verifiers.SingleTurnEnv(
        dataset=dataset(train, count), eval_dataset=dataset(test, eval_count), rubric=rubric
    )


def progress(completion: object, info: Mapping[str, Any], answer: object = None) -> float:
    return measure_progress(completion, info, answer) or 0.0


def _part(name: str) -> Callable[[object, object], float]:
    def part(completion: object, info: object) -> float:
        return scoring.score(completion, info)[name]

    part.__name__ = name  # which `verifiers` reports it under
    return part


def _numbers(given: int | Iterable[int] | None) -> list[int]:
    numbers = [] if given is None else list(given) if isinstance(given, Iterable) else [given]
    if isinstance(given, str) or not all(isinstance(number, int) for number in numbers):
        raise ValueError("a level or a depth is a whole number, or a list of them")
    return numbers
