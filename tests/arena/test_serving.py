"""`serve`, `mcp` and `token` as real processes: what they print, and how they end."""

import json
import shlex
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

from support import ENVIRONMENT, ROOT, WithFolder, arena, entry, keys_of, send, tool_call

LIVE = {"league": "live", "size": 3}


def call(process, tool, arguments):
    print(json.dumps(tool_call(tool, arguments)), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())["result"]["structuredContent"]


class Serving(WithFolder):
    def serve(self, *options):
        return self.spawn("serve", "--data", self.path, "--port", 0, *options)

    def assert_ends_cleanly(self, process, number, results):
        """With its results in the database's own file."""
        process.send_signal(number)
        self.assertEqual((process.wait(), process.stderr.read()), (0, ""))
        self.assertEqual([*self.path.glob("*-wal"), *self.path.glob("*.process")], [])
        with closing(sqlite3.connect(self.path / "arena.sqlite3")) as database:
            self.assertEqual(
                database.execute("SELECT count(*) FROM results").fetchone(), (results,)
            )

    def test_mcp_ends_cleanly_when_it_is_told_to(self):
        for played, number in enumerate([signal.SIGTERM, signal.SIGHUP], 1):
            if signal.getsignal(number) == signal.SIG_IGN:  # as under nohup, which mcp respects
                number = signal.SIGTERM
            mcp = self.spawn("mcp", "--data", self.path)
            started = call(mcp, "start_run", entry(call(mcp, "create_match", LIVE)))
            call(mcp, "abandon_run", keys_of(started))
            self.assert_ends_cleanly(mcp, number, played)

    def test_so_does_an_open_service_to_which_mcp_forwards_with_no_token(self):
        service = self.serve("--open")
        url = service.stdout.readline().split()[1]
        mcp = self.spawn("mcp", env={"CUBEBENCH_URL": url})
        started = call(mcp, "start_run", entry(call(mcp, "create_match", LIVE)))
        call(mcp, "abandon_run", keys_of(started))
        with socket.create_connection(("127.0.0.1", urlsplit(url).port)):
            self.assert_ends_cleanly(service, signal.SIGTERM, 1)
        self.assert_ends_cleanly(mcp, signal.SIGTERM, 1)

    def test_a_lone_mcp_links_to_the_service_that_runs_now(self):
        mcp = self.spawn("mcp", "--data", self.path)
        call(mcp, "get_rules", {})
        for options in [[], ["--public-url", "https://Arena.example:443/"]]:
            service = self.serve(*options)
            url = service.stdout.readline().split()[1]
            match = call(mcp, "create_match", LIVE)
            self.assertEqual(match["spectator_url"], f"{url}/matches/{match['match_id']}")
            service.terminate()
            service.wait()
        self.assertEqual(url, "https://arena.example")

    def test_the_hint_makes_a_token_that_this_service_takes(self):
        self.path = self.folder / "Ann's data"
        service = self.serve()
        url = service.stdout.readline().split()[1]
        hint = next(line for line in service.stdout if "token issue" in line).partition(": ")[2]
        elsewhere = ENVIRONMENT | {"XDG_DATA_HOME": str(self.folder)}
        done = subprocess.run(
            hint, shell=True, cwd=ROOT, env=elsewhere, capture_output=True, text=True
        )
        access = {"Authorization": f"Bearer {done.stdout.strip()}"}
        self.assertEqual(send(url + "/mcp", tool_call("get_rules", {}), access)[0], 200)

    def test_only_issue_makes_new_data(self):
        for words in (["list"], ["renew", "ann"], ["revoke", "ann"]):
            done = arena("token", *words, "--data", self.path)
            self.assertEqual((done.returncode, self.path.exists()), (2, False), words)

    def test_options_that_cannot_work_are_refused(self):
        issuer = "--oauth-issuer https://id.example"
        for options, cause in [
            ("--phone --open", "--phone"),
            ("--phone --host localhost", "an address such as"),
            ("--proxy nginx", "an address such as"),
            (issuer, "both"),
            ("--oauth-runner rita", "both"),
            (issuer + " --oauth-jwks http://id.example/jwks", "must be https"),
        ]:
            done = arena("serve", "--data", self.path, "--port", 0, *shlex.split(options))
            self.assertEqual((done.returncode, self.path.exists()), (2, False), options)
            self.assertIn(cause, done.stderr)
