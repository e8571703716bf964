"""solver/build.py, on a pretend solver of two small sources."""

import functools
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from running import ROOT, grudging_machine

# The binary writes one table. Files beside the tables folder make it fail, or wait for a byte.
SOURCES = {
    "include/shortcube/public.hpp": "constexpr int kValue = 1;\n",
    "src/precompiled.hpp": "#include <stdio.h>\n",
    "src/tables/value.hpp": '#include "shortcube/public.hpp"\n',
    "src/tables/value.cpp": '#include "tables/value.hpp"\nint value() { return kValue; }\n',
    "src/cli/main.cpp": """
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
int value();
int main(int, char** argv) {
  mkdir(argv[3], 0777);
  if (chdir(argv[3]) != 0 || access("../fail", F_OK) == 0) return 3;
  fputs("verifying\\n", stderr);
  if (access("../wait", F_OK) == 0) getchar();
  fprintf(fopen("table", "w"), "%d", value());
}
""",
}
EVERYTHING = ["cli", "tables", "linking", "verifying"]


def steps(log):
    return re.findall(
        r"(?<=compiling src/)\w+$|linking|verifying", "\n".join(sorted(log.splitlines())), re.M
    )


class Build(unittest.TestCase):
    def setUp(self):
        self.solver = Path(self.enterContext(tempfile.TemporaryDirectory(" with spaces")))
        self.table = self.solver / "tables/table"
        self.command = [sys.executable, shutil.copy(ROOT / "solver/build.py", self.solver)]
        for name, text in SOURCES.items():
            self.write(name, text)

    def write(self, name, text=""):
        (self.solver / name).parent.mkdir(parents=True, exist_ok=True)
        (self.solver / name).write_text(text)

    def build(self, *options, code=0, **settings):
        done = subprocess.run([*self.command, *options], capture_output=True, text=True, **settings)
        self.assertEqual((done.returncode, done.stdout), (code, ""), done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        return done.stderr

    def start(self, until):
        process = subprocess.Popen(
            self.command,
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.enterContext(process)
        self.assertTrue(any(line.startswith(until) for line in process.stderr))
        return process

    def test_a_size_is_built_even_after_a_plain_build(self):
        self.build()
        self.assertEqual(steps(self.build("--size", "4")), ["verifying"])

    def test_only_what_changed_is_made_again(self):
        self.assertEqual(steps(self.build()), EVERYTHING)
        self.write("src/tables/value.cpp", SOURCES["src/tables/value.cpp"])
        self.assertEqual(self.build(), "")
        self.assertEqual(steps(self.build("--verify")), ["verifying"])

        self.write("include/shortcube/public.hpp", "constexpr int kValue = 2;\n")
        self.assertEqual(steps(self.build()), ["tables", "linking", "verifying"])
        self.assertEqual(self.table.read_text(), "2")
        self.assertEqual(len(list(self.solver.glob("build/*.o"))), 2)

        script = self.solver / "build.py"
        script.write_text(script.read_text().replace('"-pipe"', '"-g1"'))
        self.assertEqual(steps(self.build()), EVERYTHING)

    def test_a_source_added_to_a_folder_or_taken_from_it_is_noticed(self):
        self.build()
        self.write("src/tables/more.cpp", "int more() { return 2; }\n")
        self.assertEqual(steps(self.build()), ["tables", "linking", "verifying"])
        (self.solver / "src/tables/value.cpp").unlink()
        self.assertIn("undefined reference", self.build(code=1))

    def test_damage_is_mended(self):
        self.build()
        for damage in [
            lambda: self.table.write_text("damaged"),
            self.table.unlink,
            lambda: shutil.rmtree(self.table.parent),
            lambda: self.write("build/shortcube"),
        ]:
            damage()
            self.assertIn("verifying", self.build())
            self.assertEqual(self.table.read_text(), "1")

    def test_a_failure_is_never_taken_for_finished(self):
        self.write("src/extra.cpp", "not C++")
        self.assertIn("g++ failed", self.build(code=1))
        (self.solver / "src/extra.cpp").unlink()
        self.build()
        self.write("fail")
        self.build("--verify", code=3)
        for _ in range(2):  # but the grader must go on, to a solver that needs no tables
            self.assertIn("Tables are missing", self.build())

    def test_a_build_that_runs_out_of_time_says_so_and_succeeds(self):
        self.build()
        self.table.unlink()
        self.write("wait")
        script = self.solver / "build.py"
        script.write_text(script.read_text().replace("ALLOWED = 560", "ALLOWED = 1"))
        self.assertEqual(self.start(until="build.py: stopped after 1 s").wait(), 0)

    def test_a_compiler_and_file_system_that_refuse(self):
        log = self.build(env=grudging_machine(self.solver))
        self.assertRegex(log, "without a lock(.|\n)*portable code")
        self.assertEqual(self.table.read_text(), "1")

    def test_a_failure_is_seen_under_a_parent_that_ignores_its_children(self):
        self.write("fail")
        ignore = functools.partial(signal.signal, signal.SIGCHLD, signal.SIG_IGN)
        self.build("--verify", code=3, preexec_fn=ignore)

    def test_no_precompiled_header_is_left(self):
        self.assertIn("precompiled.hpp", self.build())
        self.assertEqual(list(self.solver.glob("build/*.gch")), [])

    def test_a_killed_build_is_completed_by_the_next(self):
        self.write("wait")
        for step in ("compiling", "verifying"):
            process = self.start(until=step)
            os.killpg(process.pid, signal.SIGKILL)
        (self.solver / "wait").unlink()
        self.build()
        self.assertEqual(self.table.read_text(), "1")

    def test_a_second_build_waits_for_the_first(self):
        self.write("wait")
        first = self.start(until="verifying")
        second = self.start(until="waiting")
        first.stdin.close()
        self.assertEqual((first.wait(), second.wait(), second.stderr.read()), (0, 0, ""))

    def test_a_missing_compiler_is_named(self):
        done = subprocess.run(self.command, env={"PATH": ""}, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (1, 1))
        self.assertIn("g++", done.stderr)
