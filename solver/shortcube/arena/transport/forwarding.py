"""Whether a request came through a proxy, and from which address."""

import ipaddress
import re
from collections.abc import Sequence

from .exchange import Request
from .peer import Address, address_of

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

LOOPBACK: tuple[Network, ...] = (ipaddress.ip_network("127.0.0.0/8"), ipaddress.ip_network("::1"))

_ADDED_BY_PROXIES = re.compile(
    r"via|cdn-loop|front-end-https|x-scheme|x-host|.*(forwarded|proxy|original-|(client|real)-?ip).*"
    r"|(cf|cloudfront|fly|ngrok|tailscale|x-amzn|x-arr|x-azure|x-envoy|x-varnish)(-.*)?",
    re.IGNORECASE,
)


def is_forwarded(request: Request) -> bool:
    """By what it carries, or else by who has sent it."""
    own_pages = f"http://{request.headers.get('Host')}/"
    return (
        request.version == "HTTP/1.0"  # nginx's default, with which it adds no header
        or any(map(_ADDED_BY_PROXIES.fullmatch, request.headers))
        or not request.headers.get("Referer", own_pages).startswith(own_pages)
        or not request.peer.is_the_users_own
    )


def sender(request: Request, proxies: Sequence[Network]) -> str:
    """The address to hold to the limits. One subscriber has a whole /64 of IPv6.

    Each proxy appends its own client to X-Forwarded-For. All before that is the client's word.
    """
    address = request.peer.address
    hops = ",".join(request.headers.get_all("X-Forwarded-For", [])).split(",")
    while hops and is_among(address, proxies):
        try:
            address = address_of(_without_port(hops.pop().strip()))
        except ValueError:
            break
        if address.is_loopback:  # a client on the proxy's machine, not one more proxy
            break
    if address.version == 6:
        return str(ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


def is_among(address: Address, networks: Sequence[Network]) -> bool:
    return any(address in network for network in networks)


def _without_port(hop: str) -> str:
    found = re.fullmatch(r"\[(.*)\](?::\d+)?|([\d.]+):\d+", hop)
    return (found[1] or found[2] or "") if found else hop
