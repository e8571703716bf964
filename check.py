"""Runs the solver as the grader would, under its limits, and prints the score.

  python3 check.py                            the 20 practice cubes, a minute each
  python3 check.py --count 3 --time 2         a quick look
  python3 check.py --seed 7 --count 50 --jobs 2 --json results.json --resume
  python3 check.py --size 3 --count 100       uniformly random cubes of another size
  python3 check.py --archive solver.tar.gz    the file to submit

Exit code 0: every cube solved. 1: a cube, the build or the size check failed. 2: bad usage.
"""

import argparse
import contextlib
import itertools
import math
import os
import re
import signal
import sys
import time
from collections.abc import Generator
from pathlib import Path
from subprocess import CalledProcessError
from typing import Any

import cube
from solver.checking import UsageError
from solver.checking.cubes import PRACTICE, SIZES, fresh_states, read_practice
from solver.checking.results import Result, Results, is_stream, summarize
from solver.checking.running import Limits, Run
from solver.checking.submission import GENERATED, archive_of, bytes_in, identity_of, untracked_in

ROOT = Path(__file__).resolve().parent
MAX_CUBES = 10_000
MOST = {"count": MAX_CUBES, "time": 1_000_000, "width": 100_000_000}
POLL_SECONDS = 0.01
POLLS_PER_WEIGHING = 20  # of the folder, which the grader weighs every 2 s
NOT_THE_GRADERS = ("6x6-", "7x7-")  # tables that its build never makes, so they are not weighed
OUTER_METRIC = re.compile(r"([URFDLB]|(\d?)[URFDLB]w|[xyz])[2']?")


class SubmissionError(Exception):
    """The submission is too large or does not build, so no cube is tried."""


# The grader's steps


def build(solver: Path, size: int, core: int, limits: Limits) -> None:
    options = [] if size == cube.N else ["--size", str(size)]
    run = Run(["build.py", *options], solver, core, limits.for_size(size), state="")
    heaviest, is_over = 0, False
    try:
        while not is_over:
            time.sleep(POLL_SECONDS)
            is_over = run.poll()
            if is_over or run.polls % POLLS_PER_WEIGHING == 0:
                heaviest = max(heaviest, bytes_in(solver, NOT_THE_GRADERS))
            if heaviest > limits.folder_bytes:
                raise SubmissionError(
                    f"build.py took the folder past {limits.folder_bytes:,} bytes"
                )
    finally:
        run.stop()
    if run.failure:
        raise SubmissionError(f"build.py {run.failure}")
    print(
        f"build    {run.seconds:.2f} s, {run.peak_bytes / 1e6:.0f} MB of memory,"
        f" {heaviest / 1e6:.0f} MB of files",
        flush=True,
    )


def warn_of_generated_files(solver: Path, limits: Limits) -> None:
    if (size := sum(bytes_in(solver / name) for name in GENERATED)) > limits.archive_bytes:
        print(
            f"note     the grader takes the folder as it stands, and it now holds {size / 1e6:.0f}"
            " MB of generated files: submit what --archive FILE writes",
            flush=True,
        )


