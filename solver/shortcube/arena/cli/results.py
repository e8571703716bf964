"""export and verify."""

import argparse
import re
import sys
from collections.abc import Iterable
from contextlib import closing

from ... import cube
from .. import solving
from ..base.jsontext import Json
from ..base.problem import Problem
from ..service import access, export
from ..service.data import Data
from . import common


def add_commands(commands: common.Commands) -> None:
    parser = common.command(commands, "export", _export)
    common.add_data(parser)
    add = parser.add_argument
    add("--format", choices=["json", "csv"], default="json")
    add("--owner", metavar="NAME", help="this identity's matches instead, private ones too")
    add("--par", action="store_true", help="add each round's par, on sizes that the solver knows")

    parser = common.command(commands, "verify", _verify)
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")
    parser.add_argument("--public-key", type=_key, required=True, metavar="HEX")

    common.add_data(common.command(commands, "key", _print_key))


def _export(args: argparse.Namespace) -> int:
    """print the signed results of finished public matches"""
    with closing(Data(args.data)) as data:
        data.catch_up()
        if args.owner not in (None, access.LOCAL.name):
            access.require_identity(data.database, args.owner)
        data.database.run("BEGIN")  # one view for both passes, which holds up no writer
        pars = _pars(data.store.published_results(args.owner)) if args.par else {}
        results = data.store.published_results(args.owner)
        sys.stdout.writelines(export.pieces(args.format, results, data.key.public_key, pars))
    return 0


def _pars(results: Iterable[Json]) -> dict[str, int]:
    rounds = {
        result["round_id"]: (result["size"], result["scramble"])
        for result in results
        if result["size"] in solving.SIZES
    }
    answers = solving.par_answers(list(rounds.values()))
    return dict(zip(rounds, map(cube.count, answers), strict=True))


def _verify(args: argparse.Namespace) -> int:
    """check an export against a public key"""
    with common.open_input(args.file) as file:
        count, faults = export.check(file.read(), args.public_key)
    if not count:
        raise Problem("the export holds no results")
    print(*faults, f"{count - len(faults)} of {count} results verify.", sep="\n")
    return 1 if faults else 0


def _print_key(args: argparse.Namespace) -> int:
    """print the public key, for those who will verify"""
    with closing(Data(args.data)) as data:
        print(data.key.public_key.hex())
    return 0


def _key(text: str) -> bytes:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text.strip()):
        raise argparse.ArgumentTypeError("takes the 64 hexadecimal digits that `key` prints")
    return bytes.fromhex(text)
