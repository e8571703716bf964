"""Signed JSON Web Tokens (RFC 7515 and 7519), and the RSA and Ed25519 keys that check them."""

import base64
import functools
import hashlib
import re
from dataclasses import dataclass

from ..base.jsontext import Json, parse
from ..service import ed25519

ALGORITHMS = ("RS256", "EdDSA", "Ed25519")  # the last two are names for the same
_RSA_BITS = range(2048, 8193)
_SHA256_PREFIX = bytes.fromhex("3031300d060960864801650304020105000420")  # RFC 8017, section 9.2


@dataclass(frozen=True)
class Token:
    """As it was given: nothing in it is to be believed until a key has verified it."""

    header: Json
    claims: Json
    signed: bytes
    signature: bytes


@dataclass(frozen=True)
class _RsaKey:
    key_id: str | None
    modulus: int
    exponent: int
    algorithms = ("RS256",)

    def verifies(self, message: bytes, signature: bytes) -> bool:
        """Builds the one block that is right and compares, so that there is nothing to parse."""
        size, number = (self.modulus.bit_length() + 7) // 8, int.from_bytes(signature)
        if len(signature) != size or number >= self.modulus:
            return False
        tail = b"\0" + _SHA256_PREFIX + hashlib.sha256(message).digest()
        block = b"\0\1" + tail.rjust(size - 2, b"\xff")
        return pow(number, self.exponent, self.modulus) == int.from_bytes(block)


@dataclass(frozen=True)
class _EdwardsKey:
    key_id: str | None
    point: bytes
    algorithms = ("EdDSA", "Ed25519")

    def verifies(self, message: bytes, signature: bytes) -> bool:
        return ed25519.verify(self.point, message, signature)


Key = _RsaKey | _EdwardsKey


def read(text: str) -> Token:
    """ValueError if it is not one."""
    header, claims, signature = map(_decoded, text.split("."))
    token = Token(parse(header), parse(claims), text.rpartition(".")[0].encode(), signature)
    if not (isinstance(token.header, dict) and isinstance(token.claims, dict)):
        raise ValueError("not a JWT")
    return token


def read_keys(key_set: bytes) -> list[Key]:
    """Those that we can use, of a JSON Web Key Set (RFC 7517). ValueError if it is not one."""
    found = parse(key_set)
    if not (isinstance(found, dict) and isinstance(found.get("keys"), list)):
        raise ValueError("it is not a JSON Web Key Set")
    return [key for fields in found["keys"] if (key := _key(fields))]


def is_signed_by_any(token: Token, keys: list[Key]) -> bool:
    return any(
        token.header.get("alg") in key.algorithms
        and token.header.get("kid") in (None, key.key_id)
        and _verifies(key, token.signed, token.signature)
        for key in keys
    )


@functools.lru_cache(maxsize=256)  # an entrant sends the same token with every call
def _verifies(key: Key, message: bytes, signature: bytes) -> bool:
    return key.verifies(message, signature)


def _key(fields: Json) -> Key | None:
    key: Key
    try:
        key_id = str(fields["kid"]) if "kid" in fields else None
        if fields["kty"] == "RSA":
            key = _RsaKey(key_id, *(int.from_bytes(_decoded(fields[name])) for name in "ne"))
            if key.modulus.bit_length() not in _RSA_BITS or not 3 <= key.exponent < 2**64:
                return None
        elif (fields["kty"], fields["crv"]) == ("OKP", "Ed25519"):
            key = _EdwardsKey(key_id, _decoded(fields["x"]))
        else:
            return None
    except (KeyError, TypeError, ValueError):
        return None
    is_meant = fields.get("use") in (None, "sig") and fields.get("alg") in (None, *key.algorithms)
    return key if is_meant else None


def _decoded(part: str) -> bytes:
    if not re.fullmatch(r"[A-Za-z0-9_-]*", part):
        raise ValueError("not base64url")
    return base64.urlsafe_b64decode(part + "==")
