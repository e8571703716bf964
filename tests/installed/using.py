"""What every way of installing must give, tried from a folder that has nothing to do with us."""

import json
import os
import re
import sys
import urllib.request
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from running import TABLES, SolverTest, cube, run, scrambled

JOBS = str(len(os.sched_getaffinity(0)))
IMPORTS = """
import shortcube, shortcube.cube
from shortcube.arena import reward
print(shortcube.__version__, shortcube.cube.count(shortcube.Solver().solve(scramble="R U").moves))
"""


class InstallTest(SolverTest):
    def setUp(self):
        self.folder = self.new_folder()
        self.elsewhere = self.new_folder()
        for name in ("solver", "cube"):
            (self.elsewhere / f"{name}.py").write_text("raise SystemExit('the wrong module')")

    def output(self, *command, text="", **settings):
        done = run(command, text, timeout=900, **{"cwd": self.folder} | settings)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def user(self, commands, **environment):
        """The settings of a process whose cache has every table but the 2x2's."""
        (self.folder / ".cache").mkdir()
        (self.folder / ".cache/shortcube").symlink_to(self.own_tables(without=["2x2"]))
        path = f"{commands}:{Path(sys.executable).parent}:{os.defpath}"
        return {"cwd": self.elsewhere, "env": {"HOME": self.folder, "PATH": path, **environment}}

    def assert_all_works(self, python, user):
        state = scrambled(1, 3)
        moves = self.output("shortcube", "--time", "0.2", state, **user)
        self.assertTrue(cube.is_solved(cube.apply(state, moves)))

        played = self.output("shortcube-arena", "play", "--size", "2", **user)
        self.assertIn("solved after", played)
        self.assertTrue((self.folder / ".cache/shortcube/2x2.table").exists())

        version = self.output("shortcube", "--version", **user).split()[1]
        self.assertEqual(self.output(python, "-c", IMPORTS, **user).split(), [version, "2"])

        service = self.start(["shortcube-arena", "serve", "--port", "0"], **user)
        url = re.search(r"http://127\.0\.0\.1:\d+", service.stdout.readline())[0]
        self.assertIn(b"main.js", self.fetch(url + "/solve"))
        self.assertIn(b"import", self.fetch(url + "/page/main.js"))
        self.assertEqual(
            json.loads(self.fetch(url + "/api/site"))["local"]["command"], ["shortcube-arena"]
        )
        events = self.fetch(url + "/api/solve", {"state": state, "metric": "all", "seconds": 1})
        *_, better, done = map(json.loads, events.splitlines())
        self.assertTrue(cube.is_solved(cube.apply(state, better["answer"]["stages"][0]["moves"])))
        self.assertEqual(done["kind"], "done")

    def fetch(self, url, body=None):
        data = body and json.dumps(body).encode()
        request = urllib.request.Request(url, data, {"Content-Type": "application/json"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return reply.read()

    def assert_pip_installs(self, source):
        self.output(sys.executable, "-m", "venv", "venv")
        self.output("venv/bin/pip", "install", "--no-index", source)
        self.assertTrue(any(self.folder.glob("venv/lib/*/site-packages/shortcube/py.typed")))
        self.assert_all_works(self.folder / "venv/bin/python", self.user(self.folder / "venv/bin"))

    def assert_project_solves(self, get_shortcube, *options):
        (self.folder / "CMakeLists.txt").write_text(PROJECT.format(get_shortcube=get_shortcube))
        (self.folder / "main.cpp").write_text(MAIN)
        self.output("cmake", "-B", "robot", *options)
        self.output("cmake", "--build", "robot", "-j", JOBS)
        moves = self.output(self.folder / "robot/robot", TABLES, scrambled(1))
        self.assertTrue(cube.is_solved(cube.apply(scrambled(1), moves)))


PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(robot CXX)
{get_shortcube}
add_executable(robot main.cpp)
target_link_libraries(robot PRIVATE shortcube::shortcube)
"""
MAIN = """
#include <iostream>
#include <shortcube/shortcube.hpp>

int main(int, char** argv) { std::cout << shortcube::Solver(argv[1]).solve(argv[2]).moves; }
"""
