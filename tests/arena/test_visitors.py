"""Who is taken for whom: the local user, a proxy's clients, an open arena's visitors, a phone."""

import http.client
import ipaddress
import json
import logging
import os
import socket
import subprocess
import sys
import time
from unittest import mock
from urllib.parse import urlsplit

from solver.arena.service import access, log
from solver.arena.transport import limits, peer, phone
from support import WithService, entry, keys_of, tool_call, wait_until

LIVE = {"league": "live", "size": 3}
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
PUBLIC = "https://arena.example"


class WithVisitors(WithService):
    def setUp(self):
        super().setUp()
        log.warn_once.cache_clear()
        self.warning = self.enterContext(mock.patch.object(logging.getLogger("arena"), "warning"))

    def rights(self, **headers):
        """Whether a request sees paths, creates a match with no token, and has the solver."""
        return [
            self.json("/api/site", **headers)["local"] is not None,
            self.json("/api/create", LIVE, **headers)["ok"],
            self.json("/api/solver?size=2", **headers)["state"] != "off",
        ]


class Forwarding(WithVisitors):
    def test_a_request_that_shows_a_proxy_is_not_local(self):
        self.assertEqual(self.rights(Referer=self.server.url + "/solve"), [True] * 3)
        self.warning.assert_not_called()
        names = """Forwarded Via x-forwarded-for X-Forwarded-Host X-Forwarded-Proto X-Real-IP
            CF-Connecting-IP True-Client-IP X-Original-URL Tailscale-User-Login X-Envoy-Internal"""
        for name in names.split():
            self.assertEqual(self.rights(**{name: "127.0.0.1"}), [False] * 3, name)
        self.assertEqual(self.rights(Referer=PUBLIC + "/solve"), [False] * 3)
        self.warning.assert_called_once()

    def test_nor_is_one_in_the_old_protocol_that_nginx_speaks(self):
        with mock.patch.multiple(http.client.HTTPConnection, _http_vsn_str="HTTP/1.0"):
            self.assertEqual(self.rights(), [False] * 3)

    def test_nor_is_one_from_a_proxy_that_leaves_no_trace_in_it(self):
        fetch = (
            "import http.client, json, socket, sys\n"
            "with open('/proc/self/comm', 'w') as name: name.write(sys.argv[1])\n"
            "door = socket.create_server((sys.argv[2], 0))\n"
            "connection = http.client.HTTPConnection(sys.argv[3])\n"
            "connection.request('GET', '/api/site')\n"
            "print(bool(json.load(connection.getresponse())['local']))"
        )
        for name, listening_on, is_local in [
            ("firefox", "127.0.0.1", b"True\n"),
            ("cloudflared", "127.0.0.1", b"False\n"),
            ("home-made", "127.0.0.2", b"False\n"),  # which stands for an address on the network
        ]:
            command = [sys.executable, "-c", fetch, name, listening_on]
            answer = subprocess.check_output([*command, urlsplit(self.server.url).netloc])
            self.assertEqual(answer, is_local, name)

    def test_nor_is_one_from_another_account(self):
        theirs = self.enterContext(socket.create_connection(self.server.server_address))
        ends = peer.Peer(theirs.getsockname(), theirs.getpeername())
        inode = os.fstat(theirs.fileno()).st_ino
        self.assertEqual(ends._owner_and_inode(), (os.getuid(), inode))
        for owner, kernel, is_local in [
            (1000, "6.1.0-amd64", True),
            (1001, "6.1.0-amd64", False),
            (0, "6.1.0-amd64", False),
            (0, "6.6.87.2-microsoft-standard-WSL2", True),
        ]:
            with (
                mock.patch.object(peer.Peer, "_owner_and_inode", return_value=(owner, inode)),
                mock.patch.object(os, "getuid", return_value=1000),
                mock.patch.object(os, "uname", return_value=mock.Mock(release=kernel)),
            ):
                self.assertEqual(self.rights(), [is_local] * 3, (owner, kernel))

    def test_the_operator_may_give_everyone_the_solver_and_nothing_more(self):
        self.serve(solver="on")
        self.assertEqual(self.rights(Via="1.1 proxy"), [False, False, True])


