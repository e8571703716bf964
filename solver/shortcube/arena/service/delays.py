"""How the arena has kept entrants waiting, so that none loses a run by it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..rules.terms import Moment

OUTAGE_MS = 1000  # a wait for the database that is this long is a fault of ours


class Delays:
    """All times are the steady clock's."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._unanswered: list[int] = []  # when each call came that is not yet judged
        self._outage = range(0)  # the latest time in which the database could not be written

    @contextmanager
    def arrival(self, clock: Callable[[], Moment]) -> Iterator[Moment]:
        with self._lock:
            arrived = clock()
            self._unanswered.append(arrived.steady)
        try:
            yield arrived
        finally:
            with self._lock:
                self._unanswered.remove(arrived.steady)

    def horizon(self, now: Moment) -> int:
        """The time up to which every call is judged. Later deadlines may yet be met."""
        with self._lock:
            return min([now.steady, *self._unanswered])

    def note_wait(self, asked: Moment, granted: Moment) -> None:
        if granted.steady - asked.steady >= OUTAGE_MS:
            self.note_outage(asked, granted)

    def note_outage(self, noticed: Moment, until: Moment) -> None:
        began = noticed.steady - OUTAGE_MS  # nobody was looking just before
        if began in self._outage:
            began = self._outage.start
        self._outage = range(began, until.steady + 1)

    def held_up(self, arrived: Moment) -> bool:
        """Whether a call that is being judged has waited for an outage to end."""
        return arrived.steady < self._outage.stop

    def was_out_at(self, moment: int) -> bool:
        return moment in self._outage
