"""check.py, grading small pretend solvers."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

import cube

STATE = cube.apply(cube.SOLVED, "R 2U")
RIGHT = """print("2U' R'")"""
# Starts a child that leaves the process group, notes its id, and hangs.
HANGS = """
child = subprocess.Popen(["sleep", "60"], start_new_session=True)
print(child.pid, file=open("child.part", "w"), flush=True)
os.rename("child.part", "child")
time.sleep(60)
"""


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


class Check(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.solver = self.folder / "entry"
        self.solver.mkdir()
        self.practice = self.folder / "practice.json"
        self.results = self.folder / "results.json"
        self.command = [sys.executable, ROOT / "check.py", "--solver", self.solver]
        self.command += ["--practice", self.practice, "--json", self.results]
        self.submit(RIGHT)
        self.set_cubes([STATE])

    def submit(self, solve, build=""):
        (self.solver / "solve.py").write_text(f"import os, subprocess, sys, time\n{solve}\n")
        (self.solver / "build.py").write_text(build)

    def set_cubes(self, states, **limits):
        cubes = [{"state": state} for state in states]
        self.practice.write_text(json.dumps({"limits": limits, "cubes": cubes}))

    def check(self, *options):
        return subprocess.run([*self.command, *options], capture_output=True, text=True)

    def saved(self):
        return json.loads(self.results.read_text())

    def assert_scores_zero(self, solve, cause, *options):
        self.submit(solve)
        done = self.check(*options)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stdout, f"FAILED.*{cause}")
        self.assertEqual(self.saved()["summary"]["score"], 0)

    def assert_refused(self, cause, *options, code=2):
        done = self.check(*options)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (code, 1), done.stderr)
        self.assertIn(cause, done.stderr)
        self.assertFalse(self.results.exists())

    def test_an_entry_need_not_have_a_build(self):
        (self.solver / "build.py").unlink()
        done = self.check()
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotRegex(done.stdout, "build|warning|note")

    def test_an_answer_that_only_a_lenient_reader_takes_gets_a_warning(self):
        for answer in ("2U',R'", "2U'R'", "2U’ R’", "2U' R' U2' U2"):
            self.submit(f"print({answer!r})")
            self.assertRegex(self.check().stdout, "warning .*cube 1(.|\n)*solved   1 of 1")

    def test_a_built_folder_is_too_large_to_submit(self):
        self.submit(RIGHT, "import os; os.mkdir('tables'); open('tables/t', 'w').truncate(4000000)")
        self.assertRegex(self.check().stdout, "4 MB of generated files.*--archive")

    def test_scores_and_statistics(self):
        answers = {STATE: "2U'\nR' x", cube.apply(cube.SOLVED, "F2"): "F F U U'"}
        self.set_cubes([*answers, cube.apply(cube.SOLVED, "D")])
        self.submit(f"print({answers}.get(input(), 'D'))")
        done = self.check()
        self.assertEqual(done.returncode, 1)
        for line in ["solved   2 of 3", "3.00 moves, standard error 1.00", "score    1500.00"]:
            self.assertIn(line, done.stdout)
        self.assertEqual(self.saved()["version"], 1)
        self.assertEqual([row["score"] for row in self.saved()["cubes"]], [3000, 1500, 0])

    def test_a_solved_cube_needs_no_moves(self):
        self.set_cubes([cube.SOLVED])
        self.submit("print()")
        self.assertEqual(self.check().returncode, 0)
        self.assertEqual(self.saved()["cubes"][0]["moves"], 0)

    def test_wrong(self):
        self.assert_scores_zero("print('R')", "not solved")

    def test_crashing(self):
        self.assert_scores_zero(f"{RIGHT}; sys.exit('no tables')", "exit code 1, 'no tables'")
        self.assert_scores_zero(f"{RIGHT}; os.kill(os.getpid(), 9)", "signal 9")

    def test_chatty(self):
        self.assert_scores_zero(f"print('Solution:'); {RIGHT}", "unreadable.*Solution:")
        self.assert_scores_zero(f"{RIGHT}; os.write(1, bytes([255]))", "unreadable")
        self.assert_scores_zero("while True: print('x ' * 1000)", "too much output")

    def test_output_limit_is_exact_and_logs_are_free(self):
        padded = """print("2U' R'".ljust({}), end=""); print("log" * 100000, file=sys.stderr)"""
        self.submit(padded.format(65536))
        self.assertEqual(self.check().returncode, 0)
        self.assert_scores_zero(padded.format(65537), "too much output")

    def test_late(self):
        self.set_cubes([STATE], solve_seconds=0.5)
        self.assert_scores_zero(f"{RIGHT}; sys.stdout.flush(); time.sleep(60)", "late")

    def test_greedy(self):
        self.assert_scores_zero(f"bytearray(2_000_000_000); {RIGHT}", "MemoryError")

    def test_memory_is_counted_over_all_processes(self):
        self.set_cubes([STATE], memory_bytes=100_000_000)
        each_within_it = "os.fork(); os.fork(); held = b'1' * 30_000_000; time.sleep(60)"
        self.assert_scores_zero(each_within_it, "too much memory")

    def test_being_stopped_leaves_no_process_behind(self):
        self.submit(HANGS)
        note = self.solver / "child"
        with subprocess.Popen(self.command, stdout=subprocess.DEVNULL) as process:
            self.assertTrue(soon(note.exists))
            process.terminate()
        self.assertEqual(process.returncode, 128 + signal.SIGTERM)
        self.assertTrue(soon(lambda: has_ended(int(note.read_text()))))

    def test_outer_metric_is_enforced(self):
        self.assert_scores_zero(RIGHT, "wrong metric: 2U'", "--metric", "outer")
        self.submit("""print("U Uw' R'")""")
        self.assertEqual(self.check("--metric", "outer").returncode, 0)

    def test_options_are_passed_on_only_when_given(self):
        self.submit("sys.exit(str(sys.argv[1:]))")
        self.assertIn("'[]'", self.check().stdout)
        for options in (["--time", "2.5"], ["--width", "9", "--metric", "outer"]):
            self.assertIn(str(options), self.check(*options).stdout)

    @unittest.skipIf(len(os.sched_getaffinity(0)) < 2, "needs two cores")
    def test_each_job_has_its_own_core(self):
        self.set_cubes([STATE, STATE])
        self.submit("sys.exit(str(os.sched_getaffinity(0)))")
        self.check("--jobs", "2")
        first, second = (row["failure"] for row in self.saved()["cubes"])
        self.assertNotEqual(first, second)
        self.assertRegex(first + second, r"\{\d+\}.*\{\d+\}")

    def test_fresh_cubes_follow_their_seed(self):
        def states(seed, count):
            self.check("--seed", seed, "--count", count)
            return [row["state"] for row in self.saved()["cubes"]]

        three = states("1", "3")
        self.assertEqual(states("1", "2"), three[:2])
        self.assertEqual(len({*three, *states("2", "3")}), 6)

    def test_csv_keeps_the_solvers_words_as_text(self):
        self.submit("print('=SUM(A1)')")
        self.check("--csv", self.folder / "results.csv")
        (row,) = csv.DictReader((self.folder / "results.csv").read_text().splitlines())
        self.assertEqual((row["version"], row["state"], row["solved"]), ("1", STATE, "False"))
        self.assertIn("=SUM(A1)", row["failure"])
        self.assertEqual([cell for cell in row.values() if cell.startswith(tuple("=+-@"))], [])

    def test_archive_has_sources_only_and_repeats(self):
        for name in ["build/a.o", "tables/a", "src/tables/a.cpp", "__pycache__/a.pyc"]:
            (self.solver / name).parent.mkdir(parents=True)
            (self.solver / name).touch()
        first, second = self.folder / "1.tar.gz", self.folder / "2.tar.gz"
        self.check("--archive", first)
        os.utime(self.solver / "solve.py", (1, 1))
        self.check("--archive", second)
        self.assertEqual(first.read_bytes(), second.read_bytes())
        with tarfile.open(first) as tar:
            files = [entry.name for entry in tar if entry.isfile()]
        self.assertEqual(files, ["solver/build.py", "solver/solve.py", "solver/src/tables/a.cpp"])

    def test_a_submission_that_is_too_large(self):
        (self.solver / "noise").write_bytes(os.urandom(3_000_001))
        self.assert_refused("too large", code=1)

    def test_a_build_that_fails_or_is_late(self):
        self.submit(RIGHT, build="raise SystemExit(3)")
        self.assert_refused("build.py crashed: exit code 3", code=1)
        self.submit(RIGHT, build="import time; time.sleep(60)")
        self.set_cubes([STATE], build_seconds=0.2)
        self.assert_refused("build.py late", code=1)

    def test_bad_options(self):
        self.assert_refused("positive", "--count", "0")
        self.assert_refused("positive", "--time", "nan")
        self.assert_refused("60 s", "--time", "61")
        self.assert_refused("not both", "--time", "1", "--width", "9")
        self.assert_refused("--seed", "--count", "2")
        self.assert_refused("--width is at most", "--width", "100000001")
        self.assert_refused("--size 3", "--size", "3")
        self.assert_refused("10,000", "--seed", "1", "--count", "99999999")
        self.assert_refused("its own core", "--jobs", "99999")
        self.assert_refused("cannot write", "--csv", self.folder / "missing" / "results.csv")
        self.assert_refused("no solve.py", "--solver", self.folder)

    def test_bad_files_of_cubes(self):
        for text, cause in [
            ("{", "not JSON"),
            (f"{STATE}\n\nUUU", "line 3"),
            (cube.SOLVED[:22] + "F" + cube.SOLVED[23:52] + "U" + cube.SOLVED[53:], "flipped"),
            ("[]", "no list of cubes"),
            ('[{"state": "UUU"}]', "cube 1"),
            ('{"limits": {"seconds": 1}}', "solve_seconds"),
            (" " * 10_000_001, "larger than"),
        ]:
            self.practice.write_text(text)
            self.assert_refused(cause)

    def test_answers_are_held_to_the_benchmarks_notation(self):
        for answer in ("(R 2U)'", "2U' R3", "2U' R' // done", "[2U', R'] R' 2U'"):
            self.assert_scores_zero(f"print({answer!r})", "unreadable")
        self.set_cubes([cube.apply(cube.solved(3), "Rw")])
        for answer in ("r'", "4R"):
            self.assert_scores_zero(f"print({answer!r})", "unreadable")

    def test_a_plain_list_of_states_of_several_sizes(self):
        states = [cube.apply(cube.solved(size), "R") for size in (2, 3, 4, 5)]
        self.practice.write_text("\ufeff# mine\r\n\r\n" + " \r\n".join(states).lower())
        self.submit('print("R\'")', build="import sys; print(sys.argv[1:], file=open('log', 'a'))")
        self.assertEqual(self.check().returncode, 0)
        self.assertEqual([row["state"] for row in self.saved()["cubes"]], states)
        builds = (self.solver / "log").read_text().splitlines()
        self.assertEqual(builds, [*(str(["--size", size]) for size in "234"), "[]"])

    def test_fresh_cubes_of_each_size(self):
        self.command.remove("--practice")
        self.command.remove(self.practice)
        for size in range(2, 8):
            self.check("--size", str(size), "--count", "2")
            states = {row["state"] for row in self.saved()["cubes"]}
            self.assertEqual([len(state) for state in states], [6 * size * size] * 2)

    def test_three_layers_are_a_wide_turn_only_from_the_6x6_on(self):
        for size, move, code in ((5, "3Rw", 1), (6, "3Rw", 0), (7, "3Rw", 0), (7, "4Rw", 1)):
            self.set_cubes([cube.apply(cube.solved(size), move + "'")])
            self.submit(f"print({move!r})")
            self.assertEqual(self.check("--metric", "outer").returncode, code)

    def test_a_large_cube_gets_twice_the_memory(self):
        self.submit(
            "import resource; print('R' * (resource.getrlimit(resource.RLIMIT_AS)[0] == 4e9))"
        )
        for size, code in ((5, 1), (6, 0)):
            self.set_cubes([cube.apply(cube.solved(size), "R'")])
            self.assertEqual(self.check().returncode, code)

    def test_the_tables_of_large_cubes_are_not_weighed(self):
        for name, code in (("7x7-stage1.table", 0), ("stage1.table", 1)):
            grow = f"import os; os.mkdir('tables'); open('tables/{name}', 'w').truncate(2**31)"
            self.submit(RIGHT, build=grow)
            self.assertEqual(self.check().returncode, code)
            shutil.rmtree(self.solver / "tables")

    def test_no_input_or_output_is_written_over(self):
        before = self.practice.read_bytes()
        (self.folder / "link").symlink_to(self.practice)
        for option in ("--json", "--csv", "--archive"):
            for path in (self.practice, self.folder / "link", self.solver / "solve.py"):
                self.assert_refused("is an input", option, path)
        self.assertEqual(self.practice.read_bytes(), before)
        self.assert_refused("two outputs", "--csv", self.solver / "../results.json")

    def test_a_stopped_run_has_saved_its_cubes_and_resumes_from_either_file(self):
        other = cube.apply(cube.SOLVED, "F2")
        self.set_cubes([STATE, other])
        table = self.folder / "results.csv"
        resumed = self.folder / "resumed"
        self.submit(  # once resumed, it would fail the first cube
            f"if os.path.exists({str(resumed)!r}): print('F2')\n"
            f"else: time.sleep(0 if input() == {STATE!r} else 60); {RIGHT}"
        )
        for lost in (table, self.results):
            resumed.unlink(missing_ok=True)
            command = [*self.command, "--csv", table]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
                next(line for line in process.stdout if line.startswith("cube"))
                process.send_signal(signal.SIGTERM)
            (first,) = self.saved()["cubes"]
            lost.unlink()
            resumed.touch()
            self.assertIn("solved   2 of 2", self.check("--csv", table, "--resume").stdout)
            self.assertEqual(self.saved()["cubes"][0], first)
            self.assertEqual(len(table.read_text().splitlines()), 3)

    def test_two_solvers_are_never_blended(self):
        for saving in ([], ["--json", "/dev/null", "--csv", self.folder / "results.csv"]):
            self.submit(RIGHT)
            self.set_cubes([STATE] * 2)
            self.check(*saving, "--count", "1")
            self.submit('print("2U\' R R2")')
            done = self.check(*saving, "--resume")
            self.assertEqual(done.returncode, 2)
            self.assertIn("another solver's", done.stderr)
            self.assertIn("2.50 moves", self.check(*saving, "--resume", "--same-solver").stdout)

    def test_results_that_do_not_name_their_solver_open_but_are_not_added_to(self):
        limits = json.loads((ROOT / "practice.json").read_text())["limits"]
        settings = dict.fromkeys(["seed", "time", "width", "metric"]) | {"jobs": 1}
        row = {"cube": 1, "state": STATE, "seconds": 0.5, "peak_bytes": 9, "solved": True}
        row |= {"moves": 2, "score": 3000.0, "answer": "2U' R'", "failure": ""}
        old = {"version": 1, "settings": settings, "limits": limits, "cubes": [row]}
        self.results.write_text(json.dumps(old))
        self.assertIn("solved   1 of 1", self.check("--resume").stdout)
        self.assertEqual(self.saved()["cubes"], [row])
        self.set_cubes([STATE] * 2)
        self.assertIn("do not say which solver", self.check("--resume").stderr)
        self.assertIn("solved   2 of 2", self.check("--resume", "--same-solver").stdout)

    def test_the_benchmark_kits_options_and_file(self):
        self.submit(RIGHT, build="raise SystemExit(1)")
        limits = {"buildSecs": 600, "solveSecs": 9, "reference": 50, "memory": "2g"}
        cubes = [{"n": n, "state": STATE, "scramble": "R 2U"} for n in (1, 2, 3)]
        self.practice.write_text(json.dumps({"limits": limits, "practice": cubes}))
        done = self.check("--cases", "2", "--no-build")
        self.assertRegex(done.stdout, "solved   2 of 2(.|\n)*score    2500.00")
        self.assertEqual(self.saved()["limits"]["solve_seconds"], 9)

    def test_a_build_is_killed_once_the_folder_is_too_large(self):
        self.set_cubes([STATE], folder_bytes=10_000)
        build = "import time\nprint('x' * 20000, file=open('a.part', 'w'), flush=True)\n"
        self.submit(RIGHT, build + "time.sleep(60)")
        self.assertIn("took the folder past 10,000 bytes", self.check().stderr)

    def test_in_a_repository_the_archive_has_tracked_files_alone(self):
        for command in (["init"], ["add", "entry"]):
            subprocess.run(["git", *command], cwd=self.folder, check=True, capture_output=True)
        (self.solver / "signing.key").write_text("secret")
        done = self.check("--archive", self.folder / "out.tar.gz")
        self.assertIn("does not track: signing.key", done.stdout)
        with tarfile.open(self.folder / "out.tar.gz") as archive:
            self.assertEqual(archive.getnames(), ["solver", "solver/build.py", "solver/solve.py"])

    def test_a_run_resumes_only_with_the_same_cubes_and_settings(self):
        self.check("--resume")
        before = self.results.read_text()
        for options, cause in [
            (["--time", "1"], "--time was not given"),
            (["--seed", "1"], "cube 1 is another"),
            (["--csv", self.solver / "notes"], "does not hold results"),
        ]:
            (self.solver / "notes").write_text("a,b\n1,2\n")
            done = self.check("--resume", *options)
            self.assertEqual((done.returncode, self.results.read_text()), (2, before))
            self.assertIn(cause, done.stderr)

    def test_a_closed_pipe_loses_no_result(self):
        self.submit(f"while not os.path.exists('go'): time.sleep(0.01)\n{RIGHT}")
        pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(self.command, text=True, **pipes) as process:
            next(line for line in process.stdout if line.startswith("build"))
            process.stdout.close()
            (self.solver / "go").touch()
            self.assertEqual(process.stderr.read(), "")
        self.assertEqual((process.returncode, self.saved()["summary"]["solved"]), (141, 1))

    def test_results_may_go_down_a_pipe(self):
        self.assertEqual(self.check("--csv", "/dev/stdout").stdout.count(STATE), 1)

    def test_a_list_of_cubes_saved_on_windows(self):
        self.practice.write_text(json.dumps([{"state": STATE}]) + "\r\n", encoding="utf-8-sig")
        self.assertEqual(self.check().returncode, 0)
