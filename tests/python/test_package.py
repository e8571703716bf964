"""`import shortcube`. A search of FOR_EVER would hang its test if it were not ended."""

import os
import pickle
import shutil
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

from running import BINARY, ROOT, TABLES, SolverTest, cube, is_running, run, scrambled, wait_until

sys.path.insert(0, str(ROOT / "solver"))

import shortcube

STATE = scrambled(1)
FOR_EVER = {"seconds": 1e6, "memory": 50_000_000}
SEARCHES = f"""
import shortcube
solver = shortcube.Solver()
try:
    solver.solve({STATE!r}, **{FOR_EVER}, on_better=lambda _: print("found", flush=True))
except KeyboardInterrupt:
    print("then", solver.solve(scramble="R", size=3).moves)
"""


def children(pid):
    return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()


class InThisProcess(SolverTest):
    def setUp(self):
        self.enterContext(mock.patch.object(shortcube._engine, "BINARY", BINARY))
        self.solver = self.enterContext(shortcube.Solver(TABLES))

    def assert_answers(self, state, answer):
        self.assertTrue(cube.is_solved(cube.apply(state, answer.moves)))
        self.assertEqual(answer.count, cube.count(answer.moves))
        self.assertEqual(" ".join(stage.moves for stage in answer.stages), answer.moves)

    def test_one_process_solves_many_cubes_and_ends_with_the_solver(self):
        processes = set()
        for size in (2, 3, 4, 5, 2):
            self.assert_answers(
                scrambled(1, size), self.solver.solve(scrambled(1, size), seconds=0.1)
            )
            processes.update(children(os.getpid()))
        (process,) = processes
        self.solver.close()
        self.assertFalse(is_running(process))

    def test_options(self):
        answer = self.solver.solve(STATE, width=200, metric="outer", threads=2, memory=10**8)
        command = [BINARY, "--tables", TABLES, "--width", "200", "--metric", "outer"]
        self.assertEqual(answer.moves + "\n", run(command, STATE).stdout)
        self.assertEqual(self.solver.solve(scramble="r", lower_case="inner").moves, "2R'")
        answer = self.solver.solve(size=3, target="M", any_orientation=True)
        self.assertEqual((answer.moves, answer.shortest), ("R L'", True))
        swapped = STATE[25:50] + STATE[:25] + STATE[50:]
        self.assertEqual(self.solver.check(swapped.lower(), face_order="RUFDLB"), STATE)

    def test_a_bad_cube_is_a_value_error_with_its_kind_and_stickers(self):
        stickers = list(cube.SOLVED)
        stickers[22], stickers[52] = "F", "U"
        for call in (self.solver.check, self.solver.solve):
            with self.assertRaisesRegex(ValueError, "flipped middle edge") as caught:
                call("".join(stickers))
            fault = pickle.loads(pickle.dumps(caught.exception))
            self.assertEqual((fault.kind, sorted(fault.stickers)), ("flipped-edge", [22, 52]))

    def test_other_errors(self):
        for options, cause in [
            ({}, "no state"),
            ({"state": "--help"}, "unknown letter"),
            ({"state": "U" * 10**6}, "longer than"),
            ({"state": STATE, "seconds": float("nan")}, "^seconds takes"),
            ({"state": STATE, "memory": -1}, "memory"),
            ({"state": STATE, "width": 2.5}, "width must be a whole number"),
            ({"state": STATE, "metric": "quarter"}, "all or outer"),
            ({"scramble": b"R U", "size": 3}, "scramble must be a str, not bytes"),
            ({"scramble": "R", "target": {"R"}}, "target must be a str"),
            ({"state": STATE.encode()}, "state must be a str"),
            ({"scramble": "r"}, "set lower_case"),
        ]:
            self.assertRaisesRegex(shortcube.InputError, cause, self.solver.solve, **options)
        with shortcube.Solver(self.new_folder()) as solver:
            self.assertEqual(solver.check(STATE), STATE)
            self.assertRaises(shortcube.TableError, solver.solve, STATE)

    def test_a_cache_folder_that_cannot_be_made_is_a_table_error(self):
        self.enterContext(mock.patch.object(shortcube._checkout, "TABLES", None))  # as if installed
        blocked = self.new_folder() / "a file"
        blocked.touch()
        self.enterContext(mock.patch.dict(os.environ, XDG_CACHE_HOME=str(blocked)))
        with shortcube.Solver() as solver:
            self.assertRaisesRegex(shortcube.TableError, "a file", solver.solve, STATE)

    def test_it_says_what_it_is_and_what_it_solves(self):
        self.assertEqual(run([BINARY, "--version"]).stdout.split()[1], shortcube.__version__)
        self.assertEqual(self.solver.sizes(), (2, 3, 4, 5, 6, 7))
        with mock.patch.object(shortcube._engine, "BINARY", BINARY.with_name("not compiled")):
            self.assertEqual(shortcube.Solver().sizes(), self.solver.sizes())
            self.assertFalse(shortcube.Solver().is_ready(2))
            self.assertRaisesRegex(
                shortcube.TableError, "build.py", shortcube.Solver().solve, STATE
            )

    def test_tables_are_made_in_the_background(self):
        heard = []
        self.enterContext(mock.patch.object(shortcube._checkout, "TABLES", None))  # as if installed
        with shortcube.Solver(self.new_folder(), background=True) as solver:
            stop = threading.Event()
            solver.make_tables(3, on_progress=lambda _: stop.set(), stop=stop)
            self.assertEqual((solver.is_ready(2), solver.is_ready(3)), (False, False))
            solver.make_tables(2, on_progress=heard.append)
            self.assertEqual((heard[0][:8], solver.is_ready(2)), ("made 2x2", True))
            ours, its = (
                os.getpriority(os.PRIO_PROCESS, int(p)) for p in (0, *children(os.getpid()))
            )
            self.assertEqual(its, min(19, ours + 10))

    def test_a_table_that_can_be_done_without_is_a_warning(self):
        with shortcube.Solver(self.own_tables(without=["near-5x5"])) as solver:
            self.assertFalse(solver.is_ready(5))
            with self.assertWarnsRegex(RuntimeWarning, "near-5x5.table is missing"):
                self.assertLess(solver.solve(STATE, width=200).count, 75)

    def test_better_answers_come_until_one_is_within_reach(self):
        heard = []
        answer = self.solver.solve(STATE, **FOR_EVER, within=63, on_better=heard.append)
        counts = [each.count for each in heard]
        self.assertEqual(counts, sorted(set(counts), reverse=True))
        self.assertTrue(counts[0] > 63 >= counts[-1] == answer.count)
        self.assert_answers(STATE, answer)

    def test_another_thread_solves_meanwhile_and_cancels(self):
        stop, found = threading.Event(), threading.Event()
        with ThreadPoolExecutor() as pool:
            options = {"stop": stop, "on_better": lambda _: found.set()}
            search = pool.submit(self.solver.solve, STATE, **FOR_EVER, **options)
            try:
                self.assertTrue(found.wait(60))
                self.assertEqual(self.solver.solve(scramble="R", size=2).count, 1)
                self.assertFalse(search.done())
            finally:
                stop.set()
            self.assert_answers(STATE, search.result())
        self.assert_answers(STATE, self.solver.solve(STATE, **FOR_EVER, stop=stop))

    def test_the_solver_outlives_a_failing_callback_and_a_killed_search(self):
        def kill(_):
            os.kill(int(children(os.getpid())[0]), signal.SIGKILL)

        for on_better, error in [(lambda _: 1 / 0, ZeroDivisionError), (kill, RuntimeError)]:
            self.assertRaises(error, self.solver.solve, STATE, **FOR_EVER, on_better=on_better)
            self.assertEqual(children(os.getpid()), [])
            self.assertEqual(self.solver.solve(scramble="R").moves, "R'")


class FromTheSolverFolder(SolverTest):
    def searching(self):
        folder = self.solver_folder()
        shutil.copytree(ROOT / "solver/shortcube", folder / "shortcube")
        process = self.start(
            [sys.executable, "-c", SEARCHES],
            cwd=folder,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
        self.assertEqual(process.stdout.readline(), "found\n")
        return process, *children(process.pid)

    def test_ctrl_c_is_a_keyboard_interrupt_and_the_solver_goes_on(self):
        process, search = self.searching()
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate(timeout=60)
        self.assertEqual((output.splitlines()[-1], errors), ("then R'", ""))
        self.assertFalse(is_running(search))

    def test_the_search_dies_with_its_caller(self):
        process, search = self.searching()
        process.kill()
        wait_until(lambda: not is_running(search))
        self.assertFalse(is_running(search))
