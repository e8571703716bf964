"""The data folder: earlier versions, backups, damage, and commands that only read."""

import contextlib
import csv
import io
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path
from unittest import mock

from solver.arena.base.problem import Problem
from solver.arena.service import access, backup, folder, signing, verification
from solver.arena.service.archive import Archive
from solver.arena.service.data import Data
from solver.arena.service.referee import Referee
from support import (
    ENVIRONMENT,
    RUNNER,
    Moment,
    WithArena,
    WithFolder,
    arena,
    entry,
    keys_of,
    tool_call,
)

VERSION_1 = Path(__file__).with_name("version-1")
FILES = ["arena.sqlite3", "signing.key"]


def lay_out_version_1(path):
    path.mkdir()
    shutil.copy(VERSION_1 / "signing.key", path)
    with contextlib.closing(sqlite3.connect(path / "arena.sqlite3")) as database:
        database.executescript((VERSION_1 / "arena.sql").read_text())


def exported(path):
    with contextlib.closing(Archive(path)) as archive:
        return list(archive.store.published_results(None))


def contents(path):
    return {each.name: each.read_bytes() for each in path.iterdir()}


def copy_of(path, names, target):
    target.mkdir(exist_ok=True)
    for name in names:
        shutil.copy(path / name, target)
    return target


class Version1(WithArena):
    def open_data(self):
        lay_out_version_1(self.path)
        self.old = json.loads((VERSION_1 / "export.json").read_text())
        self.assertEqual(exported(self.path), self.old["results"])
        self.now = Moment(1_760_000_010_000, 20)
        return super().open_data()

    def test_its_results_stay_as_they_are_and_on_their_boards(self):
        self.sprint(ms=500, size=2, name="Zoë")
        [row] = self.board(size=2)
        facts = [row[name] for name in ("competitor", "attempts", "completed", "median_ms")]
        self.assertEqual(facts, ["Zoë", 3, 2, 1000])
        self.assertEqual(self.board(size=2, result_class="verified")[0]["submitter"], "rita")
        self.assertEqual(exported(self.path)[:3], self.old["results"])
        # The command reads the real clock, and would end the open match or not by its time.
        self.now = Moment(self.now.calendar + 10**10, self.now.steady + 10**10)
        self.data.catch_up()
        for form in ("json", "csv"):
            text = arena("export", "--data", self.path, "--owner", "ann", "--format", form).stdout
            done = arena("verify", "--public-key", self.old["public_key"], text=text)
            self.assertEqual(done.stdout, "5 of 5 results verify.\n")

    def test_its_exports_verify(self):
        for name in ("export.json", "export.csv"):
            done = arena("verify", VERSION_1 / name, "--public-key", self.old["public_key"])
            self.assertEqual((done.stdout, done.stderr), ("3 of 3 results verify.\n", ""))

    def test_its_open_match_goes_on(self):
        second = json.loads((VERSION_1 / "open-match.json").read_text())["entry"]
        keys = keys_of(self.ok("start_run", **second))
        self.ok("apply_moves", **keys, sequence=self.solution(keys))
        results = self.ok("get_results", match_id=second["match_id"])["results"]
        outcomes = [(result["failure"], result["move_count"] > 0) for result in results]
        self.assertEqual(outcomes, [("disconnected", True), ("solved", True)])
        self.assertTrue(all(signing.is_genuine(r, self.data.key.public_key) for r in results))


class Benchmark(WithFolder):
    def test_it_runs_on_data_of_version_1_and_loses_no_call(self):
        lay_out_version_1(self.path)
        small = ["--entrants=2", "--matches=1", "--pause=0", "--results=20", f"--data={self.path}"]
        command = [sys.executable, Path(__file__).with_name("benchmark.py"), *small]
        done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True)
        self.assertRegex(done.stdout + done.stderr, r"(?s)0 of 2 runs lost a call.* of 20 results")


