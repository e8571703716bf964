"""Copying the data out and back in, while other processes use it or not.

A backup is a folder like the data's own, whose database is one whole file.
"""

import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from ..base.commands import arena_command
from ..base.problem import Problem
from . import folder, signing
from .archive import Archive
from .data import Data
from .database import Database, Newer
from .folder import DATABASE, KEY, Folder
from .published import signer_id


def back_up(source: Path, target: Path) -> int:
    """The number of results. The target appears whole, or not at all."""
    target = target.expanduser().resolve()
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise Problem(f"{target} is already there: name a new folder, so that nothing is lost")
    with closing(Archive(source)) as archive:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as scratch:
            draft = Path(scratch) / "backup"
            count = _copy(archive, draft)
            draft.rename(target)
    folder.sync(target.parent)
    return count


def restore(source: Path, target: Path) -> tuple[int, Path | None]:
    """The number of results, and where the data that they replace is kept."""
    with closing(Archive(source)) as archive, closing(Folder(target)) as home:
        if archive.path.samefile(home.path):
            raise Problem(f"{home.path} is both the backup and the data")
        key = folder.read_key(archive.path).public_key
        if signer_id(archive.database) not in (None, signing.key_id(key)):
            raise Problem(f"the key in {archive.path} is not the one that signed its results")
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=home.path) as scratch:
            draft = Path(scratch) / "backup"
            count = _copy(archive, draft)
            with home.alone(), home.writing():
                kept = _keep_what_is_there(home)
                _end_what_cannot_go_on(draft, kept)
                _put_in_place(draft, home)
    return count, kept


def _copy(archive: Archive, draft: Path) -> int:
    draft.mkdir(0o700)
    (draft / DATABASE).touch(0o600)
    with closing(Database(draft / DATABASE)) as copy:
        archive.database.copy_into(copy)
        copy.run("PRAGMA journal_mode = DELETE")
        if not copy.is_sound():
            rescue = arena_command("export", f"--data={archive.path}")
            raise Problem(f"{archive.database.path} is damaged. To save what can be read: {rescue}")
        count: int = copy.value("SELECT count(*) FROM results")
    if (archive.path / KEY).exists():
        (draft / KEY).touch(0o600)
        shutil.copyfile(archive.path / KEY, draft / KEY)
    for path in [*draft.iterdir(), draft]:
        folder.sync(path)
    return count


def _keep_what_is_there(home: Folder) -> Path | None:
    """As a backup; or, if it is past that, by moving its files away as they are."""
    files = [path for path in home.path.glob(DATABASE + "*") if path.is_file()]
    if not (files or (home.path / KEY).exists()):
        return None
    when = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    kept = Path(tempfile.mkdtemp(prefix=f"before-restore-{when}-", dir=home.path))
    try:
        back_up(home.path, kept)
    except (Problem, sqlite3.DatabaseError) as fault:
        if isinstance(fault, Newer) or home.is_in_use():
            kept.rmdir()
            advice = "" if isinstance(fault, Newer) else "; stop what is using it, and try again"
            raise Problem(f"{fault}{advice}") from None
        for path in [*files, home.path / KEY]:
            with suppress(FileNotFoundError):
                path.rename(kept / path.name)
    return kept


def _end_what_cannot_go_on(draft: Path, replaced: Path | None) -> None:
    """Going back in time must not let a cube be played twice, or a revoked token work again."""
    with closing(Data(draft)) as data, data.transaction():  # which disconnects the active runs
        later = _opened(replaced)
        if not later:
            return
        with closing(later):
            for match_id in data.database.column("SELECT match_id FROM matches WHERE open"):
                match = data.store.match(match_id)
                started = later.database.value(
                    """SELECT sum(json_array_length(value, '$.run_ids')) + (NOT open)
                    FROM matches, json_each(body, '$.rounds') WHERE match_id = ?""",
                    match_id,
                )
                known = sum(len(each.run_ids) for each in match.rounds)
                if (started or 0) > known and (current := match.current):
                    match.cancel()
                    data.save_progress(match, current)
            names = set(later.database.column("SELECT name FROM identities"))
            valid = set(later.database.column("SELECT digest FROM access_tokens"))
        for digest, name in data.database.run("SELECT digest, name FROM access_tokens").fetchall():
            if name in names and digest not in valid:
                data.database.run("DELETE FROM access_tokens WHERE digest = ?", digest)


def _opened(path: Path | None) -> Archive | None:
    """None unless it can be relied on."""
    with suppress(Problem):
        if path and (archive := Archive(path)):
            if archive.database.is_sound():
                return archive
            archive.close()
    return None


def _put_in_place(draft: Path, home: Folder) -> None:
    """Through SQLite if there is a database, since other processes may have it open."""
    if folder.holds_a_database(home.path):
        with (
            closing(Database(draft / DATABASE)) as restored,
            closing(Database(home.path / DATABASE)) as present,
        ):
            if home.is_in_use() and present.version < restored.version:
                raise Problem(f"stop the older arena that is using {home.path} first")
            present.run("PRAGMA wal_autocheckpoint = 0")
            restored.copy_into(present)
            present.checkpoint()
    else:
        (draft / DATABASE).replace(home.path / DATABASE)
    home.write_key((draft / KEY).read_text())
