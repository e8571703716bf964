"""A link as a QR code (ISO/IEC 18004) for a terminal.

Only what a short link needs: bytes, the lowest level of error correction, the first mask, and
versions 2 to 5, each of which has one block of data and one alignment pattern.
"""

import itertools

_CODEWORDS = {2: (34, 10), 3: (55, 15), 4: (80, 20), 5: (108, 26)}  # of data; of correction
MAX_BYTES = 106
_FORMAT = 0b111011111000100  # that level and mask, with their check bits
_MARGIN = 4
_WHITE_ON_BLACK, _PLAIN = "\x1b[38;5;231;48;5;16m", "\x1b[0m"

_Modules = dict[tuple[int, int], bool]  # by row and column; true is dark


def drawing(link: str, in_colour: bool) -> str:
    """Two rows a line. The ink is the light part, so without colour it is for a dark terminal."""
    version = next(v for v, (room, _) in _CODEWORDS.items() if len(link.encode()) + 2 <= room)
    size = 17 + 4 * version
    modules = _patterns(size)
    _place(_codewords(link.encode(), *_CODEWORDS[version]), size, modules)
    span = range(-_MARGIN, size + _MARGIN)
    lines = [
        "".join(
            "█▄▀ "[modules.get((row, column), False) + 2 * modules.get((row + 1, column), False)]
            for column in span
        )
        for row in span[::2]
    ]
    return "\n".join(_WHITE_ON_BLACK + line + _PLAIN if in_colour else line for line in lines)


def _codewords(text: bytes, room: int, correction: int) -> bytes:
    data = bytes.fromhex(f"4{len(text):02x}{text.hex()}0")  # the mode, the length, and an end mark
    data = (data + b"\xec\x11" * room)[:room]
    return data + _reed_solomon(data, correction)


def _reed_solomon(data: bytes, count: int) -> bytes:
    """The remainder after dividing by (x - 1)(x - 2)(x - 4)..., in the field of bytes."""
    divisor, root = [1], 1
    for _ in range(count):
        divisor = [a ^ _times(b, root) for a, b in zip([*divisor, 0], [0, *divisor], strict=True)]
        root = _times(root, 2)
    remainder = [0] * count
    for byte in data:
        factor, shifted = byte ^ remainder[0], [*remainder[1:], 0]
        remainder = [a ^ _times(b, factor) for a, b in zip(shifted, divisor[1:], strict=True)]
    return bytes(remainder)


def _times(a: int, b: int) -> int:
    """Modulo x^8 + x^4 + x^3 + x^2 + 1."""
    product = 0
    for bit in reversed(range(8)):
        product = (product << 1) ^ (product >> 7) * 0x11D ^ (b >> bit & 1) * a
    return product


def _patterns(size: int) -> _Modules:
    """All that is not data: timing lines, three finders, the alignment pattern and the format."""
    modules: _Modules = {}
    for i in range(size):
        modules[6, i] = modules[i, 6] = i % 2 == 0
    finders = [(centre, 4, (0, 1, 3)) for centre in [(3, 3), (3, size - 4), (size - 4, 3)]]
    for (row, column), reach, dark_rings in [*finders, ((size - 7, size - 7), 2, (0, 2))]:
        for down, right in itertools.product(range(-reach, reach + 1), repeat=2):
            modules[row + down, column + right] = max(abs(down), abs(right)) in dark_rings
    around_a_finder = [(i, 8) for i in (0, 1, 2, 3, 4, 5, 7, 8)]
    around_a_finder += [(8, i) for i in (7, 5, 4, 3, 2, 1, 0)]
    by_the_others = [(8, size - 1 - i) for i in range(8)] + [(size - 7 + i, 8) for i in range(7)]
    for places in (around_a_finder, by_the_others):
        modules |= {place: bool(_FORMAT >> bit & 1) for bit, place in enumerate(places)}
    modules[size - 8, 8] = True
    return modules


def _place(codewords: bytes, size: int, modules: _Modules) -> None:
    """Up and down in strips two wide, from the right, passing over the timing line's column."""
    bits = (byte >> bit & 1 for byte in codewords for bit in reversed(range(8)))
    for strip, right in enumerate([*range(size - 1, 6, -2), 5, 3, 1]):
        rows = range(size) if strip % 2 else reversed(range(size))
        for row, column in itertools.product(rows, (right, right - 1)):
            if (row, column) not in modules:
                modules[row, column] = next(bits, 0) == (row + column) % 2
