"""Measures the answers to cubes other than scrambled 5x5s, for solver/docs/benchmarks.md."""

import argparse
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from running import ROOT, SHORTCUBE, cube, run, scrambled
from states import FLIPPED_EDGE, any_moves, symmetric_state

SOLVE = [sys.executable, ROOT / "solver/solve.py"]
# Cubers' well-known algorithms for the parities and the last edges.
ALGORITHMS = [
    (4, FLIPPED_EDGE),
    (4, "Rw U2 x Rw U2 Rw U2 Rw' U2 Lw U2 Rw' U2 Rw U2 Rw' U2 Rw'"),
    (4, "2R2 U2 2R2 Uw2 2R2 Uw2"),
    (4, "R' U R U' 2R2 U2 2R2 Uw2 2R2 Uw2 U' R' U' R"),
    (4, "2R2 U2 2R2 Uw2 2R2 Uw2 R U R' U' R' F R2 U' R' U' R U R' F'"),
    (4, "Uw' R U R' F R' F' R Uw"),
    (5, FLIPPED_EDGE),
    (5, "Rw U2 x Rw U2 Rw U2 Rw' U2 Lw U2 3Rw' U2 Rw U2 Rw' U2 Rw'"),
    (5, "Rw2 B2 Rw' U2 Rw' U2 B2 Rw' B2 Rw B2 Rw' B2 Rw2 B2"),
    (5, "Rw' U2 Rw2 U2 Rw U2 Rw' U2 Rw U2 Rw2 U2 Rw'"),
    (5, "Rw2 F2 U2 2R2 U2 F2 Rw2"),
    (5, "Uw' Dw R U R' F R' F' R Uw Dw'"),
]


def length_of(state, seconds, target=None, metric="all"):
    """None for an impossible cube."""
    options = ["--time", str(seconds), "--metric", metric, "--json"]
    options += ["--target", target] if target else []
    result = run([*SOLVE, *options], state)
    if result.returncode == 2:
        return None
    answer = json.loads(result.stdout)
    reached = cube.apply(state, answer["moves"])
    assert reached == target if target else cube.is_solved(reached)
    return answer["count"]


def summary(lengths):
    return f"{len(lengths)} cubes, mean {statistics.fmean(lengths):.2f}, at most {max(lengths)}"


def scrambles(make, count):
    for length in (14, 18, 22):
        states = [cube.apply(cube.SOLVED, make(length)) for _ in range(count)]
        undone = sum(length_of(state, 5) <= length for state in states)
        print(f"{length} moves: {undone} of {count} answers are no longer", flush=True)


def light(draw, most):
    scrambles(lambda length: cube.scramble(draw.random(), 5, length), min(most, 100))


def light_with_slices(draw, most):
    scrambles(lambda length: any_moves(draw, length), min(most, 100))


def light_on_large_cubes(draw, most):
    count = min(most, 12)
    for size, length in ((6, 18), (6, 24), (7, 24), (7, 30)):
        states = [scrambled(draw.random(), size, length) for _ in range(count)]
        undone = sum(length_of(state, 5) <= length for state in states)
        print(f"{size}x{size}, {length} moves: {undone} of {count} are no longer", flush=True)


def patterns(draw, most):
    lengths = []
    while len(lengths) < min(most, 200):
        state = symmetric_state(draw)
        if not cube.is_solved(state) and (length := length_of(state, 0.5)) is not None:
            lengths.append(length)
    print("symmetric:", summary(lengths))
    superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"
    small = [superflip, *(cube.scramble(draw.random(), 3, 40) for _ in range(min(most, 25) - 1))]
    for name, mark in (("outer", ""), ("wide", "w")):
        turns = [[move[0] + mark + move[1:] for move in moves.split()] for moves in small]
        lengths = [length_of(cube.apply(cube.SOLVED, moves), 0.5) for moves in turns]
        print(f"3x3s in {name} turns:", summary(lengths))


