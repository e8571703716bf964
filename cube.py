"""A Rubik's cube as a string of stickers: the judge of the solver, with which it shares no code.

A state lists the faces U R F D L B, each row by row: 150 letters for a 5x5, 54 for a 3x3, and
so on from the 2x2 to the 7x7. SPEC.md defines states and moves.

  python3 cube.py scramble --seed 7
  python3 cube.py apply STATE "R Uw2 3F'"
  python3 cube.py check STATE "3F Uw2 R'"
  python3 cube.py show STATE
"""

import argparse
import functools
import operator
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

_PRIMES = str.maketrans(dict.fromkeys("’′‘`´", "'"))
_WORD = re.compile(r"[^\s,;]+")


class MoveError(ValueError):
    """Text that is not a move, or a move that this size of cube does not have."""


def tokenize(moves: str | Iterable[str], size: int = N) -> list[str]:
    """The moves one by one, with plain primes and `2'` as `2`. Sizes above 5 add deeper ones."""
    move = re.compile(rf"([2-{max(size, N) - 1}]?[URFDLB]w?|[MESxyz])(?:(2)'?|('))?")
    text = moves if isinstance(moves, str) else " ".join(moves)
    tokens = []
    for word in _WORD.findall(text.translate(_PRIMES)):
        if move.sub("", word):
            raise MoveError(f"cannot read {word[:20]!r} as moves such as R, Rw', 3Rw2, 2R, M or x")
        tokens += ["".join(parts) for parts in move.findall(word)]
    return tokens


def count(moves: str | Iterable[str], size: int = N) -> int:
    """The number of moves. Rotations of the whole cube are free."""
    return sum(token[0] not in _ROTATIONS for token in tokenize(moves, size))


def apply(state: str, moves: str | Iterable[str]) -> str:
    """The state after the moves."""
    size = _size_of(state)
    for token in tokenize(moves, size):
        name = token.rstrip("2'")
        state = turn(state, *_layers(name, size), _QUARTERS[token[len(name) :]])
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


def _layers(name: str, size: int) -> tuple[str, range]:
    """The face that a move turns with, and its layers, counted from 1 at that face."""
    if name in _ROTATIONS:
        return _ROTATIONS[name], range(1, size + 1)
    if name in _SLICES:
        face, depth = _SLICES[name], size // 2 + 1
    elif name[0].isdigit():
        face, depth = name[1], int(name[0])
    else:
        face, depth = name[0], 2 if name.endswith("w") else 1
    if depth >= size or (name in _SLICES and size % 2 == 0):
        raise MoveError(f"{name} is not a move on a {size}x{size}")
    return face, range(1 if name.endswith("w") else depth, depth + 1)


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
    elif args.command == "apply":
        print(apply(state, args.moves))
    else:
        done = is_solved(apply(state, args.moves))
        print(f"{'solved' if done else 'not solved'} in {count(args.moves, _size_of(state))} moves")
        return 0 if done else 1
    return 0


if __name__ == "__main__":
    try:
        sys.exit(_run(_parser().parse_args()))
    except ValueError as error:
        print(f"cube.py: {error}", file=sys.stderr)
        sys.exit(2)
