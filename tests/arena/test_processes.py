"""Real processes: sharing the data, being killed, and lacking tables."""

import http.client
import json
import random
import shlex
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from solver.arena.rules import terms
from solver.arena.service import signing
from solver.arena.service.data import Data
from solver.arena.solving import readiness
from support import ROOT, WithFolder, arena, entry, keys_of, send, tool_call, wait_until

LIVE = {"league": "live", "size": 3}


class WithProcesses(WithFolder):
    def issue(self, *options):
        return arena("token", "issue", "ann", "--data", self.path, *options).stdout.strip()

    def results(self):
        """All that are public, verified."""
        with closing(Data(self.path)) as data:
            data.catch_up()
            results = list(data.store.published_results(None))
            self.assertTrue(all(signing.is_genuine(r, data.key.public_key) for r in results))
            return results


class Sharing(WithProcesses):
    def test_every_answered_call_outlives_a_kill(self):
        access = {"Authorization": f"Bearer {self.issue()}"}
        answered = {}

        def play(url):
            def call(tool, arguments):
                return send(url, tool_call(tool, arguments), access)[1]["result"][
                    "structuredContent"
                ]

            try:
                while True:
                    keys = keys_of(call("start_run", entry(call("create_match", LIVE))))
                    moves = answered[keys["run_id"]] = []
                    for move in "RUFRUFQ":  # the last one ends the run, so kills meet signing too
                        moves += call("apply_moves", keys | {"sequence": move})["accepted_moves"]
            except (OSError, http.client.HTTPException, TypeError):
                return

        draw = random.Random(4)
        for _ in range(4):
            service, url = self.start_service()
            with ThreadPoolExecutor(4) as pool:
                enough = len(answered) + 6
                players = [pool.submit(play, url) for _ in range(4)]
                try:
                    wait_until(lambda enough=enough: len(answered) >= enough)
                    time.sleep(draw.random() / 20)
                finally:
                    service.kill()
            self.assertEqual([player.exception() for player in players], [None] * 4)
            self.assertEqual(service.communicate()[1], "")

        results = {result["run_id"]: result for result in self.results()}
        for run_id, moves in answered.items():
            kept = [move for call in results[run_id]["calls"] for move in call["accepted_moves"]]
            self.assertIn(kept, (moves, [*moves, "RUFRUFQ"[len(moves)]]))
            self.assertEqual(results[run_id]["move_count"], len(kept))
        failures = {result["failure"] for result in results.values()}
        self.assertEqual(failures, {"disconnected", "invalid_notation"})

    def test_two_mcp_processes_and_a_service_leave_each_others_runs_alone(self):
        def call(process, tool, arguments):
            print(json.dumps(tool_call(tool, arguments)), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())["result"]["structuredContent"]

        first, second = (self.spawn("mcp", "--data", self.path) for _ in range(2))
        match = call(first, "create_match", LIVE | {"entrant_count": 2})
        mine = keys_of(call(first, "start_run", entry(match, 0)))
        theirs = keys_of(call(second, "start_run", entry(match, 1)))

        service, _ = self.start_service()
        refused = arena("serve", "--data", self.path, "--port", 0)
        self.assertEqual((refused.returncode, "another service" in refused.stderr), (2, True))
        service.terminate()
        self.assertEqual(service.wait(), 0)

        self.assertEqual(call(first, "get_run", theirs)["run"]["status"], "active")
        second.kill()
        second.wait()
        self.assertEqual(call(first, "get_run", theirs)["run"]["failure"], "disconnected")
        self.assertEqual(
            call(first, "apply_moves", mine | {"sequence": "R"})["accepted_moves"], ["R"]
        )
        self.assertEqual((first.communicate(), first.returncode), (("", ""), 0))
        self.assertEqual([result["failure"] for result in self.results()], ["disconnected"] * 2)

    def test_a_newer_or_damaged_database_is_refused_untouched(self):
        Data(self.path).close()
        file = self.path / "arena.sqlite3"
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA user_version = 99")
        for content, cause in [(file.read_bytes(), "version 99"), (b"x" * 999, "not a database")]:
            file.write_bytes(content)
            before = {each: each.read_bytes() for each in self.path.iterdir()}
            done = arena("mcp", "--data", self.path)
            self.assertEqual((done.returncode, cause in done.stderr), (2, True))
            self.assertEqual({each: each.read_bytes() for each in self.path.iterdir()}, before)

    def test_mistakes_get_one_line_that_names_them(self):
        self.issue()
        for args, env, cause in [
            (["key", "--data", self.path / "arena.sqlite3"], {}, "takes the folder"),
            (["export", "--data", self.path, "--owner", "anne"], {}, "nobody is named 'anne'"),
            (["token", "issue", "ann", "--data", self.path], {}, "renew"),
            (["mcp", "--data", self.path], {"CUBEBENCH_TOKEN": "t"}, "CUBEBENCH_URL"),
        ]:
            done = arena(*args, env=env)
            self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (2, "", 1))
            self.assertIn(cause, done.stderr)

    def test_the_rules_and_the_grader_keep_to_themselves(self):
        rules = "".join(map(Path.read_text, Path(terms.__file__).parent.glob("*.py")))
        self.assertNotRegex(rules, r"import (time|sqlite3|http)|from \.\.(?!base|\. import cube)")
        grader = [sys.executable, "-X", "importtime", ROOT / "solver/solve.py", "--version"]
        imports = subprocess.run(grader, capture_output=True, text=True).stderr
        self.assertIn("select", imports)
        self.assertNotIn("arena", imports)