def targets(draw, most):
    for length, seconds in ((8, 3), (10, 10), (14, 3)):
        starts = [scrambled(draw.random()) for _ in range(min(most, 30))]
        ends = [cube.apply(start, any_moves(draw, length)) for start in starts]
        lengths = list(map(length_of, starts, [seconds] * len(starts), ends))
        within = sum(found <= length for found in lengths)
        print(f"{length} moves away, in {seconds} s: {within} no longer, of", summary(lengths))


def nearly_finished(draw, most):
    for metric in ("all", "outer"):
        excess = []
        for size, algorithm in ALGORITHMS:
            moves = f"{draw.choice(['', 'U', 'U2'])} {algorithm}"
            held = draw.choices(["x", "y", "z'", "x2"], k=3)
            state = cube.apply(cube.apply(cube.solved(size), moves), held)
            inner = sum(move[0] in "2M" for move in moves.split())
            known = cube.count(moves, size) + inner * (metric == "outer")
            excess.append(length_of(state, 5, metric=metric) - known)
        print(f"parities and edges, --metric {metric}, against the algorithm: {sorted(excess)}")
    for size in (4, 5):
        print(
            f"two centres, {size}x{size}:",
            summary([length_of(two_centres_mixed(draw, size), 5) for _ in range(min(most, 10))]),
        )


def two_centres_mixed(draw, size):
    stickers = list(cube.solved(size))
    x_centres = [row * size + column for row in (1, size - 2) for column in (1, size - 2)]
    for places in [x_centres, [7, 11, 13, 17]][: size - 3]:
        both = [face * size * size + place for face in (0, 2) for place in places]
        for place, colour in zip(both, draw.sample("UUUUFFFF", 8), strict=True):
            stickers[place] = colour
    return "".join(stickers)


def hurried(draw, most):
    states = [scrambled(draw.random()) for _ in range(min(most, 200))]
    print("--time 0.05:", summary([length_of(state, 0.05) for state in states]))
    lengths, delays = [], []
    for _ in range(min(most, 10)):
        state = scrambled(draw.random())
        with subprocess.Popen([*SOLVE, state], stdout=subprocess.PIPE, text=True) as process:
            time.sleep(20)
            process.send_signal(signal.SIGINT)
            stopped = time.monotonic()
            moves = process.communicate()[0]
        delays.append(time.monotonic() - stopped)
        assert cube.is_solved(cube.apply(state, moves))
        lengths.append(cube.count(moves))
    print(f"Ctrl-C at 20 s: printed within {max(delays):.2f} s;", summary(lengths))


def random_states(draw, most):
    """The seconds are the processor's, for a whole command that prints one."""
    for size, count in ((2, 20), (3, 20), (4, 100), (5, 60)):
        lengths, seconds = [], []
        for _ in range(min(most, count)):
            before = sum(os.times()[2:4])
            options = ["--size", str(size), "--seed", str(draw.randrange(10**9))]
            lengths.append(len(run([*SHORTCUBE, "scramble", *options], check=True).stdout.split()))
            seconds.append(sum(os.times()[2:4]) - before)
        error = statistics.stdev(lengths) / len(lengths) ** 0.5
        times = f"{statistics.fmean(seconds):.2f} s, at most {max(seconds):.2f}"
        print(f"{size}x{size}: {summary(lengths)}, ± {error:.2f}; {times}", flush=True)


def several(draw, most):
    spreads, firsts = Counter(), []
    for _ in range(min(most, 50)):
        result = run([*SOLVE, "--time", "2", "--answers", "5"], scrambled(draw.random()))
        lengths = list(map(cube.count, result.stdout.splitlines()))
        spreads[lengths[-1] - lengths[0] if len(lengths) == 5 else "fewer than five"] += 1
        firsts.append(lengths[0])
    print(f"first answers: {summary(firsts)}; cubes by moves from first to fifth: {dict(spreads)}")


if __name__ == "__main__":
    all_kinds = (light, light_with_slices, patterns, targets, nearly_finished, hurried)
    all_kinds += (light_on_large_cubes, random_states, several)
    kinds = {kind.__name__: kind for kind in all_kinds}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("--seed", type=int, default=1227)
    parser.add_argument("--most", type=int, default=sys.maxsize, help="cubes in any one sample")
    args = parser.parse_args()
    kinds[args.kind](random.Random(args.seed), args.most)
