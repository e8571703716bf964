"""A Rubik's cube as a string of stickers: the judge of the solver, with which it shares no code.

A state lists the faces U R F D L B, each row by row: 150 letters for a 5x5, 54 for a 3x3, and
so on from the 2x2 to the 7x7. SPEC.md defines states and moves, and solver/docs/notation.md adds
the groups, commutators and comments that cubers write.

  python3 cube.py scramble --seed 7
  python3 cube.py apply STATE "R Uw2 3F'"
  python3 cube.py check STATE "3F Uw2 R'"
  python3 cube.py show STATE
"""

import argparse
import functools
import operator
import os
import random
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

FACES = "URFDLB"
N = 5
SOLVED = "".join(face * N * N for face in FACES)

_Vector = tuple[int, ...]

_SCRAMBLE_LENGTHS = {2: 8, 3: 20, 4: 40, 5: 60, 6: 80, 7: 100}  # by cube size
_SIZES = {6 * size * size: size for size in _SCRAMBLE_LENGTHS}  # by number of stickers

# For each face: the way out of it, along its rows and down its columns, with x towards R, y
# towards U and z towards F.
_FRAMES = {
    "U": ((0, 1, 0), (1, 0, 0), (0, 0, 1)),
    "R": ((1, 0, 0), (0, 0, -1), (0, -1, 0)),
    "F": ((0, 0, 1), (1, 0, 0), (0, -1, 0)),
    "D": ((0, -1, 0), (1, 0, 0), (0, 0, -1)),
    "L": ((-1, 0, 0), (0, 0, 1), (0, -1, 0)),
    "B": ((0, 0, -1), (-1, 0, 0), (0, -1, 0)),
}
_SLICES = {"M": "L", "E": "D", "S": "F"}
_ROTATIONS = {"x": "R", "y": "U", "z": "F"}
_ENDINGS = {1: "", 2: "2", 3: "'"}  # by quarter turns

