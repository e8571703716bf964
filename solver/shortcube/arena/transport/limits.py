"""How much one address may ask of an open arena."""

import math
import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from .exchange import Denial

CALLS_A_MINUTE = 600
PAGE_REQUESTS_A_MINUTE = 3000  # a tab that follows a match makes 300
AT_ONCE = 32
_MINUTE = 60.0


class Allowance:
    """So many uses for each name, in the minute from its first."""

    def __init__(self, a_minute: int) -> None:
        self.a_minute = a_minute
        self._lock = threading.Lock()
        self._minutes: OrderedDict[str, tuple[float, int]] = OrderedDict()  # its end; uses

    def take(self, name: str, count: int = 1) -> int:
        """0, or if there are not that many left, the seconds until there are."""
        with self._lock:
            now = time.monotonic()
            while self._minutes and next(iter(self._minutes.values()))[0] <= now:
                self._minutes.popitem(last=False)
            end, used = self._minutes.get(name, (now + _MINUTE, 0))
            if used + count > self.a_minute:
                return math.ceil(end - now)
            self._minutes[name] = end, used + count
            return 0


class AddressLimit:
    def __init__(self, a_minute: int) -> None:
        self._allowance = Allowance(a_minute)
        self._lock = threading.Lock()
        self._under_way = Counter[str]()

    def charge(self, address: str, count: int = 1) -> None:
        if seconds := self._allowance.take(address, count):
            raise _too_many(f"{self._allowance.a_minute} requests a minute", seconds)

    @contextmanager
    def request(self, address: str) -> Iterator[None]:
        with self._lock:
            if self._under_way[address] >= AT_ONCE:
                raise _too_many(f"{AT_ONCE} requests at once", 1)
            self.charge(address)
            self._under_way[address] += 1
        try:
            yield
        finally:
            with self._lock:
                self._under_way -= Counter([address])  # which also forgets a count of 0


def _too_many(limit: str, seconds: int) -> Denial:
    message = f"An address may make {limit}. This one did not count: repeat it in {seconds} s."
    return Denial(HTTPStatus.TOO_MANY_REQUESTS, message, {"Retry-After": str(seconds)})