class OpenArena(WithVisitors):
    def setUp(self):
        super().setUp()
        self.serve(is_open=True, public_url=PUBLIC)

    def call(self, tool, arguments, address="192.0.2.1", **headers):
        reply = self.json("/mcp", tool_call(tool, arguments), X_Forwarded_For=address, **headers)
        return reply["result"]["structuredContent"]

    def ping(self, address, **headers):
        connection, response = self.open("/mcp", PING, X_Forwarded_For=address, **headers)
        connection.close()
        return response.status

    def with_limit(self, count, **options):
        with mock.patch.multiple(limits, CALLS_A_MINUTE=count, PAGE_REQUESTS_A_MINUTE=count):
            self.serve(**{"is_open": True, "public_url": PUBLIC} | options)

    def test_a_visitor_plays_community_matches_only(self):
        self.assertEqual(self.rights(), [False, True, False])
        self.assertTrue(self.json("/api/site")["open"])
        refused = self.call("create_match", LIVE | {"ranked": True})
        self.assertEqual(refused["error"]["category"], "unauthorized")
        match = self.call("create_match", LIVE)
        keys = keys_of(self.call("start_run", entry(match)))
        moves = keys | {"sequence": self.solution(keys)}
        result = self.call("apply_moves", moves, "192.0.2.99")["result"]  # their address may change
        self.assertEqual((result["success"], result["verification"]), (True, "community"))
        self.assertNotIn("192.0.2", json.dumps(result))
        self.assertEqual(self.ping("192.0.2.1", Authorization="Bearer wrong"), 401)

    def test_visitors_cannot_read_or_end_each_others_runs_even_from_one_address(self):
        for address in ("192.0.2.1", "192.0.2.2"):
            match = self.call("create_match", LIVE | {"visibility": "private"})
            mine = keys_of(self.call("start_run", entry(match)))
            other = self.call("create_match", LIVE, address)
            theirs = keys_of(self.call("start_run", entry(other), address))
            guess = mine | {"run_token": theirs["run_token"]}
            of_the_match = {"match_id": mine["match_id"]}
            for tool, arguments in [
                ("get_run", guess),
                ("abandon_run", guess),
                ("apply_moves", guess | {"sequence": "Q"}),
                ("get_match", of_the_match),
                ("cancel_match", of_the_match),
            ]:
                self.assertFalse(self.call(tool, arguments, address)["ok"], tool)
            run = self.call("abandon_run", mine)["run"]
            self.assertEqual((run["failure"], run["tool_call_count"]), ("abandoned", 2))
            self.assertFalse(self.call("get_results", of_the_match, address)["ok"])

    def test_an_address_has_600_calls_a_minute(self):
        for _ in range(5):
            self.assertEqual(self.status("/mcp", json.dumps([PING] * 100)), 200)
        self.assertEqual(self.status("/mcp", json.dumps([PING] * 99)), 200)
        self.assertEqual(self.status("/mcp", PING), 200)
        response = self.open("/mcp", PING)[1]
        self.assertEqual(response.status, 429)
        self.assertIn(int(response.headers["Retry-After"]), range(1, 61))
        with self.data.transaction() as now:
            token = access.issue(self.data.database, "ann", "community", now)
        for bearer, status in [(token, 200), ("wrong", 429)]:
            self.assertEqual(self.status("/mcp", PING, Authorization=f"Bearer {bearer}"), status)
        self.assertEqual([self.status("/api/create", LIVE), self.status("/api/site")], [429, 200])
        with mock.patch.object(limits, "time", mock.Mock(monotonic=lambda: time.monotonic() + 60)):
            self.assertEqual(self.status("/mcp", PING), 200)

    def test_and_32_at_once(self):
        head = b"POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
        slow = [socket.create_connection(self.server.server_address) for _ in range(32)]
        for connection in slow:
            self.enterContext(connection).send(head)
        wait_until(lambda: self.server.site.doorman._calls._under_way.total() == 32)
        self.assertEqual([self.status("/mcp", PING), self.ping("192.0.2.1")], [429, 200])
        slow[0].close()
        wait_until(lambda: self.status("/mcp", PING) == 200)

    def test_the_page_has_a_limit_of_its_own(self):
        self.with_limit(2)
        self.assertEqual([self.status("/api/site") for _ in range(3)], [200, 200, 429])
        self.assertEqual(self.status("/mcp", PING), 200)

    def test_the_address_is_the_one_that_the_proxy_saw(self):
        for first, same, other in [
            ("192.0.2.1", "198.51.100.7, 192.0.2.1", "192.0.2.1, 192.0.2.2"),
            ("192.0.2.1:5000", "::ffff:192.0.2.1", "192.0.2.2:5000"),
            ("2001:db8::1", "[2001:db8::2]:5000", "2001:db8:0:1::1"),
            ("127.0.0.2", "198.51.100.7, 127.0.0.2", "127.0.0.3"),
            ("unknown", "198.51.100.7, ", "192.0.2.1"),
        ]:
            self.with_limit(1)
            self.assertEqual(list(map(self.ping, [first, same, other])), [200, 429, 200], first)

    def test_only_a_proxy_is_believed(self):
        inner, outer = map(ipaddress.ip_network, ["127.0.0.1", "10.0.0.0/24"])
        for options, second in [
            ({"public_url": None}, 429),
            ({"proxies": [outer]}, 429),
            ({"proxies": [inner]}, 429),
            ({"proxies": [inner, outer]}, 200),
        ]:
            self.with_limit(1, **options)
            statuses = [self.ping(f"192.0.2.{last}, 10.0.0.5") for last in (1, 2)]
            self.assertEqual(statuses, [200, second], options)


