"""Whether the solver is ready for a size, and getting it ready."""

import functools
import sys
from collections.abc import Iterable

from ...library import Solver, TableError
from ..base import commands
from ..base.problem import Problem


class NotBuilt(Problem):
    """The solver's binary is missing, or the tables of these sizes."""

    def __init__(self, *sizes: int) -> None:
        cubes = " or the ".join(f"{size}x{size}" for size in sizes)
        builds = " && ".join(map(commands.to_build, sizes))
        super().__init__(f"the solver is not built for the {cubes} yet: run {builds}")


def is_built(size: int) -> bool:
    with Solver() as solver:
        return solver.is_ready(size)


def build(size: int) -> None:
    """With its progress on standard error."""
    note = functools.partial(print, file=sys.stderr)
    note(f"Building the solver for the {size}x{size}, once. It can take a few minutes.")
    with Solver() as solver:
        try:
            solver.make_tables(size, on_progress=note)
        except (TableError, MemoryError, RuntimeError) as error:
            raise Problem(f"the solver could not be built: {error}") from error


def require_built(sizes: Iterable[int]) -> None:
    """An installed solver makes its tables on first use. In a checkout that is left to the user."""
    missing = [size for size in sorted(set(sizes)) if not is_built(size)]
    if missing and Solver().tables:
        raise NotBuilt(*missing)
    for size in missing:
        build(size)
