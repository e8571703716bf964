"""export, verify, key, backup and restore."""

import argparse
import re
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from ..base.jsontext import Json
from ..base.problem import Problem
from ..rules.terms import LOCAL
from ..service import access, backup, export, folder
from ..service.archive import Archive, settle
from ..service.verification import Check
from ..solving import par, readiness
from . import common


def add_commands(commands: common.Commands) -> None:
    parser = common.command(commands, "export", _export)
    common.add_data(parser)
    add = parser.add_argument
    add("--format", choices=["json", "csv"], default="json")
    add("--owner", metavar="NAME", help="this identity's matches instead, private ones too")
    add(
        "--par",
        action="store_true",
        help="add each round's par; it needs the tables of their sizes",
    )

    parser = common.command(commands, "verify", _verify)
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")
    parser.add_argument("--public-key", type=_key, required=True, metavar="HEX")

    common.add_data(common.command(commands, "key", _print_key))

    parser = common.command(commands, "backup", _back_up)
    common.add_data(parser)
    parser.add_argument("folder", type=Path, help="a new folder, to hold the backup")

    parser = common.command(commands, "restore", _restore)
    common.add_data(parser)
    parser.add_argument("folder", type=Path, help="a backup")


def _export(args: argparse.Namespace) -> int:
    """print the signed results of finished public matches"""
    settle(args.data)
    with closing(Archive(args.data)) as archive:
        database, key = archive.database, archive.public_key
        if args.owner not in (None, LOCAL.name) and not archive.store.owns_a_match(args.owner):
            access.require_identity(database, args.owner)
        results = archive.store.published_results(args.owner)
        pars = _pars(results) if args.par else {}
        sys.stdout.writelines(export.pieces(args.format, results, key, pars))
    for name in results.unreadable:
        common.note(f"Left out, because it is damaged: {name}.")
    return 1 if results.unreadable else 0


def _pars(results: Iterable[Json]) -> export.Pars:
    rounds = {r["round_id"]: (r["size"], r["scramble"]) for r in results}
    readiness.require_built(size for size, _ in rounds.values())
    pars = {round_id: par.of_scramble(*scrambled) for round_id, scrambled in rounds.items()}
    return {round_id: (found.length, found.proven) for round_id, found in pars.items()}


def _verify(args: argparse.Namespace) -> int:
    """check an export against a public key"""
    faults = 0
    # A byte that is not text then costs only the result that it is in.
    with open(0 if args.file == "-" else args.file, encoding="utf-8-sig", errors="replace") as file:
        check = Check(file, args.public_key)
        for fault in check:
            print(fault)
            faults += 1
    if not check.count:
        raise Problem("the export holds no results")
    for match_id in check.matches_with_gaps:
        common.note(f"Match {match_id} has results that are not in this file, or do not verify.")
    print(f"{check.count - faults} of {check.count} results verify.")
    return 1 if faults else 0


def _print_key(args: argparse.Namespace) -> int:
    """print the public key, for those who will verify"""
    with closing(Archive(args.data)) as archive:
        if not (key := archive.public_key):
            raise Problem(f"the key that signed the results in {archive.path} is not there")
    print(key.hex())
    return 0


def _back_up(args: argparse.Namespace) -> int:
    """copy the database and the signing key, even while the service runs"""
    count = backup.back_up(args.data, args.folder)
    print(f"Backed up {count:,} results to {args.folder}.")
    if not (args.folder.expanduser() / folder.KEY).exists():
        common.note(f"There was no {folder.KEY} to copy. `restore` needs it.")
    return 0


def _restore(args: argparse.Namespace) -> int:
    """bring a backup back, even while the service runs"""
    count, kept = backup.restore(args.folder, args.data)
    print(f"Restored {count:,} results to {args.data}.")
    if kept:
        print(f"What was there is kept in {kept}.")
    return 0


def _key(text: str) -> bytes:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text.strip()):
        raise argparse.ArgumentTypeError("takes the 64 hexadecimal digits that `key` prints")
    return bytes.fromhex(text)
