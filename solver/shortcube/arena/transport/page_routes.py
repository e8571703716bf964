"""The page's files, and what its scripts ask for. Only the page uses `/api`, so it may change."""

import re
from http import HTTPStatus
from pathlib import Path

from ... import cube
from ..base import commands
from ..base.jsontext import Json
from ..rules import terms
from ..rules.terms import Caller, Category, Refusal
from ..service.folder import default_path
from ..service.schema import integer, one_of
from ..service.tools import TOOLS
from .exchange import Denial, Reply, Request, ok_reply, refusal
from .site import Site

_PAGE = Path(__file__).resolve().parents[1] / "page"
_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
}
_NO_MATCH = "There is no such match or round, or the match is private."
_SIZE = integer(min(terms.SIZES), max(terms.SIZES))
_MAX_SEED = 999_999_999


def screen(site: Site, request: Request) -> Reply:
    """One document for all. Its script picks the screen by the address."""
    return _shell(HTTPStatus.OK)


def run_screen(site: Site, request: Request, run_id: str) -> Reply:
    if not (place := site.gallery.place_of(run_id)):
        return not_found(request)
    match_id, index = place
    location = f"/matches/{match_id}?round={index + 1}&run={run_id}"
    return Reply(HTTPStatus.SEE_OTHER, headers={"Location": location})


def not_found(request: Request) -> Reply:
    if "text/html" in request.headers.get("Accept", ""):
        return _shell(HTTPStatus.NOT_FOUND)
    return refusal(HTTPStatus.NOT_FOUND, "Nothing is here. The page is at /, and MCP at /mcp.")


def file(site: Site, request: Request, name: str, suffix: str) -> Reply:
    if not (_PAGE / name).is_file():
        return not_found(request)
    return Reply(HTTPStatus.OK, (_PAGE / name).read_bytes(), {"Content-Type": _TYPES[suffix]})


def export(site: Site, request: Request, form: str) -> Reply:
    headers = {
        "Content-Type": _TYPES[form],
        "Content-Disposition": f'attachment; filename="results.{form}"',
    }
    shown = _board_asked(request) if "league" in request.query else None
    pieces = site.gallery.export(form, request.query.get("match"), shown)
    return Reply(HTTPStatus.OK, pieces, headers)


def facts(site: Site, request: Request) -> Reply:
    """Paths are told only to the machine that has them."""
    folder = site.data.folder.path.absolute()
    local = {
        "command": commands.arena_words(),
        "process": commands.arena_process(),
        "data": None if folder == default_path() else str(folder),
    }
    return ok_reply(
        url=site.url,
        local=local if site.is_local(request) else None,
        open=site.doorman.is_open,
        public_key=site.data.key.public_key.hex(),
        sizes=list(terms.SIZES),
        limits={name: bounds._asdict() for name, bounds in terms.LIMITS.items()},
    )


def matches(site: Site, request: Request) -> Reply:
    asked = request.checked_query(
        status=one_of(["open", "completed"]), page=integer(0, 10**6, default=0)
    )
    return ok_reply(**site.gallery.matches(asked["status"] == "open", asked["page"]))


def round_of_match(site: Site, request: Request, match_id: str) -> Reply:
    index = request.checked_query(index=integer(-1, 10**6, default=-1))["index"]
    seen = request.query.get("seen", "")
    if not re.fullmatch(r"(?:[0-9]{1,4}(?:,|\Z)){0,8}", seen):
        raise Refusal(Category.MALFORMED, "seen must be a call number for each run.")
    numbers = [int(number) for number in seen.split(",") if number]
    found = site.gallery.round(match_id, None if index < 0 else index, numbers)
    return ok_reply(**found) if found else refusal(HTTPStatus.NOT_FOUND, _NO_MATCH)


def board(site: Site, request: Request) -> Reply:
    return ok_reply(rows=site.gallery.board(**_board_asked(request)))


def _board_asked(request: Request) -> Json:
    rules = TOOLS["get_leaderboard"].schema["properties"]
    names = ["league", "size", "result_class", *{"difficulty"} & set(request.query)]
    return request.checked_query(**{name: rules[name] for name in names})


def scramble(site: Site, request: Request) -> Reply:
    """A length of 0 stands for the size's own."""
    asked = request.checked_query(size=_SIZE, seed=integer(0, _MAX_SEED), length=integer(0, 100))
    return ok_reply(moves=cube.scramble(asked["seed"], asked["size"], asked["length"] or None))


def create_match(site: Site, request: Request) -> Reply:
    try:
        caller = _caller(site, request)
    except Denial as denial:
        return ok_reply(ok=False, error={"category": Category.UNAUTHORIZED, "message": str(denial)})
    return ok_reply(**site.referee.call(caller, "create_match", request.json_body()))


def cancel_match(site: Site, request: Request) -> Reply:
    """The match token is the only proof that it takes."""
    nobody = Caller("", "community", anonymous=True)
    return ok_reply(**site.referee.call(nobody, "cancel_match", request.json_body()))


def _caller(site: Site, request: Request) -> Caller:
    """On its own machine the page needs no token, and has the rights of a lone `mcp`."""
    if "Authorization" not in request.headers and site.is_local(request):
        return terms.LOCAL
    return site.doorman.identify(request, site.data.clock())


def _shell(status: int) -> Reply:
    return Reply(status, (_PAGE / "index.html").read_bytes(), {"Content-Type": _TYPES["html"]})
