"""An OpenAI-compatible chat endpoint."""

import random
import socket
import ssl
import time
from dataclasses import dataclass

from ..base.jsontext import Json, parse
from ..base.problem import Problem
from .web import Remote, Response

ATTEMPTS = 6
FIRST_WAIT = 1.0  # seconds; doubled after each attempt
LONGEST_WAIT = 120.0
_SHORTEST_KEY = 8  # shorter ones are stand-ins such as "none", which a reply may hold by chance


class RequestFailed(Problem):
    """This request got no answer."""


class EndpointUnusable(RequestFailed):
    """No other request would get one either."""


@dataclass(frozen=True)
class Completion:
    message: Json
    finish_reason: str | None
    usage: Json


class Endpoint:
    def __init__(self, base_url: str, key: str, model: str, extras: Json, timeout: float) -> None:
        base_url = base_url.rstrip("/").removesuffix("/chat/completions")
        self.settings: Json = {"model": model, "base_url": base_url, "request": extras}
        self._remote = Remote(base_url + "/chat/completions", key, timeout)
        self._fields = extras | {"model": model}
        self._key = key

    def complete(self, messages: list[Json], tools: list[Json] | None = None) -> Completion:
        request = self._fields | {"messages": messages} | ({"tools": tools} if tools else {})
        for attempt in range(ATTEMPTS):
            wait = FIRST_WAIT * 2**attempt * random.uniform(1, 1.5)  # so that workers spread out
            try:
                response = self._remote.post(request, {})
            except (ConnectionRefusedError, socket.gaierror, ssl.SSLCertVerificationError) as error:
                raise EndpointUnusable(f"cannot reach {self._remote.url}: {error}") from None
            except OSError as error:
                cause = str(error)
            else:
                if response.status == 200:
                    return self._read(response)
                cause = f"HTTP {response.status}: {self._excerpt(response)}"
                if response.status in (401, 403, 404) or response.status < 400:
                    raise EndpointUnusable(cause)
                if response.status not in (408, 429) and response.status < 500:
                    raise RequestFailed(cause)
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    wait = float(asked)
            if attempt + 1 < ATTEMPTS:
                time.sleep(min(wait, LONGEST_WAIT))
        raise RequestFailed(f"{cause} (after {ATTEMPTS} attempts)")

    def _read(self, response: Response) -> Completion:
        try:
            body = parse(self._text(response))
            choice = body["choices"][0]
            usage = dict(body.get("usage") or {})
            return Completion(dict(choice["message"]), choice.get("finish_reason"), usage)
        except (ValueError, LookupError, TypeError):
            raise RequestFailed(f"not a chat completion: {self._excerpt(response)}") from None

    def _text(self, response: Response) -> str:
        """The body, less the key: some endpoints quote it back."""
        text = response.body.decode(errors="replace")
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_KEY else text

    def _excerpt(self, response: Response) -> str:
        return "".join(c if c.isprintable() else " " for c in self._text(response)[:300]).strip()
