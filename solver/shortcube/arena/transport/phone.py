"""Letting a phone on the same network in, by a link, and nobody else."""

import contextlib
import fcntl
import hmac
import ipaddress
import secrets
import socket
import struct
from http import HTTPStatus
from pathlib import Path

from ..base.problem import Problem
from .exchange import Reply, Request

_LINK_PATH = "/phone/"
_KEY_LETTERS, _KEY_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 16  # 79 bits, and none look alike
_COOKIE_SECONDS = 30 * 24 * 3600
_NO_LINK = (
    "To use this page, scan the code that serve --phone has printed, or open the link beside it."
    " The link is a new one each time that the service starts.\n"
)

_GET_FLAGS, _GET_ADDRESS = 0x8913, 0x8915  # SIOCGIFFLAGS and SIOCGIFADDR, of netdevice(7)
_ON_A_NETWORK = 0x1 | 0x2 | 0x40  # up, able to broadcast (so no tunnel), and running


class Phone:
    def __init__(self, url: str) -> None:
        """`url` is the service's address as the phone knows it."""
        self.url = url
        self._key = "".join(secrets.choice(_KEY_LETTERS) for _ in range(_KEY_LENGTH))
        self.link = url + _LINK_PATH + self._key
        self._cookie = "phone-" + url.rpartition(":")[2].strip("/")  # ports share their cookies

    def has_the_key(self, request: Request) -> bool:
        cookies = ";".join(request.headers.get_all("Cookie", [])).split(";")
        pairs = (cookie.strip().partition("=") for cookie in cookies)
        return any(name == self._cookie and self._is_key(value) for name, _, value in pairs)

    def welcome(self, request: Request) -> Reply | None:
        """If this is the link. The key moves to a cookie, so no address that is shared has it."""
        key = request.path.lower().removeprefix(_LINK_PATH)
        if not self._is_key(key):
            return None
        cookie = f"{self._cookie}={key}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
        cookie += "; Secure" if self.url.startswith("https:") else ""
        return Reply(HTTPStatus.SEE_OTHER, headers={"Location": "/solve", "Set-Cookie": cookie})

    def _is_key(self, text: str) -> bool:
        return hmac.compare_digest(text.encode(), self._key.encode())


def turn_away() -> Reply:
    headers = {"Content-Type": "text/plain; charset=utf-8"}
    return Reply(HTTPStatus.FORBIDDEN, _NO_LINK.encode(), headers)


def network_address() -> str:
    """This machine's on a local network, by preference the one that leads to the internet."""
    routes = [row.split() for row in Path("/proc/net/route").read_text().splitlines()[1:]]
    for name, *_ in sorted(routes, key=lambda row: (int(row[7], 16), int(row[6]))):  # mask, metric
        if (address := _address_of_interface(name)) and not address.is_global:
            return str(address)
    raise Problem("found no local network: give this machine's address on it with --host")


def _address_of_interface(name: str) -> ipaddress.IPv4Address | None:
    question = struct.pack("40s", name.encode())
    with contextlib.suppress(OSError), socket.socket() as unconnected:
        [flags] = struct.unpack_from("H", fcntl.ioctl(unconnected, _GET_FLAGS, question), 16)
        if flags & _ON_A_NETWORK == _ON_A_NETWORK:
            return ipaddress.IPv4Address(fcntl.ioctl(unconnected, _GET_ADDRESS, question)[20:24])
    return None
