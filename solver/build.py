"""Compiles the solver with g++ into build/, then generates its tables into tables/.

Only what has changed is made again. A build that was interrupted is completed by the next.
The solver can answer without tables, so only --verify takes it as a failure if they are not made.
"""

import argparse
import contextlib
import fcntl
import hashlib
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOLVER = Path(__file__).resolve().parent
INCLUDE_ROOTS = [SOLVER / "src", SOLVER / "include"]
PRECOMPILED = SOLVER / "src/precompiled.hpp"
BUILD = SOLVER / "build"
BINARY = BUILD / "shortcube"
TABLES = SOLVER / "tables"

# Without fused multiply-adds, scores round alike, and a fixed width gives one answer everywhere.
COMPILER = ["g++", "-std=c++20", "-O2", "-ffp-contract=off", "-pipe", "-pthread"]
# The code has no use for AVX-512, and without it the binary also runs on an older neighbour.
NATIVE = ["-march=native", "-mno-avx512f"] if os.uname().machine == "x86_64" else ["-mcpu=native"]
BAD_OPTION = 2  # the exit code
SECONDS_ALLOWED = 560  # of the grader's 600
# A container may show many more cores than it has memory for compilers.
JOBS = min(2, len(os.sched_getaffinity(0)))


def log(line: str) -> None:
    sys.stderr.write(line + "\n")


def run(*command: str | Path, timeout: float | None = None) -> None:
    # Children inherit the lock, so one that outlives a killed build still keeps the next waiting.
    subprocess.run(command, check=True, close_fds=False, timeout=timeout)


def lock_out_other_builds() -> None:
    folder = os.open(SOLVER, os.O_RDONLY)
    os.set_inheritable(folder, True)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        log("waiting for another build to end")
        fcntl.flock(folder, fcntl.LOCK_EX)
    except OSError as error:
        log(f"going on without a lock: {error.strerror}")


def compiler_for_this_machine() -> tuple[list[str], bytes]:
    """The command, and its predefined macros, which tell its version and instruction set."""
    show_macros = ["-dM", "-E", "-xc++", os.devnull]
    native = subprocess.run([*COMPILER, *NATIVE, *show_macros], capture_output=True)
    if native.returncode == 0:
        return COMPILER + NATIVE, native.stdout
    log(f"g++ rejects {' '.join(NATIVE)}: compiling portable code")
    return COMPILER, subprocess.check_output([*COMPILER, *show_macros])


def with_headers(sources: list[Path]) -> list[Path]:
    """The sources, and every header of ours that they include, however indirectly."""
    files = sources.copy()
    for file in files:
        for name in re.findall(r'^#\s*include\s*["<](.+?)[">]', file.read_text("utf-8"), re.M):
            candidates = [(root / name).resolve() for root in [file.parent, *INCLUDE_ROOTS]]
            header = next((path for path in candidates if path.is_file()), None)
            if header and header not in files:
                files.append(header)
    return files


def sources_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.cpp"))


def output_for(folder: Path, settings: bytes) -> Path:
    """An output is named after all that goes into it, so one that exists is up to date."""
    digest = hashlib.sha256(settings)
    for file in with_headers(sources_in(folder)):
        digest.update(file.read_bytes())
    name = "-".join(folder.relative_to(SOLVER).parts)
    return BUILD / f"{name}-{digest.hexdigest()[:16]}.o"


def compile_file(command: list[str], source: Path, target: Path) -> None:
    unfinished = target.with_suffix(".part")
    roots = [f"-I{root}" for root in INCLUDE_ROOTS]
    run(*command, *roots, "-c", source, "-o", unfinished)
    unfinished.replace(target)


def compile_folder(command: list[str], folder: Path, target: Path) -> None:
    """As one unit: most of a short source's time goes to templates that its neighbours use too."""
    log(f"compiling {folder.relative_to(SOLVER)}")
    unit = target.with_suffix(".cpp")
    names = [source.relative_to(SOLVER / "src") for source in sources_in(folder)]
    unit.write_text("".join(f'#include "{name}"\n' for name in names))
    compile_file(command, unit, target)
    unit.unlink()


