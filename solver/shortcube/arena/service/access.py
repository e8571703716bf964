"""Identities, and the access tokens that stand for them."""

import re
import shlex

from ..base.problem import Problem
from ..rules.terms import HOUR_MS, Caller, Moment, digest, new_token
from . import views
from .database import Database

LIFETIME_MS = 24 * HOUR_MS
_NAME = re.compile(r"\w[\w .@+-]{0,59}")


class BadToken(Exception):
    """The message tells its holder why."""


def issue(database: Database, name: str, role: str, now: Moment) -> str:
    if not _NAME.fullmatch(name):
        raise Problem("a name is up to 60 letters, digits, spaces and . @ + - _, a letter first")
    if not database.run("INSERT OR IGNORE INTO identities VALUES (?, ?)", name, role).rowcount:
        raise Problem(f"{name!r} exists already: renew its token")
    return renew(database, name, now)


def renew(database: Database, name: str, now: Moment) -> str:
    """Earlier tokens last out their time, so that a match in play goes on.

    They are kept after that, so that whoever sends one can be told that it has expired.
    """
    require_identity(database, name)
    token = new_token()
    expiry = now.calendar + LIFETIME_MS
    database.run("INSERT INTO access_tokens VALUES (?, ?, ?)", digest(token), name, expiry)
    return token


def revoke(database: Database, name: str) -> None:
    require_identity(database, name)
    database.run("DELETE FROM access_tokens WHERE name = ?", name)


def identities(database: Database, now: Moment) -> list[tuple[str, str, int | None]]:
    """Each name and role, and when its access ends if it has any."""
    return database.run(
        """SELECT identities.name, role, max(expires_at) FROM identities
        LEFT JOIN access_tokens ON access_tokens.name = identities.name AND expires_at > ?
        GROUP BY 1 ORDER BY 1""",
        now.calendar,
    ).fetchall()


def identify(database: Database, token: str, now: Moment) -> Caller:
    found = database.run(
        """SELECT name, role, expires_at FROM access_tokens JOIN identities USING (name)
        WHERE digest = ?""",
        digest(token),
    ).fetchall()
    if not found:
        raise BadToken("The access token is wrong, revoked, or for another arena.")
    [(name, role, expiry)] = found
    if expiry <= now.calendar:
        raise BadToken(
            f"The access token has expired (at {views.date(expiry)})."
            f" The operator gives a new one with: token renew {shlex.quote(name)}"
        )
    return Caller(name, role)


def require_identity(database: Database, name: str) -> None:
    if not (
        _NAME.fullmatch(name) and database.value("SELECT 1 FROM identities WHERE name = ?", name)
    ):
        raise Problem(f"nobody is named {name!r}: `token list` shows who is")
