"""The page's files, and what its scripts ask for. Only the page uses `/api`, so it may change."""

import re
import sys
from collections.abc import Generator
from contextlib import closing
from http import HTTPStatus
from pathlib import Path
from typing import Any

from ... import cube
from .. import solving
from ..base.jsontext import Json, compact, parse
from ..rules import terms
from ..rules.terms import Category, Refusal
from ..service import access
from ..service.folder import default_path
from ..service.schema import checked, integer, one_of, record, text
from ..service.tools import TOOLS
from ..solving import desk
from .exchange import Reply, Request, json_reply, refusal
from .mcp_route import NO_ACCESS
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
    return Reply(HTTPStatus.OK, site.gallery.export(form, request.query.get("match")), headers)


def facts(site: Site, request: Request) -> Reply:
    """Paths are told only to the machine that has them."""
    folder = site.data.folder.path.absolute()
    local = {
        "python": sys.executable,
        "repository": str(solving.FOLDER.parent),
        "data": None if folder == default_path() else str(folder),
    }
    return _ok(
        url=site.url,
        local=local if site.is_local else None,
        public_key=site.data.key.public_key.hex(),
        sizes=list(terms.SIZES),
        solver_sizes=solving.SIZES,
        limits={name: bounds._asdict() for name, bounds in terms.LIMITS.items()},
    )


def matches(site: Site, request: Request) -> Reply:
    asked = _query(request, status=one_of(["open", "completed"]), page=integer(0, 10**6, default=0))
    return _ok(**site.gallery.matches(asked["status"] == "open", asked["page"]))


def round_of_match(site: Site, request: Request, match_id: str) -> Reply:
    index = _query(request, index=integer(-1, 10**6, default=-1))["index"]
    seen = request.query.get("seen", "")
    if not re.fullmatch(r"(?:[0-9]{1,4}(?:,|\Z)){0,8}", seen):
        raise Refusal(Category.MALFORMED, "seen must be a call number for each run.")
    numbers = [int(number) for number in seen.split(",") if number]
    found = site.gallery.round(match_id, None if index < 0 else index, numbers)
    return _ok(**found) if found else refusal(HTTPStatus.NOT_FOUND, _NO_MATCH)


def board(site: Site, request: Request) -> Reply:
    rules = TOOLS["get_leaderboard"].schema["properties"]
    asked = _query(request, **{name: rules[name] for name in ("league", "size", "result_class")})
    return _ok(rows=site.gallery.board(**asked))


def scramble(site: Site, request: Request) -> Reply:
    """A length of 0 stands for the size's own."""
    asked = _query(request, size=_SIZE, seed=integer(0, _MAX_SEED), length=integer(0, 100))
    return _ok(moves=cube.scramble(asked["seed"], asked["size"], asked["length"] or None))


def create_match(site: Site, request: Request) -> Reply:
    """On its own machine the page needs no token, and has the rights of a lone `mcp`."""
    tokenless = site.is_local and "Authorization" not in request.headers
    caller = access.LOCAL if tokenless else site.referee.identify(request.bearer_token)
    if not caller:
        return _ok(ok=False, error={"category": Category.UNAUTHORIZED, "message": NO_ACCESS})
    return _ok(**site.referee.call(caller, "create_match", _body(request)))


def solver_status(site: Site, request: Request) -> Reply:
    return _ok(**site.desk.status(_solvable(_query(request, size=_SIZE)["size"])))


def build(site: Site, request: Request) -> Reply:
    size = _solvable(checked(record({"size": _SIZE}), _body(request))["size"])
    site.desk.start_build(size)
    return _ok(**site.desk.status(size))


def solve(site: Site, request: Request) -> Reply:
    rules = {
        "state": text(6 * max(terms.SIZES) ** 2),
        "metric": one_of(solving.METRICS),
        "seconds": integer(1, desk.MAX_SECONDS),
    }
    asked = checked(record(rules), _body(request))
    size = solving.size_of(asked["state"])
    if not re.fullmatch(f"[A-Z]{{{6 * size * size}}}", asked["state"]):
        raise Refusal(Category.MALFORMED, "state must be a capital letter for each sticker.")
    return _event_stream(site.desk.attend(_solvable(size), solving.search(**asked)))


def par(site: Site, request: Request) -> Reply:
    asked = checked(record({"size": _SIZE, "scramble": text(2000)}), _body(request))
    size, moves = _solvable(asked["size"]), asked["scramble"].split()
    try:
        moves = cube.tokenize(moves, size, strict=True)
        cube.apply(cube.solved(size), moves)
    except cube.MoveError as fault:
        raise Refusal(Category.MALFORMED, f"{fault}.") from None
    search = solving.search_for_par(size, " ".join(moves))
    return _event_stream(site.desk.attend(size, search))


def _solvable(size: int) -> int:
    if size not in solving.SIZES:
        raise Refusal(Category.MALFORMED, f"The solver does not solve the {size}x{size}.")
    return size


def _shell(status: int) -> Reply:
    return Reply(status, (_PAGE / "index.html").read_bytes(), {"Content-Type": _TYPES["html"]})


def _ok(**fields: Any) -> Reply:
    return json_reply(HTTPStatus.OK, fields)


def _event_stream(events: Generator[Json, None, None]) -> Reply:
    def lines() -> Generator[str, None, None]:
        with closing(events):
            for event in events:
                yield compact(event) + "\n"

    return Reply(HTTPStatus.OK, lines(), {"Content-Type": "application/x-ndjson"})


def _query(request: Request, **rules: Json) -> Json:
    given = {
        name: int(value) if re.fullmatch("[0-9]{1,18}", value) else value
        for name, value in request.query.items()
        if name in rules
    }
    return dict(checked(record(rules), given))


def _body(request: Request) -> Any:
    try:
        return parse(request.body)
    except ValueError as fault:
        raise Refusal(Category.MALFORMED, f"Cannot read the request: {fault}.") from None
