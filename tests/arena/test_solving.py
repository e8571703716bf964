"""The page's solver, and building it."""

import json
import os
import time
from contextlib import closing, suppress
from pathlib import Path
from unittest import mock

from solver.arena.solving import desk, par, readiness
from support import ROOT, RUNNER, WithService, cube, wait_until

from solver import _checkout, _engine, library

HARD = cube.apply(cube.SOLVED, cube.scramble(7))
EASY = cube.apply(cube.solved(3), "R U")


def solver_processes():
    """This process's children that are the solver."""
    par._solver.cache_clear()  # which ends those that tests have used for par
    found = []
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it ended meanwhile
            process, name, _, parent = (path / "stat").read_text(errors="replace").split()[:4]
            if (name, parent) == ("(shortcube)", str(os.getpid())):
                found.append(int(process))
    return found


class Solver(WithService):
    def events(self, path, body):
        return [json.loads(line) for line in self.open(path, body)[1]]

    def solve(self, state, metric="all", seconds=1):
        return self.events("/api/solve", {"state": state, "metric": metric, "seconds": seconds})

    def begin_solve(self, state=HARD):
        """The connection, and the kinds of the events as they come."""
        asked = {"state": state, "metric": "all", "seconds": desk.MAX_SECONDS}
        connection, response = self.open("/api/solve", asked)
        return connection, (json.loads(line)["kind"] for line in response)

    def tearDown(self):
        self.doCleanups()
        wait_until(lambda: not solver_processes())

    def script(self, line):
        """A stand-in for the solver's binary."""
        path = self.folder / "solver"
        path.write_text(f"#!/bin/sh\n{line}\n")
        path.chmod(0o700)
        return path

    def test_bad_requests_name_their_cause(self):
        solve = {"state": EASY, "metric": "all", "seconds": 1}
        for path, body, cause in [
            ("/api/solve", "{", "Cannot read"),
            ("/api/solve", solve | {"state": "--help".ljust(54, "U")}, "state"),
            ("/api/solve", solve | {"state": EASY + "U"}, "state"),
            ("/api/solver?size=8", None, "size"),
            ("/api/build", {"size": 8}, "size"),
            ("/api/solve", solve | {"seconds": 61}, "seconds"),
            ("/api/solve", solve | {"metric": "--help"}, "metric"),
            ("/api/par", {"size": 8, "scramble": "R"}, "size"),
            ("/api/par", {"size": 3, "scramble": "R Q"}, "'Q'"),
            ("/api/random-state", {"size": 8, "seed": 1}, "size"),
            ("/api/random-state", {"size": 3, "seed": -1}, "seed"),
        ]:
            self.assertIn(cause, self.json(path, body)["error"]["message"], path)

    def test_answers_shrink_and_solve(self):
        *events, last = self.solve(HARD, "outer")
        answers = [event["answer"] for event in events if event["kind"] == "better"]
        counts = [answer["count"] for answer in answers]
        self.assertEqual((last["kind"], counts), ("done", sorted(counts, reverse=True)))
        moves = " ".join(stage["moves"] for stage in answers[-1]["stages"])
        self.assertTrue(cube.is_solved(cube.apply(HARD, moves)))
        self.assertRegex(moves, r"^([URFDLB]w?['2]? ?)+$")

    def test_par_is_the_arenas_par(self):
        for size, length in [(2, 8), (3, 20), (4, 70), (5, 14)]:
            scramble = cube.scramble(1, size, length)
            events = self.events("/api/par", {"size": size, "scramble": scramble})
            counts = [event["answer"]["count"] for event in events if "answer" in event]
            self.assertEqual(counts[-1], par.of_scramble(size, scramble).length)

    def test_a_random_state_is_the_librarys(self):
        better, done = self.events("/api/random-state", {"size": 3, "seed": 5})
        with library.Solver() as solver:
            moves = solver.scramble(3, seed=5).moves
        self.assertEqual((better["answer"]["stages"][0]["moves"], done["kind"]), (moves, "done"))

    def test_an_impossible_cube_has_stickers_to_look_at(self):
        stickers = list(cube.SOLVED)
        stickers[22], stickers[52] = "F", "U"
        last = self.solve("".join(stickers))[-1]
        self.assertEqual((last["kind"], sorted(last["stickers"])), ("impossible", [22, 52]))
        self.assertEqual(last["cause"], "flipped-edge")

    def test_a_damaged_table_is_offered_for_making_again(self):
        whole = (ROOT / "solver/tables/2x2.table").read_bytes()
        (self.folder / "2x2.table").write_bytes(whole[:64].ljust(len(whole), b"\0"))
        state = cube.apply(cube.solved(2), "R U")
        with (
            mock.patch.object(_checkout, "TABLES", self.folder),
            mock.patch.object(_checkout, "compile", return_value=True),
        ):
            self.assertEqual(self.solve(state)[-1]["kind"], "unbuilt")
            self.assertEqual(self.json("/api/solver?size=2")["state"], "unbuilt")
            self.json("/api/build", {"size": 2})
            wait_until(lambda: self.json("/api/solver?size=2")["state"] == "ready")
            self.assertEqual(self.solve(state)[-1]["kind"], "done")

    def test_each_sizes_tables_are_noticed_as_they_come_and_go(self):
        def states():
            return [self.json(f"/api/solver?size={size}")["state"] for size in (2, 3)]

        table = self.folder / "2x2.table"
        with mock.patch.object(_checkout, "TABLES", self.folder):
            self.assertEqual(states(), ["unbuilt", "unbuilt"])
            table.symlink_to(ROOT / "solver/tables" / table.name)
            self.assertEqual(states(), ["ready", "unbuilt"])
            table.unlink()
            self.assertEqual(self.solve(cube.solved(2))[-1]["kind"], "unbuilt")
            self.assertEqual(states(), ["unbuilt", "unbuilt"])

    def test_a_failure_shows_no_path(self):
        self.solve(EASY)  # the real one says that it is built
        error = {"reply": "error", "kind": "failure", "error": f"no {self.folder}/my tables/a: b"}
        with mock.patch.object(_engine, "BINARY", self.script(f"echo '{json.dumps(error)}'")):
            self.assertEqual(self.solve(EASY)[-1]["message"], "the solver failed: no a: b")

    def test_one_at_a_time_and_each_only_while_it_is_wanted(self):
        with mock.patch.object(desk, "MAX_WAITING", 1):
            first, first_kinds = self.begin_solve()
            self.assertIn("better", first_kinds)
            _, second_kinds = self.begin_solve(EASY)
            self.assertEqual(next(second_kinds), "waiting")
            self.assertEqual([event["kind"] for event in self.solve(EASY)], ["busy"])
        [process] = solver_processes()
        ours = os.getpriority(os.PRIO_PROCESS, 0)
        self.assertEqual(os.getpriority(os.PRIO_PROCESS, process), min(19, ours + 10))
        self.ok("abandon_run", **self.start(self.create()))  # a match goes on meanwhile
        hung_up = time.monotonic()
        first.close()
        self.assertEqual(list(second_kinds)[-1], "done")
        self.assertLess(time.monotonic() - hung_up, desk.MAX_SECONDS / 2)

    def test_a_ranked_match_turns_it_off_at_once(self):
        _, kinds = self.begin_solve()
        self.assertIn("better", kinds)
        match = self.create(caller=RUNNER, ranked=True, visibility="private")
        self.assertEqual(list(kinds)[-1], "off")
        self.assertEqual(solver_processes(), [])
        for events in (self.solve(EASY), self.events("/api/par", {"size": 3, "scramble": "R"})):
            self.assertEqual([event["kind"] for event in events], ["off"])
        self.ok("abandon_run", RUNNER, **self.start(match, caller=RUNNER))
        self.assertEqual(self.solve(EASY)[-1]["kind"], "done")

    def test_beyond_loopback_it_is_off_unless_turned_on(self):
        public = {"public_url": "https://arena.example"}
        for options in [public, {"solver": "off"}]:
            self.serve(**options)
            self.assertEqual(self.solve(EASY)[-1]["kind"], "off")
            with (
                mock.patch.object(readiness, "is_built", return_value=False),
                mock.patch.object(desk.Solver, "make_tables") as build,
            ):
                self.assertEqual(self.json("/api/build", {"size": 3})["state"], "off")
                build.assert_not_called()
        self.serve(**public, solver="on")
        self.assertEqual(self.solve(EASY)[-1]["kind"], "done")

    def test_a_build_is_for_one_size_and_ends_with_the_service(self):
        (self.folder / "build.py").write_text(
            "import os, sys, time\nprint(os.getpid(), *sys.argv[1:], flush=True)\ntime.sleep(99)"
        )
        with (
            mock.patch.object(_checkout, "BUILD", self.folder / "build.py"),
            mock.patch.object(readiness, "is_built", lambda size: size == 2),
            closing(self.server.site.desk) as its_desk,
        ):
            for size in (2, 5, 3):  # the first needs none, and the last must wait
                its_desk.start_build(size)
            wait_until(lambda: its_desk.status(5)["lines"])
            self.assertEqual(its_desk.status(2), {"state": "ready"})
            self.assertEqual(its_desk.status(3)["size"], 5)
            process, *options = its_desk.status(3)["lines"][0].split()
        self.assertEqual(options, ["--no-tables"])
        self.assertRaises(ProcessLookupError, os.kill, int(process), 0)
