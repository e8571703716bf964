"""Running the binary and solve.py as their users do. Shared by the quick and the slow tests."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

import cube
from solver import _engine, library

BINARY = Path(os.environ.get("SHORTCUBE_TEST_BINARY", ROOT / "solver/build/shortcube")).resolve()
TABLES = Path(os.environ.get("SHORTCUBE_TEST_TABLES", ROOT / "solver/tables")).resolve()
SHORTCUBE = [BINARY, "--tables", TABLES]
NARROW = ["--width", "500"]


def scrambled(seed, size=5, length=None):
    return cube.apply(cube.solved(size), cube.scramble(seed, size, length))


def example_in(page, heading):
    """The first block of code under a heading of the manual."""
    text = (ROOT / "solver/docs" / page).read_text("utf-8").partition(f"# {heading}\n")[2]
    return text.split("```")[1].partition("\n")[2]


def run(command, text="", timeout=90, **settings):
    return subprocess.run(
        command, input=text, capture_output=True, encoding="utf-8", timeout=timeout, **settings
    )


def solver_sizes():
    reply = run([BINARY, "serve"], '{"request": "sizes"}').stdout
    return [each["size"] for each in json.loads(reply)["sizes"]]


def records(lines, *options):
    """What a batch answers to these lines: text, or objects to be written as JSON."""
    text = "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in lines)
    output = run([*SHORTCUBE, "--batch", *options], text).stdout
    return [json.loads(line) for line in output.split("\n")[:-1]]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("waited 30 s in vain")
        time.sleep(0.01)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
    except (FileNotFoundError, ProcessLookupError):
        return False


def grudging_machine(folder):
    """An environment in which g++ rejects -march=native, and no file can be locked."""
    wrapper = folder / "g++"
    refusal = 'case "$*" in *-march=native*) exit 1;; esac'
    wrapper.write_text(f'#!/bin/sh\n{refusal}\nexec {shutil.which("g++")} "$@"\n')
    wrapper.chmod(0o755)
    source = '#include <errno.h>\nextern "C" int flock(int, int) { errno = ENOLCK; return -1; }'
    run(
        [wrapper, "-shared", "-fPIC", "-xc++", "-", "-o", folder / "no-locks.so"],
        source,
        check=True,
    )
    return os.environ | {
        "PATH": f"{folder}:{os.environ['PATH']}",
        "LD_LIBRARY_PATH": str(folder),  # LD_PRELOAD cannot take a path with a space
        "LD_PRELOAD": "no-locks.so",
    }


class SolverTest(unittest.TestCase):
    def new_folder(self):
        return Path(self.enterContext(tempfile.TemporaryDirectory()))

    def solver_folder(self):
        """A solver/ with the real solve.py, and links to the binary and tables under test."""
        folder = self.new_folder()
        shutil.copy(ROOT / "solver/solve.py", folder)
        (folder / "build").mkdir()
        (folder / "build/shortcube").symlink_to(BINARY)
        (folder / "tables").symlink_to(TABLES)
        return folder

    def own_tables(self, without=()):
        """A folder of links to the tables, which a test may replace."""
        folder = self.new_folder()
        for table in TABLES.glob("*.table"):
            if table.stem not in without:
                (folder / table.name).symlink_to(table)
        return folder

    def solver_folder_with(self, tables):
        folder = self.solver_folder()
        (folder / "tables").unlink()
        (folder / "tables").symlink_to(tables)
        return folder

    def solve_py(self, folder=None):
        return [sys.executable, (folder or self.solver_folder()) / "solve.py"]

    def library_solver(self):
        self.enterContext(mock.patch.object(_engine, "BINARY", BINARY))
        return self.enterContext(library.Solver(TABLES))

    def start(self, command, **settings):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        process = self.enterContext(subprocess.Popen(command, text=True, **pipes | settings))
        self.addCleanup(process.kill)
        return process

    def assert_solves(self, state, result):
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertTrue(cube.is_solved(cube.apply(state, result.stdout)), result.stdout)

    def assert_fails(self, result, code, cause):
        self.assertEqual((result.returncode, result.stdout), (code, ""), result.stderr)
        self.assertEqual(result.stderr.count("\n"), 1, result.stderr)
        self.assertIn(cause, result.stderr)

    def solve_all(self, states, *options, timeout=90):
        """The JSON answers to a batch, each checked by cube.py."""
        result = run([*SHORTCUBE, "--batch", *options], "\n".join(states), timeout)
        answers = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual(len(answers), len(states), result.stderr)
        for state, answer in zip(states, answers, strict=True):
            self.assertNotIn("error", answer, state)
            self.assertTrue(cube.is_solved(cube.apply(state, answer["moves"])), state)
            self.assertEqual(answer["count"], cube.count(answer["moves"]))
        self.assertEqual(result.returncode, 0)
        return answers
