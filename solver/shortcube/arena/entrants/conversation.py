"""Tools and turns in the form that the strictest chat servers take."""

import secrets
from typing import Any, NamedTuple

from ..base.jsontext import Json, compact, parse
from ..outbound.chat import RequestFailed

# Gemini refuses a tool with no properties, and others refuse one with no parameters.
REMARK = "remark"
_REMARK_RULE = {"type": "string", "description": "Optional, and ignored."}


class ToolCall(NamedTuple):
    id: str
    name: str
    arguments: Json


def as_function(tool: Json, hidden: set[str]) -> Json:
    """An MCP tool as a chat tool. Bounds are left out: llama.cpp cannot compile a long one."""
    properties = {
        name: {key: rule[key] for key in ("type", "description") if key in rule}
        for name, rule in tool["inputSchema"]["properties"].items()
        if name not in hidden
    }
    parameters: Json = {"type": "object", "properties": properties or {REMARK: _REMARK_RULE}}
    if properties:
        parameters["required"] = list(properties)
    function = {"name": tool["name"], "description": tool["description"], "parameters": parameters}
    return {"type": "function", "function": function}


def read_turn(message: Json) -> tuple[Json, list[ToolCall]]:
    """A model's message as it can be sent back, and its calls.

    Fields that we do not know are kept, as some servers need their reasoning or signatures again.
    """
    turn = {name: value for name, value in message.items() if value} | {"role": "assistant"}
    calls: list[ToolCall] = []
    written = []
    try:
        for asked in turn.get("tool_calls", []):
            function, call_id = asked["function"], asked.get("id")
            if not (call_id and isinstance(call_id, str)) or any(c.id == call_id for c in calls):
                call_id = secrets.token_hex(5)[:9]  # Mistral takes nine letters or digits
            name = str(function.get("name") or "unnamed")
            calls.append(ToolCall(call_id, name, _arguments(function.get("arguments"))))
            function = {"name": name, "arguments": compact(calls[-1].arguments)}
            written.append(asked | {"id": call_id, "type": "function", "function": function})
    except (LookupError, TypeError, AttributeError):
        raise RequestFailed("the endpoint's tool calls are not in the OpenAI form") from None
    if calls:
        return {"content": None} | turn | {"tool_calls": written}, calls
    if not str(turn.get("content", "")).strip():
        turn["content"] = "(no reply)"  # Mistral refuses an empty turn
    return turn, calls


def _arguments(given: Any) -> Json:
    """None at all if they cannot be read: the arena judges, and counts, such a call."""
    try:
        given = parse(given) if isinstance(given, str) else given
    except ValueError:
        return {}
    return given if isinstance(given, dict) else {}
