"""eval, against a stand-in for a model."""

import json
import re
import signal
import socket
import threading
import time
from collections import Counter
from pathlib import Path
from unittest import mock

from solver.arena.base.problem import Problem
from solver.arena.cli import models
from solver.arena.environment import tasks
from solver.arena.outbound import chat
from support import WithFolder, arena, wait_until

KEY = "sk-test-0123456789"


class Eval(WithFolder):
    @classmethod
    def setUpClass(cls):
        made = [task for level in tasks.LEVELS[:2] for task in tasks.make(level, 4, 0)]
        cls.numbers = {task["prompt"][-1]["content"]: n for n, task in enumerate(made)}
        cls.moves = [task["answer"] for task in made]
        cls.answers = [{"content": f"<answer>{task['answer']}</answer>"} for task in made]

    def setUp(self):
        super().setUp()
        self.output, self.asked = self.folder / "replies.jsonl", []

    def command(self, behave):
        """`behave(number of the task, headers)` may answer instead of the perfect model."""

        def respond(request, headers):
            number = self.numbers[request["messages"][-1]["content"]]
            self.asked.append(number)
            return behave(number, headers) or self.answers[number]

        where = ["--base-url", self.stand_in(respond), "--output", self.output]
        return ["eval", "--level", "0,1", "--count", 4, "--model", "m", *where]

    def saved(self):
        return [json.loads(line) for line in self.output.read_text().splitlines()]

    def test_retries_failures_the_table_and_the_key(self):
        together = threading.Barrier(4, timeout=30)

        def behave(number, headers):
            first = self.asked.count(number) == 1
            if number < 4 and first:
                together.wait()
            if number in (0, 1) and first:
                return [429, 503][number], "busy", {"Retry-After": 0}
            if number == 2:
                return {"content": f"You sent {headers['Authorization']}\nR"}
            if number == 7 and first:
                return 400, f"no good: {headers['Authorization']}", {}

        command = self.command(behave)
        done = arena(*command, "--key-env", "MINE", env={"MINE": KEY + "\n"})
        table = [" ".join(line.split()) for line in done.stdout.splitlines()]
        self.assertEqual(
            table[1:],
            [
                "0 2x2, 4 moves 4/4 0 1.175 ± 0.325 0.750 ± 0.250 0.750 ± 0.250 1.000 ± 0.000"
                " 0.750 ± 0.250 0",
                "1 2x2, 8 moves 3/4 1 1.500 ± 0.000 1.000 ± 0.000 1.000 ± 0.000 1.000 ± 0.000"
                " 1.000 ± 0.000 0",
            ],
        )
        self.assertEqual((done.returncode, len(self.saved())), (1, 7))
        self.assertIn("HTTP 400: no good: Bearer [key]", done.stderr)
        self.assertIn("8/8 asked, 1 failed", done.stderr)
        self.assertNotIn(KEY, done.stdout + done.stderr + self.output.read_text())

        self.assertEqual(arena(*command).returncode, 0)
        self.assertEqual(sorted(self.asked), [0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 7])
        self.assertEqual(arena("score", self.output).stdout, self.output.read_text())

    def test_it_resumes_after_ctrl_c_and_a_torn_line(self):
        release = threading.Event()
        self.addCleanup(release.set)
        command = self.command(lambda number, _: number >= 3 and release.wait(30) and None)
        process = self.spawn(*command, "--jobs", 1)
        wait_until(lambda: 3 in self.asked and self.output.read_text().count("\n") == 3)
        self.assertIn("another eval", arena(*command).stderr)
        process.send_signal(signal.SIGINT)
        table, errors = process.communicate()
        self.assertEqual((process.returncode, "3/4" in table), (130, True))
        self.assertNotIn("Traceback", errors)

        self.output.write_text(self.output.read_text()[:-50])
        release.set()
        self.asked.clear()
        self.assertEqual(arena(*command).returncode, 0)
        self.assertEqual((sorted(self.asked), len(self.saved())), ([2, 3, 4, 5, 6, 7], 8))

        self.assertEqual(arena(*command, "--model", "another", "--model", "third").returncode, 0)
        saved = Counter(row["settings"]["model"] for row in self.saved())
        self.assertEqual(saved, {"m": 8, "another": 8, "third": 8})

    def test_a_wrong_key_or_an_exhausted_quota_stops_it_at_once(self):
        quota = json.dumps({"error": {"code": "insufficient_quota"}})
        late = json.dumps({"error": {"code": 402}})
        for status, body in [(401, "who?"), (402, "pay"), (429, quota), (200, late)]:
            self.asked.clear()
            command = self.command(lambda *_, refusal=(status, body, {}): refusal)
            done = arena(*command, "--jobs", 1, "--model", "next")
            self.assertEqual((done.returncode, self.asked, self.saved()), (1, [0], []))

    def test_a_quota_stops_the_workers_that_wait_to_try_again(self):
        def behave(number, _):
            if number == 0:
                return 503, "later", {"Retry-After": 120}
            wait_until(lambda: 0 in self.asked)
            return 402, "pay", {}

        done = arena(*self.command(behave), "--jobs", 2)
        self.assertEqual((done.returncode, sorted(self.asked)), (1, [0, 1]))

    def test_a_failure_with_status_200_is_not_scored_and_cut_off_replies_are_counted(self):
        def behave(number, _):
            choice = {"message": {"content": self.moves[number]}, "finish_reason": "stop"}
            bodies = [
                {"choices": [choice], "error": {"message": "the provider fell over"}},
                {"choices": [choice | {"finish_reason": "error"}]},
                {"choices": [choice | {"finish_reason": "length"}]},
                {"choices": [choice], "error": None},
            ]
            return (200, json.dumps(bodies[number]), {}) if number < 4 else None

        done = arena(*self.command(behave))
        level = done.stdout.splitlines()[1].split()
        self.assertEqual((level[4:7], level[-1]), (["2/4", "2", "0.750"], "1"))
        self.assertEqual((done.returncode, len(self.saved())), (1, 6))

    def test_samples_add_to_a_run_and_keep_the_reasoning(self):
        def behave(number, _):
            thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}
            said = {"type": "text", "text": self.moves[number]}
            return [
                {"content": [thought, said]},
                {"content": said["text"], "reasoning_content": "Hm."},
                {"content": said["text"], "reasoning": "Hm."},
            ][number % 3]

        command = self.command(behave)
        arena(*command)
        self.assertIn("12/12", arena(*command, "--samples", 3).stdout)
        self.assertEqual(Counter(self.asked), dict.fromkeys(range(8), 3))
        kept = Counter((row["sample"], row["reasoning"], row["reward"]) for row in self.saved())
        self.assertEqual(kept, {(sample, "Hm.", 1.5): 8 for sample in (1, 2, 3)})

    def test_options_that_would_waste_replies_or_a_key_are_refused(self):
        other = ["--model", "b", "--base-url", "http://127.0.0.1:1/v1"]
        for options, cause in [
            (["--request", '{"n": 2}'], "--samples"),
            (["--request", '{"temperature": 1e999}'], "takes an object"),
            (["--model", "m"], "given twice"),
            ([*other, "--model", "c"], "once for each --model"),
            ([*other, "--key-env", "MINE"], "--key-env for each"),
        ]:
            done = arena(*self.command(lambda *_: None), *options, env={"MINE": KEY})
            self.assertEqual((done.returncode, self.asked), (2, []))
            self.assertIn(cause, done.stderr)

    def test_the_usual_key_goes_only_where_it_belongs(self):
        keys = set()
        command = self.command(lambda _, headers: keys.add(headers["Authorization"]))
        url = command[command.index("--base-url") + 1]
        for usual, sent in [("", None), (url + "/other", None), (url + "/", f"Bearer {KEY}")]:
            keys.clear()
            self.output.unlink(missing_ok=True)
            arena(*command, env={"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": usual})
            self.assertEqual(keys, {sent})
        with mock.patch.dict("os.environ", OPENAI_API_KEY=KEY, OPENAI_BASE_URL=""):
            for url, key in [
                ("https://api.openai.com/v1", KEY),
                ("http://api.openai.com/v1", ""),
                ("https://api.openai.com.example/v1", ""),
                ("https://elsewhere.example/api.openai.com", ""),
            ]:
                self.assertEqual(models.key_for(url, None), key)

    def test_a_bad_line_costs_only_itself(self):
        endless = '{"choices": [{"message": {"content": "R"}}], "usage": {"total_tokens": 1e999}}'
        command = self.command(lambda number, _: number == 0 and (200, endless, {}))
        arena(*command, "--jobs", 1)
        lines = self.output.read_bytes().splitlines(keepends=True)
        lines[2], lines[4] = lines[2].replace(b"You", b"\xff"), b"{}\n"
        self.output.write_bytes(b"".join(lines) + b"\0" * 4096)
        self.asked.clear()
        done = arena(*command)
        self.assertEqual((done.returncode, sorted(self.asked)), (0, [2, 4]))
        self.assertEqual(re.findall(r"line (\d), is passed over", done.stderr), ["3", "5"])
        self.assertEqual(self.output.read_bytes().splitlines(keepends=True)[:8], lines)
        self.assertEqual(arena(*command).returncode, 0)
        self.assertEqual(len(self.asked), 2)

    def test_a_file_of_version_1_opens_whole_and_is_scored_again(self):
        command = self.command(lambda *_: None)
        url = command[command.index("--base-url") + 1]
        old = (Path(__file__).parent / "fixtures/eval-1.jsonl").read_text()
        old = re.sub(r"http://[^\"]+", url, old)
        self.assertEqual([json.loads(line)["reward"] for line in old.splitlines()], [1.5] * 3)
        self.output.write_text(old)
        done = arena(*command)
        self.assertEqual((done.returncode, sorted(self.asked)), (0, [3, 4, 5, 6, 7]))
        self.assertRegex(done.stderr, "3 of its replies .* scored again here, which changes 1")
        self.assertIn("1.125", done.stdout.splitlines()[1])
        self.assertTrue(self.output.read_text().startswith(old))

    def test_another_file_is_left_alone(self):
        self.output.write_text("my notes")
        done = arena(*self.command(lambda *_: None))
        self.assertEqual((done.returncode, self.output.read_text()), (2, "my notes"))


