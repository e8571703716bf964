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
_QUARTERS = {"": 1, "2": 2, "'": 3}

_PRIMES = str.maketrans(dict.fromkeys("’′‘`´", "'"))  # those that the benchmark reads
_LOOK_ALIKES = _PRIMES | str.maketrans(
    dict.fromkeys("ʼʹʻ‛‵＇", "'")
    | dict.fromkeys("‐‑–−", "-")
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", " ")
    | dict(zip("²（）［］，：", "2()[],:", strict=True))
)
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/|(?P<unclosed>/\*.*)", re.DOTALL)
_PART = re.compile(r"[(\[,:]|[)\]][0-9]*'?|[^\s;.,:()\[\]]+")
_LAYERS = re.compile(
    r"[URFDLB]v|(?:(?:(?P<first>[1-9])-)?(?P<last>[2-9]))?(?P<block>[URFDLB]w?|[urfdlb])|[MESmesxyz]"
)
_AMOUNT = re.compile(r"([0-9]*)('?)")
_DEEPEST_NESTING = 32
_MOST_MOVES = 100_000  # that brackets may come to

_Move = tuple[str, int]  # the name of some layers, and their quarter turns


class MoveError(ValueError):
    """Text that is not a move, or a move that this size of cube does not have."""


def tokenize(
    moves: str | Iterable[str], size: int = N, lower_case: str | None = None, strict: bool = False
) -> list[str]:
    """The moves one by one: brackets multiplied out, and each amount as nothing, `2` or `'`.

    `lower_case` says whether `r` is "wide" or "inner" on a cube larger than the 3x3.
    `strict` reads only what the benchmark does, for judging answers.
    """
    text = moves if isinstance(moves, str) else "\n".join(moves)
    if strict:
        return _benchmark_tokens(text, size)
    endings = {quarters: ending for ending, quarters in _QUARTERS.items()}
    return [name + endings[quarters] for name, quarters in _Reader(text, size, lower_case).read()]


def count(moves: str | Iterable[str], size: int = N, lower_case: str | None = None) -> int:
    """The number of moves. Rotations of the whole cube are free."""
    return sum(token[0] not in _ROTATIONS for token in tokenize(moves, size, lower_case))


def apply(state: str, moves: str | Iterable[str], lower_case: str | None = None) -> str:
    """The state after the moves."""
    size = _size_of(state)
    for token in tokenize(moves, size, lower_case):
        name = token.rstrip("2'")
        face, layers = _layers(name, size)
        state = turn(state, face, layers, _QUARTERS[token[len(name) :]])
    return state


def turn(state: str, face: str, layers: range, quarters: int = 1) -> str:
    """The state after layers, counted from 1 at a face, turn clockwise as seen from that face."""
    return "".join(_mover(_size_of(state), face, layers, quarters % 4)(state))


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
    turns = [(block, amount) for block in blocks for amount in _QUARTERS]
    draw = random.Random(seed).random  # the one method whose sequence Python promises to keep
    moves: list[str] = []
    run: list[str] = []
    while len(moves) < length:
        block, amount = turns[int(draw() * len(turns))]
        if block not in run:
            run = [*run, block] if run and _axis(run[0]) == _axis(block) else [block]
            moves.append(block + amount)
    return " ".join(moves)


def _benchmark_tokens(text: str, size: int) -> list[str]:
    move = re.compile(rf"([2-{max(size, N) - 1}]?[URFDLB]w?|[MESxyz])(?:(2)'?|('))?")
    tokens = []
    for word in re.findall(r"[^\s,;]+", text.translate(_PRIMES)):
        if move.sub("", word):
            raise _unreadable(word)
        tokens += ["".join(parts) for parts in move.findall(word)]
    return tokens


def _unreadable(word: str) -> MoveError:
    return MoveError(f"cannot read {word[:20]!r} as moves such as R, Rw', 3Rw2, 2R, M or x")


def _undone(moves: list[_Move]) -> list[_Move]:
    return [(name, 4 - quarters) for name, quarters in reversed(moves)]


def _amount(digits: str, prime: str) -> int:
    if len(digits) > 9:
        raise MoveError(f"the amount {digits[:20]} has more than nine digits")
    return int(digits or 1) * (-1 if prime else 1)


