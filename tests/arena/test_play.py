"""play, with the solver and with stand-ins for models."""

import json
import signal
import threading
from collections import Counter

import stand_in
from solver.arena.entrants.entrant import stickers
from solver.arena.solving import par, readiness
from support import arena, send, tool_call, wait_until
from test_processes import WithProcesses


def calling(tool, arguments):
    """As some servers do, with no id or type."""
    return {"tool_calls": [{"function": {"name": f"cubebench_{tool}", "arguments": arguments}}]}


def moving(sequence):
    return calling("apply_moves", json.dumps({"sequence": sequence}))


def solution(request):
    return par.of_state(stickers(json.loads(request["messages"][1]["content"]))).moves


def turn(request):
    return sum(message["role"] == "assistant" for message in request["messages"])


class TheSolver(WithProcesses):
    def test_the_solver_plays_with_no_set_up(self):
        readiness.require_built([3])  # or else play would build it
        done = arena("play", env={"XDG_DATA_HOME": str(self.folder)})
        self.assertRegex(done.stdout, r"(?s)solved after .* par is \d+ moves")
        self.assertRegex(done.stdout, r"1  shortcube solver  1/1")
        self.path = self.folder / "shortcube/arena"
        self.assertEqual([result["success"] for result in self.results()], [True])

    def test_the_solver_plays_a_4x4_and_its_export_has_par(self):
        readiness.require_built([4])  # or else play would build it
        for league in ("sprint", "live"):
            done = arena("play", "--size", 4, "--league", league, "--data", self.path)
            self.assertRegex(done.stdout, r"(?s)solved after .* par is \d+ moves")
        export = json.loads(arena("export", "--par", "--data", self.path).stdout)
        self.assertEqual([(r["size"], r["success"]) for r in export["results"]], [(4, True)] * 2)
        for result in export["results"]:
            self.assertLessEqual(export["par"][result["round_id"]], 40)  # the scramble's length


