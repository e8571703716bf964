"""Runs the solver as the grader would, under its limits, and prints the score.

  python3 check.py                            the 20 practice cubes, a minute each
  python3 check.py --count 3 --time 2         a quick look
  python3 check.py --seed 7 --count 50 --jobs 2 --json results.json
  python3 check.py --archive solver.tar.gz    the file to submit

Exit code 0: every cube solved. 1: a cube, the build or the size check failed. 2: bad usage.
"""

import argparse
import contextlib
import csv
import dataclasses
import gzip
import io
import json
import math
import os
import re
import resource
import signal
import statistics
import subprocess
import sys
import tarfile
import time
from collections.abc import Generator
from pathlib import Path
from typing import IO, Any

import cube

ROOT = Path(__file__).resolve().parent
PRACTICE = ROOT / "practice.json"
RESULTS_VERSION = 1
MAX_CUBES = 10_000
MAX_PRACTICE_BYTES = 10_000_000
POLL_SECONDS = 0.01
GENERATED = {"build", "tables"}  # folders of solver/ that are not submitted
OUTER_METRIC = re.compile(r"([URFDLB]|2?[URFDLB]w|[xyz])[2']?")


class UsageError(Exception):
    """Bad options or a bad file of cubes."""


class SubmissionError(Exception):
    """The submission is too large or does not build, so no cube is tried."""


@dataclasses.dataclass(frozen=True)
class Limits:
    build_seconds: float
    solve_seconds: float
    memory_bytes: int
    output_bytes: int
    archive_bytes: int


@dataclasses.dataclass
class Result:
    cube: int
    state: str
    seconds: float
    peak_bytes: int
    solved: bool = False
    moves: int | None = None
    score: float = 0.0
    answer: str = ""
    failure: str = ""


# Running a script under the limits


def process_tree(pid: int) -> list[int]:
    tree = [pid]
    for parent in tree:
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
            for thread in os.listdir(f"/proc/{parent}/task"):
                children = Path(f"/proc/{parent}/task/{thread}/children").read_text()
                tree += map(int, children.split())
    return tree


