"""What a sample of tasks says about a model, and how surely.

The task is the unit throughout: several replies to one cube are not independent trials.
"""

import math
import statistics
from collections.abc import Sequence


def mean_and_error(values: Sequence[float]) -> str:
    if len(values) < 2:
        return f"{values[0]:.3f}" if values else "-"
    error = statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.3f} ± {error:.3f}"
