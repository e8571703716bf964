"""What the arena's tests share: an arena in this process, commands, and a stand-in for a model."""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

import stand_in
from solver.arena.rules.terms import Caller, Moment
from solver.arena.service.data import Data
from solver.arena.service.referee import Referee
from solver.arena.transport import listener
from solver.arena.transport.site import Options

from solver import cube

ARENA = [sys.executable, "-m", "solver.arena"]
# Without kept bytecode, each of some hundreds of commands would compile the arena again.
_UNWANTED = ("CUBEBENCH_", "OPENAI_", "PYTHONDONTWRITEBYTECODE")
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith(_UNWANTED)}
ANN, BOB = Caller("ann", "community"), Caller("bob", "community")
RUNNER, ADMIN = Caller("rita", "runner"), Caller("adam", "admin")


def undo(moves):
    return " ".join(
        {"'": move[:-1], "2": move}.get(move[-1], move + "'") for move in reversed(moves.split())
    )


def entry(match, participant=0, trial=0, name="Ann"):
    """The arguments of start_run."""
    seat = match["participants"][participant]
    return {
        "match_id": match["match_id"],
        "participant_id": seat["participant_id"],
        "round_id": seat["tokens"][trial]["round_id"],
        "participant_token": seat["tokens"][trial]["participant_token"],
        "metadata": {"display_name": name},
    }


def keys_of(started):
    """The arguments of every call on a run."""
    ids = {name: started["run"][name] for name in ("match_id", "participant_id", "run_id")}
    return ids | {"run_token": started["run_token"]}


def tool_call(tool, arguments):
    params = {"name": f"cubebench_{tool}", "arguments": arguments}
    return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}


def arena(*args, text="", env=None, root=ROOT):
    return subprocess.run(
        [*ARENA, *map(str, args)],
        cwd=root,
        env=ENVIRONMENT | (env or {}),
        input=text,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def spawn(*args, env=None):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*ARENA, *map(str, args)]
    return subprocess.Popen(command, cwd=ROOT, env=ENVIRONMENT | (env or {}), text=True, **pipes)


def send(url, message=None, headers=None, method="POST"):
    """The status and the JSON of an HTTP response."""
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc, timeout=30)
    try:
        body = json.dumps(message) if isinstance(message, dict | list) else message
        headers = {"Content-Type": "application/json"} | (headers or {})
        connection.request(method, address.path, body, headers)
        response = connection.getresponse()
        return response.status, json.loads(response.read() or "null")
    finally:
        connection.close()


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise TimeoutError("it never happened")


class WithFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.path = self.folder / "data"

    def spawn(self, *args, env=None):
        process = self.enterContext(spawn(*args, env=env))
        self.addCleanup(process.kill)
        return process

    def start_service(self):
        """The process, and its MCP address."""
        process = self.spawn("serve", "--data", self.path, "--port", 0)
        return process, process.stdout.readline().split()[1] + "/mcp"

    def serve_in_thread(self, server):
        thread = threading.Thread(target=server.serve_forever, args=[0.01], daemon=True)
        thread.start()
        self.addCleanup(server.server_close)
        self.addCleanup(thread.join)  # its housekeeper writes to the folder until then
        self.addCleanup(server.shutdown)

    def stand_in(self, respond):
        """The address of a chat endpoint at which `respond` answers: see `stand_in.server`."""
        server = stand_in.server(respond)
        self.serve_in_thread(server)
        return f"http://127.0.0.1:{server.server_port}/v1"


class WithArena(WithFolder):
    """An arena in this process, whose clocks move only when a test says so."""

    def setUp(self):
        super().setUp()
        # Ahead of the real calendar, so that a command that reads that finds nothing expired.
        self.now = Moment(1000 * (int(time.time()) + 7 * 24 * 3600), 5000)
        self.data = self.open_data()
        self.referee = Referee(self.data, "http://127.0.0.1:4310")

    def open_data(self):
        data = Data(self.path, lambda: self.now)
        self.addCleanup(data.close)
        return data

    def wait(self, ms):
        self.now = Moment(self.now.calendar + ms, self.now.steady + ms)

    def ok(self, tool, caller=ANN, **arguments):
        reply = self.referee.call(caller, tool, arguments)
        self.assertTrue(reply["ok"], reply)
        return json.loads(json.dumps(reply))

    def refused(self, tool, caller=ANN, **arguments):
        """The category of the error."""
        reply = self.referee.call(caller, tool, arguments)
        self.assertEqual((reply["ok"], set(reply)), (False, {"ok", "error"}), reply)
        return reply["error"]["category"]

    def create(self, league="live", caller=ANN, size=3, **options):
        return self.ok("create_match", caller, league=league, size=size, **options)

    def start(self, match, participant=0, trial=0, caller=ANN, name="Ann"):
        return keys_of(self.ok("start_run", caller, **entry(match, participant, trial, name)))

    def secrets_of(self, keys):
        """A run's seed and scramble, from behind the scenes."""
        match = self.data.store.match(keys["match_id"])
        played = match.round(self.data.store.run(keys["run_id"]).round_id)
        return played.seed, match.scramble(played)

    def solution(self, keys):
        return undo(self.secrets_of(keys)[1])

    def sprint(self, ms=10, solve=True, caller=ANN, name="Ann", **options):
        """Plays a whole match, and gives its result."""
        keys = self.start(self.create("sprint", caller, **options), caller=caller, name=name)
        self.wait(ms)
        sequence = self.solution(keys) if solve else "R"
        return self.ok("submit_solution", caller, **keys, sequence=sequence)["result"]

    def board(self, league="sprint", result_class="community", size=3, **options):
        asked = {"league": league, "result_class": result_class, "size": size}
        return self.ok("get_leaderboard", **asked, **options)["rows"]


class WithService(WithArena):
    """That arena, served over HTTP."""

    def setUp(self):
        super().setUp()
        self.serve()

    def serve(self, **options):
        self.server = listener.Listener(self.data, "127.0.0.1", 0, Options(**options))
        self.serve_in_thread(self.server)

    def open(self, path, body=None, **headers):
        """The connection, and its response with the body still unread."""
        connection = http.client.HTTPConnection(*self.server.server_address, timeout=120)
        self.addCleanup(connection.close)
        headers = {"Content_Type": "application/json"} | headers
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        text = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, text, headers)
        response = connection.getresponse()
        self.addCleanup(response.close)
        return connection, response

    def status(self, path, body=None, **headers):
        return self.open(path, body, **headers)[1].status

    def json(self, path, body=None, **headers):
        return json.load(self.open(path, body, **headers)[1])


def stickers(state):
    return "".join("".join(state["facelets"][face]) for face in cube.FACES)
