"""A result's signature covers the canonical JSON of all its other fields."""

import hashlib

from ..base.jsontext import Json, canonical
from . import ed25519


def key_id(public_key: bytes) -> str:
    return hashlib.sha256(public_key).hexdigest()[:16]


def signed(result: Json, key: ed25519.SigningKey) -> Json:
    covered = result | {"signing_key_id": key_id(key.public_key)}
    return covered | {"signature": key.sign(canonical(covered)).hex()}


def is_genuine(result: Json, public_key: bytes) -> bool:
    covered = dict(result)
    try:
        signature = bytes.fromhex(covered.pop("signature"))
        return ed25519.verify(public_key, canonical(covered), signature)
    except (KeyError, TypeError, ValueError):
        return False
