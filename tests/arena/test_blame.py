"""What is an attempt, and what is a fault of the arena or the runner."""

import contextlib
import random
import sqlite3
import threading

from solver.arena.rules.terms import HOUR_MS, LOCAL, Moment
from solver.arena.service.referee import Referee
from solver.arena.service.tools import TOOLS
from support import ADMIN, ANN, BOB, RUNNER, WithArena, entry, wait_until

LIMIT = 300_000
FAULT, NO = "internal_server_error", "unauthorized"


class WithRuns(WithArena):
    def outcome(self, keys, caller=ANN):
        """How a run of a one-round match ended, and the attempts on its board."""
        [result] = self.ok("get_results", caller, match_id=keys["match_id"])["results"]
        rows = self.board(result["league"], result["verification"])
        self.assertEqual(result["voided"], result["failure"] in (FAULT, "disconnected"))
        return result["failure"], sum(row["attempts"] for row in rows)

    def jump(self, ms):
        self.now = Moment(self.now.calendar + ms, self.now.steady)


class Faults(WithRuns):
    @contextlib.contextmanager
    def locked_while(self, work):
        """Another program holds the database. `work` is waiting for it when the block begins."""
        with contextlib.closing(sqlite3.connect(self.path / "arena.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            statements = []
            self.data.database._connection.set_trace_callback(statements.append)
            waiting = threading.Thread(target=work)
            waiting.start()
            wait_until(lambda: "BEGIN IMMEDIATE" in statements)
            yield
        waiting.join()

    def test_a_restart_is_no_attempt(self):
        self.sprint()
        keys = self.start(self.create("sprint"))
        self.data.close()
        self.wait(2 * LIMIT)
        self.data = self.open_data()
        self.referee = Referee(self.data, "")
        self.assertEqual(self.outcome(keys), ("disconnected", 1))
        [row] = self.board()
        self.assertEqual((row["completion_rate"], row["voided"]), (1, 1))

    def test_a_call_is_timed_from_its_arrival(self):
        keys = self.start(self.create("sprint"))
        self.wait(700)
        with self.data.arrival() as arrived:
            self.wait(LIMIT)
            self.data.catch_up()
            arguments = keys | {"sequence": self.solution(keys)}
            result = self.referee.call(ANN, "submit_solution", arguments, arrived)["result"]
        self.assertEqual((result["failure"], result["elapsed_ms"]), ("solved", 700))
        self.assertEqual(result["timeline"][1]["duration_ms"], LIMIT)

    def test_an_early_call_does_not_excuse_a_late_one(self):
        keys = self.start(self.create("sprint"))
        with self.data.arrival():
            self.wait(LIMIT)
            late = self.refused("submit_solution", **keys, sequence=self.solution(keys))
        self.assertEqual((late, self.outcome(keys)), ("timeout", ("timeout", 1)))

    def test_a_run_that_a_locked_database_held_up_cannot_lose_on_time(self):
        held, idle = self.start(self.create()), self.start(self.create("sprint"))
        with self.locked_while(lambda: self.ok("apply_moves", **held, sequence="R")):
            self.wait(LIMIT - 5000)
        self.wait(5000)
        self.assertEqual([self.outcome(held), self.outcome(idle)], [(FAULT, 0), ("timeout", 1)])

    def test_a_database_locked_past_the_limit_is_no_attempt(self):
        keys = self.start(self.create())
        with self.locked_while(self.data.catch_up):
            self.wait(LIMIT)
        self.assertEqual(self.outcome(keys), (FAULT, 0))

    def test_an_unwritable_database_is_no_attempt(self):
        keys, spared = self.start(self.create()), self.start(self.create())
        self.data.database.run("PRAGMA query_only = ON")
        with self.assertLogs():
            self.assertEqual(self.refused("apply_moves", **keys, sequence="R"), FAULT)
            self.assertEqual(self.refused("get_run", BOB, **spared), FAULT)
        self.data.database.run("PRAGMA query_only = OFF")
        self.wait(LIMIT)
        self.assertEqual([self.outcome(keys)[0], self.outcome(spared)], [FAULT, ("timeout", 1)])

    def test_a_jump_of_the_calendar_ends_nothing(self):
        match = self.create(entrant_count=2)
        first = self.start(match)
        for ms in (48 * HOUR_MS, -96 * HOUR_MS, 96 * HOUR_MS):
            self.jump(ms)
            self.ok("apply_moves", **first, sequence="x")
        self.start(match, 1)
        self.wait(LIMIT)
        self.assertEqual(self.board("live")[0]["attempts"], 2)

    def test_a_round_still_waits_only_its_hour_after_a_jump(self):
        match = self.create()
        self.jump(48 * HOUR_MS)
        self.data.catch_up()
        self.wait(HOUR_MS)
        self.assertEqual(self.refused("start_run", **entry(match)), NO)

    def test_a_run_that_a_jump_may_have_shut_out_is_no_attempt(self):
        keys = self.start(self.create())
        self.jump(25 * HOUR_MS)  # past its access token
        self.wait(LIMIT)
        self.assertEqual(self.outcome(keys), (FAULT, 0))


class Voiding(WithRuns):
    def test_a_matchs_owner_voids_its_run_even_with_no_call_left(self):
        for caller, ranked in [(RUNNER, True), (LOCAL, False), (ANN, False)]:
            match = self.create(caller=caller, ranked=ranked, limits={"tool_calls": 2})
            keys = self.start(match, caller=caller)
            self.ok("get_run", caller, **keys)
            self.assertEqual(self.refused("void_run", ADMIN, **keys), NO)
            self.ok("void_run", caller, **keys)
            self.assertEqual(self.outcome(keys, caller), ("disconnected", 0))

    def test_a_guest_cannot_void_and_no_loss_can_be_erased(self):
        keys = self.start(self.create(), caller=BOB)
        for caller in (BOB, ANN):
            self.assertEqual(self.refused("void_run", caller, **keys), NO)
        self.ok("cancel_match", match_id=keys["match_id"])
        self.wait(LIMIT)
        self.assertEqual(self.outcome(keys), ("timeout", 1))
        keys = self.start(self.create(caller=RUNNER, ranked=True), caller=RUNNER)
        self.ok("apply_moves", RUNNER, **keys, sequence="Q")
        self.ok("void_run", RUNNER, **keys)
        self.assertEqual(self.outcome(keys, RUNNER), ("invalid_notation", 1))

    def test_no_arguments_make_the_arena_fail_and_so_void_a_run(self):
        draw = random.Random(5)
        values = [None, True, -1, 1e999, 10**400, [], [[]], {}, {"cost_usd": {}}, {"\ud800": 1}]
        values += ["", "\0", "\ud800", "R \udfff", "R\u2028²R", "9" * 5000 + "R", "٣R", "x " * 2000]
        names = ["sequence", "trusted_usage", "additional_time_ms", "match_id", "\ud800"]
        for _ in range(60):
            keys = self.start(self.create(draw.choice(["live", "sprint"]), size=2), caller=BOB)
            for tool in draw.choices([name for name in TOOLS if TOOLS[name].on_a_run], k=5):
                odd = {name: draw.choice(values) for name in names if draw.random() < 0.15}
                moving = "sequence" in TOOLS[tool].schema["required"]
                sequence = {"sequence": draw.choice(values)} if moving else {}
                self.referee.call(BOB, tool, keys | sequence | odd)
            self.assertFalse(self.ok("abandon_run", BOB, **keys)["run"]["voided"])

    def test_its_owner_cancels_a_match_and_what_was_played_stands(self):
        match = self.create(entrant_count=2, trial_count=3)
        asked = {"match_id": match["match_id"]}
        self.ok("abandon_run", **self.start(match))
        self.assertEqual(self.refused("cancel_match", ADMIN, **asked), NO)
        for _ in range(2):
            shown = self.ok("cancel_match", **asked)["match"]
        self.assertEqual((shown["status"], shown["cancelled"]), ("completed", True))
        self.assertEqual(self.refused("start_run", **entry(match, 1)), NO)
        self.assertEqual(self.outcome(asked), ("abandoned", 1))
