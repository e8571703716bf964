"""One thread that answers the calls of all connections, in the order in which they came."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future

from .exchange import Reply

_Job = tuple[Callable[[], Reply], Future[Reply]]


class Clerk:
    """It does all that is waiting before it wakes anyone.

    SQLite lets go of Python's lock at every statement. Threads that are awake then pass it to and
    fro, which costs about a quarter of a call's time.
    """

    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[_Job] = queue.SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    def answer(self, respond: Callable[[], Reply]) -> Reply:
        """What `respond` returns or raises."""
        promise = Future[Reply]()
        self._waiting.put((respond, promise))
        return promise.result()

    def _work(self) -> None:
        while True:
            jobs = [self._waiting.get()]
            jobs += [self._waiting.get() for _ in range(self._waiting.qsize())]
            replies = []
            for respond, promise in jobs:
                try:
                    replies.append((promise, respond()))
                except Exception as fault:
                    promise.set_exception(fault)
            for promise, reply in replies:
                promise.set_result(reply)
