"""What a sample of tasks says about a model, and how surely.

The task is the unit throughout: several replies to one cube are not independent trials.
"""

import math
import statistics
from collections.abc import Sequence


def mean(values: Sequence[float | None]) -> float | None:
    """None unless all are known."""
    known = [value for value in values if value is not None]
    return statistics.fmean(known) if known and len(known) == len(values) else None


def mean_and_error(values: Sequence[float | None]) -> str:
    if (middle := mean(values)) is None:
        return "-"
    if len(values) < 2:
        return f"{middle:z.3f}"
    error = statistics.stdev(value or 0.0 for value in values) / math.sqrt(len(values))
    return f"{middle:z.3f} ± {error:.3f}"


def rate_interval(counts: Sequence[tuple[int, int]]) -> tuple[float, float]:
    """Wilson's 95% interval for the mean share of a task's replies that solve it.

    `counts` are each task's solving replies and all its replies. They are worth as many trials as
    would give their spread: one a task if a task's replies agree, and at most one a reply.
    """
    shares = [solved / replies for solved, replies in counts]
    rate, spread = statistics.fmean(shares), statistics.pvariance(shares)
    trials: float = len(shares)
    if spread:
        most = len(shares) * statistics.harmonic_mean([replies for _, replies in counts])
        trials = min((len(shares) - 1) * rate * (1 - rate) / spread, most)
        trials = max(trials, len(shares))
    z = _deviations(comparisons=1)
    middle = rate + z * z / (2 * trials)
    reach = z * math.sqrt(rate * (1 - rate) / trials + (z / (2 * trials)) ** 2)
    scale = 1 + z * z / trials
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)


def pass_at(k: int, counts: Sequence[tuple[int, int]]) -> float:
    """The chance that k replies hold one that solves, by Chen et al.'s unbiased estimate (2021)."""
    return statistics.fmean(
        1 - math.comb(replies - solved, k) / math.comb(replies, k) for solved, replies in counts
    )


def paired_interval(differences: Sequence[float], comparisons: int) -> tuple[float, float]:
    """For the mean of differences from -1 to 1. All `comparisons` hold together 95% of the time.

    It holds each m for which the sum of (d - m) is within z times the root of the sum of their
    squares: for one reply a task and m = 0, that is McNemar's test. Two squares are added, as if
    each model had won one more task, so that a few tasks that agree do not pass for certainty.
    """
    tasks, z = len(differences), _deviations(comparisons)
    if tasks <= z * z:
        return -1.0, 1.0
    mean = statistics.fmean(differences)
    squares = math.fsum((each - mean) ** 2 for each in differences) + 2
    reach = z * math.sqrt(squares / (tasks * (tasks - z * z)))
    return max(-1.0, mean - reach), min(1.0, mean + reach)


def _deviations(comparisons: int) -> float:
    return statistics.NormalDist().inv_cdf(1 - 0.025 / comparisons)
