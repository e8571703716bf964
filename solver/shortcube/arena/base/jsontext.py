"""JSON as the arena reads it from others and writes it for them."""

import json
import math
from typing import Any, NoReturn

Json = dict[str, Any]

MAX_NESTING = 32


def parse(text: str | bytes) -> Any:
    """The value, or ValueError if it is not JSON or is nested too deeply to handle safely."""
    return _parse(text, MAX_NESTING, parse_constant=_refuse)


def parse_record(text: str | bytes) -> Any:
    """For replies that were paid for, which an odd number must not cost: 1e999 or NaN is null.

    It leaves room for a record to hold what `parse` has read.
    """
    return _parse(text, 2 * MAX_NESTING, parse_constant=_finite, parse_float=_finite)


def compact(value: Any) -> str:
    """One line of ASCII."""
    return json.dumps(value, separators=(",", ":"))


def canonical(value: Any) -> bytes:
    """The bytes that are signed. With ASCII keys and no fractions, this is RFC 8785's form."""
    return json.dumps(value, separators=(",", ":"), sort_keys=True, ensure_ascii=False).encode()


def _parse(text: str | bytes, nesting: int, **readers: Any) -> Any:
    too_deep = f"JSON may be nested {nesting} deep at most"
    try:
        value = json.loads(text, **readers)
    except RecursionError:
        raise ValueError(too_deep) from None
    level = [value]
    for _ in range(nesting + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return value
        level = [child for c in containers for child in (c.values() if isinstance(c, dict) else c)]
    raise ValueError(too_deep)


def _finite(number: str) -> float | None:
    return float(number) if math.isfinite(float(number)) else None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")
