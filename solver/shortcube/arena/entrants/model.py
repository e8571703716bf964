"""A model as an entrant. It gets the run's tools and no others; ids and tokens stay with us."""

import time

from ..base.jsontext import Json, compact
from ..outbound.chat import (
    NOTICE,
    BadRequest,
    Completion,
    ContextFull,
    Endpoint,
    OutOfTime,
    RequestFailed,
    tokens,
)
from .client import Client
from .conversation import REMARK, ToolCall, as_function, read_turn
from .entrant import MOVE_TOOLS

_PREFIX = "cubebench_"
_PATIENCE = 3  # replies in a row that reach no tool, after which the run is given up
_USAGE_NAMES = {"input_tokens": "prompt_tokens", "output_tokens": "completion_tokens"}
_PULSE = 0.05  # seconds


class ModelPlayer:
    def __init__(self, endpoint: Endpoint) -> None:
        model = endpoint.settings["model"]
        self.metadata = {
            "display_name": model[:80],
            "claimed_model": model[:200],
            "harness_name": "shortcube play",
        }
        if isinstance(effort := endpoint.settings["request"].get("reasoning_effort"), str):
            self.metadata["reasoning_effort"] = effort
        self._endpoint = endpoint
        self._tools: list[Json] = []
        self._notation = ""

    def prepare(self, arena: Client) -> None:
        self._tools = arena.request("tools/list")["tools"]
        self._notation = arena.call("get_rules")["notation"]

    def play(self, arena: Client, started: Json, keys: Json) -> None:
        run = started["run"]
        deadline = time.monotonic() + run["remaining"]["time_ms"] / 1000
        game = _Game(arena, run, keys)
        tools = [as_function(t, game.hidden) for t in self._tools if t["name"] in game.offered]
        briefing = f"{self._notation}\n{started['instructions']}"
        messages = [
            {"role": "system", "content": f"Solve a Rubik's cube, using the tools.\n{briefing}"},
            {"role": "user", "content": compact(run)},
        ]
        turns, idle, delay = 0, 0, ""
        while game.active and idle < _PATIENCE:
            try:
                completion = self._endpoint.complete(
                    messages, tools, deadline - NOTICE * bool(delay)
                )
            except BadRequest as refusal:
                # Once the endpoint has taken back a turn of the model's, all that is new in a
                # request is more of the model's own doing.
                if turns < (1 if isinstance(refusal, ContextFull) else 2):
                    raise
                break
            except OutOfTime:
                if delay:
                    raise RequestFailed(f"part of the round's time was lost to {delay}") from None
                time.sleep(_PULSE)  # so that the arena's clock, which decides, has run out too
                return
            delay = delay or completion.delayed_by
            turns += 1
            calls_before = game.calls
            messages += game.answer(completion)
            idle = 0 if game.calls > calls_before else idle + 1
        if game.active:
            game.call("abandon_run", {})


class _Game:
    """One run's calls, and the tokens that they took."""

    def __init__(self, arena: Client, run: Json, keys: Json) -> None:
        self._arena, self._keys = arena, keys
        self._move_tool = MOVE_TOOLS[run["league"]]
        # Running totals, each dropped for good when a reply does not give its part.
        self._usage = dict.fromkeys(_USAGE_NAMES if run["verification"] == "verified" else (), 0)
        self.offered = [_PREFIX + name for name in (self._move_tool, "get_run", "abandon_run")]
        self.hidden = {*keys, "trusted_usage"}
        self.active = True
        self.calls = 0

    def answer(self, completion: Completion) -> list[Json]:
        """The model's turn, and what it is told in return."""
        self._usage = {
            name: total + used
            for name, total in self._usage.items()
            if (used := tokens(completion.usage, _USAGE_NAMES[name])) is not None
        }
        turn, asked = read_turn(completion.message)
        if not asked:
            reminder = f"Send moves with {_PREFIX}{self._move_tool}."
            return [turn, {"role": "user", "content": reminder}]
        return [turn, *map(self._use, asked)]

    def call(self, tool: str, arguments: Json) -> Json:
        usage = {"trusted_usage": self._usage} if self._usage else {}
        reply = self._arena.attempt(tool, arguments | self._keys | usage)
        self.calls += 1
        if reply["ok"]:
            self.active = reply["run"]["status"] == "active"
        else:  # only a malformed call leaves a run open, and not if it was a Sprint's submission
            malformed = reply["error"]["category"] == "malformed_tool_arguments"
            self.active &= malformed and tool != "submit_solution"
        return reply

    def _use(self, asked: ToolCall) -> Json:
        if asked.name in self.offered:
            unsent = {*self.hidden, REMARK}
            arguments = {key: value for key, value in asked.arguments.items() if key not in unsent}
            reply = self.call(asked.name.removeprefix(_PREFIX), arguments)
        else:
            reply = {"ok": False, "error": {"message": f"The tools are {', '.join(self.offered)}."}}
        return {"role": "tool", "tool_call_id": asked.id, "content": compact(reply)}
