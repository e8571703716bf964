"""Who may do what, and who may see what."""

import json
import stat
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from solver.arena.base.problem import Problem
from solver.arena.rules.terms import HOUR_MS, Caller, new_token
from solver.arena.service import access, referee
from solver.arena.service.gallery import Gallery
from solver.arena.service.referee import Referee
from solver.arena.service.tools import TOOLS
from support import ADMIN, ANN, BOB, RUNNER, WithArena, entry

ROLES = [ANN, RUNNER, ADMIN]
RUN_TOOLS = {
    "submit_solution": {"sequence": "R"},
    "apply_moves": {"sequence": "R"},
    "get_run": {},
    "extend_timeout": {"additional_time_ms": 1},
    "abandon_run": {},
}
NO = "unauthorized"


class Roles(WithArena):
    def run_for(self, tool, caller, **options):
        match = self.create("sprint" if tool == "submit_solution" else "live", caller, **options)
        return self.start(match, caller=caller)

    def test_each_role_uses_each_tool(self):
        for caller in ROLES:
            calls = [("get_rules", {}), ("list_formats", {})]
            calls += [(t, self.run_for(t, caller) | more) for t, more in RUN_TOOLS.items()]
            over = {"match_id": calls[-1][1]["match_id"]}
            calls += [("get_match", over), ("get_results", over)]
            calls += [
                ("get_leaderboard", {"league": "live", "result_class": "verified", "size": 2})
            ]
            for tool, arguments in calls:
                self.ok(tool, caller, **arguments)
            self.assertEqual(
                {tool for tool, _ in calls} | {"create_match", "start_run"},
                {name for name, tool in TOOLS.items() if tool.listed},
            )

    def test_no_role_touches_a_run_without_its_keys(self):
        for caller in ROLES:
            for tool, more in RUN_TOOLS.items():
                keys, other = self.run_for(tool, caller), self.run_for(tool, caller)
                wrong = [{name: other[name]} for name in keys] + [{"run_token": new_token()}]
                for change in wrong:
                    self.assertEqual(self.refused(tool, caller, **keys | change | more), NO)
                for stranger in {BOB, *ROLES} - {caller}:
                    self.assertEqual(self.refused(tool, stranger, **keys | more), NO)
                self.assertEqual(self.ok("get_run", caller, **keys)["run"]["tool_call_count"], 2)

    def test_a_run_token_lasts_an_hour_past_the_limit(self):
        runs = {caller: self.run_for("get_run", caller) for caller in ROLES}
        self.wait(300_000 + HOUR_MS - 1)
        for caller, keys in runs.items():
            self.ok("get_run", caller, **keys)
        self.wait(1)
        for caller, keys in runs.items():
            for tool, more in RUN_TOOLS.items():
                self.assertEqual(self.refused(tool, caller, **keys | more), NO)

    def test_a_participant_token_works_once_in_its_own_place(self):
        for caller in ROLES:
            match = self.create(caller=caller, entrant_count=2, trial_count=2)
            elsewhere = [entry(match, 1), entry(match, 0, 1), entry(self.create())]
            for token in [new_token(), *(each["participant_token"] for each in elsewhere)]:
                wrong = entry(match) | {"participant_token": token}
                self.assertEqual(self.refused("start_run", caller, **wrong), NO)
            self.start(match, caller=caller)
            self.assertEqual(self.refused("start_run", caller, **entry(match)), NO)
            self.wait(HOUR_MS)
            self.assertEqual(self.refused("start_run", caller, **entry(match, 1)), NO)

    def test_of_racing_starts_one_wins(self):
        referees = [self.referee, Referee(self.open_data(), "")] * 4
        with ThreadPoolExecutor(8) as pool:
            for _ in range(10):
                arguments = entry(self.create())
                starts = [pool.submit(r.call, ANN, "start_run", arguments) for r in referees]
                outcomes = [start.result().get("error", {}).get("category") for start in starts]
                self.assertEqual((outcomes.count(None), outcomes.count(NO)), (1, 7))

    def test_ranked_matches(self):
        self.assertEqual(self.refused("create_match", league="live", size=3, ranked=True), NO)
        for owner, other in [(RUNNER, ADMIN), (ADMIN, RUNNER)]:
            match = self.create(caller=owner, ranked=True)
            for stranger in (ANN, other):
                self.assertEqual(self.refused("start_run", stranger, **entry(match)), NO)
            keys = self.start(match, caller=owner)
            self.assertEqual(
                self.refused("extend_timeout", owner, **keys, additional_time_ms=1), NO
            )
            self.assertEqual(self.ok("get_run", owner, **keys)["run"]["verification"], "verified")
        keys = self.start(self.create(caller=RUNNER))
        self.assertEqual(self.refused("apply_moves", **keys, sequence="R", trusted_usage={}), NO)
        self.assertEqual(self.ok("get_run", **keys)["run"]["verification"], "community")

    def test_access_tokens(self):
        def identify(token):
            try:
                return access.identify(database, token, self.now)
            except access.BadToken:
                return None

        database = self.data.database
        first = access.issue(database, "rita", "runner", self.now)
        self.wait(24 * HOUR_MS - 1)
        second = access.renew(database, "rita", self.now)
        self.assertEqual([identify(first), identify(second), identify("")], [RUNNER, RUNNER, None])
        self.wait(1)
        self.assertEqual([identify(first), identify(second)], [None, RUNNER])
        access.revoke(database, "rita")
        self.assertIsNone(identify(second))
        for name in ["rita", "(local)", "a\nb", ""]:
            self.assertRaises(Problem, access.issue, database, name, "admin", self.now)
        self.assertRaises(Problem, access.renew, database, "nobody", self.now)


