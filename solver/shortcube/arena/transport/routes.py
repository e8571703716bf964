"""What answers at each address of the service. Sockets and their limits are `listener.py`'s."""

import re
from contextlib import AbstractContextManager
from http import HTTPStatus

from ..rules.terms import Refusal
from ..service.log import log_fault
from . import mcp_route, page_routes, phone, solver_routes
from .exchange import Denial, Reply, Request, Route, refusal
from .site import Site

_ID = "([0-9a-f-]{36})"
ROUTES: list[Route] = [
    ("POST", r"/mcp/?", mcp_route.respond),
    ("GET", r"/\.well-known/oauth-protected-resource(?:/mcp)?", mcp_route.resource_metadata),
    ("POST", r"/register", mcp_route.register),
    ("GET", r"/(?:|solve|scan|answer|workshop|matches|create|boards|guide)/?", page_routes.screen),
    ("GET", r"/matches/[0-9a-f-]{36}", page_routes.screen),
    ("GET", rf"/runs/{_ID}", page_routes.run_screen),
    ("GET", r"/page/((?:[a-z]{1,20}/)?[a-z-]{1,30}\.(js|css|svg))", page_routes.file),
    ("GET", r"/export\.(json|csv)", page_routes.export),
    ("GET", r"/api/site", page_routes.facts),
    ("GET", r"/api/matches", page_routes.matches),
    ("GET", rf"/api/matches/{_ID}", page_routes.round_of_match),
    ("GET", r"/api/board", page_routes.board),
    ("GET", r"/api/scramble", page_routes.scramble),
    ("POST", r"/api/create", page_routes.create_match),
    ("POST", r"/api/cancel", page_routes.cancel_match),
    *solver_routes.ROUTES,
]
_CALLS = re.compile(r"/mcp/?|/api/create")  # what an entrant or an owner asks, not a spectator
_NOT_OURS = "This Host or Origin is not the arena's own. Behind a proxy, serve needs --public-url."


def admission(site: Site, request: Request) -> AbstractContextManager[None]:
    """To be held from before the body is read until the reply is sent. It may raise a Denial."""
    if not site.is_meant(request.headers.get("Host", ""), request.headers.get("Origin")):
        raise Denial(HTTPStatus.FORBIDDEN, _NOT_OURS)
    return site.doorman.within_limits(request, bool(_CALLS.fullmatch(request.path)))


def respond(site: Site, request: Request) -> Reply:
    if site.phone and (welcome := site.phone.welcome(request)):
        return welcome
    if not site.admits(request):
        return phone.turn_away()
    for method, pattern, route in ROUTES:
        if found := re.fullmatch(pattern, request.path):
            if request.method != method:
                return refusal(HTTPStatus.METHOD_NOT_ALLOWED, f"Use {method}.", {"Allow": method})
            # No form can send this type, and no other site's script may without our consent.
            if method == "POST" and request.headers.get_content_type() != "application/json":
                message = "Send Content-Type: application/json."
                return refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, message)
            try:
                return route(site, request, *found.groups())
            except Refusal as fault:
                return refusal(HTTPStatus.BAD_REQUEST, str(fault))
            except Denial as denial:
                return denial.reply
            except Exception:
                log_fault("a request failed")
                message = "The arena failed; its log has the cause."
                return refusal(HTTPStatus.INTERNAL_SERVER_ERROR, message)
    return page_routes.not_found(request)
