"""Searches that the page watches as they go."""

import dataclasses
import queue
import threading
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ... import cube
from ...library import Answer, Solver
from ..base.jsontext import Json
from . import par

PULSE_SECONDS = 0.2

# Each better answer, and None as a pulse while there is none. Closing it ends the search.
Search = Generator[Json | None, None, None]


def search(state: str, **settings: Any) -> Search:
    """`settings` are those of `Solver.solve`, and so are its errors."""
    answers: queue.SimpleQueue[Answer | None] = queue.SimpleQueue()
    stop = threading.Event()
    with Solver(background=True) as solver, ThreadPoolExecutor(1) as thread:
        final = thread.submit(solver.solve, state, on_better=answers.put, stop=stop, **settings)
        final.add_done_callback(lambda _: answers.put(None))
        try:
            while True:
                try:
                    answer = answers.get(timeout=PULSE_SECONDS)
                except queue.Empty:
                    yield None
                    continue
                yield _shown(answer or final.result())
                if answer is None:
                    return
        finally:
            stop.set()


def search_for_par(size: int, scramble: str) -> Search:
    """The last answer has the length of `par.of_scramble`, and says whether it is proven."""
    state = cube.apply(cube.solved(size), scramble)
    best = par.unsearched(state, [par.undone(scramble)])
    assert best
    stage = {
        "name": "undone",
        "goal": "the scramble undone",
        "moves": best.moves,
        "count": best.length,
    }
    yield {"count": best.length, "shortest": best.proven, "stages": [stage]}
    for each in par.searches(size):
        for answer in search(state, **each.settings) if each.is_called_for(best) else ():
            if answer:
                moves = " ".join(str(stage["moves"]) for stage in answer["stages"])
                found = par.Par(moves, answer["shortest"])
                best = par.better(found, best)
            yield answer if answer and best is found else None


def search_for_scramble(size: int, seed: int) -> Search:
    """One answer, within about a second: the moves to a random state."""
    with Solver(background=True) as solver:
        scramble = solver.scramble(size, seed=seed)
    stage = {"goal": "a random state", "moves": scramble.moves, "count": scramble.count}
    yield {"count": scramble.count, "shortest": False, "stages": [stage]}


def _shown(answer: Answer) -> Json:
    stages = [dataclasses.asdict(stage) for stage in answer.stages]
    return {"count": answer.count, "shortest": answer.shortest, "stages": stages}
