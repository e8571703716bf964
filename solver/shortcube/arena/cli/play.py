"""play."""

import argparse
import textwrap
from collections.abc import Iterable
from contextlib import closing, suppress
from statistics import median

from ... import cube
from ..base.commands import arena_process
from ..base.jsontext import Json
from ..base.problem import Problem
from ..entrants.baseline import SolverPlayer
from ..entrants.client import Client
from ..entrants.entrant import Player, as_owner, play_rounds, stickers
from ..entrants.model import ModelPlayer
from ..rules.terms import DIFFICULTIES, EXTRA_HARD, LEAGUES, SIZES
from ..solving import par, readiness
from . import common, models
from .common import between, note


def add_commands(commands: common.Commands) -> None:
    parser = common.command(commands, "play", _play)
    common.add_data(parser)
    add = parser.add_argument
    add("--league", choices=LEAGUES, default="live", help="default: live")
    add("--size", type=int, choices=SIZES, default=3, help="default: 3")
    add("--difficulty", choices=DIFFICULTIES, help="default: a scramble that grows with the size")
    add("--trials", type=between(1, 20), default=1, metavar="N", help="rounds (1)")
    add("--time", type=between(1, 3600), metavar="S", help="for each round (300)")
    add("--ranked", action="store_true", help="needs a service, and a runner's token")
    models.add_options(parser, required=False)


def _play(args: argparse.Namespace) -> int:
    """play a match over MCP: with the solver, a model, or several models head to head"""
    common.interrupt_on_signals()
    players = _players(args)
    names = _names(players)
    server = [*arena_process(), "mcp", f"--data={args.data.expanduser().absolute()}"]
    with closing(Client(server)) as arena:
        match = arena.call("create_match", **_settings(args), entrant_count=len(players))
        try:
            print(
                f"{' and '.join(names)} play{'s' * (len(names) == 1)} a {args.size}x{args.size}"
                f" {args.league} match, {match['match_id']}",
                flush=True,
            )
            with closing(play_rounds(arena, match, players)) as events:
                went_well = _follow(events, names)
        finally:
            with suppress(Problem):  # so as not to hide why play stopped
                arena.attempt("cancel_match", as_owner(match))
        results = arena.call("get_results", **as_owner(match))["results"]
        seats = {
            seat["participant_id"]: name
            for seat, name in zip(match["participants"], names, strict=True)
        }
        _print_moves(results, seats)
        if not went_well:
            return 2
        if len(players) > 1:
            _print_standings(results, seats)
        _print_board(arena, results[0])
    return 0 if all(result["success"] for result in results) else 1


def _settings(args: argparse.Namespace) -> Json:
    settings = {"league": args.league, "size": args.size, "ranked": args.ranked}
    if args.difficulty:
        settings["difficulty"] = args.difficulty
    if args.time:
        settings["limits"] = {"time_ms": 1000 * args.time}
    return settings | {"trial_count": args.trials}


def _players(args: argparse.Namespace) -> list[Player]:
    if endpoints := models.endpoints(args):
        return list(map(ModelPlayer, endpoints))
    if args.difficulty == EXTRA_HARD:
        raise Problem(f"the solver does not play {EXTRA_HARD}, which allows only a shortest answer")
    if not readiness.is_built(args.size):
        readiness.build(args.size)
    return [SolverPlayer()]


def _names(players: list[Player]) -> list[str]:
    """Namesakes are told apart by their seats."""
    names = [player.metadata["display_name"] for player in players]
    return [f"{name} #{n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def _follow(events: Iterable[tuple[int, Json | Problem]], names: list[str]) -> bool:
    """Prints each round's cube and each run's end. False if a fault has ended the match."""
    went_well, shown = True, None
    for seat, run in events:
        whose = f"{names[seat]}: " if len(names) > 1 else ""
        if isinstance(run, Problem):
            note(f"arena: {whose}{run}")
            went_well = False
        elif run["status"] != "active":
            print(whose + _outcome(run), flush=True)
        elif run["round_id"] != shown:
            shown = run["round_id"]
            print(f"\n{cube.show(stickers(run))}\n", flush=True)
    return went_well


def _outcome(run: Json) -> str:
    return (
        f"{run['failure']} after {run['elapsed_ms'] / 1000:.2f} s, {run['move_count']} moves"
        f" and {run['tool_call_count']} calls"
    )


def _print_moves(results: list[Json], seats: dict[str, str]) -> None:
    rounds = dict.fromkeys(result["round_id"] for result in results)
    width = max(map(len, ["scramble", *seats.values()])) if len(seats) > 1 else len("scramble")
    for number, round_id in enumerate(rounds, 1):
        played = [result for result in results if result["round_id"] == round_id]
        print(f"\nRound {number}, signed by key {played[0]['signing_key_id']}{_par(played[0])}")
        lines = [("scramble", played[0]["scramble"])]
        for result in played:
            moves = " ".join(move for call in result["calls"] for move in call["accepted_moves"])
            label = seats[result["participant_id"]] if len(seats) > 1 else "moves"
            lines.append((label, (moves or "none") + " (no attempt)" * result["voided"]))
        for label, text in lines:
            first = f"  {label:{width}}  "
            print(
                textwrap.fill(text, 100, initial_indent=first, subsequent_indent=" " * len(first))
            )


def _par(result: Json) -> str:
    with suppress(readiness.NotBuilt):  # a model can play without the solver
        found = par.of_scramble(result["size"], result["scramble"])
        return f"; par is {found.length} moves, {'' if found.proven else 'not '}proven shortest"
    return ""


def _print_standings(results: list[Json], seats: dict[str, str]) -> None:
    """As on a board: by rounds solved, and then by their median time."""
    times = {
        name: [r["elapsed_ms"] for r in results if r["participant_id"] == seat and r["success"]]
        for seat, name in seats.items()
    }
    merits = {name: (len(solves), -median(solves or [0])) for name, solves in times.items()}
    order = sorted(merits, key=merits.__getitem__, reverse=True)
    best = [name for name in order if merits[name] == merits[order[0]]]
    if not times[best[0]]:
        print("\nNobody solved a cube.")
    else:
        print(f"\n{' and '.join(best)} {'tied' if best[1:] else 'won'}.")
    rounds = len(results) // len(seats)
    rows = [
        (
            name,
            f"{len(times[name])}/{rounds}",
            f"{median(times[name]) / 1000:.2f} s" if times[name] else "-",
        )
        for name in order
    ]
    common.print_table([("entrant", "solved", "median"), *rows])


def _print_board(arena: Client, result: Json) -> None:
    league, size, result_class = result["league"], result["size"], result["verification"]
    asked = {"league": league, "size": size, "result_class": result_class}
    if difficulty := result["difficulty"]:
        asked["difficulty"] = difficulty
    board = arena.call("get_leaderboard", **asked)
    print(
        ", ".join(
            filter(None, [f"\nLeaderboard: {size}x{size} {league}", difficulty, result_class])
        )
    )
    rows = [
        (
            rank if row["completed"] else "-",
            row["competitor"],
            f"{row['completed']}/{row['attempts']}",
            f"{row['median_ms'] / 1000:.2f} s" if row["completed"] else "-",
        )
        for rank, row in enumerate(board["rows"], 1)
    ]
    common.print_table([("", "entrant", "solved", "median"), *rows])
