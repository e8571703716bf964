"""The little of JSON Schema that the tools use. One schema is both advertised and checked."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NoReturn

from ..base.jsontext import Json
from ..rules.terms import TOKEN_SHAPE, Category, Refusal

_NOT_TEXT = {"Cc", "Cs", "Zl", "Zp"}  # controls, halves of characters and line breaks
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
_INK = "LNPS"  # the categories of letters, numbers, punctuation and symbols
_BLANK_INK = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # of those, the ones that show nothing
# llama.cpp writes a grammar rule for each character that a maxLength allows, and refuses many.
_LONGEST_ADVERTISED = 200


def record(required: Json, optional: Json | None = None) -> Json:
    return {
        "type": "object",
        "properties": required | (optional or {}),
        "required": list(required),
        "additionalProperties": False,
    }


def integer(minimum: int, maximum: int, **more: object) -> Json:
    return {"type": "integer", "minimum": minimum, "maximum": maximum, **more}


def text(longest: int, shortest: int = 0, **more: object) -> Json:
    return {"type": "string", "minLength": shortest, "maxLength": longest, **more}


def one_of(words: Sequence[str], **more: object) -> Json:
    return {"type": "string", "enum": list(words), **more}


def advertised(schema: Json) -> Json:
    """The schema as model servers take it: without the bounds of long strings."""
    if "properties" in schema:
        inner = {name: advertised(rule) for name, rule in schema["properties"].items()}
        return schema | {"properties": inner}
    if schema.get("maxLength", 0) > _LONGEST_ADVERTISED:
        return {key: value for key, value in schema.items() if key != "maxLength"}
    return schema


def checked(schema: Json, value: Any, path: str = "arguments") -> Any:
    """The value with its defaults filled in. Null stands for absent, as models often send it."""
    kind = schema["type"]
    if kind == "object":
        return _checked_record(schema, value, path)
    if kind == "boolean":
        if not isinstance(value, bool):
            _refuse(path, "must be true or false")
    elif "enum" in schema:
        if value not in schema["enum"]:
            _refuse(path, f"must be one of {', '.join(schema['enum'])}")
    elif kind == "string":
        shortest, longest = schema["minLength"], schema["maxLength"]
        if not (isinstance(value, str) and shortest <= len(value) <= longest):
            _refuse(path, f"must be a string of {shortest} to {longest} characters")
        if re.search("[\ud800-\udfff]", value):
            _refuse(path, "holds half of a character")
    else:
        low, high, whole = schema["minimum"], schema["maximum"], kind == "integer"
        if type(value) not in (int, float) or not low <= value <= high or (whole and value % 1):
            _refuse(path, f"must be a {'whole ' * whole}number from {low} to {high}")
        return int(value) if whole else value
    return value


def require_publishable(metadata: dict[str, str]) -> None:
    """Metadata ends up on boards, in exports and on terminals."""
    for name, words in metadata.items():
        if _REORDERING.search(words) or _NOT_TEXT & set(map(unicodedata.category, words)):
            _refuse(f"metadata.{name}", "must be one line, with no control characters")
        if TOKEN_SHAPE.search(words):
            _refuse(f"metadata.{name}", "is published, so it must not hold a token")
    name = metadata["display_name"]
    if not any(unicodedata.category(c)[0] in _INK and c not in _BLANK_INK for c in name):
        _refuse("metadata.display_name", "must not be blank")


def _checked_record(schema: Json, value: object, path: str) -> Json:
    if not isinstance(value, dict):
        _refuse(path, "must be an object")
    properties = schema["properties"]
    if stray := [name for name in value if name not in properties]:
        _refuse(path, f"has no {stray[0][:30]!a}; it takes {', '.join(properties)}")
    fields = {}
    for name, rule in properties.items():
        given = rule.get("default") if value.get(name) is None else value[name]
        if given is not None:
            fields[name] = checked(rule, given, f"{path}.{name}".removeprefix("arguments."))
        elif name in schema["required"]:
            _refuse(path, f"needs {name}")
    return fields


def _refuse(path: str, complaint: str) -> NoReturn:
    raise Refusal(Category.MALFORMED, f"{path} {complaint}.")
