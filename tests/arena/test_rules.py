"""Runs, rounds and boards, through the tools."""

import itertools
import random
import statistics
import unittest
from unittest import mock

from solver.arena.rules import notation
from solver.arena.rules.terms import HOUR_MS, Moment, Refusal
from solver.arena.service import referee
from support import ANN, BOB, RUNNER, WithArena, cube, entry, stickers

MALFORMED = "malformed_tool_arguments"


class Notation(unittest.TestCase):
    def assert_means(self, size, word, moves):
        state = "".join(map(chr, range(256, 256 + 6 * size * size)))
        self.assertEqual(
            notation.read(word, size).applied_to(state), cube.apply(state, moves), word
        )

    def test_it_agrees_with_cube_py_on_every_size(self):
        for size in range(2, 8):
            names = [*cube.FACES, *"xyz", *"MES" * (size % 2)]
            names += [f"{n}{f}{w}" for n in range(2, size) for f in cube.FACES for w in ("", "w")]
            for name, amount in itertools.product(names, ["", "2", "'", "2'", "’"]):
                self.assert_means(size, name + amount, name + amount)

    def test_what_it_adds(self):
        self.assert_means(5, "r'", "Rw'")
        self.assert_means(5, "3u2", "3Uw2")
        self.assert_means(7, "2-4Fw'", "2F' 3F' 4F'")
        self.assert_means(5, "5Rw", "x")
        self.assert_means(5, "5R", "L'")
        self.assert_means(2, "Rw", "x")

    def test_what_it_refuses(self):
        for category, words in {
            "invalid_notation": [
                "Q",
                "RU",
                "R,",
                "R3",
                "0R",
                "3-2Rw",
                "rw",
                "Mw",
                "9" * 5000 + "R",
            ],
            "illegal_move_for_cube_size": ["M", "5R", "5Rw", "2-5Rw", "12R"],
        }.items():
            for word in words:
                with self.assertRaises(Refusal) as caught:
                    notation.read(word, 4)
                self.assertEqual(caught.exception.category, category, word)


