"""JSON as the arena reads it from others and writes it for them."""

import json
from typing import Any, NoReturn

Json = dict[str, Any]

MAX_NESTING = 32


def parse(text: str | bytes) -> Any:
    """The value, or ValueError if it is not JSON or is nested too deeply to handle safely."""
    too_deep = f"JSON may be nested {MAX_NESTING} deep at most"
    try:
        value = json.loads(text, parse_constant=_refuse)
    except RecursionError:
        raise ValueError(too_deep) from None
    level = [value]
    for _ in range(MAX_NESTING + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return value
        level = [child for c in containers for child in (c.values() if isinstance(c, dict) else c)]
    raise ValueError(too_deep)


def compact(value: Any) -> str:
    """One line of ASCII."""
    return json.dumps(value, separators=(",", ":"))


def canonical(value: Any) -> bytes:
    """The bytes that are signed. With ASCII keys and no fractions, this is RFC 8785's form."""
    return json.dumps(value, separators=(",", ":"), sort_keys=True, ensure_ascii=False).encode()


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")
