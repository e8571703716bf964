"""Finding the moves in what a model wrote. Every step takes time in proportion to the text."""

import re

from ... import cube

MAX_ANSWER_CHARACTERS = 100_000

_TAG = re.compile(r"<(/?)answer>", re.IGNORECASE)
_WRAPPING = re.compile(r"(?:```\w*|~~~\w*|\$\$|\\[\[\]]|[-*_=]{3,}|</?\w+>)?")

# What models put around moves, in the order in which it is taken off.
_DECORATIONS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"^[ \t]*+(?:```|~~~)[a-z]*+[ \t\r]*+$", ""),  # a fence, and its language
        (r"(?<![\w`])`++([^`]*+)`++", r" \1 "),  # a code span; a backtick after a move is a prime
        (r"\(\d++ (?:moves?|turns?)\)", " "),
        (r"^.*(?::|\bis\b)", ""),  # "Final answer:", "The solution is"
        (r"^[-+>#• \t]*+(?:\d++[.)])?", ""),  # a bullet, quotation, heading or step number
        (r"\^\{?\\prime\}?|\\'|ʼ", "'"),
        (r"\^\{?2\}?|²", "2"),
        (r"</?\w++>|\\[a-z]++|->|[\\*_$\"“”(){}\[\].!~→\u200b\ufeff]", " "),
    ]
]


def text_of(reply: object) -> str:
    """The words of a string, a chat message, or the last assistant message of a list."""
    if isinstance(reply, list):
        said = [m for m in reply if isinstance(m, dict) and m.get("role") == "assistant"]
        reply = said[-1] if said else None
    if isinstance(reply, dict) and (reply.get("role") or "content" in reply):
        reply = reply.get("content") or ""
        if isinstance(reply, list):
            reply = "".join(str(part.get("text", "")) for part in reply if isinstance(part, dict))
    if not isinstance(reply, str):
        raise ValueError("a reply is text, or chat messages with one from the assistant")
    return reply


def moves_in(text: str, size: int) -> list[str]:
    """The moves of the answer; none if it holds anything that the prompt does not allow."""
    answer = _last_tagged(text)
    if answer is None:
        tail = text.rstrip()[-2 * MAX_ANSWER_CHARACTERS :]  # enough to tell an overlong line
        lines = reversed(tail.splitlines())
        answer = next((line for line in lines if not _WRAPPING.fullmatch(line.strip())), "")
    if len(answer) > MAX_ANSWER_CHARACTERS:
        return []
    for decoration, replacement in _DECORATIONS:
        answer = decoration.sub(replacement, answer)
    try:
        moves = cube.tokenize(answer, strict=True)
    except cube.MoveError:
        return []
    allowed = {face + wide for face in cube.FACES for wide in ("", "w" if size > 3 else "")}
    return moves if all(move.rstrip("2'") in allowed for move in moves) else []


def _last_tagged(text: str) -> str | None:
    opened = found = None
    for tag in _TAG.finditer(text):
        if not tag[1]:
            opened = tag.end()
        elif opened is not None:
            found, opened = slice(opened, tag.start()), None
    return text[found] if found else None
