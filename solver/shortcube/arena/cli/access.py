"""mcp and token: how a harness gets at the arena."""

import argparse
import functools
import os
import sys
from contextlib import closing, suppress

from ..base.problem import Problem
from ..rules.terms import LOCAL, ROLES, Moment
from ..service import access, views
from ..service.archive import Archive
from ..service.data import Data, system_clock
from ..service.database import Database
from ..service.referee import Referee
from ..transport import listener, protocol, stdio
from . import common
from .common import note


def add_commands(commands: common.Commands) -> None:
    common.add_data(common.command(commands, "mcp", _mcp))

    parser = common.command(commands, "token", _token)
    common.add_data(parser)
    parser.add_argument("action", choices=["issue", "renew", "revoke", "list"])
    parser.add_argument("name", nargs="?", help="whose access")
    parser.add_argument("--role", choices=ROLES, help="with issue (default: community)")


def _mcp(args: argparse.Namespace) -> int:
    """speak MCP over stdio: for the service at CUBEBENCH_URL if set, or else on the data"""
    url, token = (os.environ.get(f"CUBEBENCH_{name}", "").strip() for name in ("URL", "TOKEN"))
    if token and not url:
        raise Problem("CUBEBENCH_TOKEN is set, but CUBEBENCH_URL does not say for which service")
    streams = sys.stdin.buffer, sys.stdout.buffer
    common.interrupt_on_signals()
    if url:
        with suppress(KeyboardInterrupt):
            stdio.serve(stdio.Forwarder(url, token).answer, *streams)
        return 0
    with suppress(KeyboardInterrupt), closing(Data(args.data)) as data:
        usual = listener.address(listener.HOST, listener.PORT)
        referee = Referee(data, lambda: data.folder.service_url() or usual)
        call_tool = functools.partial(referee.call, LOCAL)
        with suppress(KeyboardInterrupt):
            stdio.serve(lambda request: protocol.answer(request, call_tool), *streams)
        data.catch_up()  # so that a run that is overdue has timed out, and is not disconnected
    return 0


def _token(args: argparse.Namespace) -> int:
    """issue, renew, revoke or list access to the service"""
    if (args.action == "list") != (args.name is None):
        raise Problem("issue, renew and revoke take a name; list takes none")
    if args.role and args.action != "issue":
        raise Problem("a role is given once, by issue")
    if args.action == "list":
        with closing(Archive(args.data)) as archive:
            _print_identities(archive.database, system_clock())
        return 0
    with closing(Data(args.data, create=args.action == "issue")) as data:
        with data.transaction() as now:
            if args.action == "issue":
                token = access.issue(data.database, args.name, args.role or "community", now)
            elif args.action == "renew":
                token = access.renew(data.database, args.name, now)
            else:
                access.revoke(data.database, args.name)
        if args.action == "revoke":
            _print_identities(data.database, now)
        else:
            print(token)
            note(f"Shown only now. Good until {views.date(now.calendar + access.LIFETIME_MS)}.")
    return 0


def _print_identities(database: Database, now: Moment) -> None:
    rows = [
        (name, role, views.date(expiry) or "no access")
        for name, role, expiry in access.identities(database, now)
    ]
    common.print_table([("name", "role", "until"), *rows])
