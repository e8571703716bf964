"""Who is ahead in a match, over the rounds that are over. It ranks as a board does."""

import statistics
from collections.abc import Callable

from ..base.jsontext import Json
from ..rules.match import Match
from ..rules.run import Run
from ..rules.terms import Category


def table(match: Match, load_run: Callable[[str], Run]) -> list[Json]:
    """A row for each entrant who has played, the best first. Equals share a place."""
    rounds = [each for each in match.rounds if each.over and each.run_ids]
    runs = [load_run(run_id) for each in rounds for run_id in each.run_ids]
    rows = []
    for seat, participant in enumerate(match.participants):
        if own := [run for run in runs if run.participant_id == participant]:
            rows.append({"seat": seat, "participant_id": participant} | _totals(own, len(rounds)))
    rows.sort(key=_merit)
    merits = list(map(_merit, rows))
    for row in rows:
        row["place"] = merits.index(_merit(row)) + 1 if row["solved"] else None
    return rows


def _totals(runs: list[Run], rounds: int) -> Json:
    """A round that the entrant stayed away from counts against it. A voided one does not."""
    solved = [run for run in runs if run.failure == Category.SOLVED]
    times = [run.elapsed_ms for run in solved]
    return {
        "metadata": runs[-1].metadata,
        "rounds": rounds - sum(run.voided for run in runs),
        "solved": len(solved),
        "median_ms": statistics.median(times) if times else None,
        "total_ms": sum(times),
        "moves": sum(run.move_count for run in solved),
    }


def _merit(row: Json) -> tuple[float, float]:
    return (-row["solved"] / row["rounds"], row["median_ms"]) if row["solved"] else (0, 0)
