"""What the page asks of the solver."""

import re
from collections.abc import Generator
from contextlib import closing
from http import HTTPStatus

from ... import cube
from ..base.jsontext import Json, compact
from ..rules import terms
from ..rules.terms import Category, Refusal
from ..service.schema import checked, integer, one_of, record, text
from ..solving import desk, watching
from .exchange import Reply, Request, Route, ok_reply
from .site import Site

_SIZE = integer(min(terms.SIZES), max(terms.SIZES))
_SEED = integer(0, 999_999_999)
_LONGEST_TEXT = 65_536


def solver_status(site: Site, request: Request) -> Reply:
    return ok_reply(**site.desk_for(request).status(request.checked_query(size=_SIZE)["size"]))


def build(site: Site, request: Request) -> Reply:
    size = checked(record({"size": _SIZE}), request.json_body())["size"]
    site.desk_for(request).start_build(size)
    return ok_reply(**site.desk_for(request).status(size))


def read(site: Site, request: Request) -> Reply:
    rules = record(
        {"text": text(_LONGEST_TEXT), "size": _SIZE}, {"lower_case": one_of(["wide", "inner"])}
    )
    return ok_reply(**site.desk_for(request).read(checked(rules, request.json_body())))


def solve(site: Site, request: Request) -> Reply:
    rules = {
        "state": text(6 * max(terms.SIZES) ** 2),
        "metric": one_of(["all", "outer"]),
        "seconds": integer(1, desk.MAX_SECONDS),
    }
    asked = checked(record(rules), request.json_body())
    try:
        size = cube.size_of(asked["state"])
    except cube.ReadingError as error:
        raise Refusal(Category.MALFORMED, str(error)) from error
    if not re.fullmatch(f"[A-Z]{{{6 * size * size}}}", asked["state"]):
        raise Refusal(Category.MALFORMED, "state must be a capital letter for each sticker.")
    return _event_stream(site.desk_for(request).attend(size, watching.search(**asked)))


def par(site: Site, request: Request) -> Reply:
    asked = checked(record({"size": _SIZE, "scramble": text(2000)}), request.json_body())
    size, moves = asked["size"], asked["scramble"].split()
    try:
        moves = cube.tokenize(moves, size, strict=True)
        cube.apply(cube.solved(size), moves)
    except cube.MoveError as fault:
        raise Refusal(Category.MALFORMED, f"{fault}.") from None
    search = watching.search_for_par(size, " ".join(moves))
    return _event_stream(site.desk_for(request).attend(size, search))


def random_state(site: Site, request: Request) -> Reply:
    asked = checked(record({"size": _SIZE, "seed": _SEED}), request.json_body())
    size = asked["size"]
    search = watching.search_for_scramble(size, asked["seed"])
    return _event_stream(site.desk_for(request).attend(size, search))


def _event_stream(events: Generator[Json, None, None]) -> Reply:
    def lines() -> Generator[str, None, None]:
        with closing(events):
            for event in events:
                yield compact(event) + "\n"

    return Reply(HTTPStatus.OK, lines(), {"Content-Type": "application/x-ndjson"})


ROUTES: list[Route] = [
    ("GET", r"/api/solver", solver_status),
    ("POST", r"/api/read", read),
    ("POST", r"/api/solve", solve),
    ("POST", r"/api/par", par),
    ("POST", r"/api/random-state", random_state),
    ("POST", r"/api/build", build),
]