class Unbuilt(WithFolder):
    """A copy with no tables. Its build only notes its options."""

    def setUp(self):
        super().setUp()
        self.root = self.folder / "a copy"
        shutil.copytree(ROOT / "solver/shortcube", self.root / "solver/shortcube")
        shutil.copy(ROOT / "solver/__init__.py", self.root / "solver")
        shutil.copy(ROOT / "solver/shortcube-arena", self.root / "solver")
        (self.root / "solver/src").symlink_to(ROOT / "solver/src")
        (self.root / "solver/build").symlink_to(ROOT / "solver/build")
        self.build = self.root / "solver/build.py"
        self.build.write_text("import sys\nprint('building with', *sys.argv[1:])")

    def test_tasks_name_the_commands_that_make_their_tables(self):
        choices = [(["--size", size, "--moves", 9], [size]) for size in range(2, 8)]
        for options, sizes in [([], [2, 3]), *choices]:
            done = arena("tasks", *options, root=self.root)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            commands = map(shlex.split, done.stderr.partition(": run ")[2].split("&&"))
            expected = [["python3", str(self.build), "--size", str(size)] for size in sizes]
            self.assertEqual(list(commands), expected)

    def test_par_names_only_the_sizes_that_are_missing(self):
        readiness.require_built([2, 3])  # or else play would build them
        for size in (2, 3):
            arena("play", "--size", size, "--data", self.path)
        (self.root / "solver/tables").mkdir()
        (self.root / "solver/tables/2x2.table").symlink_to(ROOT / "solver/tables/2x2.table")
        export = ["export", "--par", "--data", self.path]
        self.assertIn("not built for the 3x3 yet", arena(*export, root=self.root).stderr)
        (self.root / "solver/build").unlink()
        self.assertIn("not built for the 2x2 or the 3x3 yet", arena(*export, root=self.root).stderr)

    def test_play_builds_for_its_size_once(self):
        plays = [arena("play", "--size", 2, "--data", self.path, root=self.root) for _ in range(2)]
        self.assertEqual([done.returncode for done in plays], [0, 0])
        self.assertIn("building with --no-tables\nmade 2x2", plays[0].stderr)
        self.assertEqual(plays[1].stderr, "")
