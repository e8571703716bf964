"""MCP of both eras, and the limits of HTTP and stdio."""

import contextlib
import http.client
import io
import json
import socket
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from solver.arena.rules.terms import HOUR_MS, new_token
from solver.arena.service import access
from solver.arena.service.tools import TOOLS
from solver.arena.transport import listener, protocol, stdio
from solver.arena.transport.clerk import Clerk
from support import WithArena, send, tool_call, wait_until

MODERN = "2026-07-28"


def request(method, revision=None, **params):
    meta = {"_meta": {"io.modelcontextprotocol/protocolVersion": revision}} if revision else {}
    return {"jsonrpc": "2.0", "id": 7, "method": method, "params": params | meta}


class Served(WithArena):
    def setUp(self):
        super().setUp()
        self.server = listener.Listener(self.data, "127.0.0.1", 0)
        self.token = access.issue(self.data.database, "ann", "community", self.now)
        self.serve_in_thread(self.server)
        self.url = self.server.site.url + "/mcp"

    def post(self, message, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return send(self.url, message, {"Authorization": f"Bearer {self.token}"} | headers)

    def connect(self):
        return self.enterContext(socket.create_connection(self.server.server_address, timeout=30))


class Http(Served):
    def test_the_era_with_a_handshake(self):
        for asked, agreed in [("2025-03-26", "2025-03-26"), ("2001-01-01", "2025-11-25")]:
            reply = self.post(request("initialize", protocolVersion=asked))[1]
            self.assertEqual(reply["result"]["protocolVersion"], agreed)
        notice = {"jsonrpc": "2.0", "method": "notifications/initialized"}
        self.assertEqual(self.post(notice), (202, None))
        listed = self.post(request("tools/list"), MCP_Protocol_Version="2025-11-25")[1]["result"]
        self.assertEqual((list(listed), len(listed["tools"])), (["tools"], 12))
        refused = self.post(tool_call("create_match", {}))[1]["result"]
        self.assertEqual(json.loads(refused["content"][0]["text"]), refused["structuredContent"])
        self.assertTrue(refused["isError"])
        for message, code in [(request("dance"), -32601), (tool_call("solve", {}), -32602)]:
            status, reply = self.post(message)
            self.assertEqual((status, reply["error"]["code"]), (200, code))

    def test_the_era_without(self):
        def post(method, revision=MODERN, **headers):
            headers = {"MCP_Protocol_Version": revision, "Mcp_Method": method} | headers
            return self.post(request(method, revision, name="cubebench_get_rules"), **headers)

        for method in ("server/discover", "tools/list", "prompts/list"):
            result = post(method)[1]["result"]
            self.assertEqual((result["resultType"], result["cacheScope"]), ("complete", "public"))
        self.assertFalse(post("tools/call", Mcp_Name="cubebench_get_rules")[1]["result"]["isError"])
        for (status, reply), expected in [
            (post("tools/call"), (400, -32020)),
            (post("tools/list", Mcp_Method="ping"), (400, -32020)),
            (self.post(request("tools/list"), MCP_Protocol_Version=MODERN), (400, -32020)),
            (post("tools/list", "2030-01-01"), (400, -32022)),
            (self.post(request("ping"), MCP_Protocol_Version="1"), (400, -32022)),
            (post("dance"), (404, -32601)),
        ]:
            self.assertEqual((status, reply["error"]["code"]), expected)

    def test_no_tool_answers_without_access(self):
        with self.data.transaction() as now:
            revoked = access.issue(self.data.database, "adam", "admin", now)
            access.revoke(self.data.database, "adam")
        self.wait(24 * HOUR_MS)
        run_token = self.start(self.create())["run_token"]
        for token in ["", new_token(), self.token, revoked, run_token]:
            for tool in TOOLS:
                status, _ = self.post(tool_call(tool, {}), Authorization=f"Bearer {token}")
                self.assertEqual(status, 401)

    def test_hosts_and_origins(self):
        port = self.server.server_address[1]
        for headers, status in [
            ({"Origin": self.server.site.url}, 200),
            ({"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}, 200),
            ({"Origin": "http://other.example"}, 403),
            ({"Origin": "http://127.0.0.1:1"}, 403),
            ({"Origin": "null"}, 403),
            ({"Host": "other.example", "Origin": "http://other.example"}, 403),
            ({"Host": ""}, 403),
            ({"Host": "["}, 403),
        ]:
            self.assertEqual(self.post(request("ping"), **headers)[0], status, headers)
        with listener.Listener(self.data, "127.0.0.1", 0, "https://arena.example") as proxied:
            self.assertTrue(proxied.is_meant("arena.example", "https://arena.example"))

    def test_bad_messages(self):
        def nested(depth):
            return json.dumps(request("ping", deep=[])).replace("[]", "[" * depth + "]" * depth)

        self.assertEqual(self.post(nested(30))[0], 200)
        for body in [nested(31), "[" * 200_000, "{", "", b"\xff", "[]", '{"jsonrpc": "2.0"}']:
            self.assertEqual(self.post(body)[0], 400, body[:20])
        self.assertEqual(self.post(request("ping") | {"id": 1e999})[0], 400)
        self.assertEqual(self.post(" " * 3_000_000)[0], 413)
        self.assertEqual(self.post("{}", Content_Length="9" * 5000)[0], 413)
        self.assertEqual(self.post("{}", Content_Length="-1")[0], 411)
        self.assertEqual(self.post(request("ping"), Content_Type="text/plain")[0], 415)
        self.assertEqual(send(self.url, method="GET")[0], 405)

    def test_a_run_times_out_with_nobody_calling(self):
        run_id = self.start(self.create())["run_id"]
        self.wait(300_000)

        def timed_out():
            with self.data.database.turn:
                return self.data.store.run(run_id).failure == "timeout"

        wait_until(timed_out)

    def test_connections_are_limited(self):
        with mock.patch.object(listener, "MAX_CONNECTIONS", 2):
            first, _ = self.connect(), self.connect()
            self.assertIn(b" 503 ", self.connect().recv(100))
            first.close()
            wait_until(lambda: len(self.server.deadlines) == 1)
            self.assertEqual(self.post(request("ping"))[0], 200)

    def test_a_call_that_comes_late_on_a_connection_is_answered(self):
        answer = self.server.site.referee.call

        def slow_call(*arguments):
            [deadline] = self.server.deadlines.values()
            renewed.append(deadline > waited_until)
            return answer(*arguments)

        renewed = []
        connection = http.client.HTTPConnection(*self.server.server_address)
        self.addCleanup(connection.close)
        connection.connect()
        wait_until(lambda: self.server.deadlines)
        time.sleep(0.2)
        waited_until = time.monotonic() + listener.IDLE_SECONDS
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        with mock.patch.object(self.server.site.referee, "call", slow_call):
            connection.request("POST", "/mcp", json.dumps(tool_call("get_rules", {})), headers)
            self.assertEqual((connection.getresponse().status, renewed), (200, [True]))

    def test_silent_and_dawdling_clients_are_dropped(self):
        with mock.patch.object(listener, "IDLE_SECONDS", 0.1):
            silent, dawdling = self.connect(), self.connect()
            with self.assertRaises(ConnectionError):
                for _ in range(1000):
                    dawdling.send(b"G")
                    time.sleep(0.02)
            self.assertEqual(silent.recv(1), b"")


class Queueing(unittest.TestCase):
    def test_calls_are_done_in_order_and_a_fault_reaches_only_its_caller(self):
        clerk, done = Clerk(), []
        begun, go_on = threading.Event(), threading.Event()

        def divide(divisor):
            begun.set()
            go_on.wait()
            done.append(divisor)
            return 12 // divisor

        with ThreadPoolExecutor(4) as pool:
            calls = []
            for ahead, divisor in enumerate([1, 2, 0, 3]):
                calls.append(pool.submit(clerk.answer, lambda n=divisor: divide(n)))
                wait_until(lambda n=ahead: begun.is_set() and clerk._waiting.qsize() == n)
            go_on.set()
        self.assertIsInstance(calls.pop(2).exception(), ZeroDivisionError)
        self.assertEqual(([call.result() for call in calls], done), ([12, 6, 4], [1, 2, 0, 3]))


class Stdio(Served):
    def talk(self, answer, *lines):
        text = "\r\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        sink = io.BytesIO()
        stdio.serve(answer, io.BytesIO(text.encode()), sink)
        return [json.loads(line) for line in sink.getvalue().splitlines()]

    def test_it_goes_on_past_bad_lines(self):
        forward = stdio.Forwarder(self.server.site.url, self.token).answer
        for answer in (forward, lambda message: protocol.answer(message, None)):
            bad = ["", "{", "x" * 1_000_000, {"jsonrpc": "2.0", "method": "notifications/x"}]
            bad += [request("ping", "2030-01-01"), request("a\nb", MODERN)]
            replies = self.talk(answer, *bad, request("tools/list", MODERN))
            codes = [reply["error"]["code"] for reply in replies[:-1]]
            self.assertEqual(codes, [-32700, -32600, -32022, -32602])
            self.assertEqual(len(replies[-1]["result"]["tools"]), 12)

    def test_forwarding_says_what_is_wrong(self):
        with contextlib.closing(socket.socket()) as deaf:
            deaf.bind(("127.0.0.1", 0))
            for url, cause in [
                (self.url, "access token"),
                (f"http://127.0.0.1:{deaf.getsockname()[1]}", "No answer from"),
            ]:
                [reply] = self.talk(stdio.Forwarder(url, "wrong").answer, request("ping"))
                self.assertEqual(reply["id"], 7)
                self.assertIn(cause, reply["error"]["message"])
