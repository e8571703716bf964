"""Short solutions to Rubik's cubes.

import shortcube

solver = shortcube.Solver()
answer = solver.solve(scramble="Rw U2 3F' Lw D Bw2", seconds=1)
print(answer.count, answer.moves)
"""

from .library import Answer, Cube, InputError, Solver, Stage, TableError

__version__ = "1.2.0"
__all__ = ["Answer", "Cube", "InputError", "Solver", "Stage", "TableError"]
