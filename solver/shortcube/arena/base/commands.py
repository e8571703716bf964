"""How this user runs us: from a checkout, or installed by pip or by CMake."""

import shlex
import shutil
import sys
from pathlib import Path

_ARENA = "shortcube-arena"
_HOME = Path(__file__).resolve().parents[3]  # the folder that holds the package
_LAUNCHER = _HOME / _ARENA  # pip makes its own instead


def arena_process() -> list[str]:
    """Starts the arena from any folder, whatever is on PATH. For child processes and harnesses."""
    if _LAUNCHER.exists():
        return [sys.executable, str(_LAUNCHER)]
    return [sys.executable, "-P", "-m", "shortcube.arena"]


def arena_words() -> list[str]:
    """The shortest command that starts it again, from the folder that it was started in."""
    started = Path(sys.argv[0])
    if started.name == _ARENA:
        on_path = shutil.which(_ARENA)
        return [_ARENA if on_path and started.samefile(on_path) else str(started.absolute())]
    if __name__.startswith("solver.") and Path.cwd() == _HOME.parent:
        return ["python3", "-m", "solver.arena"]
    return arena_process()


def arena_command(*words: str) -> str:
    """To be typed in a shell."""
    return shlex.join([*arena_words(), *words])


def to_build(size: int) -> str:
    """In a checkout. An installed solver makes its tables on first use."""
    return shlex.join(["python3", str(_HOME / "build.py"), "--size", str(size)])
