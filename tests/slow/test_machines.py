"""Graders that are slow, cold, locked down or short of memory, and tables that have rotted."""

import ctypes
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from running import BINARY, NARROW, ROOT, TABLES, SolverTest, cube, run, scrambled

STATE = scrambled(1)
CORE = {max(os.sched_getaffinity(0))}
NOBODY = 65534
HEADER_BYTES = 64
GOOD = 63  # moves: the narrow first pass alone gives about 66


def on_one_core():
    os.sched_setaffinity(0, CORE)


def table_files(folder=TABLES):
    return sorted(folder.glob("*.table"))


class Machines(SolverTest):
    def assert_good_answer_in_the_minute(self):
        began = time.monotonic()
        result = run(self.solve_py(), STATE, preexec_fn=on_one_core)
        self.assertLess(time.monotonic() - began, 59)
        self.assert_solves(STATE, result)
        self.assertLessEqual(cube.count(result.stdout), GOOD)

    def share_the_core(self, after, loops=2):
        """Two busy loops leave the solver a third of its speed."""
        script = f"import time\ntime.sleep({after})\nwhile True: pass"
        for _ in range(loops):
            self.start([sys.executable, "-c", script], preexec_fn=on_one_core)

    def test_a_third_of_the_speed(self):
        self.share_the_core(after=0)
        self.assert_good_answer_in_the_minute()

    def test_suddenly_slower_in_mid_solve(self):
        self.share_the_core(after=30)
        self.assert_good_answer_in_the_minute()

    def test_tables_not_in_the_page_cache(self):
        for path in table_files():
            with path.open("rb") as file:
                os.fsync(file.fileno())  # only clean pages can be dropped
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        self.assert_good_answer_in_the_minute()

    def test_no_huge_pages(self):
        def without_huge_pages():
            set_thp_disable = 41  # from <linux/prctl.h>
            if ctypes.CDLL(None).prctl(set_thp_disable, 1, 0, 0, 0) != 0:
                raise OSError("prctl failed")

        result = run([*self.solve_py(), "--time", "5"], STATE, preexec_fn=without_huge_pages)
        self.assert_solves(STATE, result)
        self.assertLessEqual(cube.count(result.stdout), GOOD)

    def test_the_build_ends_in_time_at_half_the_speed(self):
        source = ROOT / "solver"
        folder = self.new_folder() / "solver"
        shutil.copytree(source, folder, ignore=shutil.ignore_patterns("build", "tables"))
        shutil.copytree(source / "src/tables", folder / "src/tables")
        self.share_the_core(after=0, loops=1)
        build = run([sys.executable, folder / "build.py"], preexec_fn=on_one_core, timeout=600)
        self.assertEqual(build.returncode, 0, build.stderr)
        self.assert_solves(STATE, run([*self.solve_py(folder), *NARROW], STATE))

    def test_address_space_caps(self):
        tables = sum(path.stat().st_size for path in table_files())
        for cap in (2_000_000_000, tables + 200_000_000, tables + 60_000_000):
            with self.subTest(cap):
                result = run(
                    [*self.solve_py(), "--time", "15"],
                    STATE,
                    preexec_fn=lambda cap=cap: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)),
                )
                self.assert_solves(STATE, result)
                self.assertLessEqual(cube.count(result.stdout), GOOD)

    def test_the_binary_is_killed_in_mid_solve_as_by_a_memory_cap(self):
        process = self.start([*self.solve_py(), "--time", "10", STATE])
        time.sleep(2)
        child = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
        os.kill(int(child), signal.SIGKILL)
        moves, errors = process.communicate(timeout=10)
        self.assert_solves(
            STATE, subprocess.CompletedProcess([], process.returncode, moves, errors)
        )
        self.assertLessEqual(cube.count(moves), GOOD)


class Copies(SolverTest):
    def copied_solver(self):
        folder = self.solver_folder()
        (folder / "build/shortcube").unlink()
        shutil.copy(BINARY, folder / "build/shortcube")
        (folder / "tables").unlink()
        shutil.copytree(TABLES, folder / "tables")
        return folder

    def test_read_only_as_another_user_with_an_empty_environment(self):
        folder = self.copied_solver()
        for path in (folder, *folder.rglob("*")):
            path.chmod(path.stat().st_mode & ~0o222 if path != folder else 0o555)
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.getuid() == 0 else {}
        # Root's own Python may be out of another user's reach.
        python = shutil.which("python3", path=os.defpath) if user else sys.executable
        result = run([python, folder / "solve.py", "--time", "2"], STATE, cwd="/", env={}, **user)
        self.assert_solves(STATE, result)

    def test_a_cut_off_table_is_reported_and_remade(self):
        folder = self.copied_solver()
        smallest = min(table_files(folder / "tables"), key=lambda path: path.stat().st_size)
        os.truncate(smallest, HEADER_BYTES)
        self.assert_fails(run([*self.solve_py(folder), *NARROW], STATE), 3, "build.py")
        self.assertEqual(run([*self.solve_py(folder), "tables"]).returncode, 0)
        self.assert_solves(STATE, run([*self.solve_py(folder), *NARROW], STATE))

    def test_flipped_bytes_give_no_wrong_answer_crash_or_hang(self):
        tables = self.copied_solver() / "tables"
        draw = random.Random(1)
        states = [STATE, scrambled(2, length=5), scrambled(3, 3), scrambled(4, 2)]
        command = [BINARY, "--tables", tables, "--time", "0.3"]
        for path in table_files(tables):
            size = path.stat().st_size
            with path.open("r+b", buffering=0) as file:
                for _ in range(1 + min(size // 100, 100_000)):
                    file.seek(draw.randrange(HEADER_BYTES, size))
                    file.write(draw.randbytes(1))
            for state in states:
                with self.subTest(table=path.name, state=state):
                    result = run(command, state, timeout=20)
                    if result.returncode == 3:
                        self.assert_fails(result, 3, "build.py")
                    else:
                        self.assert_solves(state, result)
            shutil.copy(TABLES / path.name, path)


if __name__ == "__main__":
    unittest.main()