def is_outer(token: str, size: int) -> bool:
    turn = OUTER_METRIC.fullmatch(token)
    return turn is not None and int(turn[2] or 2) <= max(2, size // 2)


def judge(number: int, state: str, run: Run, metric: str | None) -> Result:
    result = Result(number, state, round(run.seconds, 3), run.peak_bytes, failure=run.failure)
    if run.failure:
        return result
    size = cube.size_of(state)
    try:
        tokens = cube.tokenize(run.output.decode(errors="replace"), size, strict=True)
        reached = cube.apply(state, tokens)
    except cube.MoveError as error:
        result.failure = f"unreadable: {error}"
        return result
    result.answer = " ".join(tokens)
    barred = [token for token in tokens if metric == "outer" and not is_outer(token, size)]
    if barred:
        result.failure = f"wrong metric: {barred[0]} is not an outer or wide turn"
    elif not cube.is_solved(reached):
        result.failure = f"not solved: {cube.count(tokens, size)} moves leave it mixed"
    else:
        result.solved = True
        result.moves = cube.count(tokens, size)
        result.score = 100 * run.limits.reference_moves / max(result.moves, 1)
    return result


def warn_of_loose_notation(result: Result, run: Run) -> None:
    words = re.findall(r"[^ \r\n]+", run.output.decode(errors="replace"))
    if result.answer and words != result.answer.split():
        print(
            f"warning  the grader may not read cube {result.cube}'s answer: it asks for plain"
            " moves, separated by spaces or line breaks",
            flush=True,
        )


def solve_all(
    states: dict[int, str], args: argparse.Namespace, cores: list[int], limits: Limits
) -> Generator[tuple[Result, Run], None, None]:
    """Keeps each core busy with one cube, and yields results as they come."""
    command = ["solve.py"]
    for option in ("time", "width"):
        if (value := getattr(args, option)) is not None:
            command += [f"--{option}", str(value)]
    if args.metric == "outer":
        command += ["--metric", "outer"]

    waiting = list(states.items())
    running: dict[int, tuple[int, str, Run]] = {}
    try:
        while waiting or running:
            for core in cores:
                if waiting and core not in running:
                    number, state = waiting.pop(0)
                    its_limits = limits.for_size(cube.size_of(state))
                    running[core] = (
                        number,
                        state,
                        Run(command, args.solver, core, its_limits, state),
                    )
            time.sleep(POLL_SECONDS)
            for core, (number, state, run) in list(running.items()):
                if run.poll():
                    del running[core]
                    yield judge(number, state, run, args.metric), run
    finally:
        for _, _, run in running.values():
            run.stop()


# Results


def print_result(result: Result) -> None:
    moves = f"{result.moves:3} moves" if result.solved else "   FAILED"
    usage = f"{result.seconds:6.2f} s  {result.peak_bytes / 1e6:5.0f} MB"
    print(f"cube {result.cube:3}  {moves}  {usage}  {result.failure}".rstrip(), flush=True)


def print_summary(summary: dict[str, Any]) -> None:
    print(f"solved   {summary['solved']} of {summary['cubes']}")
    if summary["solved"]:
        error = summary["standard_error"]
        spread = "" if error is None else f", standard error {error:.2f}"
        print(f"mean     {summary['mean_moves']:.2f} moves{spread}")
    print(f"at most  {summary['slowest_seconds']:.2f} s, {summary['peak_bytes'] / 1e6:.0f} MB")
    print(f"score    {summary['score']:.2f}")


# Options and input


def choose_states(practice: list[str], args: argparse.Namespace) -> list[str]:
    if args.seed is not None:
        return fresh_states(args.seed, args.count or len(practice), args.size or cube.N)
    if args.size and any(cube.size_of(state) != args.size for state in practice):
        raise UsageError(f"not every cube of {args.practice} is of --size {args.size}")
    if args.count and args.count > len(practice):
        raise UsageError(f"there are only {len(practice)} cubes; --seed makes fresh ones")
    return practice[: args.count]


def is_same_file(one: Path, other: Path) -> bool:
    both_exist = one.exists() and other.exists()
    return one.samefile(other) if both_exist else one.resolve() == other.resolve()


def check_outputs(args: argparse.Namespace) -> None:
    """Found out now, rather than after an hour of solving."""
    outputs = [path for path in (args.json, args.csv, args.archive) if path]
    inputs = [args.practice, PRACTICE, *ROOT.glob("*.py"), *args.solver.glob("*.py")]
    for path in outputs:
        needed = [path] if is_stream(path) else [path.resolve().parent, *[path] * path.exists()]
        if path.is_dir() or not all(os.access(each, os.W_OK) for each in needed):
            raise UsageError(f"cannot write a file at {path}")
        if not is_stream(path) and any(is_same_file(path, each) for each in inputs):
            raise UsageError(f"{path} is an input, and would be written over")
    for one, other in itertools.combinations(outputs, 2):
        if not is_stream(one) and is_same_file(one, other):
            raise UsageError(f"two outputs would go to one file, {one}")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--count", "--cases", type=int, metavar="N", help="how many cubes (default: all 20)")
    add("--seed", type=int, metavar="N", help="fresh cubes; seed 0 gives the practice cubes")
    add("--size", type=int, choices=SIZES, help="of the fresh cubes (default: 5)")
    add("--time", type=float, metavar="SECONDS", help="for each cube, passed on to solve.py")
    add("--width", type=int, metavar="N", help="a fixed amount of work, passed on to solve.py")
    add("--metric", choices=["outer"], help="outer and wide turns only")
    add("--jobs", type=int, default=1, metavar="N", help="cubes at once, each on its own core")
    add("--json", type=Path, metavar="FILE", help="save the results")
    add("--csv", type=Path, metavar="FILE", help="save the results, a row for each cube")
    add("--resume", action="store_true", help="keep what --json or --csv holds, and do the rest")
    add("--same-solver", action="store_true", help="with --resume: vouch that it is the same one")
    add("--no-build", action="store_true", help="use what is built already")
    add("--archive", type=Path, metavar="FILE", help="write the submission (.tar.gz) and stop")
    add(
        "--practice",
        type=Path,
        default=PRACTICE,
        metavar="FILE",
        help="other cubes: JSON, or a state a line",
    )
    add("--solver", type=Path, default=ROOT / "solver", metavar="DIR", help="another submission")
    args = parser.parse_args()
    args.solver = args.solver.resolve()

    for option in ("count", "time", "width", "jobs"):
        if (value := getattr(args, option)) is not None and not 0 < value < math.inf:
            raise UsageError(f"--{option} needs a positive number, not {value}")
        if value and value > MOST.get(option, value):
            raise UsageError(f"--{option} is at most {MOST[option]:,}")
    if args.time and args.width:
        raise UsageError("give --time or --width, not both")
    if args.resume and not (args.json or args.csv):
        raise UsageError("--resume needs the --json or --csv of the run to take up")
    if args.size not in (None, cube.N) and args.seed is None and args.practice == PRACTICE:
        args.seed = 0
    if args.jobs > (cores := len(os.sched_getaffinity(0))):
        raise UsageError(f"--jobs is at most {cores} here, as each cube needs its own core")
    if not (args.solver / "solve.py").is_file():
        raise UsageError(f"there is no solve.py in {args.solver}")
    check_outputs(args)
    return args


def check(args: argparse.Namespace) -> bool:
    limits, practice = read_practice(args.practice)
    if args.time and args.time > limits.solve_seconds:
        raise UsageError(f"--time is more than the {limits.solve_seconds:g} s allowed for a cube")
    states = choose_states(practice, args)
    settings = {name: getattr(args, name) for name in ("seed", "time", "width", "metric", "jobs")}
    results = Results(args.json, args.csv, settings, limits)
    if args.resume:
        results.resume(states)

    archive = archive_of(args.solver)
    size = f"{len(archive):,} of {limits.archive_bytes:,} bytes"
    if len(archive) > limits.archive_bytes:
        raise SubmissionError(f"the submission is too large: {size}")
    print(f"archive  {size}", flush=True)
    if left_out := untracked_in(args.solver):
        names = ", ".join(map(str, left_out[:5])) + ", and more" * (len(left_out) > 5)
        print(f"note     the archive leaves out what git does not track: {names}", flush=True)
    if args.archive:
        args.archive.write_bytes(archive)
        return True

    cores = sorted(os.sched_getaffinity(0))[-args.jobs :]
    if (args.solver / "build.py").is_file() and not args.no_build:
        for cube_size in sorted({cube.size_of(state) for state in states}):
            build(args.solver, cube_size, cores[0], limits)
    warn_of_generated_files(args.solver, limits)

    left = {at: state for at, state in enumerate(states, 1) if at not in results.by_cube}
    outputs = [path.resolve() for path in (args.json, args.csv) if path]
    results.begin(identity_of(args.solver, outputs) if left else None, args.same_solver)
    if results.by_cube:
        print(f"resumed  {len(results.by_cube)} of {len(states)} cubes are done", flush=True)
    try:
        with contextlib.closing(solve_all(left, args, cores, limits)) as solves:
            for result, run in solves:
                results.add(result)  # first, since nobody may be reading what is printed
                warn_of_loose_notation(result, run)
                print_result(result)
    finally:
        results.finish()
    print_summary(summarize(results.in_order()))
    return all(result.solved for result in results.in_order())


def main() -> int:
    # The solver has a session of its own and hears no signal meant for us, so we must stop it.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if it is ignored, no child can be waited for
    try:
        try:
            return 0 if check(parse_options()) else 1
        finally:
            print(end="", flush=True)
    except BrokenPipeError:
        os._exit(128 + signal.SIGPIPE)  # an ordinary exit would try the pipe again
    except (UsageError, SubmissionError, OSError, CalledProcessError) as error:
        print(f"check.py: {error}", file=sys.stderr)
        return 1 if isinstance(error, SubmissionError) else 2


if __name__ == "__main__":
    sys.exit(main())