class Endpoints(WithFolder):
    def complete(self, url, key=KEY):
        return chat.Endpoint(url, key, "m", {}, 30).complete([])

    def test_waits_grow_and_attempts_end(self):
        for answer in [(500, "down", {}), (200, "cut", {"Content-Length": 99})]:
            url = self.stand_in(lambda *_, answer=answer: answer)
            endpoint = chat.Endpoint(url, KEY, "m", {}, 30)
            with mock.patch.object(endpoint.unusable, "wait", return_value=False) as wait:
                self.assertRaisesRegex(chat.RequestFailed, "6 attempts", endpoint.complete, [])
            waits = [call.args[0] for call in wait.call_args_list]
            self.assertEqual((len(waits), waits), (5, sorted(waits)))
            self.assertGreaterEqual(waits[-1], 16)

    def test_a_deadline_ends_a_slow_request_and_a_long_wait(self):
        release = threading.Event()
        self.addCleanup(release.set)
        for respond, seconds, outcome in [
            (lambda *_: release.wait(30) and {"content": "Late."}, 0.1, chat.OutOfTime),
            (lambda *_: (503, "later", {"Retry-After": 100}), 60, chat.RequestFailed),
        ]:
            endpoint = chat.Endpoint(self.stand_in(respond), KEY, "m", {}, 30)
            self.assertRaises(outcome, endpoint.complete, [], None, time.monotonic() + seconds)

    def test_a_redirect_is_not_given_the_key(self):
        with socket.create_server(("127.0.0.1", 0)) as elsewhere:
            moved = {"Location": f"http://127.0.0.1:{elsewhere.getsockname()[1]}/"}
            url = self.stand_in(lambda *_: (302, "", moved))
            self.assertRaisesRegex(chat.EndpointUnusable, "302", self.complete, url)

    def test_what_is_not_a_completion_is_a_failure(self):
        for body in ["<html>", "[]", '{"choices": []}', '{"choices": [null]}']:
            url = self.stand_in(lambda *_, body=body: (200, body, {}))
            self.assertRaisesRegex(chat.RequestFailed, "not a chat completion", self.complete, url)

    def test_secrets_stay_out_of_complaints(self):
        for url, key in [("http://me:secret@127.0.0.1/", KEY), ("http://127.0.0.1/", "a\nsecret")]:
            with self.assertRaises(Problem) as caught:
                chat.Endpoint(url, key, "m", {}, 30)
            self.assertNotIn("secret", str(caught.exception))
