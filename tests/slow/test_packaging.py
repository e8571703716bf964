"""The CPack archive, the CMake package and pip's, used outside the checkout. Each test compiles."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

import cube

TABLES = Path(os.environ.get("SHORTCUBE_TEST_TABLES", ROOT / "solver/tables"))
STATE = cube.apply(cube.SOLVED, cube.scramble(1))
JOBS = str(len(os.sched_getaffinity(0)))

PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(robot CXX)
{get_shortcube}
add_executable(robot main.cpp)
target_link_libraries(robot PRIVATE shortcube::shortcube)
"""
FETCH = """
include(FetchContent)
FetchContent_Declare(shortcube GIT_REPOSITORY "{url}" GIT_TAG {commit})
FetchContent_MakeAvailable(shortcube)
"""
MAIN = """
#include <iostream>
#include <shortcube/shortcube.hpp>

int main(int, char** argv) { std::cout << shortcube::Solver(argv[1]).solve(argv[2]).moves; }
"""
ROBOT = """
import sys, shortcube
solver = shortcube.Solver()
answer = solver.solve(sys.argv[1], seconds=1)
print(answer.moves)
"""


class Packaging(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def output(self, *command, **options):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def assert_solves(self, *command, **options):
        self.assertTrue(cube.is_solved(cube.apply(STATE, self.output(*command, **options))))

    def assert_python_solves(self, python, **environment):
        """On a 2x2, since the tables are made on first use."""
        state = cube.apply(cube.solved(2), cube.scramble(1, 2))
        moves = self.output(python, "-c", ROBOT, state, env={"HOME": self.folder, **environment})
        self.assertTrue(cube.is_solved(cube.apply(state, moves)))
        self.assertTrue(any(self.folder.glob(".cache/shortcube/*.table")))

    def assert_project_solves(self, get_shortcube, *options):
        (self.folder / "CMakeLists.txt").write_text(PROJECT.format(get_shortcube=get_shortcube))
        (self.folder / "main.cpp").write_text(MAIN)
        self.output("cmake", "-B", "robot", *options)
        self.output("cmake", "--build", "robot", "-j", JOBS)
        self.assert_solves(self.folder / "robot/robot", TABLES, STATE)

    def test_the_archive_solves_a_cube_and_is_a_cmake_package(self):
        self.output("cmake", "-S", ROOT, "-B", "build", "-DSHORTCUBE_TESTS=OFF")
        self.output("cmake", "--build", "build", "-j", JOBS, "--target", "package")
        (archive,) = self.folder.glob("build/shortcube-*.tar.gz")
        self.output("tar", "xf", archive)
        shutil.rmtree(self.folder / "build")
        (prefix,) = self.folder.glob("shortcube-*")

        self.assertEqual([file.name for file in prefix.rglob("*.hpp")], ["shortcube.hpp"])
        binary = prefix / "bin/shortcube"
        self.assertIn(prefix.name.split("-")[1], self.output(binary, "--version"))
        self.assert_solves(binary, "--tables", TABLES, "--time", "2", input=STATE, env={})
        self.assert_python_solves(sys.executable, PYTHONPATH=prefix / "lib/python")
        self.assert_project_solves(
            "find_package(shortcube 1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={prefix}"
        )

    def test_pip_installs_the_last_commit(self):
        commit = self.output("git", "-C", ROOT, "rev-parse", "HEAD").strip()
        url = f"git+{ROOT.as_uri()}@{commit}#subdirectory=solver"
        self.output(sys.executable, "-m", "venv", "venv")
        self.output("venv/bin/pip", "install", "--no-index", url)
        self.assert_python_solves(self.folder / "venv/bin/python")
        self.assertTrue(any(self.folder.glob("venv/lib/*/site-packages/shortcube/py.typed")))

    def test_a_project_fetches_the_last_commit_and_solves_a_cube(self):
        commit = self.output("git", "-C", ROOT, "rev-parse", "HEAD").strip()
        self.assert_project_solves(FETCH.format(url=ROOT.as_uri(), commit=commit))