_PRIMES = str.maketrans(dict.fromkeys("’′‘`´", "'"))  # those that the benchmark reads
_LOOK_ALIKES = _PRIMES | str.maketrans(
    dict.fromkeys("ʼʹʻ‛‵＇", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("‐‑–−", "-")
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", " ")
    | dict(zip("²（）［］，：", "2()[],:", strict=True))
)
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/|(?P<unclosed>/\*.*)", re.DOTALL)
_LABEL = re.compile(r"\A\s*(?:[0-9]+[.):])?\s*(?:scramble:)?", re.IGNORECASE)
_PART = re.compile(r"[(\[,:]|[)\]][0-9]*'?|[^\s;.,:()\[\]]+")
_LAYERS = re.compile(
    r"([URFDLB]v|[MESmesxyz])|(?:(?:([1-9][0-9]{0,2})-)?([1-9][0-9]{0,2}))?([URFDLB]w?|[urfdlb])"
)
_AMOUNT = re.compile(r"([0-9]*)('?)")
_DEEPEST_NESTING = 32
_MOST_MOVES = 100_000  # that brackets may come to

_FACE_NAMES = dict(zip(FACES, FACES, strict=True)) | {
    "UP": "U", "TOP": "U", "RIGHT": "R", "FRONT": "F",
    "DOWN": "D", "BOTTOM": "D", "LEFT": "L", "BACK": "B",
}  # fmt: skip
_COLOUR_WORDS = {
    "WHITE": "U", "RED": "R", "GREEN": "F", "YELLOW": "D", "ORANGE": "L", "BLUE": "B",
    "BLACK": "K", "GREY": "A", "GRAY": "A", "PINK": "I", "PURPLE": "P",
}  # fmt: skip

_Move = tuple[str, int]  # the name of some layers, and their quarter turns


class ReadingError(ValueError):
    """Text that cannot be read. Its `kind` is the one that the solver would give."""

    def __init__(self, message: str, kind: str = "bad-move") -> None:
        super().__init__(message)
        self.kind = kind


class MoveError(ReadingError):
    """Text that is not a move, or a move that this size of cube does not have."""


class Turn(NamedTuple):
    """Layers, counted from 1 at a face, and their quarter turns, clockwise from that face."""

    face: str
    layers: range
    quarters: int

    def applied_to(self, state: str) -> str:
        return turn(state, *self)


class Spelling(NamedTuple):
    """One move as it is written, such as 2-3Rw2'. Each benchmark allows only some spellings."""

    first: int  # the number before a dash, or 0
    last: int  # the number before the letter, or 0
    name: str  # the letter, with any w or v
    digits: str  # of the amount
    prime: str

    def meaning(self, size: int, lower_case: str | None = "wide") -> Turn:
        """Its layers may be none, or ones that the cube lacks."""
        quarters = _amount(self.digits, self.prime) % 4
        letter, is_small = self.name[0].upper(), self.name[0].islower()
        is_wide = lower_case == "wide" if is_small else self.name.endswith("w")
        if self.is_rotation():
            return Turn(_ROTATIONS.get(self.name, letter), range(1, size + 1), quarters)
        if letter in _SLICES:
            middle = range(size // 2 + 1, (size + 1) // 2 + 1)
            return Turn(
                _SLICES[letter], range(2, size) if is_wide or size == 4 else middle, quarters
            )
        last = self.last or (2 if is_wide or is_small else 1)
        return Turn(letter, range(self.first or (1 if is_wide else last), last + 1), quarters)

    def is_rotation(self) -> bool:
        return self.name[-1] in "xyzv"


def spell(word: str, size: int = N) -> list[Spelling]:
    """The moves of a word, which has nothing between them. Every reader of moves starts here."""
    word = word.translate(_PRIMES)
    found = []
    shared = odd = False
    at = 0
    while at < len(word):
        layers = _LAYERS.match(word, at)
        if not layers or not (amount := _AMOUNT.match(word, layers.end())):
            raise _unreadable(word)
        (digits, prime), at = amount.groups(), amount.end()
        if digits not in ("", "2"):
            # The benchmark reads R3U as R 3U, and R22U as R2 2U.
            could_lead = re.fullmatch("2?[2-9][URFDLBurfdlb]", word[layers.end() : at + 1])
            if could_lead and int(digits[-1]) < size:
                digits, at, shared = digits[:-1], at - 1, True
            else:
                odd = True
        whole, first, last, block = layers.groups()
        found.append(Spelling(int(first or 0), int(last or 0), whole or block, digits, prime))
    if shared and odd:
        raise MoveError(f"the digits in {word[:20]!r} could belong to either move: add spaces")
    return found


def tokenize(
    moves: str | Iterable[str], size: int = N, lower_case: str | None = None, strict: bool = False
) -> list[str]:
    """The moves one by one: brackets multiplied out, and each amount as nothing, `2` or `'`.

    `lower_case` says whether `r` is "wide" or "inner" on a cube larger than the 3x3.
    `strict` reads only what the benchmark does, for judging answers.
    """
    text = moves if isinstance(moves, str) else "\n".join(moves)
    named = _benchmark_moves(text, size) if strict else _Reader(text, size, lower_case).read()
    return [name + _ENDINGS[quarters] for name, quarters in named]


def count(moves: str | Iterable[str], size: int = N, lower_case: str | None = None) -> int:
    """The number of moves. Rotations of the whole cube are free."""
    return sum(token[0] not in _ROTATIONS for token in tokenize(moves, size, lower_case))


def apply(state: str, moves: str | Iterable[str], lower_case: str | None = None) -> str:
    """The state after the moves."""
    size = size_of(state)
    for token in tokenize(moves, size, lower_case):
        state = _turn_of(token, size).applied_to(state)
    return state


def read_state(text: str) -> str:
    """The stickers of a state in any of the ways that people type one: see solver/docs/states.md.

    Their number and that of each colour are checked, but not whether the cube can be solved.
    """
    text = re.sub(r"[^\S\n]", " ", text.translate(_LOOK_ALIKES))
    text = re.sub(r"(?m)^ *#.*", "", re.sub("[a-z]+", lambda small: small[0].upper(), text))
    lines = _faces_by_name(text) or _after_its_size(text) or _letter_lines(text)
    size = size_of("".join(lines))
    if [len(line) for line in lines] == [size] * size + [4 * size] * size + [size] * size:
        up, band, down = lines[:size], lines[size:-size], lines[-size:]
        left, front, right, back = (
            [line[start : start + size] for line in band] for start in range(0, 4 * size, size)
        )
        lines = up + right + front + down + left + back
    state = "".join(lines)
    each = size * size
    colours = Counter(state)
    if any(number != each for number in colours.values()):
        found = ", ".join(f"{number} {colour!r}" for colour, number in colours.most_common(8))
        raise ReadingError(
            f"a state has {each} stickers of each of six colours, not {found}",
            "wrong-colour-counts",
        )
    return state


def turn(state: str, face: str, layers: range, quarters: int = 1) -> str:
    """The state after layers, counted from 1 at a face, turn clockwise as seen from that face."""
    return "".join(_mover(size_of(state), face, layers, quarters % 4)(state))


def is_solved(state: str) -> bool:
    """Whether every face has one colour of its own, however the cube is held."""
    faces = ["".join(rows) for rows in _rows_by_face(state).values()]
    return len(set(state)) == len(faces) and all(len(set(face)) == 1 for face in faces)


def show(state: str) -> str:
    """The net: U above F, the row L F R B, and D below F."""
    rows = _rows_by_face(state)
    size = len(rows["U"])
    rows[" "] = [" " * size] * size
    return "\n".join(
        "  ".join(" ".join(rows[face][row]) for face in band)
        for band in (" U", "LFRB", " D")
        for row in range(size)
    )


def solved(size: int = N) -> str:
    """The solved state of a cube of any size."""
    return "".join(face * size * size for face in FACES)


def scramble(seed: int | str | None = None, size: int = N, length: int | None = None) -> str:
    """Random moves, the same for the same seed. In a run on one axis, no block turns twice."""
    if size not in _SCRAMBLE_LENGTHS:
        raise ValueError(f"the size is 2 to 7, not {size}")
    length = _SCRAMBLE_LENGTHS[size] if length is None else length
    if not 0 <= length <= 10_000:
        raise ValueError(f"a scramble has 0 to 10,000 moves, not {length}")
    # Turning the left half is turning the right half and a rotation, so halves need three faces.
    blocks = [
        shape.format(face)
        for depth, shape in enumerate(["{}", "{}w", "3{}w"][: size // 2], 1)
        for face in ("URF" if 2 * depth == size else FACES)
    ]
    turns = [(block, amount) for block in blocks for amount in _ENDINGS.values()]
    draw = random.Random(seed).random  # the one method whose sequence Python promises to keep
    moves: list[str] = []
    run: list[str] = []
    while len(moves) < length:
        block, amount = turns[int(draw() * len(turns))]
        if block not in run:
            run = [*run, block] if run and _axis(run[0]) == _axis(block) else [block]
            moves.append(block + amount)
    return " ".join(moves)


def _benchmark_moves(text: str, size: int) -> list[_Move]:
    """Cube Arena's rule: no brackets, ranges or lower case, and M needs a middle layer."""
    moves = []
    for word in re.findall(r"[^\s,;]+", text):
        for move in spell(word, size):
            if (
                move.first
                or move.digits not in ("", "2")
                or move.name.endswith(tuple("urfdlbmesv"))
            ):
                raise _unreadable(word)
            if move.name in _SLICES and size % 2 == 0:
                raise MoveError(f"{move.name} is not a move on a {size}x{size}")
            quarters = _checked_turn(move, word, size, "wide").quarters
            moves.append((f"{move.last or ''}{move.name}", quarters))
    return moves


def _checked_turn(move: Spelling, word: str, size: int, lower_case: str | None) -> Turn:
    """A block that takes in every layer must be written as a rotation."""
    meant = move.meaning(size, lower_case)
    if move.is_rotation() or (meant.layers and meant.layers[-1] < size and move.last != 1):
        return meant
    raise MoveError(f"{word[:20]} is not a move on a {size}x{size}")


@functools.cache
def _turn_of(token: str, size: int) -> Turn:
    return spell(token, size)[0].meaning(size)


def _unreadable(word: str) -> MoveError:
    return MoveError(f"cannot read {word[:20]!r} as moves such as R, Rw', 3Rw2, 2R, M or x")


def _undone(moves: list[_Move]) -> list[_Move]:
    return [(name, 4 - quarters) for name, quarters in reversed(moves)]


def _amount(digits: str, prime: str) -> int:
    if len(digits) > 9:
        raise MoveError(f"the amount {digits[:20]} has more than nine digits", "too-long")
    return int(digits or 1) * (-1 if prime else 1)


class _Reader:
    """Moves as cubers write them."""

    def __init__(self, text: str, size: int, lower_case: str | None) -> None:
        if lower_case not in (None, "wide", "inner"):
            raise ValueError(f"lower case is wide or inner, not {lower_case!r}")
        bare = _COMMENT.sub(lambda m: m["unclosed"] or " ", text.translate(_LOOK_ALIKES))
        self.text = _LABEL.sub("", bare)
        self.parts = _PART.finditer(self.text)
        self.size = size
        self.lower_case = lower_case if size > 3 else "wide"
        self.room = max(_MOST_MOVES, len(text))

    def read(self) -> list[_Move]:
        words = re.findall(r"[^\s.,;]+", self.text)
        numbers_layers = all(re.fullmatch("-?[rdf][0-9]+", word) for word in words)
        if numbers_layers and re.search(r"[0-9]\.\S|-|[rdf][01]\b", self.text):
            raise MoveError(
                f"{self.text.strip()[:20]!r} is another program's notation, which numbers layers",
                "other-notation",
            )
        moves, end = self.sequence(depth=0, in_square_brackets=False)
        if end:
            raise MoveError(f"{end[:20]!r} has no opening bracket", "bad-brackets")
        return moves

    def make_room(self, moves: int) -> None:
        self.room -= moves
        if self.room < 0:
            raise MoveError(f"the moves come to more than {_MOST_MOVES:,}", "too-long")

    def sequence(self, depth: int, in_square_brackets: bool) -> tuple[list[_Move], str]:
        """Some moves, and the mark that ends them."""
        moves: list[_Move] = []
        for match in self.parts:
            part = match[0]
            if part in "([":
                moves += self.brackets(depth + 1, part)
            elif part[0] in ")]:" or (part == "," and in_square_brackets):
                # (R U)x3 means three times to some, and (R U)3Rw could be read in two ways.
                whole = part + self.text[match.end() : match.end() + 2]
                if re.match(r"[)\]](?:[0-9]+[A-Za-z]|x[0-9])", whole):
                    raise MoveError(
                        f"{whole[:20]!r} is unclear: write (R U)3, and a space before a move",
                        "bad-brackets",
                    )
                return moves, part
            elif part != ",":
                more = self.word(part)
                self.make_room(len(more))
                moves += more
        return moves, ""

    def brackets(self, depth: int, opening: str) -> list[_Move]:
        if depth > _DEEPEST_NESTING:
            raise MoveError(f"brackets are nested more than {_DEEPEST_NESTING} deep", "too-long")
        moves, mark = self.sequence(depth, opening == "[")
        if opening == "[":
            second, end = self.sequence(depth, True) if mark in (",", ":") else ([], "")
            if not end.startswith("]"):
                raise MoveError("square brackets hold [A, B] or [A: B]", "bad-brackets")
            tail = _undone(second + moves) if mark == "," else _undone(moves)
            self.make_room(len(tail))
            moves, mark = moves + second + tail, end
        elif not mark.startswith(")"):
            raise MoveError("a '(' has no closing bracket", "bad-brackets")
        amount = _amount(*mark[1:].partition("'")[:2])
        self.make_room(len(moves) * max(abs(amount) - 1, 0))
        return (_undone(moves) if amount < 0 else moves) * abs(amount)

    def word(self, word: str) -> list[_Move]:
        spellings = spell(word, self.size)
        moves = [self.named(move, word) for move in spellings]
        for move in spellings:
            if move.name in "urfdlbmes" and not move.first and not self.lower_case:
                raise MoveError(
                    f"{word[:20]!r} is wide to some and an inner layer to others:"
                    " set --lower-case to wide or inner",
                    "lower-case",
                )
        return [(name, quarters) for name, quarters in moves if quarters]

    def named(self, move: Spelling, word: str) -> _Move:
        """In capitals, so that it means the same to everyone."""
        face, layers, quarters = _checked_turn(move, word, self.size, self.lower_case)
        if move.is_rotation():
            nth = FACES.index(face)
            return "yxz"[nth % 3], quarters if nth < 3 else -quarters % 4
        if len(layers) == 1 and move.name.upper() in _SLICES:
            return move.name.upper(), quarters
        if len(layers) == 1:
            return f"{layers[0]}{face}".lstrip("1"), quarters
        depth = f"{layers[0]}-{layers[-1]}" if layers[0] > 1 else move.last or ""
        return f"{depth}{face}w", quarters


def _faces_by_name(text: str) -> list[str]:
    """The stickers of each face, if the faces are named."""
    _, *parts = re.split(r"""(?<![A-Z0-9_])([A-Z0-9_]+)(?: FACE)?["']? *[:=]""", text)
    named = [
        (_FACE_NAMES.get(name), rest) for name, rest in zip(parts[::2], parts[1::2], strict=True)
    ]
    if not any(face for face, _ in named):
        return []
    faces = []
    for face in FACES:
        found = [rest for name, rest in named if name == face]
        if len(found) != 1:
            raise ReadingError(f"face {face} must be named once", "face-names")
        faces.append("".join(_letter_lines(re.sub("[{}]", " ", found[0]))))
    if len(set(map(len, faces))) > 1:
        raise ReadingError("the faces differ in length", "wrong-length")
    return faces


def _after_its_size(text: str) -> list[str]:
    """The lines of stickers, if the first line is the size of the cube that they make."""
    said = re.match(r"\s*([2-9])(?:[X×]\1){0,2} *\n", text)
    lines = _letter_lines(text[said.end() :]) if said else []
    return lines if said and len("".join(lines)) == 6 * int(said[1]) ** 2 else []


def _letter_lines(text: str) -> list[str]:
    """The stickers on each line that has any."""
    words = re.findall("[A-Z0-9]+", text)
    strays = re.findall(r"""[^A-Z0-9 \n,;|/"'\[\]]""", text)
    is_in_words = 2 * sum(word in _COLOUR_WORDS for word in words) > len(words)
    strays += [word for word in words if is_in_words and word not in _COLOUR_WORDS]
    if strays:
        raise ReadingError(f"{strays[0][:20]!r} is not a colour", "unknown-letter")
    if is_in_words:
        text = re.sub("[A-Z]+", lambda word: _COLOUR_WORDS[word[0]], text)
    return [letters for line in text.split("\n") if (letters := re.sub("[^A-Z0-9]", "", line))]


def _axis(block: str) -> int:
    return FACES.index(block.strip("3w")) % 3


def size_of(state: str) -> int:
    """The number of layers, from the number of stickers."""
    if len(state) not in _SIZES:
        raise ReadingError(
            f"a state has 24, 54, 96, 150, 216 or 294 letters, not {len(state)}", "wrong-length"
        )
    return _SIZES[len(state)]


def _rows_by_face(state: str) -> dict[str, list[str]]:
    size = size_of(state)
    rows = [state[start : start + size] for start in range(0, len(state), size)]
    return {face: rows[index * size : (index + 1) * size] for index, face in enumerate(FACES)}


def _points(size: int) -> list[_Vector]:
    """The middle of each sticker, in half stickers from the core."""
    steps = range(1 - size, size, 2)
    return [
        tuple(size * o + column * a + row * d for o, a, d in zip(out, along, down, strict=True))
        for out, along, down in _FRAMES.values()
        for row in steps
        for column in steps
    ]


@functools.cache
def _mover(size: int, face: str, layers: range, quarters: int) -> Callable[[str], Iterable[str]]:
    """Picks for each sticker's place the sticker that the turn fills it with."""
    if face not in _FRAMES or not layers or min(layers) < 1 or max(layers) > size:
        raise MoveError(f"a {size}x{size} has layers 1 to {size} from each of the faces {FACES}")
    a, b, c = _FRAMES[face][0]
    points = _points(size)
    sources = list(range(len(points)))
    for source, (x, y, z) in enumerate(points):
        height = a * x + b * y + c * z
        if min((size - height) // 2 + 1, size) in layers:
            for _ in range(quarters):
                # Clockwise: the part along the axis stays, and the rest becomes point × axis.
                x, y, z = (
                    a * height + y * c - z * b,
                    b * height + z * a - x * c,
                    c * height + x * b - y * a,
                )
            sources[points.index((x, y, z))] = source
    return operator.itemgetter(*sources)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in [
        ("show", "draw the net"),
        ("apply", "print the state after the moves"),
        ("check", "say whether the moves solve the state (exit code 0) or not (1)"),
    ]:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.add_argument("state", metavar="STATE")
        if name != "show":
            command.add_argument("moves", metavar="MOVES", nargs="*")
            command.add_argument(
                "--lower-case", choices=["wide", "inner"], help="what r means beyond the 3x3"
            )
    command = commands.add_parser("scramble", help="print random moves")
    command.add_argument("--seed", type=int, help="the same seed gives the same moves")
    command.add_argument("--size", type=int, choices=_SCRAMBLE_LENGTHS, default=N)
    command.add_argument("--length", type=int, help="default: 8 to 100 moves, by size")
    command.add_argument("--state", action="store_true", help="print the state that they make")
    return parser


def _run(args: argparse.Namespace) -> int:
    if args.command == "scramble":
        moves = scramble(args.seed, args.size, args.length)
        print(apply(solved(args.size), moves) if args.state else moves)
        return 0
    state = read_state(args.state)
    if args.command == "show":
        print(show(state))
        return 0
    moves = " ".join(args.moves)
    if args.command == "apply":
        print(apply(state, moves, args.lower_case))
    else:
        done = is_solved(apply(state, moves, args.lower_case))
        length = count(moves, size_of(state), args.lower_case)
        print(f"{'solved' if done else 'not solved'} in {length} moves")
        return 0 if done else 1
    return 0


if __name__ == "__main__":
    try:
        try:
            sys.exit(_run(_parser().parse_args()))
        finally:
            print(end="", flush=True)
    except BrokenPipeError:
        os._exit(141)  # as if by SIGPIPE; an ordinary exit would try the pipe again
    except ValueError as error:
        print(f"cube.py: {error}", file=sys.stderr)
        sys.exit(2)
