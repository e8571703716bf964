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
from solver.arena.transport import connections, protocol, stdio
from solver.arena.transport.clerk import Clerk
from support import WithService, send, tool_call, wait_until

MODERN = "2026-07-28"
PING = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"})
NOTICE = {"jsonrpc": "2.0", "method": "notifications/initialized"}


def request(method, revision=None, **params):
    meta = {"protocolVersion": revision, "clientCapabilities": {}}
    meta = {"_meta": {protocol.META + name: value for name, value in meta.items()}}
    return {
        "jsonrpc": "2.0",
        "id": 7,
        "method": method,
        "params": params | (meta if revision else {}),
    }


class Served(WithService):
    def setUp(self):
        super().setUp()
        with self.data.transaction() as now:
            self.token = access.issue(self.data.database, "ann", "community", now)
        self.url = self.server.site.url + "/mcp"

    def post(self, message, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return send(self.url, message, {"Authorization": f"Bearer {self.token}"} | headers)

    def connect(self):
        return self.enterContext(socket.create_connection(self.server.server_address, timeout=30))

    def raw(self, framing, body):
        """The status of a POST whose bytes are given, after which nothing more comes."""
        connection = self.connect()
        head = "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        connection.sendall(
            f"{head}Authorization: Bearer {self.token}\r\n{framing}\r\n\r\n{body}".encode()
        )
        connection.shutdown(socket.SHUT_WR)
        return int(connection.recv(100).split()[1])

    def keep_alive(self):
        """A function that posts on one and the same connection, and gives the status."""
        connection = http.client.HTTPConnection(*self.server.server_address, timeout=30)
        self.addCleanup(connection.close)
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}

        def post(body):
            connection.request("POST", "/mcp", body, headers)
            with connection.getresponse() as response:
                response.read()
                return response.status

        return post


class Http(Served):
    def test_the_era_with_a_handshake(self):
        for asked, agreed in [("2025-03-26", "2025-03-26"), ("2001-01-01", "2025-11-25")]:
            reply = self.post(request("initialize", protocolVersion=asked))[1]
            self.assertEqual(reply["result"]["protocolVersion"], agreed)
        self.assertEqual(self.post(NOTICE), (202, None))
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
            (self.post(request("tools/list"), MCP_Protocol_Version=MODERN), (400, -32602)),
            (post("tools/list", "2030-01-01"), (400, -32022)),
            (self.post(request("ping"), MCP_Protocol_Version="1"), (400, -32022)),
            (post("dance"), (404, -32601)),
        ]:
            self.assertEqual((status, reply["error"]["code"]), expected)

    def test_a_modern_request_must_give_its_capabilities(self):
        for capabilities in [{}, {protocol.META + "clientCapabilities": "all"}]:
            meta = {protocol.META + "protocolVersion": MODERN} | capabilities
            message = request("tools/list", _meta=meta)
            status, reply = self.post(message, MCP_Protocol_Version=MODERN, Mcp_Method="tools/list")
            self.assertEqual((status, reply["id"], reply["error"]["code"]), (400, 7, -32602))

    def test_a_batch_is_answered_in_order_and_a_bad_member_costs_only_itself(self):
        keys = self.start(self.create())
        moves = [tool_call("apply_moves", keys | {"sequence": m}) | {"id": m} for m in "RU"]
        batch = [moves[0], NOTICE, 5, request("dance"), request("initialize"), moves[1]]
        status, replies = self.post(batch, MCP_Protocol_Version="2025-03-26")
        outcomes = [(reply["id"], reply.get("error", {}).get("code")) for reply in replies]
        expected = [("R", None), (None, -32600), (7, -32601), (7, -32600), ("U", None)]
        self.assertEqual((status, outcomes), (200, expected))
        self.assertEqual(replies[-1]["result"]["structuredContent"]["run"]["move_count"], 2)
        self.assertEqual(self.post([NOTICE, NOTICE]), (202, None))
        self.assertEqual(self.post([request("ping")] * 101)[0], 400)
        self.assertEqual(self.post([request("ping")], MCP_Protocol_Version=MODERN)[0], 400)

    def test_a_body_may_come_in_chunks(self):
        post = self.keep_alive()
        for _ in range(2):
            self.assertEqual(post(letter.encode() for letter in PING), 200)
        chunked, whole = "Transfer-Encoding: Chunked", f"{len(PING):X};a=b\r\n{PING}\r\n"
        for framing, body, status in [
            (chunked, whole + "0\r\nTrailer: 1\r\n\r\n", 200),
            (chunked, whole, 400),
            (chunked, "-" + whole + "0\r\n\r\n", 400),
            (chunked, whole + "40000\r\n", 413),
            (chunked + "\r\nContent-Length: 5", whole + "0\r\n\r\n", 400),
            ("Transfer-Encoding: gzip", PING, 501),
            (f"Content-Length: {len(PING) + 1}", PING, 400),
        ]:
            self.assertEqual(self.raw(framing, body), status, (framing, body))

    def test_a_stream_is_not_in_chunks_for_an_old_client(self):
        result = self.sprint()
        connection = self.connect()
        connection.sendall(b"GET /export.json HTTP/1.0\r\nHost: localhost\r\n\r\n")
        with connection.makefile("rb") as reply:
            self.assertEqual(json.loads(reply.read().split(b"\r\n\r\n")[1])["results"], [result])

    def test_an_expired_token_is_called_that_even_after_its_renewal(self):
        self.wait(24 * HOUR_MS)
        with self.data.transaction() as now:
            access.renew(self.data.database, "ann", now)
        _, response = self.open("/mcp", PING, Authorization=f"Bearer {self.token}")
        self.assertEqual(response.status, 401)
        self.assertRegex(response.headers["WWW-Authenticate"], 'error="invalid_token".*expired')
        self.assertRegex(json.load(response)["error"]["message"], "expired.*token renew ann")
        wrong = self.post(PING, Authorization=f"Bearer {new_token()}")[1]
        self.assertNotIn("expired", wrong["error"]["message"])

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
        self.serve(public_url="https://arena.example")
        self.assertEqual(
            self.status("/", Host="arena.example", Origin="https://arena.example"), 200
        )

    def test_bad_messages(self):
        def nested(depth):
            return json.dumps(request("ping", deep=[])).replace("[]", "[" * depth + "]" * depth)

        self.assertEqual(self.post(nested(30))[0], 200)
        for body in [nested(31), "[" * 200_000, "{", "", b"\xff", "[]", '{"jsonrpc": "2.0"}']:
            self.assertEqual(self.post(body)[0], 400, body[:20])
        self.assertEqual(self.post(request("ping") | {"id": 1e999})[0], 400)
        self.assertEqual(self.post(" " * 3_000_000)[0], 413)
        self.assertEqual(self.post("{}", Content_Length="9" * 5000)[0], 413)
        self.assertEqual(self.post("{}", Content_Length="-1")[0], 400)
        self.assertEqual(self.post(request("ping"), Content_Type="text/plain")[0], 415)
        self.assertEqual(send(self.url, method="GET")[0], 405)

    def test_a_fault_of_ours_is_answered_and_logged(self):
        failing = mock.patch.object(access, "identify", side_effect=OSError)
        with failing, self.assertLogs("arena"):
            self.assertEqual(self.post(PING)[0], 500)

    def test_a_result_is_on_the_disk_before_it_is_given_out_and_a_move_does_not_wait(self):
        self.data.folder.claim_service()
        keys = self.start(self.create())
        with (
            mock.patch.object(self.data, "write_back"),
            mock.patch.object(self.data, "sync_log", wraps=self.data.sync_log) as sync,
        ):
            for sequence, waits in [("R", 0), ("Q", 1)]:
                self.post(tool_call("apply_moves", keys | {"sequence": sequence}))
                self.assertEqual(sync.call_count, waits)

    def test_a_run_times_out_with_nobody_calling(self):
        run_id = self.start(self.create())["run_id"]
        self.wait(300_000)

        def timed_out():
            with self.data.database.turn:
                return self.data.store.run(run_id).failure == "timeout"

        wait_until(timed_out)