class Runs(WithArena):
    def test_a_sprint_is_solved_on_every_size(self):
        for size in range(2, 8):
            result = self.sprint(ms=1234, size=size)
            length = max(20, 10 * size)
            self.assertEqual(result["scramble"], cube.scramble(result["seed"], size, length))
            start = cube.apply(cube.solved(size), result["scramble"])
            self.assertEqual(stickers(result["initial_state"]), start)
            self.assertEqual(stickers(result["final_state"]), cube.solved(size))
            facts = [result[k] for k in ("success", "failure", "elapsed_ms", "move_count")]
            self.assertEqual(facts, [True, "solved", 1234, length])
            calls = [(call["tool"], call["elapsed_ms"]) for call in result["calls"]]
            self.assertEqual(calls, [("start_run", 0), ("submit_solution", 1234)])

    def test_a_sprint_is_checked_whole_and_ends_whatever_it_was(self):
        for tail, failure, moves in [
            ("R", "unsolved_submission", 31),
            ("x", "solved", 31),
            ("Q", "invalid_notation", 0),
            ("4R", "illegal_move_for_cube_size", 0),
            ("x x", "move_limit_exceeded", 0),
        ]:
            keys = self.start(self.create("sprint", limits={"moves": 31}))
            reply = self.ok("submit_solution", **keys, sequence=f"{self.solution(keys)}\n{tail}")
            self.assertEqual(
                (reply["run"]["failure"], reply["run"]["move_count"]), (failure, moves)
            )
            untouched = reply["run"]["state"] == reply["result"]["initial_state"]
            self.assertEqual(untouched, moves == 0)
            self.assertEqual(self.refused("submit_solution", **keys, sequence="R"), failure)
        keys = self.start(self.create("sprint"))
        self.assertEqual(self.refused("submit_solution", **keys, sequence=["R"]), MALFORMED)
        self.assertEqual(self.ok("get_run", **keys)["run"]["failure"], MALFORMED)

    def test_live_keeps_the_moves_before_a_bad_one(self):
        for sequence, failure in [
            ("U y Q F", "invalid_notation"),
            ("U y D F", "move_limit_exceeded"),
        ]:
            keys = self.start(self.create(limits={"moves": 3}))
            before = self.ok("apply_moves", **keys, sequence="R")["run"]
            reply = self.ok("apply_moves", **keys, sequence=sequence)
            run = reply["run"]
            self.assertEqual((before["status"], before["remaining"]["moves"]), ("active", 2))
            self.assertEqual((run["failure"], reply["accepted_moves"]), (failure, ["U", "y"]))
            self.assertEqual(reply["result"]["calls"][-1]["rejected_moves"], sequence.split()[2:])
            self.assertEqual(stickers(run["state"]), cube.apply(stickers(before["state"]), "U y"))

    def test_live_ends_at_the_move_that_solves(self):
        keys = self.start(self.create())
        reply = self.ok("apply_moves", **keys, sequence=self.solution(keys) + " R Q")
        self.assertEqual((reply["run"]["failure"], reply["rejected_moves"]), ("solved", ["R", "Q"]))

    def test_every_call_counts_until_the_run_is_over(self):
        keys = self.start(self.create(limits={"tool_calls": 5}))
        self.assertEqual(self.refused("apply_moves", **keys), MALFORMED)
        self.assertEqual(self.refused("submit_solution", **keys, sequence="R"), MALFORMED)
        self.assertEqual(self.refused("get_run", **keys, colour="red"), MALFORMED)
        run = self.ok("get_run", **keys)["run"]
        self.assertEqual((run["status"], run["tool_call_count"]), ("active", 5))
        late = self.refused("apply_moves", **keys, sequence=self.solution(keys))
        run = self.ok("get_run", **keys)["run"]
        self.assertEqual((late, run["failure"]), ("tool_call_limit_exceeded",) * 2)
        self.assertEqual((run["tool_call_count"], run["move_count"]), (6, 0))

    def test_time_runs_on_the_steady_clock(self):
        keys = self.start(self.create(limits={"time_ms": 1000}))
        self.now = Moment(self.now.calendar - 60_000, self.now.steady + 999)
        run = self.ok("extend_timeout", **keys, additional_time_ms=500)["run"]
        self.assertEqual((run["elapsed_ms"], run["remaining"]["time_ms"]), (999, 501))
        too_much = HOUR_MS - 1499
        self.assertEqual(
            self.refused("extend_timeout", **keys, additional_time_ms=too_much), MALFORMED
        )
        self.wait(9000)
        self.assertEqual(
            self.refused("apply_moves", **keys, sequence=self.solution(keys)), "timeout"
        )
        self.assertEqual(self.ok("get_run", **keys)["run"]["elapsed_ms"], 1500)

    def test_usage_is_a_running_total(self):
        keys = self.start(self.create(caller=RUNNER, ranked=True), caller=RUNNER)
        move = keys | {"sequence": "R"}
        self.ok("apply_moves", RUNNER, **move, trusted_usage={"input_tokens": 9})
        fallen = self.refused("apply_moves", RUNNER, **move, trusted_usage={"input_tokens": 8})
        totals = {"input_tokens": 9, "output_tokens": None, "cost_usd": 1e-5}
        result = self.ok("apply_moves", RUNNER, **keys, sequence="Q", trusted_usage=totals)[
            "result"
        ]
        self.assertEqual((fallen, result["move_count"]), (MALFORMED, 1))
        self.assertEqual(result["trusted_usage"], {"input_tokens": 9, "cost_usd": "0.000010"})

    def test_the_whole_usage_is_signed_or_none(self):
        whole = {"trusted_usage": {"input_tokens": 1200}}
        for tool, arguments, limit, signed in [
            ("abandon_run", whole, 9, whole["trusted_usage"]),
            ("void_run", whole, 9, whole["trusted_usage"]),
            ("get_run", whole, 2, whole["trusted_usage"]),  # the call that is one too many
            ("abandon_run", {}, 9, None),
            ("get_run", whole, 9, None),  # and then it times out
        ]:
            match = self.create(caller=RUNNER, ranked=True, limits={"tool_calls": limit})
            keys = self.start(match, caller=RUNNER)
            self.ok(
                "apply_moves", RUNNER, **keys, sequence="R", trusted_usage={"input_tokens": 300}
            )
            self.referee.call(RUNNER, tool, keys | arguments)
            self.wait(300_000)
            [result] = self.ok("get_results", RUNNER, match_id=match["match_id"])["results"]
            self.assertEqual(result["trusted_usage"], signed, tool)

    def test_a_fault_of_ours_undoes_the_call_and_ends_the_run(self):
        keys = self.start(self.create())
        fault = RuntimeError(f"{keys['run_token']} \x1b[2J")
        with mock.patch.object(cube, "is_solved", side_effect=fault), self.assertLogs() as log:
            category = self.refused("apply_moves", **keys, sequence="R")
        run = self.ok("get_run", **keys)["run"]
        self.assertEqual((category, run["failure"]), ("internal_server_error",) * 2)
        self.assertEqual(run["move_count"], 0)
        self.assertIn("RuntimeError: cb_[secret] \\x1b[2J", log.output[0])


