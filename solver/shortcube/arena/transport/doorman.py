"""Who is calling, and on an open arena, whether their address has asked for too much."""

import contextlib
import hashlib
import hmac
import re
from collections.abc import Sequence
from http import HTTPStatus

from ..rules.terms import TOKEN_SHAPE, Caller, Moment
from ..service import access
from ..service.data import Data
from ..service.log import warn_once
from . import forwarding, limits, oauth
from .exchange import Denial, Request

NO_TOKEN = "An access token is needed, as Authorization: Bearer TOKEN. The operator issues them."
_NOT_QUOTABLE = re.compile(r'[^ -~]|["\\]')  # in a challenge, by RFC 6750


class Doorman:
    def __init__(
        self,
        data: Data,
        url: str,
        is_open: bool,
        proxies: Sequence[forwarding.Network],
        issuer: oauth.Issuer | None,
    ) -> None:
        self.is_open = is_open
        self.oauth = oauth.ResourceServer(issuer, f"{url}/mcp") if issuer else None
        self._data = data
        self._metadata_url = url + oauth.METADATA_PATH
        self._proxies = proxies
        # Apart, so that watching a match cannot use up what playing it needs.
        self._calls = limits.AddressLimit(limits.CALLS_A_MINUTE)
        self._page = limits.AddressLimit(limits.PAGE_REQUESTS_A_MINUTE)
        # Only the key's holder can compute this, and it is the same after a restart.
        self._secret = data.key.sign(b"the names of visitors")

    def within_limits(
        self, request: Request, is_a_call: bool
    ) -> contextlib.AbstractContextManager[None]:
        """For as long as a request lasts. A call with a token is charged only if that is bad."""
        if not self.is_open or (is_a_call and request.bearer_token):
            return contextlib.nullcontext()
        return (self._calls if is_a_call else self._page).request(self._address(request))

    def charge_for_batch(self, request: Request, length: int) -> None:
        if self.is_open and not request.bearer_token:
            self._calls.charge(self._address(request), length - 1)

    def has_an_issuers_token(self, request: Request) -> bool:
        token = request.bearer_token
        return bool(self.oauth and token and not TOKEN_SHAPE.fullmatch(token))

    def identify(self, request: Request, now: Moment) -> Caller:
        """A bad token is never taken for none: its holder would play under another name."""
        if not request.bearer_token:
            if self.is_open:
                return self._visitor(self._address(request))
            raise self._challenge(HTTPStatus.UNAUTHORIZED, NO_TOKEN)
        try:
            return self._holder(request, now)
        except Denial:
            if self.is_open:
                self._calls.charge(self._address(request))
            raise

    def _holder(self, request: Request, now: Moment) -> Caller:
        token = request.bearer_token
        try:
            if self.oauth and self.has_an_issuers_token(request):
                return self.oauth.identify(token, now)
            with self._data.database.turn:
                return access.identify(self._data.database, token, now)
        except access.BadToken as fault:
            details = {"error": "invalid_token", "error_description": str(fault)}
            raise self._challenge(HTTPStatus.UNAUTHORIZED, str(fault), **details) from None
        except oauth.LacksScope:
            message = f"The access token lacks the scope {oauth.COMPETE}."
            details = {"error": "insufficient_scope", "scope": oauth.COMPETE}
            raise self._challenge(HTTPStatus.FORBIDDEN, message, **details) from None
        except oauth.NoKeys:
            message = "The arena cannot get the issuer's keys. Try again soon."
            raise Denial(HTTPStatus.SERVICE_UNAVAILABLE, message, {"Retry-After": "10"}) from None

    def _challenge(self, status: int, message: str, **details: str) -> Denial:
        if self.oauth:
            details = {"resource_metadata": self._metadata_url} | details
        quotable = {name: _NOT_QUOTABLE.sub("?", value) for name, value in details.items()}
        listed = ", ".join(f'{name}="{value}"' for name, value in quotable.items())
        return Denial(status, message, {"WWW-Authenticate": f"Bearer {listed}".strip()})

    def _visitor(self, address: str) -> Caller:
        """Results are public, so the name must not give the address away."""
        mark = hmac.new(self._secret, address.encode(), hashlib.sha256).hexdigest()[:12]
        return Caller(f"(visitor {mark})", "community", anonymous=True)

    def _address(self, request: Request) -> str:
        is_a_proxy = forwarding.is_among(request.peer.address, self._proxies)
        names_its_client = "X-Forwarded-For" in request.headers
        if names_its_client and not is_a_proxy:
            warn_once("X-Forwarded-For is ignored without --public-url or a fitting --proxy")
        elif is_a_proxy and not names_its_client and forwarding.is_forwarded(request):
            warn_once("the proxy must set X-Forwarded-For: visitors cannot be told apart")
        return forwarding.sender(request, self._proxies)
