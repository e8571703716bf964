"""Short solutions to Rubik's cubes.

import shortcube

solver = shortcube.Solver()
answer = solver.solve(scramble="Rw U2 3F' Lw D Bw2", seconds=1)
print(answer.count, answer.moves)
"""

from typing import Any

from .library import Answer, Correction, Cube, InputError, Scramble, Solver, Stage, TableError, Turn

__version__ = "1.2.0"
__all__ = [
    "Answer",
    "Correction",
    "Cube",
    "InputError",
    "Scramble",
    "Solver",
    "Stage",
    "TableError",
    "Turn",
    "load_environment",
]


def load_environment(level: Any = None, **options: Any) -> Any:
    """The cube as an environment of `verifiers`, which looks for this name. See arena-tasks.md."""
    from .arena.environment.verifiers_env import load_environment  # only these callers need it

    return load_environment(level, **options)
