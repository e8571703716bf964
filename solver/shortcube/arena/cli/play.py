"""play."""

import argparse
import sys
import textwrap
from contextlib import closing, suppress

from ... import cube
from .. import solving
from ..base.jsontext import Json
from ..base.problem import Problem
from ..entrants.baseline import SolverPlayer
from ..entrants.client import Client
from ..entrants.entrant import Player, play_rounds, stickers
from ..entrants.model import ModelPlayer
from ..rules.terms import LEAGUES, SIZES
from . import common, models
from .common import between


def add_commands(commands: common.Commands) -> None:
    parser = common.command(commands, "play", _play)
    common.add_data(parser)
    add = parser.add_argument
    add("--league", choices=LEAGUES, default="live", help="default: live")
    add("--size", type=int, choices=SIZES, default=3, help="default: 3")
    add("--trials", type=between(1, 20), default=1, metavar="N", help="rounds (1)")
    add("--time", type=between(1, 3600), default=300, metavar="S", help="for each round (300)")
    add("--ranked", action="store_true", help="needs a service, and a runner's token")
    models.add_options(parser, required=False)


def _play(args: argparse.Namespace) -> int:
    """play a match over MCP, with the solver or with a model"""
    player = _player(args)
    server = [
        sys.executable,
        "-m",
        "solver.arena",
        "mcp",
        f"--data={args.data.expanduser().absolute()}",
    ]
    with closing(Client(server, solving.FOLDER.parent)) as arena:
        match = arena.call(
            "create_match",
            league=args.league,
            size=args.size,
            trial_count=args.trials,
            ranked=args.ranked,
            limits={"time_ms": 1000 * args.time},
        )
        name = player.metadata["display_name"]
        print(f"{name} plays a {args.size}x{args.size} {args.league} match, {match['match_id']}")
        with closing(play_rounds(arena, match, player)) as runs:
            for run in runs:
                if run["status"] == "active":
                    print(f"\n{cube.show(stickers(run))}\n", flush=True)
                else:
                    print(_outcome(run), flush=True)
        results = arena.call("get_results", match_id=match["match_id"])["results"]
        _print_moves(results)
        _print_board(arena, results[0])
    return 0 if all(result["success"] for result in results) else 1


def _player(args: argparse.Namespace) -> Player:
    if endpoints := models.endpoints(args):
        if len(endpoints) > 1:
            raise Problem("play takes one --model")
        return ModelPlayer(endpoints[0])
    if args.size not in solving.SIZES:
        sizes = ", ".join(map(str, solving.SIZES))
        raise Problem(f"the solver plays only sizes {sizes}; --model plays any")
    if not solving.is_built(args.size):
        _build(args.size)
    return SolverPlayer()


def _build(size: int) -> None:
    common.note(f"Building the solver for the {size}x{size}, once. It takes a few minutes.")
    with closing(solving.build(size)) as lines:
        for line in filter(None, lines):
            common.note(line)


def _outcome(run: Json) -> str:
    outcome = (
        f"{run['failure']} after {run['elapsed_ms'] / 1000:.2f} s, {run['move_count']} moves"
        f" and {run['tool_call_count']} calls"
    )
    if run["size"] in solving.SIZES:
        with suppress(solving.NotBuilt):  # a model can play without the solver
            [par] = solving.par_answers([(run["size"], run["scramble"])])
            outcome += f"; par is {cube.count(par)} moves"
    return outcome


def _print_moves(results: list[Json]) -> None:
    for number, result in enumerate(results, 1):
        moves = " ".join(move for call in result["calls"] for move in call["accepted_moves"])
        print(f"\nRound {number}, signed by key {result['signing_key_id']}")
        for label, text in [("scramble", result["scramble"]), ("moves", moves or "none")]:
            print(
                textwrap.fill(text, 100, initial_indent=f"  {label:10}", subsequent_indent=" " * 12)
            )


def _print_board(arena: Client, result: Json) -> None:
    league, size, result_class = result["league"], result["size"], result["verification"]
    board = arena.call("get_leaderboard", league=league, size=size, result_class=result_class)
    print(f"\nLeaderboard: {size}x{size} {league}, {result_class}")
    rows = [
        (
            rank,
            row["competitor"],
            f"{row['completed']}/{row['attempts']}",
            f"{row['median_ms'] / 1000:.2f} s" if row["completed"] else "-",
        )
        for rank, row in enumerate(board["rows"], 1)
    ]
    common.print_table([("", "entrant", "solved", "median"), *rows])
