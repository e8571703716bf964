"""CubeBench's rule for moves: one to a word, any depth, `r` for `Rw`, and ranges like `2-3Rw`."""

from ... import cube
from .terms import Category, Refusal

_LONGEST = len("100-999Rw2'")


def read(word: str, size: int) -> cube.Turn:
    try:
        (move,) = cube.spell(word, size) if len(word) <= _LONGEST else []
    except ValueError:
        raise Refusal(Category.NOTATION, "not a move") from None
    is_single_layer = move.name in cube.FACES
    if move.digits not in ("", "2") or move.name[-1] in "mesv" or (move.first and is_single_layer):
        raise Refusal(Category.NOTATION, "not a move")
    if move.name in "MES" and size % 2 == 0:
        raise Refusal(Category.ILLEGAL_MOVE, "this cube has no middle layer")
    turn = move.meaning(size)
    if not turn.layers:
        raise Refusal(Category.NOTATION, "a range names its outer layer first")
    if turn.layers[-1] > size:
        raise Refusal(Category.ILLEGAL_MOVE, "deeper than the cube")
    return turn
