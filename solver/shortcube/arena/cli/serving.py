"""serve, mcp and token."""

import argparse
import functools
import os
import sys
from contextlib import closing, suppress

from ..base.problem import Problem
from ..outbound.web import checked_url, is_loopback
from ..rules.terms import ROLES
from ..service import access, views
from ..service.data import Data
from ..service.referee import Referee
from ..transport import listener, protocol, stdio
from . import common
from .common import note


def add_commands(commands: common.Commands) -> None:
    parser = common.command(commands, "serve", _serve)
    common.add_data(parser)
    add = parser.add_argument
    add("--host", default=listener.HOST, help="the address to listen on (%(default)s)")
    add("--port", type=common.between(0, 65535), default=listener.PORT, help="%(default)s; 0: any")
    add("--public-url", metavar="URL", help="the address at which others reach the service")
    add("--solver", choices=["on", "off"], help="the page's solver (default: on only on loopback)")

    common.add_data(common.command(commands, "mcp", _mcp))

    parser = common.command(commands, "token", _token)
    common.add_data(parser)
    parser.add_argument("action", choices=["issue", "renew", "revoke", "list"])
    parser.add_argument("name", nargs="?", help="whose access")
    parser.add_argument("--role", choices=ROLES, help="with issue (default: community)")


def _serve(args: argparse.Namespace) -> int:
    """run the page and the match service"""
    public_url = args.public_url and checked_url(args.public_url)
    if args.host in ("", "0.0.0.0", "::") and not public_url:
        raise Problem("on every address, --public-url must say which name others will use")
    common.interrupt_on_signals()
    with closing(Data(args.data)) as data:
        data.folder.claim_service()
        try:
            server = listener.Listener(data, args.host, args.port, public_url, args.solver)
        except OSError as error:
            raise Problem(f"cannot listen on {args.host}, --port {args.port}: {error}") from None
        with server, suppress(KeyboardInterrupt):
            print(f"page        {server.site.url}")
            print(f"MCP         {server.site.url}/mcp")
            print(f"data        {data.folder.path}")
            print(f"public key  {data.key.public_key.hex()}")
            print("For a harness's access: python3 -m solver.arena token issue NAME", flush=True)
            if not is_loopback(args.host):
                note("Tokens cross the network in the clear unless a proxy adds TLS.")
            server.serve_forever()
    return 0


def _mcp(args: argparse.Namespace) -> int:
    """speak MCP over stdio: for the service at CUBEBENCH_URL if set, or else on the data"""
    url, token = (os.environ.get(f"CUBEBENCH_{name}", "").strip() for name in ("URL", "TOKEN"))
    if bool(url) != bool(token):
        raise Problem("set both CUBEBENCH_URL and CUBEBENCH_TOKEN, or neither")
    streams = sys.stdin.buffer, sys.stdout.buffer
    if url:
        stdio.serve(stdio.Forwarder(url, token).answer, *streams)
        return 0
    with closing(Data(args.data)) as data:
        referee = Referee(data, listener.address(listener.HOST, listener.PORT))
        call_tool = functools.partial(referee.call, access.LOCAL)
        stdio.serve(lambda request: protocol.answer(request, call_tool), *streams)
        data.catch_up()
    return 0


def _token(args: argparse.Namespace) -> int:
    """issue, renew, revoke or list access to the service"""
    if (args.action == "list") != (args.name is None):
        raise Problem("issue, renew and revoke take a name; list takes none")
    if args.role and args.action != "issue":
        raise Problem("a role is given once, by issue")
    token = None
    with closing(Data(args.data)) as data, data.transaction() as now:
        if args.action == "issue":
            token = access.issue(data.database, args.name, args.role or "community", now)
        elif args.action == "renew":
            token = access.renew(data.database, args.name, now)
        elif args.action == "revoke":
            access.revoke(data.database, args.name)
        known = access.identities(data.database, now)
    if token:
        print(token)
        note(f"Shown only now. Good until {views.date(now.calendar + access.LIFETIME_MS)}.")
    else:
        rows = [(name, role, views.date(expiry) or "no access") for name, role, expiry in known]
        common.print_table([("name", "role", "until"), *rows])
    return 0
