"""Graders that are slow, cold, locked down or short of memory, and tables that have rotted."""

import contextlib
import ctypes
import filecmp
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from running import (
    BINARY,
    NARROW,
    ROOT,
    TABLES,
    SolverTest,
    cube,
    grudging_machine,
    is_running,
    run,
    scrambled,
)

STATE = scrambled(1)
CORE = {max(os.sched_getaffinity(0))}
NOBODY = 65534
HEADER_BYTES = 64
GOOD = 63  # moves: the narrow first pass alone gives about 65


def on_one_core():
    os.sched_setaffinity(0, CORE)


def table_files(folder=TABLES):
    return sorted(folder.glob("*.table"))


def drop_from_the_cache():
    for path in table_files():
        with path.open("rb") as file:
            os.fsync(file.fileno())  # only clean pages can be dropped
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def child_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while not (child := children.read_text()):
        pass
    return int(child)


def throttle_reading(pid, bytes_a_second):
    """Until the process ends, stops it for as long as a slow disk would take over what it reads."""
    paid_for = 0
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        while is_running(pid):
            read = int(re.search(r"read_bytes: (\d+)", Path(f"/proc/{pid}/io").read_text())[1])
            if read > paid_for:
                os.kill(pid, signal.SIGSTOP)
                time.sleep((read - paid_for) / bytes_a_second)
                os.kill(pid, signal.SIGCONT)
                paid_for = read
            time.sleep(0.0002)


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
        drop_from_the_cache()
        self.assert_good_answer_in_the_minute()

    def test_slow_disks(self):
        self.addCleanup(drop_from_the_cache)  # or they stay in it in small pages
        for bytes_a_second, most_moves in ((15e6, 70), (40e6, GOOD)):
            with self.subTest(bytes_a_second):
                drop_from_the_cache()
                process = self.start(self.solve_py(), preexec_fn=on_one_core)
                print(STATE, file=process.stdin, flush=True)
                throttle_reading(child_of(process), bytes_a_second)
                moves = process.communicate(timeout=5)[0]
                print(f"{cube.count(moves)} moves at {bytes_a_second / 1e6} MB/s", file=sys.stderr)
                self.assertTrue(cube.is_solved(cube.apply(STATE, moves)))
                self.assertLessEqual(cube.count(moves), most_moves)

    def test_a_build_with_no_native_flag_no_locks_and_too_little_disk(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (200_000_000, 200_000_000))

        folder = self.copied_sources()
        environment = grudging_machine(self.new_folder())
        build = [sys.executable, folder / "build.py"]
        result = run(build, env=environment, preexec_fn=small_disk, timeout=600)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("Tables are missing", result.stderr)
        result = run(self.solve_py(folder), STATE, env=environment)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertTrue(cube.is_solved(cube.apply(STATE, result.stdout)))

    def test_no_huge_pages(self):
        def without_huge_pages():
            set_thp_disable = 41  # from <linux/prctl.h>
            if ctypes.CDLL(None).prctl(set_thp_disable, 1, 0, 0, 0) != 0:
                raise OSError("prctl failed")

        result = run([*self.solve_py(), "--time", "5"], STATE, preexec_fn=without_huge_pages)
        self.assert_solves(STATE, result)
        self.assertLessEqual(cube.count(result.stdout), GOOD)

    def copied_sources(self):
        source = ROOT / "solver"
        folder = self.new_folder() / "solver"
        shutil.copytree(source, folder, ignore=shutil.ignore_patterns("build", "tables"))
        shutil.copytree(source / "src/tables", folder / "src/tables")
        return folder

    def test_the_build_ends_in_time_at_half_the_speed(self):
        folder = self.copied_sources()
        self.share_the_core(after=0, loops=1)
        build = run([sys.executable, folder / "build.py"], preexec_fn=on_one_core, timeout=600)
        self.assertEqual(build.returncode, 0, build.stderr)
        self.assert_solves(STATE, run([*self.solve_py(folder), *NARROW], STATE))

    def test_address_space_caps(self):
        tables = sum(path.stat().st_size for path in table_files() if "4x4" not in path.name)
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
        os.kill(child_of(process), signal.SIGKILL)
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

    def test_tables_made_on_several_threads_have_the_same_bytes(self):
        folder = self.new_folder()
        command = [BINARY, "tables", "--tables", folder, "--size", "4", "--threads", "3"]
        run(command, timeout=600, check=True)
        self.assertGreater(len(table_files(folder)), 50)
        for path in table_files(folder):
            self.assertTrue(filecmp.cmp(path, TABLES / path.name, shallow=False), path.name)

    def test_a_cut_off_table_is_reported_and_remade(self):
        folder = self.copied_solver()
        os.truncate(min((folder / "tables").glob("stage*.table")), HEADER_BYTES)
        self.assert_fails(run([*self.solve_py(folder), *NARROW], STATE), 3, "build.py")
        self.assertEqual(run([*self.solve_py(folder), "tables"]).returncode, 0)
        self.assert_solves(STATE, run([*self.solve_py(folder), *NARROW], STATE))

    def test_flipped_bytes_give_no_wrong_answer_crash_or_hang(self):
        tables = self.copied_solver() / "tables"
        draw = random.Random(1)
        states = [STATE, scrambled(2, length=5), scrambled(3, 3), scrambled(4, 2)]
        states_4x4 = [scrambled(5, 4), scrambled(6, 4, 5)]
        command = [BINARY, "--tables", tables, "--time", "0.3"]
        for path in table_files(tables):
            size = path.stat().st_size
            with path.open("r+b", buffering=0) as file:
                for _ in range(1 + min(size // 100, 100_000)):
                    file.seek(draw.randrange(HEADER_BYTES, size))
                    file.write(draw.randbytes(1))
            for state in states_4x4 if "4x4" in path.name else states:
                with self.subTest(table=path.name, state=state):
                    result = run(command, state, timeout=20)
                    for line in result.stderr.splitlines():
                        self.assertIn(f"/{path.name} is damaged", line)
                    if result.returncode == 3:
                        self.assertEqual((result.stdout, bool(result.stderr)), ("", True))
                    else:
                        self.assertEqual(result.returncode, 0)
                        self.assertTrue(cube.is_solved(cube.apply(state, result.stdout)))
            shutil.copy(TABLES / path.name, path)


if __name__ == "__main__":
    unittest.main()
