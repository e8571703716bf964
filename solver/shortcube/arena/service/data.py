"""An open data folder, and keeping what is in it true as time passes and processes end.

No process holds a run in memory: each transaction reads the database and first ends whatever is
overdue. So any number of processes can share the data, and a killed one leaves nothing half done.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ..base.commands import arena_command
from ..base.problem import Problem
from ..rules.match import Match, Round
from ..rules.run import Run
from ..rules.terms import Category, Moment
from . import boards, folder, record, signing
from .database import VERSION, Database
from .delays import Delays
from .ed25519 import SigningKey
from .folder import DATABASE, KEY, Folder
from .log import log_fault
from .published import signer_id
from .store import Store


def system_clock() -> Moment:
    """Linux has one steady clock for all processes, so one may time another's run."""
    return Moment(time.time_ns() // 1_000_000, time.monotonic_ns() // 1_000_000)


class Data:
    def __init__(
        self, path: Path, clock: Callable[[], Moment] = system_clock, create: bool = True
    ) -> None:
        self.clock = clock
        self.delays = Delays()
        self.results_signed = 0
        self._spoiled: set[str] = set()  # runs to end as soon as the database can be written
        self._changes_written = 0
        self._key: tuple[bytes, SigningKey] | None = None
        if not create:
            folder.require_a_database(path.expanduser())
        with ExitStack() as opened:
            self.folder = opened.enter_context(closing(Folder(path)))
            with self.folder.alone():
                self._require_no_orphaned_key()
                file = self.folder.private_file(DATABASE)
                self.database = opened.enter_context(closing(Database(file)))
                self.store = Store(self.database)
                if self.folder.is_in_use() and self.database.version < VERSION:
                    raise Problem(f"stop the older arena that is using {self.folder.path} first")
                self._require_the_right_key()
                with self.folder.writing():
                    self._set_up()
                self.folder.sign_in()
            self._opened = opened.pop_all()

    @property
    def key(self) -> SigningKey:
        """It follows the file, which `restore` may replace while we run."""
        with suppress(OSError, Problem):  # a key that is lost meanwhile is still good
            text = (self.folder.path / KEY).read_bytes()
            if not self._key or self._key[0] != text:
                self._key = text, folder.read_key(self.folder.path)
        return self._key[1] if self._key else folder.read_key(self.folder.path)

    def close(self) -> None:
        with self._opened:
            self._try_to_write_back()

    def arrival(self) -> AbstractContextManager[Moment]:
        """The moment at which a call came. Until the block ends, no run times out any later."""
        return self.delays.arrival(self.clock)

    @contextmanager
    def transaction(self) -> Iterator[Moment]:
        """One at a time, across threads and processes. An exception undoes it all."""
        with self.database.turn:
            asked = self.clock()
            try:
                with self.folder.writing(), self.database.transaction():
                    now = self.clock()
                    self.delays.note_wait(asked, now)
                    spoiled = set(self._spoiled)
                    self._end_what_is_overdue(spoiled, now)
                    yield now
            except (sqlite3.Error, OSError):
                self.delays.note_outage(asked, self.clock())
                raise
            self._spoiled -= spoiled
        if not self.folder.is_served_here:  # a service has a thread for it
            self._try_to_write_back()

    def catch_up(self) -> None:
        with self.transaction():
            pass

    def sync_log(self) -> None:
        """Wait until all that is committed is on the disk. It holds up no other thread's call."""
        folder.sync(self.database.log)

    def write_back(self, in_a_hurry: bool = True) -> None:
        """Leave all that is committed in the main file, and on the disk.

        A log that is left behind would spoil an older file that is copied in beside it. Emptying
        it takes several times as long, so in a hurry that waits for a lull in the calls.
        """
        log = self.database.log
        if log.exists() and log.stat().st_size:
            self.sync_log()
            with self.database.turn, self.folder.writing():
                lull = self._changes_written == self.database.changes
                self.database.checkpoint(empty=lull or not in_a_hurry)
                self._changes_written = self.database.changes

    def spoil(self, run: Run) -> None:
        """End an active run as the arena's fault, first thing in the next transaction."""
        self._spoiled.add(run.run_id)

    def time_out(self, run: Run, now: Moment) -> None:
        run.held_up |= self.delays.was_out_at(run.deadline)
        run.time_out(now)
        self.save(run, now)

    def save(self, run: Run, now: Moment) -> None:
        """Save an active run, or one that has just ended along with all that follows from that."""
        self.store.save_run(run, self.folder.process)
        if run.failure:
            match = self.store.match(run.match_id)
            result = record.result(run, match, self.store.calls(run), now)
            self.store.add_result(signing.signed(result, self.key))
            self.results_signed += 1
            match.event_hash = result["event_hash"]
            match.finish(run, now)
            self.save_progress(match, match.round(run.round_id))

    def save_progress(self, match: Match, changed: Round) -> None:
        """Runs reach a board when their round is over, so it tells no more than the match."""
        self.store.save_match(match)
        if changed.over and match.counts_for_a_board:
            for run_id in changed.run_ids:
                boards.enter(self.database, self.store.run(run_id))

    def _end_what_is_overdue(self, spoiled: set[str], now: Moment) -> None:
        horizon = self.delays.horizon(now)
        for process, deadline in self.store.next_deadlines():
            alive = process == self.folder.process or self.folder.is_alive(process)
            if alive and horizon < deadline and not spoiled:
                continue
            for run in self.store.active_runs(process):
                if not alive or run.run_id in spoiled:
                    run.cut_short(Category.INTERNAL if alive else Category.DISCONNECTED)
                    self.save(run, now)
                elif horizon >= run.deadline:
                    self.time_out(run, now)
        for match in self.store.matches_past_entry(now.calendar - (now.steady - horizon)):
            if late := match.current:
                match.close_entry(late, now)
                self.save_progress(match, late)

    def _try_to_write_back(self) -> None:
        try:
            self.write_back(in_a_hurry=False)
        except (sqlite3.Error, OSError):  # all is still in the log
            log_fault("the database could not be checkpointed")

    def _require_no_orphaned_key(self) -> None:
        path = self.folder.path
        if (path / KEY).exists() and not folder.holds_a_database(path):
            raise Problem(
                f"{path} has a signing key, but its {DATABASE} is missing or empty. Move {KEY} away"
                f" to start afresh, or run: {arena_command('restore', 'BACKUP', f'--data={path}')}"
            )

    def _require_the_right_key(self) -> None:
        signer = signer_id(self.database) if self.database.version else None
        if signer and signer != signing.key_id(self.key.public_key):
            raise Problem(f"the key in {self.folder.path} is not the one that signed its results")

    def _set_up(self) -> None:
        """The key comes last, so that a first start that is cut short leaves no orphan."""
        self.database.prepare_for_writing()
        self.database.checkpoint()
        if not (self.folder.path / KEY).exists():
            self.folder.write_key()
        if self.database.value("SELECT public_key FROM signer") != self.key.public_key:
            with self.database.transaction():
                self.database.run("DELETE FROM signer")
                self.database.run("INSERT INTO signer VALUES (?)", self.key.public_key)
            self.database.checkpoint()
