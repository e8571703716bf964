"""The program at the other end of a connection, as Linux knows it.

A proxy on this machine connects from loopback, as the user's browser does, and need not leave a
trace in the request. But it runs under an account of its own, or else under its own name.
"""

import functools
import ipaddress
import os
import struct
from contextlib import suppress
from pathlib import Path
from typing import Any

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
        # Root passes on the user's own connections under WSL and the like. Inode 0 has hung up.
        return owner in (os.getuid(), 0) and inode != 0 and not _is_held_by_a_proxy(inode)

    def _owner_and_inode(self) -> tuple[int, int] | None:
        ends = [
            f"{_as_listed(address)}:{port:04X}"
            for address, port in zip((self.address, self.reached), self._ports, strict=True)
        ]
        for table in ("net/tcp", "net/tcp6"):
            with suppress(OSError), (_PROC / table).open() as rows:
                for row in map(str.split, rows):
                    if row[1].endswith(ends[0]) and row[2].endswith(ends[1]):
                        return int(row[7]), int(row[9])
        return None


def _as_listed(address: Address) -> str:
    return "".join(f"{word:08X}" for (word,) in struct.iter_unpack("=I", address.packed))


def _is_held_by_a_proxy(inode: int) -> bool:
    for process in _PROC.glob("[0-9]*"):
        with suppress(OSError):  # it has ended meanwhile
            if (process / "comm").read_text(errors="replace").strip() in _PROXIES:
                for descriptor in (process / "fd").iterdir():
                    with suppress(OSError):
                        if os.readlink(descriptor) == f"socket:[{inode}]":
                            return True
    return False
