"""Putting tasks to a model, several at a time."""

import queue
import threading
from collections.abc import Iterator, Sequence

from ..base.jsontext import Json
from ..outbound.chat import Endpoint, RequestFailed
from . import rows
from .messages import reasoning_of, text_of

Question = tuple[Json, int]  # a task, and which of its samples, from 1


def ask(
    endpoint: Endpoint, questions: Sequence[Question], jobs: int
) -> Iterator[tuple[Question, Json | RequestFailed]]:
    """Each question with its scored row or its failure, as they come. An unusable endpoint ends it.

    The threads are daemons, unlike an executor's, so Ctrl-C does not wait for a slow model.
    """
    waiting = iter(questions)
    finished: queue.SimpleQueue[tuple[Question, Json | RequestFailed] | None] = queue.SimpleQueue()

    def work() -> None:
        try:
            while not endpoint.unusable.is_set() and (question := next(waiting, None)):
                try:
                    finished.put((question, _row(endpoint, *question)))
                except RequestFailed as failure:
                    finished.put((question, failure))
        finally:
            finished.put(None)

    for _ in range(jobs):
        threading.Thread(target=work, daemon=True).start()
    for _ in range(jobs):
        yield from iter(finished.get, None)


def _row(endpoint: Endpoint, task: Json, sample: int) -> Json:
    completion = endpoint.complete(task["prompt"])
    try:
        reply = text_of(completion.message | {"role": "assistant"})
    except ValueError as error:
        raise RequestFailed(str(error)) from None
    outcome = {
        "sample": sample,
        "reply": reply,
        "reasoning": reasoning_of(completion.message),
        "finish_reason": completion.finish_reason,
        "usage": completion.usage,
    }
    return rows.with_progress(rows.scored(task | outcome))
