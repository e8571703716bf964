"""An MCP client: it starts a server and calls its tools, a line out and a line back."""

import itertools
import json
import subprocess
import threading
from collections.abc import Sequence
from typing import Any

from ..base.jsontext import Json
from ..base.problem import Problem

_META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


class Client:
    def __init__(self, command: Sequence[str]) -> None:
        self._ids = itertools.count(1)
        self._turn = threading.Lock()  # the players of a match share the pipe
        pipe = subprocess.PIPE
        # In a session of its own, so that Ctrl-C leaves it there to hear that the match is over.
        self._server = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, text=True, start_new_session=True
        )

    def request(self, method: str, **params: Any) -> Json:
        assert self._server.stdin and self._server.stdout
        message = {"jsonrpc": "2.0", "id": next(self._ids), "method": method}
        try:
            line = json.dumps(message | {"params": params | {"_meta": _META}})
            with self._turn:
                if self._server.stdin.closed:
                    raise BrokenPipeError
                print(line, file=self._server.stdin, flush=True)
                replies = map(json.loads, self._server.stdout)
                reply = next(each for each in replies if each["id"] in (message["id"], None))
        except (BrokenPipeError, StopIteration):
            raise Problem("the MCP server has stopped") from None
        if "error" in reply:
            raise Problem(reply["error"]["message"])
        return dict(reply["result"])

    def attempt(self, tool: str, arguments: Json) -> Json:
        """A tool's reply, be it a refusal."""
        result = self.request("tools/call", name=f"cubebench_{tool}", arguments=arguments)
        return dict(result["structuredContent"])

    def call(self, tool: str, **arguments: Any) -> Json:
        reply = self.attempt(tool, arguments)
        if not reply["ok"]:
            raise Problem(f"{tool}: {reply['error']['message']}")
        return reply

    def close(self) -> None:
        with self._turn:
            self._server.communicate()