class Phone(WithVisitors):
    """127.0.0.2 stands for this machine's address on the network."""

    def setUp(self):
        super().setUp()
        self.serve(phone_host="127.0.0.2")
        self.link = urlsplit(self.server.site.phone.link)

    def from_the_network(self):
        return mock.patch.object(self.server, "server_address", ("127.0.0.2", self.link.port))

    def test_the_link_gives_the_solver_and_not_the_local_users_rights(self):
        self.assertEqual(self.rights(), [True] * 3)
        with self.from_the_network():
            response = self.open(self.link.path.upper())[1]
            self.assertEqual((response.status, response.headers["Location"]), (303, "/solve"))
            cookie, *attributes = response.headers["Set-Cookie"].split("; ")
            self.assertLess({"HttpOnly", "SameSite=Lax"}, set(attributes))
            self.assertEqual(self.rights(Cookie=f'a={{"b": 1}}; {cookie}'), [False, False, True])
            elsewhere = {"Cookie": cookie, "Origin": "http://other.example"}
            self.assertEqual(self.status("/api/solve", {}, **elsewhere), 403)

    def test_without_it_there_is_nothing(self):
        earlier = phone.Phone(self.server.site.phone.url).link.rpartition("/")[2]
        self.assertEqual(self.status("/", Via="1.1 proxy"), 403)
        with self.from_the_network():
            for headers in [
                {},
                {"Host": "localhost"},
                {"Cookie": f"phone-{self.link.port}={earlier}é"},
            ]:
                for path in ["/", "/api/solver?size=2", "/export.json", f"/phone/{earlier}"]:
                    self.assertEqual(self.status(path, **headers), 403, (path, headers))
                for path in ["/api/solve", "/api/build", "/api/create", "/mcp"]:
                    self.assertEqual(self.status(path, {}, **headers), 403, (path, headers))

    def test_the_address_is_that_of_the_local_network(self):
        table = "Iface\n" + "".join(
            f"{name} 0 0 0 0 0 {metric} {mask}\n"
            for name, metric, mask in [
                ("docker0", 0, "0000FFFF"),
                ("wlan0", 600, "00000000"),
                ("lo", 0, "00000000"),
            ]
        )
        addresses = {"docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
        real = phone._address_of_interface

        def address_of(name):
            return ipaddress.ip_address(addresses[name]) if name in addresses else real(name)

        with (
            mock.patch.object(phone.Path, "read_text", return_value=table),
            mock.patch.object(phone, "_address_of_interface", address_of),
        ):
            self.assertEqual(phone.network_address(), "192.168.1.20")
            with mock.patch.object(phone, "_address_of_interface", return_value=None):
                self.assertRaisesRegex(phone.Problem, "--host", phone.network_address)