def peak_resident_bytes(pid: int) -> int:
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        if match := re.search(rb"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_bytes()):
            return int(match[1]) * 1024
    return 0


def read_waiting(pipe: IO[bytes] | None) -> bytes:
    """Takes what is in the pipe now. A pipe holds a megabyte at most."""
    with contextlib.suppress(BlockingIOError):
        return os.read(pipe.fileno(), 1 << 20) if pipe else b""
    return b""


class Run:
    """A Python script held to one core and to the limits, and what it has done so far."""

    def __init__(self, command: list[str], folder: Path, core: int, limits: Limits, state: str):
        """Without a state it is the build, which has its own time limit and may talk freely."""

        def confine() -> None:
            os.sched_setaffinity(0, {core})
            resource.setrlimit(resource.RLIMIT_AS, (limits.memory_bytes, limits.memory_bytes))

        self.limits = limits
        self.allowed_seconds = limits.solve_seconds if state else limits.build_seconds
        self.output = self.log = b""
        self.failure = ""
        self.seconds = 0.0
        self.peak_bytes = 0
        self.polls = 0
        reader, writer = os.pipe()
        os.write(writer, f"{state}\n".encode())
        os.close(writer)
        self.started = time.monotonic()
        with open(reader, "rb") as stdin:
            self.process = subprocess.Popen(
                [sys.executable, *command],
                cwd=folder,
                stdin=stdin,
                stdout=subprocess.PIPE if state else sys.stderr,
                stderr=subprocess.PIPE if state else None,
                preexec_fn=confine,
                start_new_session=True,
            )
        self.pipes = [pipe for pipe in (self.process.stdout, self.process.stderr) if pipe]
        for pipe in self.pipes:
            os.set_blocking(pipe.fileno(), False)

    def poll(self) -> bool:
        """Looks in on the script, and stops it if it breaks a limit. True once it is over."""
        pid = self.process.pid
        # Not reaped yet, so that its process id stays ours until stop() has used it.
        ended = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None
        self.seconds = time.monotonic() - self.started
        self.output += read_waiting(self.process.stdout)
        self.log = (self.log + read_waiting(self.process.stderr))[-4096:]
        self.polls += 1
        if self.polls % 10 == 0:
            together = sum(map(peak_resident_bytes, process_tree(pid)))
            self.peak_bytes = max(self.peak_bytes, together)

        if self.seconds > self.allowed_seconds:
            self.failure = f"late: more than {self.allowed_seconds:g} s"
        elif len(self.output) > self.limits.output_bytes:
            self.failure = f"too much output: more than {self.limits.output_bytes:,} bytes"
        elif self.peak_bytes > self.limits.memory_bytes:
            self.failure = f"too much memory: more than {self.limits.memory_bytes:,} bytes"
        elif not ended:
            return False
        self.stop()
        if self.process.returncode != 0 and not self.failure:
            self.failure = self.describe_crash()
        return True

    def stop(self) -> None:
        """Ends the script and all that it started."""
        if self.process.returncode is not None:
            return
        tree = process_tree(self.process.pid)
        for target in [-self.process.pid, *tree]:  # its group, then any that left the group
            with contextlib.suppress(ProcessLookupError):
                os.kill(target, signal.SIGKILL)
        _, status, usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        # The kernel's figure for the largest process covers a peak after the last sample.
        self.peak_bytes = max(self.peak_bytes, usage.ru_maxrss * 1024)
        for pipe in self.pipes:
            pipe.close()

    def describe_crash(self) -> str:
        code = self.process.returncode
        ending = f"signal {-code}" if code < 0 else f"exit code {code}"
        last_words = self.log.decode(errors="replace").strip().splitlines()[-1:]
        return f"crashed: {ending}" + "".join(f", {line[:200]!r}" for line in last_words)


# The grader's steps


def archive_of(solver: Path) -> bytes:
    """solver/ without what its build makes. The same files always give the same bytes."""

    def submitted(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        parts = entry.name.split("/")[1:]
        if GENERATED.intersection(parts[:1]) or any(
            p[0] == "." or p == "__pycache__" for p in parts
        ):
            return None
        entry.mtime = entry.uid = entry.gid = 0
        entry.uname = entry.gname = ""
        entry.mode = 0o755 if entry.isdir() else 0o644
        return entry

    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        tar.add(solver, "solver", filter=submitted)
    return gzip.compress(packed.getvalue(), mtime=0)


def build(solver: Path, core: int, limits: Limits) -> Run:
    run = Run(["build.py"], solver, core, limits, state="")
    try:
        while not run.poll():
            time.sleep(POLL_SECONDS)
    finally:
        run.stop()
    if run.failure:
        raise SubmissionError(f"build.py {run.failure}")
    return run


def warn_of_generated_files(solver: Path, limits: Limits) -> None:
    files = [file for name in GENERATED for file in (solver / name).rglob("*") if file.is_file()]
    if (size := sum(file.stat().st_size for file in files)) > limits.archive_bytes:
        print(
            f"note     the grader takes the folder as it stands, and it now holds {size / 1e6:.0f}"
            " MB of generated files: submit what --archive FILE writes",
            flush=True,
        )


def judge(number: int, state: str, run: Run, metric: str | None) -> Result:
    result = Result(number, state, round(run.seconds, 3), run.peak_bytes, failure=run.failure)
    if run.failure:
        return result
    text = run.output.decode(errors="replace")
    try:
        tokens = cube.tokenize(text)
    except cube.MoveError as error:
        result.failure = f"unreadable: {error}"
        return result
    result.answer = " ".join(tokens)
    if [word for word in re.split(r"[ \r\n]", text) if word] != tokens:
        print(
            f"warning  the grader may not read cube {number}'s answer: it asks for plain moves,"
            " separated by spaces or line breaks",
            flush=True,
        )
    barred = [token for token in tokens if metric == "outer" and not OUTER_METRIC.fullmatch(token)]
    if barred:
        result.failure = f"wrong metric: {barred[0]} is not an outer or two-layer wide turn"
    elif not cube.is_solved(cube.apply(state, tokens)):
        result.failure = f"not solved: {cube.count(tokens)} moves leave it mixed"
    else:
        result.solved = True
        result.moves = cube.count(tokens)
        result.score = 100 * 60 / max(result.moves, 1)
    return result


def solve_all(
    states: list[str], args: argparse.Namespace, cores: list[int], limits: Limits
) -> Generator[Result, None, None]:
    """Keeps each core busy with one cube, and yields results as they come."""
    command = ["solve.py"]
    for option in ("time", "width"):
        if (value := getattr(args, option)) is not None:
            command += [f"--{option}", str(value)]
    if args.metric == "outer":
        command += ["--metric", "outer"]

    waiting = list(enumerate(states, 1))
    running: dict[int, tuple[int, str, Run]] = {}
    try:
        while waiting or running:
            for core in cores:
                if waiting and core not in running:
                    number, state = waiting.pop(0)
                    running[core] = number, state, Run(command, args.solver, core, limits, state)
            time.sleep(POLL_SECONDS)
            for core, (number, state, run) in list(running.items()):
                if run.poll():
                    del running[core]
                    yield judge(number, state, run, args.metric)
    finally:
        for _, _, run in running.values():
            run.stop()


# Results


def summarize(results: list[Result]) -> dict[str, Any]:
    moves = [result.moves for result in results if result.moves is not None]
    return {
        "cubes": len(results),
        "solved": len(moves),
        "mean_moves": statistics.fmean(moves) if moves else None,
        "standard_error": statistics.stdev(moves) / len(moves) ** 0.5 if len(moves) > 1 else None,
        "score": statistics.fmean(result.score for result in results),
        "slowest_seconds": max(result.seconds for result in results),
        "peak_bytes": max(result.peak_bytes for result in results),
    }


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


def save(results: list[Result], args: argparse.Namespace, limits: Limits) -> None:
    settings = {name: getattr(args, name) for name in ("seed", "time", "width", "metric", "jobs")}
    rows = [dataclasses.asdict(result) for result in results]
    if args.json:
        report = {
            "version": RESULTS_VERSION,
            "settings": settings,
            "limits": dataclasses.asdict(limits),
            "summary": summarize(results),
            "cubes": rows,
        }
        args.json.write_text(json.dumps(report, indent=2) + "\n")
    if args.csv:
        # No cell can be taken for a formula: `failure` starts with our words, not the solver's.
        rows = [{"version": RESULTS_VERSION} | settings | row for row in rows]
        with args.csv.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)


# Options and input


def read_practice(path: Path) -> tuple[Limits, list[str]]:
    """A file like practice.json, or just its list of cubes. Limits left out are the grader's."""
    with path.open("rb") as file:
        text = file.read(MAX_PRACTICE_BYTES + 1)
    if len(text) > MAX_PRACTICE_BYTES:
        raise UsageError(f"{path} is larger than {MAX_PRACTICE_BYTES:,} bytes")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not JSON: {error}") from error
    if not isinstance(data, dict):
        data = {"cubes": data}

    limits = json.loads(PRACTICE.read_bytes())["limits"]
    changes = data.get("limits", {})
    if not isinstance(changes, dict) or not all(
        name in limits and type(value) in (int, float) and 0 < value < 2**62
        for name, value in changes.items()
    ):
        raise UsageError(f"{path}: the limits are positive numbers named {', '.join(limits)}")
    for name, value in changes.items():
        limits[name] = int(value) if name.endswith("_bytes") else value

    cubes = data.get("cubes")
    if not isinstance(cubes, list) or not cubes:
        raise UsageError(f"{path} has no list of cubes")
    states = []
    for number, entry in enumerate(cubes, 1):
        state = entry.get("state") if isinstance(entry, dict) else None
        if not isinstance(state, str) or sorted(state) != sorted(cube.SOLVED):
            raise UsageError(f"{path}: cube {number} needs a state with 25 each of {cube.FACES}")
        states.append(state)
    return Limits(**limits), states


def choose_states(practice: list[str], count: int | None, seed: int | None) -> list[str]:
    if seed is not None:
        numbers = range(1, (count or len(practice)) + 1)
        return [cube.apply(cube.SOLVED, cube.scramble(f"{seed}/{number}")) for number in numbers]
    if count and count > len(practice):
        raise UsageError(f"there are only {len(practice)} cubes; --seed makes fresh ones")
    return practice[:count]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--count", type=int, metavar="N", help="how many cubes (default: all 20)")
    add("--seed", type=int, metavar="N", help="fresh cubes; seed 0 gives the practice cubes")
    add("--time", type=float, metavar="SECONDS", help="for each cube, passed on to solve.py")
    add("--width", type=int, metavar="N", help="a fixed amount of work, passed on to solve.py")
    add("--metric", choices=["outer"], help="outer and two-layer wide turns only")
    add("--jobs", type=int, default=1, metavar="N", help="cubes at once, each on its own core")
    add("--json", type=Path, metavar="FILE", help="save the results")
    add("--csv", type=Path, metavar="FILE", help="save the results, a row for each cube")
    add("--archive", type=Path, metavar="FILE", help="write the submission (.tar.gz) and stop")
    add("--practice", type=Path, default=PRACTICE, metavar="FILE", help="other cubes or limits")
    add("--solver", type=Path, default=ROOT / "solver", metavar="DIR", help="another submission")
    args = parser.parse_args()
    args.solver = args.solver.resolve()

    for option in ("count", "time", "width", "jobs"):
        if (value := getattr(args, option)) is not None and not 0 < value < math.inf:
            raise UsageError(f"--{option} needs a positive number, not {value}")
    if args.time and args.width:
        raise UsageError("give --time or --width, not both")
    if args.count and args.count > MAX_CUBES:
        raise UsageError(f"--count is at most {MAX_CUBES:,}")
    if args.jobs > (cores := len(os.sched_getaffinity(0))):
        raise UsageError(f"--jobs is at most {cores} here, as each cube needs its own core")
    if not (args.solver / "solve.py").is_file():
        raise UsageError(f"there is no solve.py in {args.solver}")
    # Found out now, rather than after an hour of solving.
    for path in filter(None, (args.json, args.csv, args.archive)):
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise UsageError(f"cannot write a file at {path}")
    return args


def check(args: argparse.Namespace) -> bool:
    limits, practice = read_practice(args.practice)
    if args.time and args.time > limits.solve_seconds:
        raise UsageError(f"--time is more than the {limits.solve_seconds:g} s allowed for a cube")
    states = choose_states(practice, args.count, args.seed)

    archive = archive_of(args.solver)
    size = f"{len(archive):,} of {limits.archive_bytes:,} bytes"
    if len(archive) > limits.archive_bytes:
        raise SubmissionError(f"the submission is too large: {size}")
    print(f"archive  {size}", flush=True)
    if args.archive:
        args.archive.write_bytes(archive)
        return True

    cores = sorted(os.sched_getaffinity(0))[-args.jobs :]
    if (args.solver / "build.py").is_file():
        built = build(args.solver, cores[0], limits)
        print(f"build    {built.seconds:.2f} s, {built.peak_bytes / 1e6:.0f} MB", flush=True)
    warn_of_generated_files(args.solver, limits)

    results = []
    with contextlib.closing(solve_all(states, args, cores, limits)) as solves:
        for result in solves:
            print_result(result)
            results.append(result)
    results.sort(key=lambda result: result.cube)
    print_summary(summarize(results))
    save(results, args, limits)
    return all(result.solved for result in results)


def main() -> int:
    # The solver has a session of its own and hears no signal meant for us, so we must stop it.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if it is ignored, no child can be waited for
    try:
        return 0 if check(parse_options()) else 1
    except (UsageError, SubmissionError, OSError) as error:
        print(f"check.py: {error}", file=sys.stderr)
        return 1 if isinstance(error, SubmissionError) else 2


if __name__ == "__main__":
    sys.exit(main())