def compile_sources() -> list[Path]:
    compiler, macros = compiler_for_this_machine()
    settings = b"\n".join([" ".join(compiler).encode(), *sorted(macros.splitlines())])
    settings += PRECOMPILED.read_bytes()
    folders = {source.parent for source in SOLVER.glob("src/**/*.cpp")}
    objects = {folder: output_for(folder, settings) for folder in folders}
    for file in {*BUILD.iterdir()} - {*objects.values()}:
        if file.suffix in (".cpp", ".hpp", ".gch", ".o", ".part"):
            file.unlink()

    if stale := sorted(folder for folder in objects if not objects[folder].exists()):
        header = BUILD / PRECOMPILED.name
        precompiled = header.with_suffix(".hpp.gch")  # g++ reads this in place of the header
        try:
            header.write_bytes(PRECOMPILED.read_bytes())
            log(f"compiling {PRECOMPILED.relative_to(SOLVER)}")
            compile_file(compiler, PRECOMPILED, precompiled)
            command = [*compiler, "-include", str(header)]
            with ThreadPoolExecutor(JOBS) as pool:
                list(pool.map(lambda each: compile_folder(command, each, objects[each]), stale))
        finally:  # it is 100 MB, and the grader's files may be held in its 2 GB of memory
            precompiled.unlink(missing_ok=True)
    return sorted(objects.values())


def listing(files: Iterable[Path]) -> bytes:
    """Changes whenever one of the files is written, replaced or removed."""
    stats = [(file.name, file.stat()) for file in sorted(files) if file.exists()]
    return repr([(name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in stats]).encode()


def is_stamped(stamp: Path, files: Iterable[Path]) -> bool:
    return stamp.exists() and stamp.read_bytes() == listing(files)


def link(objects: list[Path]) -> None:
    stamp = BUILD / "binary.stamp"
    if is_stamped(stamp, [BINARY, *objects]):
        return
    log(f"linking {BINARY.relative_to(SOLVER)}")
    unfinished = BINARY.with_suffix(".part")
    run(*COMPILER, *objects, "-o", unfinished)
    unfinished.replace(BINARY)
    stamp.write_bytes(listing([BINARY, *objects]))


def failure_of(error: subprocess.CalledProcessError) -> str:
    code = error.returncode
    ending = f"was killed by signal {-code}" if code < 0 else f"failed with exit code {code}"
    return f"{Path(error.cmd[0]).name} {ending}"


def make_tables(options: list[str], verify: bool, seconds: float | None) -> str:
    """Returns why they are not all made, or an empty string."""
    stamp = BUILD / "tables.stamp"
    whole = "--size" not in options  # the stamp vouches for a plain build's tables, and no others
    if whole and not verify and is_stamped(stamp, [BINARY, *TABLES.glob("*")]):
        return ""
    stamp.unlink(missing_ok=True)
    try:
        run(BINARY, "tables", "--tables", TABLES, *options, timeout=seconds)
    except subprocess.TimeoutExpired:
        return f"stopped after {SECONDS_ALLOWED} s"
    except subprocess.CalledProcessError as error:
        if error.returncode == BAD_OPTION:  # the solver has said which
            sys.exit(BAD_OPTION)
        return failure_of(error)
    if not whole:
        return ""
    with contextlib.suppress(OSError):  # the last table filled the disk: the next build verifies
        stamp.write_bytes(listing([BINARY, *TABLES.glob("*")]))
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--verify", action="store_true", help="check the tables even if no file has changed"
    )
    parser.add_argument("--size", type=int, metavar="N", help="make only this cube's tables")
    parser.add_argument("--no-tables", action="store_true", help="only compile")
    parser.add_argument(
        "--threads",
        type=int,
        choices=range(257),
        metavar="N",
        help="for the tables; 0 for every core",
    )
    args = parser.parse_args()
    options = [] if args.size is None else ["--size", str(args.size)]
    options += [] if args.threads is None else ["--threads", str(args.threads)]
    # If our parent ignores this signal then so do we, and every child seems to succeed.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    try:
        lock_out_other_builds()
        deadline = time.monotonic() + SECONDS_ALLOWED
        BUILD.mkdir(exist_ok=True)
        link(compile_sources())
        if args.no_tables:
            return 0
        seconds = None if args.verify or args.size else deadline - time.monotonic()
        if fault := make_tables(options, args.verify, seconds):
            log(f"build.py: {fault}. Tables are missing until a build ends: run it again")
            return 3 if args.verify else 0
    except subprocess.CalledProcessError as error:
        log(f"build.py: {failure_of(error)}")
        return 1
    except OSError as error:
        log(f"build.py: {error}")
        return 1
    except KeyboardInterrupt:
        log("build.py: interrupted; run it again to finish")
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
