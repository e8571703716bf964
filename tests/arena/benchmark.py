"""Times a real service: Live entrants all at once, then a leaderboard over many results.

Exits with 1 if a call is lost, or a time is over its goal.
"""

import argparse
import asyncio
import dataclasses
import json
import os
import random
import statistics
import sys
import tempfile
import time
import uuid
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from solver.arena.service import access, backup, boards
from solver.arena.service.data import Data
from solver.arena.service.referee import Referee
from support import ANN, cube, entry, keys_of, spawn, tool_call, undo

CALL_GOAL_MS, BOARD_GOAL_MS = 50, 200


class Connection:
    """Bare HTTP, so that entrants take little of the cores that they share with the service."""

    def __init__(self, url, token):
        self.address, self.token = urlsplit(url), token
        self.streams = None
        self.times_ms = []

    async def call(self, tool, arguments):
        body = json.dumps(tool_call(tool, arguments))
        began = time.perf_counter()
        if not self.streams:
            self.streams = await asyncio.open_connection(self.address.hostname, self.address.port)
        reader, writer = self.streams
        writer.write(
            f"POST /mcp HTTP/1.1\r\nHost: {self.address.netloc}\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        text = await reader.readexactly(int(head.split(b"Content-Length: ")[1].split()[0]))
        self.times_ms.append(1000 * (time.perf_counter() - began))
        reply = json.loads(text)["result"]["structuredContent"]
        assert reply["ok"], reply
        return reply


@contextmanager
def service_on(data):
    with spawn("serve", "--data", data.folder.path, "--port", 0) as process:
        try:
            yield process.stdout.readline().split()[1] + "/mcp", process.pid
        finally:
            process.kill()


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def issue(data, name):
    with data.transaction() as now:
        return access.issue(data.database, name, "community", now)


async def entrant(connection, data, args, draw):
    """Plays match after match, a move a call. Gives the moves acknowledged in each run."""

    async def call(tool, arguments):
        await asyncio.sleep(draw.uniform(0, 2 * args.pause / 1000))
        return await connection.call(tool, arguments)

    played = {}
    for _ in range(args.matches):
        match = await call("create_match", {"league": "live", "size": 3})
        keys = keys_of(await call("start_run", entry(match)))
        # A real solver would take the service's cores, so the entrant looks the scramble up.
        stored = data.store.match(match["match_id"])
        moves = played[keys["run_id"]] = []
        for move in undo(stored.scramble(stored.rounds[0])).split():
            moves += (await call("apply_moves", keys | {"sequence": move}))["accepted_moves"]
    return played


async def time_live_play(data, args):
    with service_on(data) as (url, pid):
        connections = [Connection(url, issue(data, f"e{n}")) for n in range(args.entrants)]
        began, cpu_before = time.perf_counter(), cpu_seconds(pid)
        played = await asyncio.gather(
            *(entrant(each, data, args, random.Random(n)) for n, each in enumerate(connections))
        )
        seconds, cpu = time.perf_counter() - began, cpu_seconds(pid) - cpu_before

    answered = {run_id: moves for each in played for run_id, moves in each.items()}
    kept = {
        result["run_id"]: [move for call in result["calls"] for move in call["accepted_moves"]]
        for result in data.store.published_results(None)
        if cube.is_solved("".join(map("".join, result["final_state"]["facelets"].values())))
    }
    lost = sum(kept.get(run_id) != moves for run_id, moves in answered.items())
    times = [ms for each in connections for ms in each.times_ms]
    slow = statistics.quantiles(times, n=100)[98]
    print(
        f"{args.entrants} entrants, pausing {args.pause} ms on average: {len(times):,} calls,"
        f" {len(times) / seconds:.0f} a second; {lost} of {len(answered)} runs lost a call\n"
        f"  median {statistics.median(times):.1f} ms, 99% within {slow:.1f} ms"
        f" (goal {CALL_GOAL_MS}), slowest {max(times):.1f} ms;"
        f" {1000 * cpu / len(times):.2f} ms of the service's CPU a call"
    )
    return not lost and slow <= CALL_GOAL_MS


def fill_a_board(data, args):
    """Copies of one real run and its result, under other ids, names and times."""
    referee, draw = Referee(data, ""), random.Random(0)
    match = referee.call(ANN, "create_match", {"league": "sprint", "size": 3})
    keys = keys_of(referee.call(ANN, "start_run", entry(match)))
    result = referee.call(ANN, "submit_solution", keys | {"sequence": "R"})["result"]
    original = data.store.run(keys["run_id"])
    with data.transaction():
        for _ in range(args.results - data.database.value("SELECT count(*) FROM results")):
            run = dataclasses.replace(
                original,
                run_id=str(uuid.uuid4()),
                metadata={"display_name": f"entrant {draw.randrange(args.competitors)}"},
                failure="solved" if draw.random() < 0.8 else "timeout",
                elapsed_ms=draw.randrange(300_000),
            )
            data.store.add_result(result | {"run_id": run.run_id})
            boards.enter(data.database, run)


async def time_the_board(data, args):
    fill_a_board(data, args)
    with service_on(data) as (url, _):
        connection = Connection(url, issue(data, "reader"))
        asked = {"league": "sprint", "size": 3, "result_class": "community", "limit": 100}
        for _ in range(20):
            rows = (await connection.call("get_leaderboard", asked))["rows"]
    times = connection.times_ms
    print(
        f"{len(rows)} rows of a board of {args.results:,} results by {args.competitors:,}"
        f" competitors, {len(times)} times\n  median {statistics.median(times):.1f} ms,"
        f" slowest {max(times):.1f} ms (goal {BOARD_GOAL_MS})"
    )
    return max(times) <= BOARD_GOAL_MS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--entrants", type=int, default=50)
    add("--matches", type=int, default=4, help="for each entrant")
    add("--pause", type=int, default=100, help="mean milliseconds before each call")
    add("--results", type=int, default=100_000, help="0 leaves the leaderboard out")
    add("--competitors", type=int, default=1000)
    add("--data", type=Path, help="start from a copy of this data folder, of any version")
    args = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print(f"{len(os.sched_getaffinity(0))} cores, load average {os.getloadavg()[0]:.2f}")
    met = []
    for measure in [time_live_play, time_the_board] if args.results else [time_live_play]:
        with tempfile.TemporaryDirectory() as folder:
            if args.data:
                backup.restore(args.data, Path(folder))
            with closing(Data(Path(folder))) as data:
                met.append(asyncio.run(measure(data, args)))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
