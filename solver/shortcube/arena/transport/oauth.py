"""The arena as an OAuth resource server: it believes the access tokens of one issuer."""

import math
import threading
import time
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import urlsplit

from ..base.jsontext import Json
from ..outbound.web import Remote
from ..rules.terms import Caller, Moment
from ..service import views
from ..service.access import BadToken
from ..service.log import log_fault
from . import jwt
from .limits import Allowance

COMPETE, RUN_RANKED = "cubebench:compete", "cubebench:run-ranked"
METADATA_PATH = "/.well-known/oauth-protected-resource/mcp"

KEYS_FRESH_SECONDS = 300  # how long a key that the issuer has withdrawn may still be believed
KEYS_KEPT_SECONDS = 3600  # the same, while the issuer cannot be reached
FETCHES_A_MINUTE = 10
_FETCH_SECONDS = 5
_CLOCK_SLACK_SECONDS = 60  # by which the issuer's clock may be ahead
_MAX_TOKEN_LENGTH, _MAX_SUBJECT_LENGTH = 16_384, 255


@dataclass(frozen=True)
class Issuer:
    url: str
    keys_url: str
    runners: frozenset[str] = frozenset()  # the subjects that the operator trusts


class LacksScope(Exception):
    """The token is good, but not for playing."""


class NoKeys(Exception):
    """The issuer cannot be reached, so a token can be neither believed nor blamed."""


class ResourceServer:
    def __init__(self, issuer: Issuer, resource: str) -> None:
        self._issuer = issuer
        self._resource = resource
        self._keys = _Keys(issuer.keys_url)

    def metadata(self) -> Json:
        """RFC 9728's document, from which a client learns where to sign in."""
        return {
            "resource": self._resource,
            "resource_name": "shortcube arena",
            "authorization_servers": [self._issuer.url],
            "scopes_supported": [COMPETE, RUN_RANKED],
            "bearer_methods_supported": ["header"],
        }

    def identify(self, text: str, now: Moment) -> Caller:
        try:
            token = jwt.read(text if len(text) <= _MAX_TOKEN_LENGTH else "")
        except ValueError:
            raise BadToken("The access token is not a JWT, nor one of the arena's own.") from None
        if token.header.get("alg") not in jwt.ALGORITHMS or "crit" in token.header:
            raise BadToken("The access token must be signed with RS256 or EdDSA, and no extension.")
        subject = self._checked_subject(token.claims, now.calendar / 1000)
        if not self._keys.have_signed(token):
            raise BadToken("The access token is not signed by a key of the issuer.")
        scopes = _scopes(token.claims)
        if COMPETE not in scopes:
            raise LacksScope
        is_runner = subject in self._issuer.runners and RUN_RANKED in scopes
        # No name that `token issue` takes has a colon, and another issuer's subjects are others.
        name = f"oauth:{subject}@{urlsplit(self._issuer.url).netloc}"
        return Caller(name, "runner" if is_runner else "community")

    def _checked_subject(self, claims: Json, now: float) -> str:
        audience, subject = claims.get("aud"), claims.get("sub")
        start, end = claims.get("nbf", 0), claims.get("exp")
        if claims.get("iss") != self._issuer.url:
            raise BadToken(f"The access token's issuer must be {self._issuer.url}.")
        if self._resource not in (audience if isinstance(audience, list) else [audience]):
            raise BadToken(f"The access token's audience must be {self._resource}.")
        if not (_is_date(start) and _is_date(end)):
            raise BadToken("The access token needs exp. That and nbf count seconds from 1970.")
        if now >= claims["exp"]:
            ended = views.date(round(1000 * claims["exp"]))
            raise BadToken(f"The access token has expired (at {ended}). Get a new one.")
        if now + _CLOCK_SLACK_SECONDS < start:
            raise BadToken("The access token is not valid yet.")
        if not (isinstance(subject, str) and subject.isprintable()) or not (
            0 < len(subject) <= _MAX_SUBJECT_LENGTH
        ):
            raise BadToken("The access token needs sub, as one short line of text.")
        return subject


class _Keys:
    """The issuer's keys, fetched again when they are old, or when none of them fits a token."""

    def __init__(self, url: str) -> None:
        self._remote = Remote(url, "", _FETCH_SECONDS)
        self._fetches = Allowance(FETCHES_A_MINUTE)
        self._fetching = threading.Lock()
        self._keys: list[jwt.Key] = []
        self._fetched_at = self._tried_at = -math.inf

    def have_signed(self, token: jwt.Token) -> bool:
        asked_at = time.monotonic()
        fits = jwt.is_signed_by_any(token, self._kept())
        if fits and asked_at < self._fetched_at + KEYS_FRESH_SECONDS:
            return True
        # A key that fits will do while another thread fetches.
        if self._fetching.acquire(blocking=not fits):
            try:
                if self._tried_at < asked_at and not self._fetches.take(self._remote.url):
                    self._fetch()
            finally:
                self._fetching.release()
        if jwt.is_signed_by_any(token, self._kept()):
            return True
        if self._fetched_at < self._tried_at:
            raise NoKeys
        return False

    def _kept(self) -> list[jwt.Key]:
        return self._keys if time.monotonic() < self._fetched_at + KEYS_KEPT_SECONDS else []

    def _fetch(self) -> None:
        try:
            response = self._remote.get()
            if response.status != HTTPStatus.OK:
                raise OSError(f"HTTP {response.status}")
            self._keys = jwt.read_keys(response.body)
            self._fetched_at = self._tried_at = time.monotonic()
        except (OSError, ValueError):
            self._tried_at = time.monotonic()
            log_fault(f"the issuer's keys could not be read from {self._remote.url}")


def _is_date(seconds: object) -> bool:
    return isinstance(seconds, int | float) and 0 <= seconds < 2**36


def _scopes(claims: Json) -> list[object]:
    """Some issuers name the claim `scp`, and some make it a list."""
    given = claims.get("scope", claims.get("scp"))
    return [*given.split()] if isinstance(given, str) else given if isinstance(given, list) else []
