"""eval, against a stand-in for a model."""

import json
import signal
import socket
import threading
from unittest import mock

from solver.arena.base.problem import Problem
from solver.arena.environment import tasks
from solver.arena.outbound import chat
from support import WithFolder, arena, wait_until

KEY = "sk-test-0123456789"


class Eval(WithFolder):
    @classmethod
    def setUpClass(cls):
        made = [task for level in tasks.LEVELS[:2] for task in tasks.make(level, 4, 0)]
        cls.numbers = {task["prompt"][-1]["content"]: n for n, task in enumerate(made)}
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
        done = arena(*command, env={"OPENAI_API_KEY": KEY + "\n"})
        table = [" ".join(line.split()) for line in done.stdout.splitlines()]
        self.assertEqual(
            table[1:],
            [
                "0 2x2, 4 moves 4/4 0 1.175 ± 0.325 0.750 ± 0.250 0.750 ± 0.250 1.000 ± 0.000",
                "1 2x2, 8 moves 3/4 1 1.500 ± 0.000 1.000 ± 0.000 1.000 ± 0.000 1.000 ± 0.000",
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

        arena(*command, "--model", "another")
        self.assertEqual(len(self.saved()), 16)

    def test_a_wrong_key_stops_it_at_once(self):
        done = arena(*self.command(lambda *_: (401, "who?", {})), "--jobs", 1)
        self.assertEqual((done.returncode, self.asked, self.saved()), (1, [0], []))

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
            with mock.patch.object(chat, "time") as clock:
                self.assertRaisesRegex(chat.RequestFailed, "6 attempts", self.complete, url)
            waits = [call.args[0] for call in clock.sleep.call_args_list]
            self.assertEqual((len(waits), waits), (5, sorted(waits)))
            self.assertGreaterEqual(waits[-1], 16)

    def test_a_redirect_is_not_given_the_key(self):
        with socket.create_server(("127.0.0.1", 0)) as elsewhere:
            moved = {"Location": f"http://127.0.0.1:{elsewhere.getsockname()[1]}/"}
            url = self.stand_in(lambda *_: (302, "", moved))
            self.assertRaisesRegex(chat.EndpointUnusable, "302", self.complete, url)

    def test_what_is_not_a_completion_is_a_failure(self):
        for body in ["<html>", '{"error": "quota"}', '{"choices": []}', '{"choices": [null]}']:
            url = self.stand_in(lambda *_, body=body: (200, body, {}))
            self.assertRaisesRegex(chat.RequestFailed, "not a chat completion", self.complete, url)

    def test_secrets_stay_out_of_complaints(self):
        for url, key in [("http://me:secret@127.0.0.1/", KEY), ("http://127.0.0.1/", "a\nsecret")]:
            with self.assertRaises(Problem) as caught:
                chat.Endpoint(url, key, "m", {}, 30)
            self.assertNotIn("secret", str(caught.exception))
