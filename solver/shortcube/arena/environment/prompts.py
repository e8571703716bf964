"""What a model is told."""

from ... import cube
from ..base.jsontext import Json
from . import picture

_SYSTEM = """\
You solve Rubik's cubes.

A cube is drawn as a net: the U (up) face on top, then the row L (left), F (front), R (right), \
B (back), then the D (down) face below F. Each face is seen from outside. {stickers}

The moves are U, D, L, R, F and B. Each turns that face a quarter turn clockwise, as seen from \
that face. Add ' for anticlockwise (R') or 2 for a half turn (R2).{wide} There are no other moves.

The cube is solved when every face has one colour. Shorter solutions score more. End your reply \
with the moves, separated by spaces, between <answer> and </answer>."""
_WIDE = " Add w to turn the two outer layers together (Rw, Rw', Rw2)."
_DEEP = " Put 3 before that to turn three (3Rw, 3Rw', 3Rw2)."
_LETTERS = "A letter is a sticker's colour, named after the face that had it before the scramble."
_COLOURS = "Its name is above it. Before the scramble, the colours were: {}.".format(
    ", ".join(f"{face} {name}" for face, (name, _) in picture.COLOURS.items())
)


def messages(state: str, as_picture: bool) -> list[Json]:
    size = cube.size_of(state)
    wide = _WIDE * (size > 3) + _DEEP * (size > 5)
    system = _SYSTEM.format(stickers=_COLOURS if as_picture else _LETTERS, wide=wide)
    question = f"Solve this {size}x{size} cube."
    if not as_picture:
        return [
            {"role": "system", "content": system},
            {"role": "user", "content": f"{question}\n\n{cube.show(state)}"},
        ]
    # Both are lists of parts, since a dataset's column cannot hold text beside lists.
    image = {"type": "image_url", "image_url": {"url": picture.data_url(state)}}
    return [
        {"role": "system", "content": [{"type": "text", "text": system}]},
        {"role": "user", "content": [{"type": "text", "text": question}, image]},
    ]