class RankedModels(WithProcesses):
    def setUp(self):
        super().setUp()
        self.env = {"CUBEBENCH_TOKEN": self.issue("--role", "runner")}
        self.env["CUBEBENCH_URL"] = self.start_service()[1]
        self.release = threading.Event()
        self.addCleanup(self.release.set)

    def command(self, model, names=("m",)):
        url = self.stand_in(lambda request, _: model(request))
        named = [word for name in names for word in ("--model", name)]
        return ["play", "--size", 2, "--ranked", "--base-url", url, *named]

    def play(self, model, *options, names=("m",)):
        return arena(*self.command(model, names), *options, env=self.env)

    def board(self):
        asked = {"league": "live", "size": 2, "result_class": "verified"}
        access = {"Authorization": f"Bearer {self.env['CUBEBENCH_TOKEN']}"}
        _, reply = send(self.env["CUBEBENCH_URL"], tool_call("get_leaderboard", asked), access)
        rows = reply["result"]["structuredContent"]["rows"]
        return {row["competitor"]: (row["completed"], row["attempts"]) for row in rows}

    def test_a_sloppy_model_plays_through_a_strict_server(self):
        requests = []

        def model(request):
            requests.append(request)
            twice = [calling("get_run", "")["tool_calls"][0] | {"id": "samesame1"}] * 2
            return [
                {"content": None, "tool_calls": []},
                calling("run_shell", "{}"),
                calling("apply_moves", "{not JSON"),
                {"tool_calls": twice},
                calling("get_run", {"remark": "Just looking."}),
                calling("apply_moves", json.dumps({"sequence": solution(request), "run_id": "me"})),
            ][turn(request)]

        done = self.play(model, "--difficulty", "easy")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        [result] = self.results()
        errors = [call["error"] for call in result["calls"]]
        self.assertEqual(errors, [None, "malformed_tool_arguments", None, None, None, None])
        self.assertEqual((result["verification"], result["difficulty"]), ("verified", "easy"))
        self.assertEqual(result["trusted_usage"], {"input_tokens": 600, "output_tokens": 60})
        offered = [tool["function"]["name"][10:] for tool in requests[0]["tools"]]
        self.assertEqual(offered, ["apply_moves", "get_run", "abandon_run"])
        self.assertNotIn("cb_", json.dumps(requests))

    def test_a_refusal_with_no_code_is_a_loss_only_once_the_conversation_was_taken(self):
        def model(request):
            if turn(request) == int(request["model"]):
                return 400, json.dumps({"error": {"message": "no", "code": 400}}), {}
            return stand_in.completion(moving("R"))

        self.assertEqual(self.play(model, names=["1"]).returncode, 2)
        self.assertEqual(self.play(model, names=["2"]).returncode, 1)
        self.assertEqual([result["voided"] for result in self.results()], [True, False])

    def test_usage_is_signed_whole_or_not_at_all(self):
        def model(request):
            name, message = request["model"], {"content": "Hm."} if turn(request) else moving("R")
            if name == "full" and turn(request):
                return 400, json.dumps({"error": {"code": "context_length_exceeded"}}), {}
            usage = {"silent": (), "half": (100,)}.get(name) if turn(request) == 1 else None
            return stand_in.completion(message, (100, 200) if usage is None else usage)

        done = self.play(model, names=["talks", "silent", "half", "full"])
        self.assertEqual((done.returncode, "Nobody solved" in done.stdout), (1, True))
        self.assertEqual(
            {r["metadata"]["display_name"]: r["trusted_usage"] for r in self.results()},
            {
                "talks": {"input_tokens": 400, "output_tokens": 800},
                "silent": None,
                "half": {"input_tokens": 400},
                "full": {"input_tokens": 100, "output_tokens": 200},
            },
        )
        self.assertEqual(list(self.board().values()), [(0, 1)] * 4)

    def test_a_failure_of_the_endpoint_is_no_attempt_and_ends_the_match(self):
        def model(request):
            return {
                "refused": (401, "who?", {}),
                "down": (503, "down", {"Retry-After": 0}),
                "down for long": (503, "down", {"Retry-After": 120}),
            }.get(request["model"]) or moving(solution(request))

        names = ["refused", "down", "down for long", "well"]
        done = self.play(model, "--trials", 3, "--time", 100, names=names)
        self.assertEqual((done.returncode, done.stdout.count("(no attempt)")), (2, 3))
        self.assertIn("refused: HTTP 401", done.stderr)
        self.assertEqual((len(self.results()), self.board()), (4, {"well": (1, 1)}))

    def test_time_runs_out_for_a_slow_model_unless_its_endpoint_took_some(self):
        asked = Counter()

        def model(request):
            asked[request["model"]] += 1
            if request["model"] == "unlucky" and asked["unlucky"] == 1:
                return 503, "down", {"Retry-After": 0}
            return moving("R") if not turn(request) else self.release.wait(300) and {}

        self.play(model, "--time", 3, names=["slow", "unlucky"])
        ends = {
            r["metadata"]["display_name"]: (r["failure"], r["trusted_usage"])
            for r in self.results()
        }
        self.assertEqual(ends, {"slow": ("timeout", None), "unlucky": ("disconnected", None)})
        self.assertEqual(self.board(), {"slow": (0, 1)})

    def test_a_stopped_play_closes_its_match_and_keeps_the_rounds_played(self):
        for stops, stop in enumerate([signal.SIGINT, signal.SIGTERM], 1):
            requests = []

            def model(request, requests=requests):
                requests.append(request)
                return self.release.wait(300) and {} if requests[1:] else moving(solution(request))

            process = self.spawn(*self.command(model), "--trials", 3, env=self.env)
            wait_until(lambda requests=requests: len(requests) == 2)
            process.send_signal(stop)
            self.assertEqual((process.communicate()[1], process.returncode), ("", 130))
            self.assertEqual(
                (len(self.results()), self.board()), (2 * stops, {"m": (stops, stops)})
            )

    def test_head_to_head_on_the_same_scrambles(self):
        together = threading.Barrier(2, timeout=60)

        def model(request):
            together.wait()
            return moving(solution(request) if request["model"] == "good" else "Q")

        done = self.play(model, "--trials", 2, names=["bad", "good"])
        self.assertRegex(done.stdout, r"good won.\n.*\ngood +2/2 .*\nbad +0/2")
        results = self.results()
        self.assertEqual(len({result["match_id"] for result in results}), 1)
        self.assertEqual(list(Counter(result["scramble"] for result in results).values()), [2, 2])
        self.assertEqual(self.board(), {"good": (2, 2), "bad": (0, 2)})


class CommunityModels(WithProcesses):
    def test_a_failure_of_the_endpoint_is_no_attempt_with_a_token_or_without(self):
        tokens = [self.issue(), ""]
        service = self.spawn("serve", "--data", self.path, "--port", 0, "--open")
        env = {"CUBEBENCH_URL": service.stdout.readline().split()[1]}
        model = ["--model", "m", "--base-url", self.stand_in(lambda *_: (401, "who?", {}))]
        for token in tokens:
            done = arena(
                "play", "--size", 7, "--trials", 2, *model, env=env | {"CUBEBENCH_TOKEN": token}
            )
            self.assertEqual((done.returncode, done.stdout.count("(no attempt)")), (2, 1))
        self.assertEqual([result["voided"] for result in self.results()], [True, True])


class WithNoService(WithProcesses):
    def test_a_model_that_only_talks_has_tried_and_one_that_is_refused_has_not(self):
        for answer, code in [({"content": "Hmm."}, 1), ((401, "who?", {}), 2)]:
            url = self.stand_in(lambda *_, answer=answer: answer)
            done = arena(
                "play", "--data", self.path, "--size", 7, "--model", "m", "--base-url", url
            )
            self.assertEqual(done.returncode, code, done.stderr)
        ends = [(result["failure"], result["voided"]) for result in self.results()]
        self.assertEqual(sorted(ends), [("abandoned", False), ("disconnected", True)])