class Visitors(WithArena):
    """With no token. Two may share an address, and one may change its own."""

    HERE, THERE = (Caller(f"(visitor {n})", "community", anonymous=True) for n in (1, 2))

    def test_only_its_token_opens_a_run(self):
        mine, theirs = (self.start(self.create(caller=self.HERE), caller=self.HERE) for _ in "12")
        for tool, more in RUN_TOOLS.items():
            borrowed = theirs | {"run_token": mine["run_token"]} | more
            self.assertEqual(self.refused(tool, self.HERE, **borrowed), NO)
        self.assertEqual(self.refused("cancel_match", self.HERE, match_id=theirs["match_id"]), NO)
        self.assertEqual(self.refused("void_run", self.HERE, **mine), NO)
        self.ok("abandon_run", self.THERE, **mine)
        self.ok("get_results", self.HERE, match_id=mine["match_id"])
        self.assertEqual(self.refused("get_results", self.THERE, match_id=mine["match_id"]), NO)
        self.assertEqual(self.refused("get_run", self.HERE, **self.start(self.create())), NO)

    def test_only_its_tokens_open_a_private_match(self):
        match = self.create(caller=self.HERE, visibility="private")
        self.ok("abandon_run", self.HERE, **self.start(match, caller=self.THERE))
        asked, other = {"match_id": match["match_id"]}, self.create(caller=self.HERE)
        for tool in ("get_match", "get_results", "cancel_match"):
            for token in (None, other["match_token"]):
                self.assertEqual(self.refused(tool, self.HERE, **asked, match_token=token), NO)
            self.ok(tool, self.THERE, **asked, match_token=match["match_token"])

    def test_they_cannot_crowd_out_those_with_tokens(self):
        limits = {"OPEN_MATCHES_AN_ADDRESS": 2, "OPEN_MATCHES_OF_VISITORS": 3}
        with mock.patch.multiple(referee, OPEN_MATCHES_IN_ALL=1, **limits):
            callers = [*[self.HERE] * 3, *[self.THERE] * 2, ANN]
            settings = {"league": "live", "size": 3}
            made = [self.referee.call(each, "create_match", settings)["ok"] for each in callers]
        self.assertEqual(made, [True, True, False, True, False, True])


