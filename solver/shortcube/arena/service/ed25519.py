"""Ed25519 signatures, after RFC 8032, section 5.1.

A multiplication takes the same steps whatever the scalar. But Python's integers and list look-ups
do not take constant time, so this is not hardened against someone who can time it closely.
"""

import functools
import hashlib

_P = 2**255 - 19  # the field
_ORDER = 2**252 + 27742317777372353535851937790883648493  # of the base point
_D = -121665 * pow(121666, -1, _P) % _P  # the curve is y² - x² = 1 + d x² y²
_DIGITS, _RADIX = 64, 16  # a scalar, in hexadecimal

_Point = tuple[int, int, int, int]  # X, Y, Z, T: the point (X/Z, Y/Z), with T = XY/Z
_NEUTRAL = (0, 1, 1, 0)
_BASE = (4 * pow(5, -1, _P) % _P).to_bytes(32, "little")  # encoded: y is 4/5, and x is even


class SigningKey:
    def __init__(self, secret: bytes) -> None:
        if len(secret) != 32:
            raise ValueError("a secret key has 32 bytes")
        hashed = hashlib.sha512(secret).digest()
        self._scalar = int.from_bytes(hashed[:32], "little") & (2**254 - 8) | 2**254
        self._prefix = hashed[32:]
        self.public_key = _encode(_multiply(self._scalar, _BASE))

    def sign(self, message: bytes) -> bytes:
        nonce = _hash_to_scalar(self._prefix + message)
        commitment = _encode(_multiply(nonce, _BASE))
        challenge = _hash_to_scalar(commitment + self.public_key + message)
        return commitment + ((nonce + challenge * self._scalar) % _ORDER).to_bytes(32, "little")


def verify(public_key: bytes, message: bytes, signature: bytes) -> bool:
    commitment, response = signature[:32], int.from_bytes(signature[32:], "little")
    if len(public_key) != 32 or len(signature) != 64 or response >= _ORDER:
        return False
    challenge = _hash_to_scalar(commitment + public_key + message)
    try:
        expected = _add(_decode(commitment), _multiply(challenge, public_key))
    except ValueError:
        return False
    return _encode(_multiply(response, _BASE)) == _encode(expected)


def _hash_to_scalar(data: bytes) -> int:
    return int.from_bytes(hashlib.sha512(data).digest(), "little") % _ORDER


def _add(first: _Point, second: _Point) -> _Point:
    """The formulas of section 5.1.4, which hold for equal points and the neutral one too."""
    (x1, y1, z1, t1), (x2, y2, z2, t2) = first, second
    a, b = (y1 - x1) * (y2 - x2) % _P, (y1 + x1) * (y2 + x2) % _P
    c, d = 2 * _D * t1 * t2 % _P, 2 * z1 * z2 % _P
    e, f, g, h = b - a, d - c, d + c, b + a
    return e * f % _P, g * h % _P, f * g % _P, e * h % _P


def _multiply(scalar: int, encoded_point: bytes) -> _Point:
    """One addition for each digit, zero or not."""
    product = _NEUTRAL
    for multiples in _table(encoded_point):
        scalar, digit = divmod(scalar, _RADIX)
        product = _add(product, multiples[digit])
    return product


@functools.lru_cache(maxsize=4)
def _table(encoded_point: bytes) -> list[list[_Point]]:
    """Entry [place][digit] is digit × 16^place × the point."""
    table, unit = [], _decode(encoded_point)
    for _ in range(_DIGITS):
        multiples = [_NEUTRAL]
        for _ in range(_RADIX):
            multiples.append(_add(multiples[-1], unit))
        unit = multiples.pop()
        table.append(multiples)
    return table


def _encode(point: _Point) -> bytes:
    """y, with the lowest bit of x on top."""
    inverse = pow(point[2], _P - 2, _P)  # by Fermat, since Euclid's steps depend on the number
    x, y = point[0] * inverse % _P, point[1] * inverse % _P
    return (y | x % 2 << 255).to_bytes(32, "little")


def _decode(encoded: bytes) -> _Point:
    odd, y = divmod(int.from_bytes(encoded, "little"), 2**255)
    square = (y * y - 1) * pow(_D * y * y + 1, -1, _P) % _P
    x = pow(square, (_P + 3) // 8, _P)  # a root of the square or of its negative
    if x * x % _P != square:
        x = x * pow(2, (_P - 1) // 4, _P) % _P  # times a root of -1
    if y >= _P or x * x % _P != square or (odd and not x):
        raise ValueError("not a point of the curve")
    if x % 2 != odd:
        x = _P - x
    return x, y, 1, x * y % _P
