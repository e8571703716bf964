"""A model as an entrant. It gets the run's tools and no others; ids and tokens stay with us."""

import time
from typing import Any

from ..base.jsontext import Json, compact
from ..outbound.chat import Completion, Endpoint
from .client import Client
from .conversation import REMARK, as_function, read_turn
from .entrant import MOVE_TOOLS

_PREFIX = "cubebench_"
_PATIENCE = 3  # replies in a row that reach no tool, after which the run is given up
_USAGE_NAMES = {"input_tokens": "prompt_tokens", "output_tokens": "completion_tokens"}


class ModelPlayer:
    def __init__(self, endpoint: Endpoint) -> None:
        model = endpoint.settings["model"]
        self.metadata = {
            "display_name": model[:80],
            "claimed_model": model,
            "harness_name": "shortcube play",
        }
        self._endpoint = endpoint

    def play(self, arena: Client, run: Json, keys: Json) -> None:
        deadline = time.monotonic() + run["remaining"]["time_ms"] / 1000
        game = _Game(arena, run, keys)
        messages = game.opening()
        idle = 0
        while game.active and idle < _PATIENCE and time.monotonic() < deadline:
            completion = self._endpoint.complete(messages, game.tools)
            calls_before = game.calls
            messages += game.answer(completion)
            idle = 0 if game.calls > calls_before else idle + 1


class _Game:
    """One run, as a conversation."""

    def __init__(self, arena: Client, run: Json, keys: Json) -> None:
        self._arena, self._run, self._keys = arena, run, keys
        self._move_tool = MOVE_TOOLS[run["league"]]
        self._offered = [_PREFIX + name for name in (self._move_tool, "get_run", "abandon_run")]
        self._usage = dict.fromkeys(_USAGE_NAMES, 0)
        self._ours = {*keys, "trusted_usage"}
        listed = arena.request("tools/list")["tools"]
        self.tools = [
            as_function(tool, self._ours) for tool in listed if tool["name"] in self._offered
        ]
        self.active = True
        self.calls = 0

    def opening(self) -> list[Json]:
        rules = self._arena.call("get_rules", league=self._run["league"])
        briefing = "\n".join([rules["notation"], rules["leagues"][0]["instructions"]])
        return [
            {"role": "system", "content": f"Solve a Rubik's cube, using the tools.\n{briefing}"},
            {"role": "user", "content": compact(self._run)},
        ]

    def answer(self, completion: Completion) -> list[Json]:
        for ours, theirs in _USAGE_NAMES.items():
            if isinstance(used := completion.usage.get(theirs), int):
                self._usage[ours] += used
        turn, asked = read_turn(completion.message)
        if not asked:
            return [
                turn,
                {"role": "user", "content": f"Send moves with {_PREFIX}{self._move_tool}."},
            ]
        return [turn] + [
            {"role": "tool", "tool_call_id": call_id, "content": compact(self._use(name, given))}
            for call_id, name, given in asked
        ]

    def _use(self, name: Any, given: Any) -> Json:
        if name not in self._offered:
            return {"ok": False, "error": {"message": f"The tools are {', '.join(self._offered)}."}}
        given.pop(REMARK, None)
        tool = name.removeprefix(_PREFIX)
        arguments = {key: given[key] for key in given if key not in self._ours} | self._keys
        if tool == self._move_tool and self._run["verification"] == "verified":
            arguments["trusted_usage"] = self._usage
        reply = self._arena.attempt(tool, arguments)
        self.calls += 1
        if reply["ok"]:
            self.active = reply["run"]["status"] == "active"
        else:  # only a malformed call leaves a run open, and not if it was a Sprint's submission
            malformed = reply["error"]["category"] == "malformed_tool_arguments"
            self.active &= malformed and tool != "submit_solution"
        return reply
