"""eval."""

import argparse
import sys
from contextlib import closing
from pathlib import Path

from ..base.jsontext import Json
from ..base.problem import Problem
from ..environment import evaluation, rows, scoring, tasks
from ..environment.estimates import mean, mean_and_error
from ..environment.evaluation import Question
from ..environment.journal import Journal, model_of
from ..environment.tasks import Kind
from ..outbound.chat import Endpoint, RequestFailed
from . import common, environment, models
from .common import between, note


def add_commands(commands: common.Commands) -> None:
    parser = common.command(commands, "eval", _eval)
    environment.add_choice_of_tasks(parser)
    models.add_options(parser, required=True)
    add = parser.add_argument
    add("--samples", type=between(1, 1024), default=1, metavar="N", help="replies to a task (1)")
    add("--jobs", type=between(1, 64), default=4, metavar="N", help="requests at a time (4)")
    add("--output", type=Path, default="eval.jsonl", metavar="FILE", help="replies (eval.jsonl)")


def _eval(args: argparse.Namespace) -> int:
    """put tasks to models at OpenAI-compatible endpoints; run it again to resume"""
    endpoints, kinds = models.endpoints(args), environment.kinds(args)
    if len({model_of(each.settings) for each in endpoints}) < len(endpoints):
        raise Problem("a --model is given twice; --samples asks each task several times")
    with closing(Journal(args.output, note)) as journal:
        note("Finding par for each task.")
        groups = {each: list(tasks.make(each, args.count, args.seed, note)) for each in kinds}
        exams = [_Exam(endpoint, journal, groups, args.samples) for endpoint in endpoints]
        try:
            for exam in exams:
                name = exam.endpoint.settings["model"]
                waiting = exam.waiting()
                note(f"{name}: {len(waiting)} to ask; {exam.size - len(waiting)} are saved.")
                try:
                    exam.ask(waiting, args.jobs)
                finally:  # after Ctrl-C too
                    if len(exams) > 1:
                        print(f"\n{name}")
                    exam.print_summary()
                if exam.endpoint.unusable.is_set():
                    break
        finally:
            if missing := sum(len(exam.waiting()) for exam in exams):
                note(f"{missing} have no reply in {args.output}. The same command asks for those.")
    return 1 if missing else 0


class _Exam:
    """One model's part of the run."""

    def __init__(
        self,
        endpoint: Endpoint,
        journal: Journal,
        groups: dict[Kind, list[Json]],
        samples: int,
    ) -> None:
        self.endpoint, self._journal, self._groups = endpoint, journal, groups
        self._samples = range(1, samples + 1)
        self._failed: list[str] = []  # the task of each request that failed
        self.size = samples * sum(map(len, groups.values()))

    def waiting(self) -> list[Question]:
        """Every task's first sample comes first, so that a run that is stopped is of use."""
        return [
            (task, sample)
            for sample in self._samples
            for group in self._groups.values()
            for task in group
            if not self._journal.find(self.endpoint.settings, task, sample)
        ]

    def ask(self, waiting: list[Question], jobs: int) -> None:
        terminal = sys.stderr.isatty()
        every = 1 if terminal else max(1, len(waiting) // 10)
        outcomes = evaluation.ask(self.endpoint, waiting, jobs)
        for done, ((task, _), outcome) in enumerate(outcomes, 1):
            if isinstance(outcome, RequestFailed):
                self._failed.append(task["info"]["id"])
                note(f"task {task['info']['id']} failed: {outcome}")
            else:
                self._journal.add(self.endpoint.settings, outcome)
            if done % every == 0 or done == len(waiting):
                end = "\r" if terminal and done < len(waiting) else "\n"
                counts = f"{done}/{len(waiting)} asked, {len(self._failed)} failed"
                print(counts, end=end, file=sys.stderr)

    def print_summary(self) -> None:
        measures = ["reward", *scoring.WEIGHTS, "progress"]
        table: list[list[object]] = [["level", "cube", "scored", "failed", *measures, "cut off"]]
        for kind, group in self._groups.items():
            by_task = [replies for task in group if (replies := self._replies(task))]
            ids = {task["info"]["id"] for task in group}
            table.append(
                [
                    "-" if kind.level is None else kind.level,
                    kind,
                    f"{sum(map(len, by_task))}/{len(group) * len(self._samples)}",
                    sum(failed in ids for failed in self._failed),
                    *(_estimate(by_task, measure) for measure in measures),
                    sum(rows.is_cut_off(row) for replies in by_task for row in replies),
                ]
            )
        common.print_table(table)

    def _replies(self, task: Json) -> list[Json]:
        found = (self._journal.find(self.endpoint.settings, task, n) for n in self._samples)
        return [rows.with_progress(row) for row in found if row]


def _estimate(by_task: list[list[Json]], measure: str) -> str:
    return mean_and_error([mean([row[measure] for row in each]) for each in by_task])
