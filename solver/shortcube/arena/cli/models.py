"""The options that name models, their endpoints and their keys."""

import argparse
import json
import os
from typing import Any
from urllib.parse import urlsplit

from ..base.jsontext import Json, parse
from ..base.problem import Problem
from ..outbound.chat import Endpoint, plain_base
from ..outbound.web import checked_url
from .common import between

_NO_KEY = "-"


def add_options(parser: argparse.ArgumentParser, required: bool) -> None:
    add = parser.add_argument_group(
        "models", "Give --base-url, --key-env and --request once for all, or once for each --model."
    ).add_argument
    each: Any = {"action": "append", "default": []}
    add("--model", **each, required=required, help="its name at the endpoint; give one or more")
    add("--base-url", **each, metavar="URL", help="such as http://127.0.0.1:8000/v1")
    add("--key-env", **each, metavar="NAME", help=f"the key's variable, or {_NO_KEY} for no key")
    add("--request", **each, type=_fields, metavar="JSON", help="more fields for each request")
    add("--timeout", type=between(1, 86_400), default=600, metavar="S", help="per request (600)")


def endpoints(args: argparse.Namespace) -> list[Endpoint]:
    """One for each --model."""
    if not args.model:
        if args.base_url or args.key_env or args.request:
            raise Problem("--base-url, --key-env and --request need a --model")
        return []
    if not all(model.strip() for model in args.model):
        raise Problem("--model takes a name")

    def for_each_model(option: str, given: list[Any], default: Any) -> list[Any]:
        if len(given) not in (0, 1, len(args.model)):
            raise Problem(f"give {option} once, or once for each --model")
        return given if len(given) > 1 else (given or [default]) * len(args.model)

    urls = for_each_model("--base-url", args.base_url, _usual_url())
    if not all(urls):
        raise Problem("--model needs a --base-url, or OPENAI_BASE_URL")
    urls = [checked_url(plain_base(url)) for url in urls]
    if len(set(urls)) > 1 and len(args.key_env) == 1 and args.key_env != [_NO_KEY]:
        raise Problem(f"with several addresses, give --key-env for each --model ({_NO_KEY}: none)")
    variables = for_each_model("--key-env", args.key_env, None)
    requests = for_each_model("--request", args.request, {})
    return [
        Endpoint(url, key_for(url, variable), model, request, args.timeout)
        for model, url, variable, request in zip(args.model, urls, variables, requests, strict=True)
    ]


def key_for(url: str, variable: str | None) -> str:
    """The key that the user named, or OPENAI_API_KEY if this is where it belongs."""
    if variable == _NO_KEY:
        return ""
    if variable is None:
        address = urlsplit(url)
        at_openai = f".{address.hostname}".endswith(".api.openai.com") and address.scheme == "https"
        belongs = at_openai or url == _usual_url()
        return os.environ.get("OPENAI_API_KEY", "").strip() if belongs else ""
    if not (key := os.environ.get(variable, "").strip()):
        # The name stays out of the message, in case the key itself was given.
        raise Problem("--key-env takes the name of an environment variable that is set")
    return key


def _usual_url() -> str:
    return plain_base(os.environ.get("OPENAI_BASE_URL", ""))


def _fields(text: str) -> Json:
    try:
        fields = parse(text)
        json.dumps(fields, allow_nan=False)
    except ValueError:
        fields = None
    if not isinstance(fields, dict) or fields.keys() & {"model", "messages", "tools", "stream"}:
        raise argparse.ArgumentTypeError(
            'takes an object such as {"temperature": 0}, without model, messages, tools or stream'
        )
    if fields.get("n") not in (None, 1):
        raise argparse.ArgumentTypeError(
            "n would pay for replies that are not used; eval has --samples for several a task"
        )
    return fields
