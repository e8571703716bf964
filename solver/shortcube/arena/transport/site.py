"""All that stands behind the routes of one service."""

from ..service.data import Data
from ..service.gallery import Gallery
from ..service.referee import Referee
from ..solving.desk import Desk
from .clerk import Clerk
from .exchange import Request


class Site:
    def __init__(self, data: Data, url: str, is_local: bool, solver: str | None) -> None:
        """`is_local`: only this machine can connect. `solver`: on, off, or None for on if local."""
        self.data = data
        self.url = url
        self.is_local = is_local
        self.referee = Referee(data, url)
        self.clerk = Clerk()
        self.gallery = Gallery(data)
        off_because = "operator" if solver == "off" else None if solver or is_local else "remote"
        self.desk = Desk(off_because, self.gallery.ranked_match_is_open)

    def desk_for(self, request: Request) -> Desk:
        return self.desk