class Matches(WithArena):
    def view(self, match):
        return self.ok("get_match", match_id=match["match_id"])["match"]

    def test_rounds_open_in_turn_with_one_fresh_cube_each(self):
        match = self.create(entrant_count=2, trial_count=2)
        self.assertEqual(self.view(match)["status"], "waiting")
        cubes = []
        for trial in range(2):
            for keys in [self.start(match, seat, trial) for seat in range(2)]:
                self.assertEqual(self.view(match)["status"], "active")
                self.assertEqual(self.refused("start_run", **entry(match, 0, 1)), "unauthorized")
                cubes.append(stickers(self.ok("abandon_run", **keys)["run"]["state"]))
        self.assertTrue(cubes[0] == cubes[1] != cubes[2] == cubes[3])
        self.assertEqual(self.view(match)["status"], "completed")

    def test_the_order_is_shuffled(self):
        match = self.create(entrant_count=8, trial_count=20)
        orders = {tuple(each["execution_order"]) for each in match["rounds"]}
        seats = frozenset(seat["participant_id"] for seat in match["participants"])
        self.assertEqual(set(map(frozenset, orders)), {seats})
        self.assertGreater(len(orders), 10)

    def test_a_round_waits_an_hour_and_an_empty_one_ends_the_match(self):
        match = self.create(entrant_count=2, trial_count=4)
        self.ok("abandon_run", **self.start(match))
        self.wait(HOUR_MS)
        self.assertEqual(self.refused("start_run", **entry(match, 1)), "unauthorized")
        self.wait(HOUR_MS - 1)
        self.ok("abandon_run", **self.start(match, 1, trial=1))
        self.wait(1)
        self.assertEqual(self.view(match)["status"], "active")
        self.wait(HOUR_MS)
        self.assertEqual(len(self.ok("get_results", match_id=match["match_id"])["results"]), 2)

    def test_open_matches_are_limited(self):
        with mock.patch.multiple(referee, OPEN_MATCHES_EACH=2, OPEN_MATCHES_IN_ALL=3):
            first, _ = self.create(), self.create()
            self.refused("create_match", ANN, league="live", size=3)
            self.create(caller=BOB)
            self.refused("create_match", BOB, league="live", size=3)
            self.ok("abandon_run", **self.start(first))
            self.create()

    def test_arguments(self):
        self.create(size=3.0, ranked=None, limits={"moves": None})
        for wrong in [
            *({"size": size} for size in (1, 8, 2.5, "3", True, None, 1e999, 10**400)),
            *({"limits": limits} for limits in ([], {"time_ms": 999}, {"tool_calls": 1})),
            *[{"league": ["live"]}, {"entrant_count": 9}, {"ranked": "no"}, {"sizes": 3}],
        ]:
            arguments = {"league": "live", "size": 3} | wrong
            self.assertEqual(self.refused("create_match", **arguments), MALFORMED, wrong)
        match = self.create()
        token = entry(match)["participant_token"]
        for name in ["", " ", "x" * 81, "a\nb", "\x1b[2J", "\u202eA", "\ud800", f"I am {token}"]:
            self.assertEqual(self.refused("start_run", **entry(match, name=name)), MALFORMED)
        for name in ["\u200b", "\u2060\ufeff", "\u3164", "\u2800 ", "\u0301", "\u00ad"]:
            self.assertEqual(self.refused("start_run", **entry(match, name=name)), MALFORMED)
        self.assertEqual(self.refused("get_match", match_id="\ud800" * 36), MALFORMED)
        self.start(match, name="Zoë 👩‍💻")


class Boards(WithArena):
    def test_rows_agree_with_the_runs(self):
        draw = random.Random(2)
        played = {}
        for _ in range(60):
            name, solve = draw.choice(["a", "b", "c", "d'; DROP TABLE runs"]), draw.random() < 0.8
            played.setdefault(name, []).append(self.sprint(draw.randrange(9999), solve, name=name))
        expected = []
        for name, results in played.items():
            solved = sorted((r["elapsed_ms"], r["run_id"]) for r in results if r["success"])
            times = [ms for ms, _ in solved]
            expected.append(
                {
                    "competitor": name,
                    "submitter": "ann",
                    "attempts": len(results),
                    "completed": len(times),
                    "completion_rate": len(times) / len(results),
                    "median_ms": statistics.median(times),
                    "mean_ms": mock.ANY,
                    "minimum_ms": times[0],
                    "maximum_ms": times[-1],
                    "best_run_id": solved[0][1],
                }
            )
            [row] = [r for r in self.board() if r["competitor"] == name]
            self.assertAlmostEqual(row["mean_ms"], statistics.mean(times), delta=0.051)
        expected.sort(key=lambda row: (-row["completion_rate"], row["median_ms"]))
        rows = self.board()
        self.assertEqual([{name: row[name] for name in expected[0]} for row in rows], expected)
        self.assertEqual(self.board(limit=2), rows[:2])

    def test_what_shares_a_row_and_what_never_ranks(self):
        self.sprint(ms=1, solve=False, name="Never")
        self.sprint(ms=30)
        self.sprint(ms=20, caller=BOB)
        self.sprint(ms=5, caller=RUNNER, ranked=True)
        for apart in [{"warmup": True}, {"visibility": "private"}, {"size": 2}]:
            self.sprint(ms=2, **apart)
        rows = [(row["submitter"], row["median_ms"]) for row in self.board()]
        self.assertEqual(rows, [("bob", 20), ("ann", 30), ("ann", None)])
        self.assertEqual([row["median_ms"] for row in self.board(result_class="verified")], [5])
        self.assertEqual(self.board("live"), [])