class Secrets(WithArena):
    def all_that_shows(self, match):
        """All that any tool, route or export tells anyone, without a run token."""
        gallery = Gallery(self.data)
        shown = [self.board(), gallery.board("sprint", 3, "community")]
        shown += [gallery.round(match["match_id"], index, []) for index in (None, 0, 1)]
        shown += [gallery.matches(is_open, 0) for is_open in (True, False)]
        shown += ["".join(gallery.export("csv", which)) for which in (None, match["match_id"])]
        for caller in [BOB, *ROLES]:
            for tool in ("get_match", "get_results"):
                shown.append(self.referee.call(caller, tool, {"match_id": match["match_id"]}))
            shown.append(list(self.data.store.published_results(caller.name)))
        return json.dumps([shown, list(self.data.store.published_results(None))])

    def test_each_thing_shows_at_its_time(self):
        match = self.create("sprint", entrant_count=2, trial_count=2)
        first = self.start(match)
        seed, scramble = self.secrets_of(first)
        solution = json.dumps(self.solution(first).split())
        stickers = self.data.store.run(first["run_id"]).state

        def showing():
            shown = self.all_that_shows(match)
            things = {"cube": "facelets", "solution": solution, "scramble": scramble, "seed": seed}
            things |= {"board": "best_run_id", "token": "cb_"}
            self.assertEqual(stickers in shown, "facelets" in shown)
            return {name for name, text in things.items() if text in shown}

        reply = self.ok("submit_solution", **first, sequence=self.solution(first))
        self.assertEqual((reply["result"], reply["run"]["scramble"]), (None, None))
        self.assertIsNone(self.ok("get_run", **first)["run"]["scramble"])
        self.assertEqual(showing(), set())
        second = self.start(match, 1, caller=BOB)
        self.assertEqual(showing(), {"cube"})
        self.assertEqual(
            self.ok("submit_solution", BOB, **second, sequence="")["result"]["seed"], seed
        )
        self.assertEqual(self.ok("get_run", **first)["run"]["scramble"], scramble)
        self.assertEqual(showing(), {"cube", "solution", "scramble", "board"})
        for seat in range(2):
            self.ok("abandon_run", **self.start(match, seat, trial=1))
        self.assertEqual(showing(), {"cube", "solution", "scramble", "board", "seed"})
        self.assertEqual(self.refused("get_results", ADMIN, match_id=match["match_id"]), NO)

    def test_a_ranked_round_shows_only_counts_until_it_is_over(self):
        match = self.create(caller=RUNNER, ranked=True, entrant_count=2)
        runs = [self.start(match, seat, caller=RUNNER) for seat in range(2)]
        states = [self.data.store.run(runs[0]["run_id"]).state]
        for keys in runs:
            self.ok("apply_moves", RUNNER, **keys, sequence="2-3Rw2")
        self.ok("apply_moves", RUNNER, **runs[0], sequence="3-3Fw' Quux")
        states += [self.data.store.run(keys["run_id"]).state for keys in runs]
        secrets = ["facelets", "2-3Rw2", "3-3Fw'", "Quux", *states]
        shown = self.all_that_shows(match)
        self.assertEqual([secret for secret in secrets if secret in shown], [])
        watched = self.ok("get_match", match_id=match["match_id"])["match"]["runs"]
        self.assertEqual([run["move_count"] for run in watched], [2, 1])
        self.ok("abandon_run", RUNNER, **runs[1])
        shown = self.all_that_shows(match)
        self.assertEqual([secret for secret in secrets if secret not in shown], [])

    def test_a_private_match_is_as_good_as_unknown(self):
        match = self.create("sprint", visibility="private")
        asked, unknown = {"match_id": match["match_id"]}, {"match_id": "0" * 36}
        self.assertIsNone(match["spectator_url"])
        self.assertEqual(self.refused("start_run", ADMIN, **entry(match)), NO)
        keys = self.start(match)
        self.ok("abandon_run", **keys)
        for tool in ("get_match", "get_results"):
            self.ok(tool, **asked)
            for other in (BOB, RUNNER, ADMIN):
                call = self.referee.call
                self.assertEqual(call(other, tool, asked), call(other, tool, unknown))
        gallery = Gallery(self.data)
        self.assertIsNone(gallery.round(match["match_id"], None, []))
        self.assertIsNone(gallery.place_of(keys["run_id"]))
        self.assertEqual(gallery.matches(False, 0)["matches"], [])
        self.assertNotIn("run_id", "".join(gallery.export("json", match["match_id"])))
        exports = [list(self.data.store.published_results(who)) for who in (None, "bob", "ann")]
        self.assertEqual((list(map(len, exports)), self.board()), ([0, 0, 1], []))

    def test_no_file_holds_a_token_or_is_open_to_others(self):
        tokens = [access.issue(self.data.database, "ann", "community", self.now)]
        match = self.create()
        keys = self.start(match)
        tokens += [entry(match)["participant_token"], keys["run_token"]]
        self.ok("apply_moves", **keys, sequence=" ".join(tokens))
        files = list(self.path.iterdir())
        stored = b"".join(file.read_bytes() for file in files)
        self.assertIn(keys["run_id"].encode(), stored)
        self.assertEqual([token for token in tokens if token[:24].encode() in stored], [])
        self.assertEqual({stat.S_IMODE(file.stat().st_mode) for file in files}, {0o600})
        self.assertEqual(stat.S_IMODE(self.path.stat().st_mode), 0o700)
