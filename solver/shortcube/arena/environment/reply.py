"""Finding a reply's final answer. Every step takes time in proportion to the text."""

import re
from collections.abc import Callable

from ... import cube
from .messages import without_thinking

MAX_ANSWER_CHARACTERS = 100_000

# Such as <|im_end|>, or the <|begin_of_box|> that GLM puts around an answer.
_SPECIAL_TOKEN = re.compile(r"<[|｜][\w▁]++[|｜]>|<end_of_turn>")
_TAG = re.compile(r"<(/?)answer>", re.IGNORECASE)
# What stands between the tags when a sentence only speaks of them, as the prompt does.
_ECHO = re.compile(r"(?:[\W_]|and|your|the|my|final|moves|answer|solution|here)*+", re.IGNORECASE)
_MENTION = re.compile(r"[`'\"”*]*+(?:[.,;)!]|[ ]++[a-z]{2})")  # follows it in "my <answer> tag"
_MOVE_WORD = re.compile(r"\b[URFDLB]w?2?\b")
_WRAPPING = re.compile(r"(?:```\w*|~~~\w*|\$\$|\\[\[\]]|[-*_=]{3,}|</?\w+>)?")
_DENIAL = re.compile(r"(?:\bnot|n['’]t)(?: be)?\W{0,9}$", re.IGNORECASE)

# Words that make a label, such as "Final answer:", something other than an offer of its moves.
_NO_OFFER = re.compile(
    r"""n['’]t\b | \b (?: no | not | never | neither | nor | cannot | wrong\w* | incorrect\w*
      | invalid | false | bad | fail\w* | doubt\w* | unlikely | reject\w* | discard\w* | avoid\w*
      | ignore | mistake\w* | error | except | unless | example | face | row | net ) \b""",
    re.IGNORECASE | re.VERBOSE,
)
_MOVES_IN_A_LABEL = re.compile(r"(?<![\w'’])(?:(?:[URFDLBMES]w?2?'?)++|[urfdlbxyz]2?)(?!\w)")
_DECLARATION = re.compile(
    r"^.*[.,;!?—] +(?=\**(?:(?:so|the|my|final) ){0,4}(?:answer|solution)\b)", re.IGNORECASE
)


def _without_label(label: re.Match[str]) -> str:
    """A label stays, and so spoils the answer, if it hides other moves or denies these."""
    sentence = re.split(r"[.!?] ", label[0])[-1]
    return label[0] if _MOVES_IN_A_LABEL.search(label[0]) or _NO_OFFER.search(sentence) else ""


# What models put around moves, in the order in which it is taken off.
_DECORATIONS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"^[ \t]*+(?:```|~~~)[a-z]*+[ \t\r]*+$", ""),  # a fence, and its language
    (r"(?<![\w`])`++([^`]*+)`++", r" \1 "),  # a code span; a backtick after a move is a prime
    (r"\(\d++ (?:moves?|turns?)\)", " "),
    (r"^(?:[>#•✅ \t]|[-+] )*+(?:\d++[.)])?", ""),  # a bullet, quotation, heading or number
    (r"\^\{?(?:\\prime|')\}?|\\'|ʼ", "'"),
    (r"\^\{?2\}?|²", "2"),
    (r"(?<=[A-Zw])\}(?=['2])", ""),  # \text{U}'
    (r"</?[a-z]++>|\\[a-z,]++|\\:|->|(?<!~)~(?!~)|[\\*_${}→✅\u200b\ufeff]", " "),
    (r"^.*(?:[:：]|\b(?:is|are|be)\b)", _without_label),  # "Final answer:", "The solution is"
    # Brackets around a list. With one comma they may be a commutator, so they stay, and fail.
    (r"\[(?![^\[\],\"]*+,[^\[\],\"]*+\])([^\[\]]*+)\]", r" \1 "),
    (r"[\"“”().!]", " "),
]


def moves_in(text: str, state: str, cut_off: bool = False) -> list[str]:
    """The moves of the final answer; none if it holds anything that the prompt does not allow.

    The last line of a reply that is known to be `cut_off` is not its answer.
    """
    size = cube.size_of(state)
    text = _SPECIAL_TOKEN.sub(" ", without_thinking(text))
    answer = _tagged(text)
    if answer is None:
        answer = "" if cut_off else _last_line(text, size)
    if len(answer) > MAX_ANSWER_CHARACTERS:
        return []
    for decoration, replacement in _DECORATIONS:
        answer = re.sub(decoration, replacement, answer, flags=re.MULTILINE)
    try:
        moves = cube.tokenize(answer, strict=True)
    except cube.MoveError:
        return []
    allowed = {
        form.format(face) for face in cube.FACES for form in ("{}", "{}w", "3{}w")[: size // 2]
    }
    if not all(move.rstrip("2'") in allowed for move in moves) or _is_net(answer, size):
        return []
    # BLURB is a word, and RUF may be three moves: only the cube can tell.
    may_be_words = re.search("[A-Z]{2}", answer) and all(len(move) == 1 for move in moves)
    return [] if may_be_words and not cube.is_solved(cube.apply(state, moves)) else moves


def _tagged(text: str) -> str | None:
    """What the last pair of tags holds: nothing if it was cut off, and None if there is no pair."""
    opened = found = None
    for tag in _TAG.finditer(text):
        if not tag[1]:
            opened = tag
        elif opened:
            if not _ECHO.fullmatch(text, opened.end(), tag.start()):
                found = slice(opened.end(), tag.start())
            opened = None
    if opened:
        before = text[: opened.start()].rpartition("\n")[2]
        after = text[opened.end() :].partition("\n")[0]
        if not (before.strip() and _MENTION.match(after)) or _MOVE_WORD.search(after):
            return ""
    return text[found] if found else None


def _last_line(text: str, size: int) -> str:
    tail = text.rstrip()[-2 * MAX_ANSWER_CHARACTERS :]  # enough to tell an overlong line
    lines = ["", *(line for line in tail.splitlines() if not _WRAPPING.fullmatch(line.strip()))]
    if len(lines) > 1 and _DENIAL.search(lines[-2][-30:]):
        return ""
    rows = [_stickers_in(line) for line in lines[-size:]]
    if rows == [size] * size or (4 * size in rows[-2:] and {*rows[-2:]} <= {size, 4 * size}):
        return ""  # the end of a drawing of the cube
    return lines[-1] if len(lines[-1]) > MAX_ANSWER_CHARACTERS else _DECLARATION.sub("", lines[-1])


def _is_net(answer: str, size: int) -> bool:
    rows = [_stickers_in(line) for line in answer.splitlines() if line.strip()]
    in_rows = len(rows) > 1 and 4 * size in rows and {*rows} <= {size, 4 * size}
    return in_rows or sorted("".join(answer.split())) == sorted(cube.solved(size))


def _stickers_in(line: str) -> int:
    """How many there are, if the line holds nothing else."""
    letters = "".join(line.split())
    return 0 if letters.strip(cube.FACES) else len(letters)