class Opening(WithFolder):
    def test_a_key_without_its_database_is_never_a_fresh_start(self):
        Data(self.path).close()
        for lose in (Path.unlink, Path.touch):
            lose(self.path / "arena.sqlite3")
            before = contents(self.path)
            self.assertRaisesRegex(Problem, "missing or empty.*restore", Data, self.path)
            self.assertEqual(contents(self.path), before)

    def test_a_mistyped_folder_is_not_made(self):
        for command in (["export"], ["key"], ["backup", self.folder / "backup"]):
            done = arena(*command, "--data", self.path)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn("no arena's data", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_data_that_an_older_arena_is_using_is_not_migrated_under_it(self):
        lay_out_version_1(self.path)
        with contextlib.closing(folder.Folder(self.path)) as older:
            older.sign_in()
            self.assertRaisesRegex(Problem, "stop the older", Data, self.path)
            copy = self.folder / "backup"
            backup.back_up(self.path, copy)
            self.assertRaisesRegex(Problem, "stop the older", backup.restore, copy, self.path)
        backup.restore(copy, self.path)
        self.assertEqual(len(exported(self.path)), 3)

    def test_the_two_files_hold_everything_however_mcp_ends(self):
        def call(tool, arguments):
            print(json.dumps(tool_call(tool, arguments)), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())["result"]["structuredContent"]

        copies = []
        for ending in (signal.SIGTERM, signal.SIGKILL):
            process = self.spawn("mcp", "--data", self.path)
            match = call("create_match", {"league": "live", "size": 2})
            call("abandon_run", keys_of(call("start_run", entry(match))))
            process.send_signal(ending)
            process.wait()
            copies.append(copy_of(self.path, FILES, self.folder / ending.name))
        self.assertEqual([len(exported(copy)) for copy in copies], [1, 2])
        self.assertEqual(len(exported(copy_of(copies[0], FILES, self.path))), 1)


class Checkpoints(WithArena):
    def test_none_runs_while_another_process_writes(self):
        self.data.folder.claim_service()
        self.sprint()
        self.assertEqual(self.data.database.value("PRAGMA wal_autocheckpoint"), 0)
        main, other = self.path / "arena.sqlite3", self.open_data()
        self.sprint()
        before = main.stat().st_mtime_ns
        checkpoint = threading.Thread(target=self.data.write_back)
        with other.transaction():
            checkpoint.start()
            checkpoint.join(0.2)
            self.assertEqual((checkpoint.is_alive(), main.stat().st_mtime_ns), (True, before))
        checkpoint.join()
        self.data.write_back()  # in a lull
        self.assertEqual(self.data.database.log.stat().st_size, 0)


class Reading(WithArena):
    def setUp(self):
        super().setUp()
        self.data.folder.claim_service()  # so that the results stay in the log
        self.results = [self.sprint(size=2, name=name) for name in "ABCDEFGH"]
        self.key = self.data.key.public_key.hex()

    def test_a_read_only_copy_needs_no_key_and_is_left_as_it_is(self):
        log = ["arena.sqlite3", "arena.sqlite3-wal"]
        copies = [copy_of(self.path, log, self.folder / "with its log")]
        copies.append(copy_of(self.path, [*log, "arena.sqlite3-shm"], self.folder / "whole"))
        self.data.write_back()
        copies.append(copy_of(self.path, FILES[:1], self.folder / "alone?#%"))
        for copy in copies:
            before = contents(copy).keys(), contents(copy)["arena.sqlite3"]
            with mock.patch.object(os, "access", return_value=False):  # root may write anywhere
                self.assertEqual(exported(copy), self.results)
            self.assertEqual((contents(copy).keys(), contents(copy)["arena.sqlite3"]), before)
        self.assertEqual(arena("key", "--data", copy).stdout.strip(), self.key)
        self.assertEqual(json.loads(arena("export", "--data", copy).stdout)["public_key"], self.key)
        self.assertEqual(list(contents(copy)), FILES[:1])

    def test_a_damaged_row_costs_that_row(self):
        database, lost = self.data.database, self.results[:4]
        database.run("DROP TRIGGER results_never_change")
        for result, body in zip(lost, [b'{"run_id": "cut', b"\xff\xfe", b"[]", b"{}"], strict=True):
            statement = "UPDATE results SET body = CAST(? AS TEXT) WHERE run_id = ?"
            database.run(statement, body, result["run_id"])
        for form in ("json", "csv"):
            done = arena("export", "--data", self.path, "--format", form, "--par")
            named = [result["run_id"] in done.stderr for result in lost]
            self.assertEqual((done.returncode, named), (1, [True] * 4), done.stderr)
            verified = arena("verify", "--public-key", self.key, text=done.stdout).stdout
            self.assertEqual(verified, "4 of 4 results verify.\n")
        self.open_data()

    def test_a_damaged_page_costs_the_rows_on_it(self):
        self.data.write_back()
        file = copy_of(self.path, FILES, self.folder / "copy") / "arena.sqlite3"
        stored = bytearray(file.read_bytes())
        page = stored.index(f'"result_id":"{self.results[3]["result_id"]}'.encode()) // 4096 * 4096
        stored[page : page + 4096] = bytes(4096)
        file.write_bytes(stored)
        done = arena("export", "--data", file.parent)
        saved = json.loads(done.stdout)["results"]
        lost = [result for result in self.results if result not in saved]
        self.assertEqual(done.returncode, 1)
        self.assertTrue(self.results[3] in lost and len(saved) >= 5)
        self.assertTrue(all(result["run_id"] in done.stderr for result in lost), done.stderr)
        self.assertRaisesRegex(Problem, "damaged", backup.back_up, file.parent, self.folder / "b")
        self.assertEqual({each.name for each in self.folder.iterdir()}, {"data", "copy"})

    def test_verify_holds_one_result_at_a_time(self):
        document = json.loads(arena("export", "--data", self.path).stdout)
        document["results"] *= 100
        head, *rows = arena("export", "--data", self.path, "--format", "csv").stdout.splitlines()
        for text in (json.dumps(document, sort_keys=True), "\n".join([head, *rows * 100])):
            check = verification.Check(io.StringIO(text), b"")
            tracemalloc.start()
            self.addCleanup(tracemalloc.stop)
            with mock.patch.object(verification, "is_genuine", lambda *_: False):
                faults = sum(1 for _ in check)
            self.assertEqual(faults, 800)
            self.assertLess(tracemalloc.get_traced_memory()[1], len(text) / 4)
            tracemalloc.stop()

    def test_verify_reads_across_its_blocks(self):
        for form in ("json", "csv"):
            text = arena("export", "--data", self.path, "--format", form).stdout
            for block in (1, 7):
                with mock.patch.object(verification, "_BLOCK", block):
                    check = verification.Check(io.StringIO(f" \n{text}"), bytes.fromhex(self.key))
                    self.assertEqual((list(check), check.count), ([], 8))

    def test_an_export_says_whether_par_is_proven(self):
        self.ok("abandon_run", **self.start(self.create(difficulty="extra_hard")))
        self.sprint(size=3, difficulty="hard")
        text = arena("export", "--data", self.path, "--format", "csv", "--par").stdout
        *small, superflip, drawn = csv.DictReader(io.StringIO(text))
        self.assertEqual({row["par_proven"] for row in small}, {"true"})
        self.assertEqual((superflip["par"], superflip["par_proven"]), ("20", "true"))
        self.assertEqual(drawn["par_proven"], "false")


class Backups(WithArena):
    def setUp(self):
        super().setUp()
        self.data.folder.claim_service()
        self.backup = self.folder / "backups/monday"

    def test_both_commands_work_while_the_service_runs(self):
        first = self.sprint()
        done = arena("backup", self.backup, "--data", self.path)
        self.assertEqual((done.returncode, sorted(contents(self.backup))), (0, FILES))
        self.assertEqual({each.stat().st_mode & 0o77 for each in self.backup.iterdir()}, {0})
        before, second = contents(self.backup), self.sprint()
        self.assertEqual(arena("backup", self.backup, "--data", self.path).returncode, 2)

        done = arena("restore", self.backup, "--data", self.path)
        [kept] = self.path.glob("before-restore-*")
        self.assertIn(str(kept), done.stdout)
        third = self.sprint()
        self.assertEqual((exported(self.path), exported(kept)), ([first, third], [first, second]))
        self.assertEqual((self.board()[0]["attempts"], contents(self.backup)), (2, before))

    def test_going_back_blames_nobody_and_reopens_nothing(self):
        with self.data.transaction() as now:
            for name in "ab":
                access.issue(self.data.database, name, "runner", now)
        running = self.start(self.create())
        played, unplayed = (self.create(caller=RUNNER, ranked=True) for _ in range(2))
        backup.back_up(self.path, self.backup)
        self.ok("abandon_run", RUNNER, **self.start(played, caller=RUNNER))
        with self.data.transaction():
            access.revoke(self.data.database, "a")

        backup.restore(self.backup, self.path)
        self.assertEqual(self.ok("get_run", **running)["run"]["failure"], "disconnected")
        self.assertEqual(self.refused("start_run", RUNNER, **entry(played)), "unauthorized")
        self.start(unplayed, caller=RUNNER)
        known = access.identities(self.data.database, self.now)
        self.assertEqual([expiry is not None for *_, expiry in known], [False, True])

    def test_a_running_service_takes_the_restored_key(self):
        lay_out_version_1(self.folder / "old")
        backup.restore(self.folder / "old", self.path)
        self.sprint()
        key = folder.read_key(VERSION_1).public_key
        self.assertEqual({signing.is_genuine(r, key) for r in exported(self.path)}, {True})

    def test_restore_mends_data_that_is_lost_or_damaged(self):
        results = [self.sprint()]
        backup.back_up(self.path, self.backup)
        self.sprint()
        for name, files, spoil in [
            ("new", [], None),
            ("key alone", FILES[1:], None),
            ("garbage", FILES, b"x" * 9999),
            ("stale log", [*FILES, "arena.sqlite3-wal"], b""),
        ]:
            target = copy_of(self.path, files, self.folder / name)
            if spoil is not None:
                (target / "arena.sqlite3").write_bytes(spoil)
            backup.restore(self.backup, target)
            with contextlib.closing(Data(target)) as data:
                self.assertTrue(Referee(data, "").call(RUNNER, "get_rules", {})["ok"])
            self.assertEqual(exported(target), results, name)

    def test_a_bad_backup_changes_nothing(self):
        results = [self.sprint()]
        backup.back_up(self.path, self.backup)
        for cause, spoil in [
            ("not the one", lambda: shutil.copy(VERSION_1 / "signing.key", self.backup)),
            ("signing.key is missing", (self.backup / "signing.key").unlink),
            ("not a database", lambda: (self.backup / "arena.sqlite3").write_text("x" * 999)),
            ("no arena's data", lambda: shutil.rmtree(self.backup)),
        ]:
            spoil()
            self.assertRaisesRegex(Problem, cause, backup.restore, self.backup, self.path)
        self.assertRaisesRegex(Problem, "both", backup.restore, self.path, self.path)
        self.assertEqual(exported(self.path), results)
