"""An open data folder, and keeping what is in it true as time passes and processes end.

No process holds a run in memory: each transaction reads the database and first ends whatever is
overdue. So any number of processes can share the data, and a killed one leaves nothing half done.
"""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from ..base.problem import Problem
from ..rules.match import Match, Round
from ..rules.run import Run
from ..rules.terms import Category, Moment
from . import boards, signing, views
from .database import Database
from .ed25519 import SigningKey
from .folder import Folder
from .store import Store


def system_clock() -> Moment:
    """Linux has one steady clock for all processes, so one may time another's run."""
    return Moment(time.time_ns() // 1_000_000, time.monotonic_ns() // 1_000_000)


class Data:
    def __init__(self, path: Path, clock: Callable[[], Moment] = system_clock) -> None:
        self.clock = clock
        with ExitStack() as opened:
            self.folder = opened.enter_context(closing(Folder(path)))
            with self.folder.alone():
                file = self.folder.private_file("arena.sqlite3")
                self.database = opened.enter_context(closing(Database(file)))
                self.store = Store(self.database)
                self.key = self._signing_key()
                self.folder.sign_in()
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    @contextmanager
    def transaction(self) -> Iterator[Moment]:
        with self.database.transaction():
            now = self.clock()
            self._end_what_is_overdue(now)
            yield now

    def catch_up(self) -> None:
        with self.transaction():
            pass

    def save(self, run: Run, now: Moment) -> None:
        """Save an active run, or one that has just ended along with all that follows from that."""
        self.store.save_run(run, self.folder.process)
        if run.failure:
            match = self.store.match(run.match_id)
            result = views.result(str(uuid.uuid4()), run, match, self.store.calls(run), now)
            self.store.add_result(signing.signed(result, self.key))
            match.finish(run, now)
            self._save_progress(match, match.round(run.round_id))

    def _end_what_is_overdue(self, now: Moment) -> None:
        for process, deadline in self.store.next_deadlines():
            alive = process == self.folder.process or self.folder.is_alive(process)
            if alive and now.steady < deadline:
                continue
            for run in self.store.active_runs(process):
                if not alive:
                    run.failure = Category.DISCONNECTED
                elif now.steady >= run.deadline:
                    run.time_out()
                if run.failure:
                    self.save(run, now)
        for match in self.store.matches_past_entry(now.calendar):
            if late := match.current:
                match.close_entry(late, now)
                self._save_progress(match, late)

    def _save_progress(self, match: Match, changed: Round) -> None:
        """Runs reach a board when their round is over, so it tells no more than the match."""
        self.store.save_match(match)
        if changed.over and match.counts_for_a_board:
            for run_id in changed.run_ids:
                boards.enter(self.database, self.store.run(run_id))

    def _signing_key(self) -> SigningKey:
        earlier = self.store.any_result()
        key = self.folder.signing_key(may_create=earlier is None)
        if earlier and earlier["signing_key_id"] != signing.key_id(key.public_key):
            raise Problem(f"the key in {self.folder.path} is not the one that signed its results")
        return key
