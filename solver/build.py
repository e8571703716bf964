"""Compiles the solver with g++ into build/, then generates its tables into tables/.

Only what has changed is made again. A build that was interrupted is completed by the next.
"""

import argparse
import fcntl
import hashlib
import os
import re
import subprocess
import sys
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
COMPILER = ["g++", "-std=c++20", "-O2", "-march=native", "-ffp-contract=off", "-pipe"]
# The code has no use for AVX-512, and without it the binary also runs on an older neighbour.
COMPILER += ["-mno-avx512f"]
# A container may show many more cores than it has memory for compilers.
JOBS = min(2, len(os.sched_getaffinity(0)))


def log(line: str) -> None:
    sys.stderr.write(line + "\n")


def run(*command: str | Path) -> None:
    # Children inherit the lock, so one that outlives a killed build still keeps the next waiting.
    subprocess.run(command, check=True, close_fds=False)


def lock_out_other_builds() -> None:
    folder = os.open(SOLVER, os.O_RDONLY)
    os.set_inheritable(folder, True)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        log("waiting for another build to end")
        fcntl.flock(folder, fcntl.LOCK_EX)


def with_headers(source: Path) -> list[Path]:
    """The source, and every header of ours that it includes, however indirectly."""
    files = [source]
    for file in files:
        for name in re.findall(r'^#\s*include\s*["<](.+?)[">]', file.read_text("utf-8"), re.M):
            candidates = [(root / name).resolve() for root in [file.parent, *INCLUDE_ROOTS]]
            header = next((path for path in candidates if path.is_file()), None)
            if header and header not in files:
                files.append(header)
    return files


def output_for(source: Path, settings: bytes, suffix: str) -> Path:
    """An output is named after all that goes into it, so one that exists is up to date."""
    digest = hashlib.sha256(settings)
    for file in with_headers(source):
        digest.update(file.read_bytes())
    name = "-".join(source.relative_to(SOLVER / "src").with_suffix("").parts)
    return BUILD / f"{name}-{digest.hexdigest()[:16]}{suffix}"


def compile_file(source: Path, target: Path, *options: str | Path) -> None:
    if target.exists():
        return
    log(f"compiling {source.relative_to(SOLVER)}")
    unfinished = target.with_suffix(".part")
    roots = [f"-I{root}" for root in INCLUDE_ROOTS]
    run(*COMPILER, *roots, *options, "-c", source, "-o", unfinished)
    unfinished.replace(target)


def compile_sources() -> list[Path]:
    # The predefined macros tell the compiler's version and what -march=native means here.
    macros = subprocess.check_output([*COMPILER, "-dM", "-E", "-xc++", os.devnull])
    settings = b"\n".join([" ".join(COMPILER).encode(), *sorted(macros.splitlines())])
    settings += PRECOMPILED.read_bytes()
    header = output_for(PRECOMPILED, settings, ".hpp")
    precompiled = header.with_suffix(".hpp.gch")  # g++ reads this in place of the header
    sources = sorted(SOLVER.glob("src/**/*.cpp"))
    objects = [output_for(source, settings, ".o") for source in sources]

    for file in {*BUILD.iterdir()} - {header, precompiled, *objects}:
        if file.suffix in (".hpp", ".gch", ".o", ".part"):
            file.unlink()
    if not precompiled.exists():
        header.write_bytes(PRECOMPILED.read_bytes())
        compile_file(PRECOMPILED, precompiled)
    with ThreadPoolExecutor(JOBS) as pool:
        list(pool.map(lambda s, o: compile_file(s, o, "-include", header), sources, objects))
    return objects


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


def make_tables(verify: bool) -> None:
    stamp = BUILD / "tables.stamp"
    if not verify and is_stamped(stamp, [BINARY, *TABLES.glob("*")]):
        return
    stamp.unlink(missing_ok=True)
    run(BINARY, "tables", "--tables", TABLES)
    stamp.write_bytes(listing([BINARY, *TABLES.glob("*")]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--verify", action="store_true", help="check the tables even if no file has changed"
    )
    args = parser.parse_args()
    try:
        lock_out_other_builds()
        BUILD.mkdir(exist_ok=True)
        link(compile_sources())
        make_tables(args.verify)
    except subprocess.CalledProcessError as error:
        code = error.returncode
        ending = f"was killed by signal {-code}" if code < 0 else f"failed with exit code {code}"
        log(f"build.py: {Path(error.cmd[0]).name} {ending}")
        return 3 if error.cmd[0] == BINARY else 1
    except OSError as error:
        log(f"build.py: {error}")
        return 1
    except KeyboardInterrupt:
        log("build.py: interrupted; run it again to finish")
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
