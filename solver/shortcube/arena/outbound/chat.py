"""An OpenAI-compatible chat endpoint."""

import random
import socket
import ssl
import threading
import time
from dataclasses import dataclass, replace
from typing import Any

from ..base.jsontext import Json, compact, parse_record
from ..base.problem import Problem
from .web import Remote, Response

ATTEMPTS = 6
FIRST_WAIT = 1.0  # seconds; doubled after each attempt
LONGEST_WAIT = 120.0
NOTICE = 1.0  # seconds before a deadline by which a failure is reported, so that it can be acted on
_SHORTEST_KEY = 8  # shorter ones are stand-ins such as "none", which a reply may hold by chance
_CONTEXT_FULL = ("context_length_exceeded", "exceed_context_size_error")  # OpenAI's, llama.cpp's


class RequestFailed(Problem):
    """This request got no answer."""


class EndpointUnusable(RequestFailed):
    """No other request would get one either."""


class BadRequest(RequestFailed):
    """The endpoint refused something in this request. Many say no more of a full context."""


class ContextFull(BadRequest):
    """The conversation is longer than the model can read."""


class OutOfTime(Exception):
    """The deadline came while the model was at work."""


class _Busy(Exception):
    """Worth another attempt, after so many seconds if the endpoint named any."""

    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        self.wait = float(retry_after) if retry_after.isdecimal() else None


@dataclass(frozen=True)
class Completion:
    message: Json
    finish_reason: Any
    usage: Json
    delayed_by: str = ""  # the last failure, if it took several attempts


def tokens(usage: object, name: str) -> int | None:
    """One of a completion's counts, such as `prompt_tokens`, or None if it is not known."""
    count = usage.get(name) if isinstance(usage, dict) else None
    whole = isinstance(count, int | float) and 0 <= count < 10**9 and count % 1 == 0
    return int(count) if whole and count is not None and not isinstance(count, bool) else None


def plain_base(url: str) -> str:
    return url.strip().rstrip("/").removesuffix("/chat/completions")


class Endpoint:
    def __init__(self, base_url: str, key: str, model: str, extras: Json, timeout: float) -> None:
        base_url = plain_base(base_url)
        self.settings: Json = {"model": model, "base_url": base_url, "request": extras}
        self._remote = Remote(base_url + "/chat/completions", key, timeout)
        self._fields = extras | {"model": model}
        self._key = key
        self.unusable = threading.Event()  # once it is set, no thread tries again

    def complete(
        self, messages: list[Json], tools: list[Json] | None = None, deadline: float | None = None
    ) -> Completion:
        """`deadline` is on the monotonic clock. Missing it after a failure is that failure."""
        request = self._fields | {"messages": messages} | ({"tools": tools} if tools else {})
        cause = ""
        for attempt in range(1, ATTEMPTS + 1):
            try:
                return replace(self._attempt(request, deadline), delayed_by=cause)
            except EndpointUnusable:
                self.unusable.set()
                raise
            except OutOfTime:
                if not cause:
                    raise
                break
            except _Busy as busy:
                cause = str(busy)
                backoff = FIRST_WAIT * 2 ** (attempt - 1) * random.uniform(1, 1.5)  # spreads them
                wait = min(backoff if busy.wait is None else busy.wait, LONGEST_WAIT)
            if deadline and attempt == 1:
                deadline -= NOTICE
            too_late = deadline and time.monotonic() + wait >= deadline
            if attempt == ATTEMPTS or too_late or self.unusable.wait(wait):
                break
        raise RequestFailed(f"{cause} (after {attempt} attempt{'s' * (attempt > 1)})")

    def _attempt(self, request: Json, deadline: float | None) -> Completion:
        try:
            if deadline is None:
                return self._read(self._remote.post(request, {}))
            if response := self._remote.post_within(request, deadline - time.monotonic()):
                return self._read(response)
            raise OutOfTime
        except (ConnectionRefusedError, socket.gaierror, ssl.SSLCertVerificationError) as error:
            raise EndpointUnusable(f"cannot reach {self._remote.url}: {error}") from None
        except OSError as error:
            raise _Busy(str(error)) from None

    def _read(self, response: Response) -> Completion:
        text = response.body.decode(errors="replace")
        if len(self._key) >= _SHORTEST_KEY:
            text = text.replace(self._key, "[key]")  # some endpoints quote it back
        try:
            body = _object(parse_record(text))
        except ValueError:
            body = {}
        choices = body.get("choices")
        choice = _object(choices[0] if isinstance(choices, list) and choices else None)
        error = body.get("error") or choice.get("error")
        if response.status != 200:
            cause = f"HTTP {response.status}: {_excerpt(text)}"
            raise self._failure(response.status, _object(error), cause, response)
        if error or choice.get("finish_reason") == "error":
            # A gateway that has begun its response can give the real status only in the body.
            code = _object(error).get("code")
            status = code if isinstance(code, int) and 400 <= code < 600 else 400
            cause = f"the endpoint reports an error: {_excerpt(compact(error or choice))}"
            raise self._failure(status, _object(error), cause, response)
        if not isinstance(choice.get("message"), dict):
            raise RequestFailed(f"not a chat completion: {_excerpt(text)}")
        usage = _object(body.get("usage"))
        return Completion(choice["message"], choice.get("finish_reason"), usage)

    def _failure(self, status: int, error: Json, cause: str, response: Response) -> Exception:
        kinds = (error.get("code"), error.get("type"))
        if status == 402 or "insufficient_quota" in kinds:
            return EndpointUnusable(f"the quota is used up: {cause}")
        if status in (401, 403) and not self._key:
            return EndpointUnusable(f"{cause} (no key was sent: name its variable with --key-env)")
        if status in (401, 403, 404) or status < 400:
            return EndpointUnusable(cause)
        if any(kind in _CONTEXT_FULL for kind in kinds):
            return ContextFull(cause)
        if status in (408, 429) or status >= 500:
            return _Busy(cause, response.headers.get("Retry-After", ""))
        return BadRequest(cause) if status in (400, 413) else RequestFailed(cause)


def _object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _excerpt(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text[:300]).strip()
