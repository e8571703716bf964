"""The program at the other end of a connection, as Linux knows it.

A proxy on this machine connects from loopback, as the user's browser does, and need not leave a
trace in the request. But it runs under an account of its own, or listens for other machines, or
has a name that we know.
"""

import functools
import ipaddress
import itertools
import os
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

# `ssh` connects for a port that it has opened elsewhere (-R). `sshd` connects for the user (-L).
_PROXIES = {
    *("apache2", "caddy", "envoy", "haproxy", "httpd", "lighttpd", "nginx", "squid", "traefik"),
    *("cloudflared", "frpc", "ngrok", "socat", "ssh", "stunnel", "stunnel4", "tailscaled"),
}
_PROC = Path("/proc")


def address_of(text: str) -> Address:
    """ValueError if it is none. An IPv4 address is the same in IPv6's dress."""
    address = ipaddress.ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address


class Peer:
    def __init__(self, theirs: Any, ours: Any) -> None:
        """The two ends of the connection, as sockets give them."""
        self.address, self.reached = address_of(theirs[0]), address_of(ours[0])
        self._ports = theirs[1], ours[1]

    @functools.cached_property
    def is_the_users_own(self) -> bool:
        if not self.address.is_loopback:
            return False
        if not (found := self._owner_and_inode()):
            return True  # the host of a virtual machine that shares its loopback, as under WSL
        owner, inode = found
        # Inode 0 has hung up.
        return owner in _own_accounts() and inode != 0 and not _is_held_by_a_proxy(inode)

    def _owner_and_inode(self) -> tuple[int, int] | None:
        theirs, ours = (
            f"{_as_listed(address)}:{port:04X}"
            for address, port in zip((self.address, self.reached), self._ports, strict=True)
        )
        found = (s for s in _sockets() if s.local.endswith(theirs) and s.remote.endswith(ours))
        return next(((each.owner, each.inode) for each in found), None)


class _Socket(NamedTuple):
    local: str
    remote: str
    is_listening: bool
    owner: int
    inode: int


def _sockets() -> Iterator[_Socket]:
    for table in ("net/tcp", "net/tcp6"):
        with suppress(OSError), (_PROC / table).open() as lines:
            for row in map(str.split, itertools.islice(lines, 1, None)):
                yield _Socket(row[1], row[2], row[3] == "0A", int(row[7]), int(row[9]))


def _as_listed(address: Address) -> str:
    return "".join(f"{word:08X}" for (word,) in struct.iter_unpack("=I", address.packed))


def _own_accounts() -> set[int]:
    """Under WSL, root passes on the connections of the user's browser."""
    return {os.getuid(), 0} if "microsoft" in os.uname().release.lower() else {os.getuid()}


def _is_held_by_a_proxy(inode: int) -> bool:
    """By a program that other machines can connect to, or that has a proxy's name."""
    inward = tuple(_as_listed(address_of(each)) for each in ("127.0.0.1", "::1"))
    doors = {
        f"socket:[{each.inode}]"
        for each in _sockets()
        if each.is_listening and not each.local.partition(":")[0].endswith(inward)
    }
    for process in _PROC.glob("[0-9]*"):
        with suppress(OSError):  # it is another account's, or has ended meanwhile
            if process.name != str(os.getpid()) and f"socket:[{inode}]" in (held := _held(process)):
                name = (process / "comm").read_text(errors="replace").strip()
                return name in _PROXIES or not doors.isdisjoint(held)
    return False


def _held(process: Path) -> set[str]:
    held = set()
    with os.scandir(process / "fd") as descriptors:
        for descriptor in descriptors:
            with suppress(OSError):  # it has been closed meanwhile
                held.add(os.readlink(descriptor))
    return held
