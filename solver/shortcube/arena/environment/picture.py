"""A cube's net as a PNG, for models that see."""

import base64
import struct
import zlib

from ... import cube

COLOURS = {
    "U": ("white", (255, 255, 255)),
    "R": ("red", (215, 25, 35)),
    "F": ("green", (20, 170, 70)),
    "D": ("yellow", (255, 225, 20)),
    "L": ("orange", (255, 140, 15)),
    "B": ("blue", (25, 85, 230)),
}
_PALETTE = [*(rgb for _, rgb in COLOURS.values()), (0, 0, 0), (190, 190, 190)]
_INK, _PAPER = len(COLOURS), len(COLOURS) + 1

_PLACES = {"U": (1, 0), "L": (0, 1), "F": (1, 1), "R": (2, 1), "B": (3, 1), "D": (1, 2)}
_FACE, _LINE, _GAP, _HEADING, _DOT = 120, 4, 16, 34, 3  # pixels; 120 divides by every size
_LETTERS = {  # rows of five dots
    "U": "#...# #...# #...# #...# #...# #...# .###.",
    "R": "####. #...# #...# ####. #.#.. #..#. #...#",
    "F": "##### #.... #.... ####. #.... #.... #....",
    "D": "####. #...# #...# #...# #...# #...# ####.",
    "L": "#.... #.... #.... #.... #.... #.... #####",
    "B": "####. #...# #...# ####. #...# #...# ####.",
}


def data_url(state: str) -> str:
    return "data:image/png;base64," + base64.b64encode(png(state)).decode()


def png(state: str) -> bytes:
    """The faces lie as in `cube.show`, each under its letter."""
    size, side = cube.size_of(state), _FACE + _LINE
    pitch = _FACE // size
    width, height = 4 * (side + _GAP) + _GAP, 3 * (side + _HEADING) + _GAP
    pixels = [bytearray([_PAPER]) * width for _ in range(height)]

    def square(left: int, top: int, length: int, colour: int) -> None:
        for row in pixels[top : top + length]:
            row[left : left + length] = bytes([colour]) * length

    for index, face in enumerate(cube.FACES):
        across, down = _PLACES[face]
        left, top = _GAP + across * (side + _GAP), _HEADING + down * (side + _HEADING)
        for y, dots in enumerate(_LETTERS[face].split()):
            for x in (x for x, dot in enumerate(dots) if dot == "#"):
                square(left + side // 2 + (x - 2) * _DOT - 1, top + (y - 8) * _DOT, _DOT, _INK)
        square(left, top, side, _INK)
        for place, sticker in enumerate(state[index * size * size :][: size * size]):
            y, x = (_LINE + pitch * each for each in divmod(place, size))
            square(left + x, top + y, pitch - _LINE, list(COLOURS).index(sticker))

    bits, from_a_palette = 8, 3
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", width, height, bits, from_a_palette),
        b"PLTE": bytes(part for rgb in _PALETTE for part in rgb),
        b"IDAT": zlib.compress(b"".join(b"\0" + row for row in pixels)),  # 0: the row is unfiltered
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks.items()
    )