class _Reader:
    """Moves as cubers write them."""

    def __init__(self, text: str, size: int, lower_case: str | None) -> None:
        if lower_case not in (None, "wide", "inner"):
            raise ValueError(f"lower case is wide or inner, not {lower_case!r}")
        self.text = _COMMENT.sub(lambda m: m["unclosed"] or " ", text.translate(_LOOK_ALIKES))
        self.parts = _PART.finditer(self.text)
        self.size = size
        self.lower_case = lower_case if size > 3 else "wide"
        self.room = max(_MOST_MOVES, len(text))

    def read(self) -> list[_Move]:
        moves, end = self.sequence(depth=0, in_square_brackets=False)
        if end:
            raise MoveError(f"{end[:20]!r} has no opening bracket")
        return moves

    def make_room(self, moves: int) -> None:
        self.room -= moves
        if self.room < 0:
            raise MoveError(f"the moves come to more than {_MOST_MOVES:,}")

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
                        f"{whole[:20]!r} is unclear: write (R U)3, and a space before a move"
                    )
                return moves, part
            elif part != ",":
                more = self.word(part)
                self.make_room(len(more))
                moves += more
        return moves, ""

    def brackets(self, depth: int, opening: str) -> list[_Move]:
        if depth > _DEEPEST_NESTING:
            raise MoveError(f"brackets are nested more than {_DEEPEST_NESTING} deep")
        moves, mark = self.sequence(depth, opening == "[")
        if opening == "[":
            second, end = self.sequence(depth, True) if mark in (",", ":") else ([], "")
            if not end.startswith("]"):
                raise MoveError("square brackets hold [A, B] or [A: B]")
            tail = _undone(second + moves) if mark == "," else _undone(moves)
            self.make_room(len(tail))
            moves, mark = moves + second + tail, end
        elif not mark.startswith(")"):
            raise MoveError("a '(' has no closing bracket")
        amount = _amount(*mark[1:].partition("'")[:2])
        self.make_room(len(moves) * max(abs(amount) - 1, 0))
        return (_undone(moves) if amount < 0 else moves) * abs(amount)

    def word(self, word: str) -> list[_Move]:
        """Moves with nothing between them."""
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
                if could_lead and int(digits[-1]) < self.size:
                    digits, at, shared = digits[:-1], at - 1, True
                else:
                    odd = True
            found.append((layers, _amount(digits, prime)))
        if shared and odd:
            raise MoveError(f"the digits in {word[:20]!r} could belong to either move: add spaces")
        moves = [self.move(layers, amount) for layers, amount in found]
        return [(name, quarters % 4) for name, quarters in moves if quarters % 4]

    def move(self, layers: re.Match[str], amount: int) -> _Move:
        name = layers[0]
        if name.endswith("v"):
            face = FACES.index(name[0])
            return "yxz"[face % 3], amount if face < 3 else -amount
        if layers["first"]:
            name = f"{layers['first']}-{layers['last']}{layers['block'][0].upper()}w"
        elif name[-1] in "urfdlbmes":
            if not self.lower_case:
                raise MoveError(
                    f"{name!r} is wide to some and an inner layer to others:"
                    " set --lower-case to wide or inner"
                )
            wide = self.lower_case == "wide"
            if name not in "mes":
                name = name.upper() + "w" if wide else name.upper().rjust(2, "2")
            elif wide and self.size > 3:
                name = f"2-{self.size - 1}{_SLICES[name.upper()]}w"
            else:
                name = name.upper()
        _layers(name, self.size)
        return name, amount


def _axis(block: str) -> int:
    return FACES.index(block.strip("3w")) % 3


def _size_of(state: str) -> int:
    if len(state) not in _SIZES:
        raise ValueError(f"a state has 24, 54, 96, 150, 216 or 294 letters, not {len(state)}")
    return _SIZES[len(state)]


def _rows_by_face(state: str) -> dict[str, list[str]]:
    size = _size_of(state)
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
def _layers(name: str, size: int) -> tuple[str, range]:
    """The face that a move turns with, and its layers, counted from 1 at that face."""
    if name in _ROTATIONS:
        return _ROTATIONS[name], range(1, size + 1)
    if name in _SLICES:
        face, depth = _SLICES[name], size // 2 + 1
    elif name[0].isdigit():
        face, depth = name.rstrip("w")[-1], int(name.rstrip("w")[-2])
    else:
        face, depth = name[0], 2 if name.endswith("w") else 1
    first = int(name[0]) if "-" in name else 1 if name.endswith("w") else depth
    if not first <= depth < size or (name in _SLICES and size % 2 == 0):
        raise MoveError(f"{name} is not a move on a {size}x{size}")
    return face, range(first, depth + 1)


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


def _read_state(text: str) -> str:
    """A state as people type it, face by face, or the net that `show` draws."""
    text = text.removeprefix("\ufeff").upper()
    lines = [letters for line in text.splitlines() if (letters := "".join(line.split()))]
    size = _size_of("".join(lines))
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
        raise ValueError(f"a state has {each} stickers of each of six colours, not {found}")
    return state


def _run(args: argparse.Namespace) -> int:
    if args.command == "scramble":
        moves = scramble(args.seed, args.size, args.length)
        print(apply(solved(args.size), moves) if args.state else moves)
        return 0
    state = _read_state(args.state)
    if args.command == "show":
        print(show(state))
        return 0
    moves = " ".join(args.moves)
    if args.command == "apply":
        print(apply(state, moves, args.lower_case))
    else:
        done = is_solved(apply(state, moves, args.lower_case))
        length = count(moves, _size_of(state), args.lower_case)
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
