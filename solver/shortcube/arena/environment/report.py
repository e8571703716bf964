"""Comparing the models in files of replies."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ... import cube
from ..base.jsontext import Json, compact
from ..outbound.chat import tokens
from . import estimates, journal, rows, tasks

VERSION = 1

_Key = TypeVar("_Key")


class _Reply(NamedTuple):
    solved: bool
    progress: float | None
    cut_off: bool
    input_tokens: int | None
    output_tokens: int | None


@dataclass
class _Model:
    settings: Json
    name: str = ""
    replies: dict[str, dict[int, _Reply]] = field(default_factory=dict)  # by question and sample

    def counts(self, question: str) -> tuple[int, int]:
        replies = self.replies[question].values()
        return sum(reply.solved for reply in replies), len(replies)

    def share(self, question: str) -> float:
        solved, replies = self.counts(question)
        return solved / replies


def compare(saved: Iterable[Json]) -> Json:
    """The report, in the form that `report --json` prints. Models come best first."""
    by_settings: dict[str, _Model] = {}
    facts: dict[str, Json] = {}  # of each question
    repeated = 0
    for row in saved:
        question = journal.question(row)
        model = by_settings.setdefault(journal.model_of(row["settings"]), _Model(row["settings"]))
        samples = model.replies.setdefault(question, {})
        repeated += row["sample"] in samples
        samples.setdefault(row["sample"], _reply(row))
        facts[question] = min(facts.setdefault(question, row["info"]), row["info"], key=_doubt)

    models = list(by_settings.values())
    _name(models)
    models.sort(key=lambda model: -statistics.fmean(map(model.share, model.replies)))
    pairs = _pairs(models)
    beaten = [
        pair["second" if pair["better"] == pair["first"] else "first"]
        for pair in pairs
        if pair["better"]
    ]
    entries = [_entry(model, 1 + beaten.count(model.name), facts) for model in models]
    return {
        "report_version": VERSION,
        "models": sorted(entries, key=lambda entry: entry["rank"]),
        "pairs": pairs,
        "same_tasks": all(len(model.replies) == len(facts) for model in models),
        "repeated": repeated,
    }


def _reply(row: Json) -> _Reply:
    used = [tokens(row.get("usage"), name) for name in ("prompt_tokens", "completion_tokens")]
    return _Reply(bool(row["correctness"]), row["progress"], rows.is_cut_off(row), *used)


def _doubt(info: Json) -> tuple[float, bool]:
    """Rows of different releases may differ on a task's par. The least doubtful is the lowest."""
    return info["par"], not _is_proven(info)


def _is_proven(info: Json) -> bool:
    return bool(info.get("par_proven", cube.size_of(info["state"]) == 2))


def _name(models: list[_Model]) -> None:
    """By the model's name, and by whatever tells it from others of that name."""
    for model in models:
        name = model.settings["model"]
        namesakes = [each.settings for each in models if each.settings["model"] == name]
        differing = [
            value if isinstance(value, str) else compact(value)
            for key, value in model.settings.items()
            if any(other.get(key) != value for other in namesakes)
        ]
        model.name = "".join(c if c.isprintable() else "?" for c in " ".join([name, *differing]))


def _pairs(models: list[_Model]) -> list[Json]:
    shared = [
        (first, second, [first.share(q) - second.share(q) for q in questions])
        for first, second in itertools.combinations(models, 2)
        if (questions := [question for question in first.replies if question in second.replies])
    ]
    pairs = []
    for first, second, differences in shared:
        low, high = estimates.paired_interval(differences, len(shared))
        pairs.append(
            {
                "first": first.name,
                "second": second.name,
                "tasks": len(differences),
                "difference": statistics.fmean(differences),
                "interval": [low, high],
                "better": first.name if low > 0 else second.name if high < 0 else None,
            }
        )
    return pairs


def _entry(model: _Model, rank: int, facts: dict[str, Json]) -> Json:
    def grouped(key: Callable[[Json], _Key]) -> dict[_Key, list[str]]:
        groups = defaultdict(list)
        for question in model.replies:
            groups[key(facts[question])].append(question)
        return groups

    by_kind = grouped(tasks.kind_of)
    by_depth = grouped(
        lambda info: (cube.size_of(info["state"]), bool(info.get("picture")), info["par"])
    )
    return {
        "name": model.name,
        "settings": model.settings,
        "rank": rank,
        **_measures(model, list(model.replies)),
        "by_kind": [
            {"kind": kind} | _measures(model, group) for kind, group in sorted(by_kind.items())
        ],
        "by_depth": [
            {"size": size, "picture": picture, "depth": par}
            | {"proven": all(_is_proven(facts[question]) for question in group)}
            | _measures(model, group)
            for (size, picture, par), group in sorted(by_depth.items())
        ],
    }


def _measures(model: _Model, questions: Sequence[str]) -> Json:
    counts = list(map(model.counts, questions))
    by_task = [model.replies[question].values() for question in questions]
    replies = list(itertools.chain.from_iterable(by_task))
    samples = min(map(len, by_task))
    ks = sorted({k for k in (1, 2, 3, 4, 5, 8, 10, 16, 32, 64, 100, samples) if k <= samples})
    return {
        "tasks": len(questions),
        "replies": len(replies),
        "solve_rate": estimates.pass_at(1, counts),
        "interval": list(estimates.rate_interval(counts)),
        "pass_at": {str(k): estimates.pass_at(k, counts) for k in ks},
        "progress": estimates.mean(
            [estimates.mean([r.progress for r in each]) for each in by_task]
        ),
        "input_tokens": _mean_of_known([reply.input_tokens for reply in replies]),
        "output_tokens": _mean_of_known([reply.output_tokens for reply in replies]),
        "without_usage": sum(None in (r.input_tokens, r.output_tokens) for r in replies),
        "cut_off": sum(reply.cut_off for reply in replies),
    }


def _mean_of_known(values: list[int | None]) -> float | None:
    return estimates.mean([value for value in values if value is not None])
