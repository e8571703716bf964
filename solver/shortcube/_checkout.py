"""What the library does in a checkout, where the solver may not be compiled yet."""

import os
import re
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from . import _engine

_SOLVER = Path(__file__).resolve().parents[1]
BUILD = _SOLVER / "build.py"
TABLES = None if _engine.IS_INSTALLED else _SOLVER / "tables"


def sizes_in_the_source() -> tuple[int, ...]:
    source = (_SOLVER / "src/solve/sizes.cpp").read_text("utf-8")
    return tuple(map(int, re.findall(r"\.size = (\d+)", source)))


def compile(
    on_progress: Callable[[str], object], stop: threading.Event | None, background: bool
) -> bool:
    """Whether it succeeded."""
    with subprocess.Popen(
        [sys.executable, BUILD, "--no-tables"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
        process_group=0,
    ) as build:
        assert build.stdout
        try:
            if background:
                _engine.send_to_the_background(build)
            while not (stop and stop.is_set()):
                if select.select([build.stdout], [], [], _engine.GLANCE_SECONDS)[0]:
                    if not (line := build.stdout.readline()):
                        return build.wait() == 0
                    on_progress(line.decode(errors="replace").rstrip())
            raise _engine.Abandoned
        finally:
            if build.returncode is None:
                os.killpg(build.pid, signal.SIGKILL)  # its compilers too
