"""What a model said, apart from what it thought on the way."""

import re
from collections.abc import Mapping
from typing import Any

_TEXT_PARTS = (None, "text", "output_text")
_THINKING_PARTS = ("thinking", "reasoning", "reasoning_text")
# The marks that open or close a model's thinking, where a server leaves them in the text.
_THINKING_MARK = re.compile(
    r"""(?=[<◁\[a]) (?: (?P<opens>
          [<◁] (?:\w{1,9}:|longcat_)? think (?:ing)? [>▷] | (?-i: \[THINK\] )
        | < (?:reasoning|thoughts?|scratchpad) >
        | <\| (?:begin_of_thought|start_thinking) \|>
        | <\|channel\|>analysis | <\|channel>thought
        | (?-i: \A analysis (?=[A-Z]) )  # gpt-oss, decoded without its special tokens
      ) | [<◁\[] / (?:\w{1,9}:|longcat_)? think (?:ing)? [>▷\]]
        | </ (?:reasoning|thoughts?|scratchpad) >
        | <\| (?:end_of_thought|end_thinking) \|>
        | <\|channel\|>final | <channel\|>
        | (?-i: assistantfinal ) )""",
    re.IGNORECASE | re.VERBOSE,
)


def text_of(reply: object) -> str:
    """The words of a string, a chat message, or the last assistant message of a list.

    Messages and their parts are dicts or objects. Parts that are not text are left out.
    """
    if isinstance(reply, str):
        return reply
    if isinstance(reply, list | tuple):
        said = [message for message in reply if _field(message, "role") == "assistant"]
        reply = said[-1] if said else None
    role, content = _field(reply, "role"), _field(reply, "content")
    if role == "assistant" or (role is None and content is not None):
        if content is None or isinstance(content, str):
            return content or ""
        if isinstance(content, list | tuple):
            return "".join(_words(part) for part in content if _is_text(part))
    raise ValueError("a reply is text, or chat messages with one from the assistant")


def reasoning_of(message: Mapping[str, Any]) -> str | None:
    """The thinking that an endpoint sent beside a message's text."""
    content = message.get("content")
    parts = content if isinstance(content, list) else []
    thought = [part for part in parts if _is_thinking(part)]
    fields = (message.get(name) for name in ("reasoning_content", "reasoning", "reasoning_details"))
    return next(filter(None, map(_words, [*fields, thought])), None)


def without_thinking(text: str) -> str:
    """Thinking that is never closed runs to the end, and if never opened, from the start.

    The first is a reply that was cut off. The second is a chat template that opens it itself.
    """
    kept: list[str] = []
    start: int | None = 0  # of the text outside thinking that is being read
    for mark in _THINKING_MARK.finditer(text):
        if not mark["opens"]:
            if start is not None:
                kept.clear()
            start = mark.end()
        elif start is not None:
            kept.append(text[start : mark.start()])
            start = None
    return "\n".join(kept if start is None else [*kept, text[start:]])


def _field(holder: object, name: str) -> Any:
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)


def _is_thinking(part: object) -> bool:
    return _field(part, "type") in _THINKING_PARTS or _field(part, "thought") is True


def _is_text(part: object) -> bool:
    return _field(part, "type") in _TEXT_PARTS and not _is_thinking(part)


def _words(part: object) -> str:
    if part is None or isinstance(part, str):
        return part or ""
    if isinstance(part, list | tuple):
        return "".join(map(_words, part))
    fields = (_field(part, name) for name in ("text", "thinking", "reasoning", "summary"))
    return _words(next((each for each in fields if isinstance(each, str | list)), None))
