"""All that stands behind the routes of one service, and what each request may have of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from ..outbound.web import is_loopback
from ..service.data import Data
from ..service.gallery import Gallery
from ..service.log import warn_once
from ..service.referee import Referee
from ..solving.desk import Desk
from . import forwarding
from .clerk import Clerk
from .doorman import Doorman
from .exchange import Request
from .oauth import Issuer
from .phone import Phone


@dataclass(frozen=True)
class Options:
    public_url: str | None = None
    solver: str | None = None  # on, off, or None: on for the local user and the phone
    is_open: bool = False
    proxies: Sequence[forwarding.Network] = ()  # none: loopback, if there is a public address
    issuer: Issuer | None = None
    phone_host: str | None = None  # the address to listen on for a phone


class Site:
    def __init__(self, data: Data, own_url: str, phone_url: str | None, options: Options) -> None:
        """The addresses are those on which the service listens."""
        self.data = data
        self.url = options.public_url or own_url
        self.phone = Phone(options.public_url or phone_url) if phone_url else None
        self.referee = Referee(data, self.url)
        self.clerk = Clerk()
        self.gallery = Gallery(data)
        proxies = options.proxies or (forwarding.LOOPBACK if options.public_url else ())
        self.doorman = Doorman(data, self.url, options.is_open, proxies, options.issuer)
        off_because = "operator" if options.solver == "off" else None
        self.desk = Desk(off_because, self.gallery.ranked_match_is_open)
        self._closed_desk = Desk("remote", self.gallery.ranked_match_is_open)
        self._options = options
        self._names = {urlsplit(url).hostname for url in (own_url, phone_url, self.url) if url}

    def is_meant(self, host: str, origin: str | None) -> bool:
        """False for a page of another site, even one whose name is pointed at this address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        site = urlsplit(self.url)
        origins = (None, f"http://{host}", f"{site.scheme}://{site.netloc}")
        return (is_loopback(name) or name in self._names) and origin in origins

    def is_local(self, request: Request) -> bool:
        """Whether it comes straight from the user who runs the service."""
        reached = request.peer.reached
        is_for_others = not reached.is_loopback or str(reached) == self._options.phone_host
        if is_for_others or self._options.public_url:
            return False
        if forwarding.is_forwarded(request):
            warn_once("a request came through a proxy or from another account: see --public-url")
            return False
        return True

    def admits(self, request: Request) -> bool:
        return not self.phone or self.phone.has_the_key(request) or self.is_local(request)

    def desk_for(self, request: Request) -> Desk:
        """With a phone, only those who may use the solver are admitted at all."""
        may_use = self._options.solver or self.phone or self.is_local(request)
        return self.desk if may_use else self._closed_desk