class Crowding(Served):
    def hold_up_calls(self):
        """Until the event is set. Also gives the calls that have got as far as the queue."""
        go_on, queued = threading.Event(), []
        self.addCleanup(go_on.set)
        clerk = self.server.site.clerk
        answer = clerk.answer

        def late_answer(respond):
            queued.append(respond)
            go_on.wait()
            return answer(respond)

        self.enterContext(mock.patch.object(clerk, "answer", late_answer))
        return go_on, queued

    def test_idle_connections_shut_nobody_out(self):
        kept = self.keep_alive()
        self.assertEqual(kept(PING), 200)
        idle = [self.connect() for _ in range(connections.MAX_CONNECTIONS + 10)]
        for connection in idle[::2]:
            with contextlib.suppress(ConnectionError):
                connection.send(
                    b"POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
                )
        self.assertEqual((self.post(PING)[0], kept(PING)), (200, 200))
        self.assertEqual(idle[1].recv(1), b"")
        self.assertLessEqual(len(self.server.connections), connections.MAX_CONNECTIONS)

    def test_nor_do_those_of_somebody_with_a_token(self):
        with mock.patch.object(connections, "MAX_CONNECTIONS", 4):
            for _ in range(4):
                self.assertEqual(self.keep_alive()(PING), 200)
            newcomers = [self.connect(), self.connect()]
            for connection in reversed(newcomers):
                connection.send(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n")
                self.assertRegex(connection.recv(9999), rb"(?s)^HTTP/1.1 200 .*\r\n\r\n\Z")

    def test_a_call_in_hand_is_never_dropped(self):
        go_on, queued = self.hold_up_calls()
        with ThreadPoolExecutor(1) as pool:
            call = pool.submit(self.post, tool_call("get_rules", {}))
            wait_until(lambda: queued)
            with mock.patch.multiple(connections, MAX_CONNECTIONS=1, IDLE_SECONDS=0):
                self.server.connections.drop_overdue()
                refused = self.connect().recv(100)
            go_on.set()
        self.assertEqual((call.result()[0], refused.split()[1]), (200, b"503"))

    def test_a_call_is_timed_from_when_it_arrived(self):
        keys = self.start(self.create("sprint"))
        message = tool_call("submit_solution", keys | {"sequence": self.solution(keys)})
        go_on, queued = self.hold_up_calls()
        self.wait(1234)
        with ThreadPoolExecutor(1) as pool:
            call = pool.submit(self.post, message)
            wait_until(lambda: queued)
            self.wait(300_000)
            self.data.catch_up()
            go_on.set()
        run = call.result()[1]["result"]["structuredContent"]["run"]
        self.assertEqual((run["failure"], run["elapsed_ms"]), ("solved", 1234))

    def test_silent_and_dawdling_clients_are_dropped(self):
        with mock.patch.object(connections, "IDLE_SECONDS", 0.1):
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

    def test_a_batch_is_answered_in_one_line(self):
        forward = stdio.Forwarder(self.url, self.token).answer
        for answer in (forward, lambda message: protocol.answer(message, None)):
            [replies] = self.talk(answer, [NOTICE], [request("ping"), NOTICE, json.loads(PING)])
            self.assertEqual([(r["id"], r["result"]) for r in replies], [(7, {}), (1, {})])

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
