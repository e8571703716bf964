"""solve.py, supervising the real binary and small pretend ones."""

import json
import os
import resource
import shutil
import signal
import sys
import unittest
from pathlib import Path

from running import (
    BINARY,
    NARROW,
    SHORTCUBE,
    TABLES,
    SolverTest,
    cube,
    is_running,
    run,
    scrambled,
    wait_until,
)

STATE = scrambled(1)

PRETEND = f"""#!{sys.executable}
import json, os, pathlib, signal, sys, time
options = dict(zip(sys.argv[1::2], sys.argv[2::2]))
state = sys.stdin.readline().strip()
def write(text): os.write(int(options["--replies"]), text.encode())
def reply(kind, **fields): write(json.dumps(dict(fields, reply=kind)) + "\\n")
def send(words):
    kind, count, text = words.split(" ", 2)
    reply(kind, count=int(count), text=text)
def begin(seconds):
    reply("accepted", stop_at=time.monotonic() + seconds, memory=memory * 10**6, input=state)
def crash(): os.kill(os.getpid(), signal.SIGKILL)
def hang():
    note = pathlib.Path(__file__).with_name("pid.part")
    note.write_text(str(os.getpid()))
    note.rename(note.with_suffix(""))
    time.sleep(60)
memory = int(options.get("--memory", 0))
"""


def catches(pid, number):
    caught = Path(f"/proc/{pid}/status").read_text().partition("SigCgt:")[2].split()[0]
    return int(caught, 16) >> (number - 1) & 1


class WithTheRealBinary(SolverTest):
    def test_the_graders_call(self):
        result = run([*self.solve_py(), "--time", "0.5"], STATE + "\n", cwd="/", env={})
        self.assert_solves(STATE, result)
        self.assertEqual(result.stdout, " ".join(cube.tokenize(result.stdout)) + "\n")

    def test_a_solved_cube_gets_an_empty_line(self):
        result = run(self.solve_py(), cube.SOLVED)
        self.assertEqual((result.returncode, result.stdout), (0, "\n"))

    def test_options_and_batches_pass_through(self):
        self.assertIn("--scramble", run([*self.solve_py(), "--help"]).stdout)
        result = run([*self.solve_py(), "--batch", *NARROW], f"{STATE}\nUUU\n")
        self.assertEqual((result.returncode, result.stdout.count("\n")), (2, 2))

    def test_help_offers_only_what_can_be_run(self):
        self.assertNotIn("bench", run([*self.solve_py(), "--help"]).stdout)
        self.assertIn("bench", run([BINARY, "--help"]).stdout)

    def test_with_json_every_failure_is_one_line_of_json(self):
        for part, text, kind in [
            (None, "UUU", "wrong-length"),
            ("tables", STATE, "tables"),
            ("build/shortcube", STATE, "tables"),
        ]:
            folder = self.solver_folder()
            if part:
                (folder / part).unlink()
            result = run([*self.solve_py(folder), "--json"], text)
            self.assertEqual(json.loads(result.stdout)["kind"], kind)
            self.assertEqual(result.returncode, 3 if part else 2)

    def test_missing_tables_of_the_4x4_name_the_build_that_makes_them(self):
        folder = self.solver_folder_with(self.own_tables(without=["4x4-stage2.shortlist"]))
        result = run([*self.solve_py(folder), *NARROW], scrambled(1, 4))
        self.assert_fails(result, 3, f"run python3 {folder}/build.py --size 4")

    def test_a_retry_is_given_the_same_cube_whatever_the_order_of_faces(self):
        command = [BINARY, "--tables", TABLES, "--face-order", "RUFDLB", *NARROW]
        given = STATE[25:50] + STATE[:25] + STATE[50:]
        accepted = run([*command, "--replies", "1"], given).stdout.splitlines()[0]
        self.assert_solves(STATE, run(command, json.loads(accepted)["input"]))

    def test_bad_input(self):
        self.assert_fails(run(self.solve_py(), STATE[1:]), 2, "wrong length")

    def test_missing_tables_or_binary(self):
        for part in ("tables", "build/shortcube"):
            folder = self.solver_folder()
            (folder / part).unlink()
            self.assert_fails(run([*self.solve_py(folder), *NARROW], STATE), 3, "build.py")

    def test_the_binary_dies_with_solve_py(self):
        folder = self.solver_folder()
        process = self.start([*self.solve_py(folder), "--batch", *NARROW])
        print("UUU", file=process.stdin, flush=True)
        self.assertIn("error", process.stdout.readline())
        process.kill()
        # The binary, which is waiting for a line, is the last to hold its end of this pipe.
        self.assertEqual(process.stdout.read(), "")


class InBadSurroundings(SolverTest):
    """As the grader runs it, with no options, solve.py answers whenever its binary can run."""

    NEAR = scrambled(1, length=4)  # ends the search at once

    def assert_answers_and_says(self, result, cause):
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertTrue(cube.is_solved(cube.apply(STATE, result.stdout)))
        self.assertIn(cause, result.stderr)

    def test_a_missing_table(self):
        folder = self.solver_folder_with(self.own_tables(without=["stage3.shortlist"]))
        self.assert_answers_and_says(run(self.solve_py(folder), STATE), "is missing")

    def test_too_little_memory_for_the_tables(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

        self.assert_answers_and_says(run(self.solve_py(), STATE, preexec_fn=cap), "memory")
        result = run([*self.solve_py(), *NARROW], STATE, preexec_fn=cap)
        self.assert_fails(result, 1, "memory")

    def test_closed_streams(self):
        result = run(self.solve_py(), STATE, preexec_fn=lambda: os.close(1), timeout=20)
        self.assert_fails(result, 1, "standard output is closed")
        self.assert_solves(
            self.NEAR, run(self.solve_py(), self.NEAR, preexec_fn=lambda: os.close(2))
        )
        command = [*self.solve_py(), self.NEAR]
        self.assert_solves(self.NEAR, run(command, preexec_fn=lambda: os.close(0)))

    def test_an_early_signal_waits_for_a_searched_answer(self):
        for command in (self.solve_py(), SHORTCUBE):
            for number in (signal.SIGTERM, signal.SIGINT):
                process = self.start([*command, STATE], start_new_session=True)
                while not catches(process.pid, signal.SIGTERM):
                    pass
                os.killpg(process.pid, number)
                moves = process.communicate(timeout=20)[0]
                self.assertTrue(cube.is_solved(cube.apply(STATE, moves)))
                self.assertLessEqual(cube.count(moves), 75)

    def test_a_parent_that_ignores_its_children(self):
        def ignore():
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)

        self.assert_solves(self.NEAR, run(self.solve_py(), self.NEAR, preexec_fn=ignore))

    def test_a_binary_that_lost_its_exec_bit(self):
        folder = self.solver_folder()
        (folder / "build/shortcube").unlink()
        shutil.copyfile(BINARY, folder / "build/shortcube")
        self.assert_solves(self.NEAR, run(self.solve_py(folder), self.NEAR))

    def test_the_shortest_limit_still_gets_the_narrow_pass(self):
        result = run([*self.solve_py(), "--time", "0"], STATE)
        self.assert_solves(STATE, result)
        self.assertLessEqual(cube.count(result.stdout), 75)


class WithAPretendBinary(SolverTest):
    def pretend(self, script):
        folder = self.solver_folder()
        binary = folder / "build/shortcube"
        binary.unlink()
        binary.write_text(PRETEND + script)
        binary.chmod(0o755)
        self.pid_file = folder / "build/pid"
        return self.solve_py(folder)

    def assert_prints(self, script, answer):
        result = run(self.pretend(script), STATE, timeout=30)
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, answer, ""))

    def test_a_crash_leaves_the_best_whole_answer(self):
        self.assert_prints(
            "begin(0.4); send('better 3 R U F'); send('better 2 R U')\n"
            'write(\'{"reply": "bet\'); crash()',
            "R U",
        )

    def test_a_hang_is_ended_at_the_limit(self):
        self.assert_prints("begin(0.2); send('better 2 R U'); hang()", "R U")

    def test_a_late_first_answer_is_awaited(self):
        self.assert_prints("begin(0); time.sleep(0.2); send('better 1 R'); hang()", "R")

    def test_a_searched_answer_is_awaited_past_the_limit(self):
        self.assert_prints(
            "begin(0); send('first 2 R U'); send('better 2 R U'); time.sleep(0.2)\n"
            "send('better 1 R'); hang()",
            "R",
        )

    def test_the_final_answer_does_not_wait_for_the_exit(self):
        self.assert_prints("begin(60); send('answer 1 R'); hang()", "R")

    def test_an_early_kill_is_retried_with_the_same_cube_and_less_memory(self):
        self.assert_prints(
            "begin(60); send('better 9 long')\n"
            "if not 0 < memory < 100: crash()\n"
            "send(f'answer 1 {state}')",
            STATE,
        )

    def test_a_retry_cannot_make_the_answer_longer(self):
        self.assert_prints(
            "begin(60); send('answer 2 R U' if memory else 'better 1 R'); crash()", "R"
        )

    def test_no_answer_at_all_is_a_failure(self):
        self.assert_fails(run(self.pretend("begin(60); crash()"), STATE), 1, "signal 9")

    def test_a_binary_that_cannot_be_run_gets_one_line(self):
        command = self.pretend("")
        self.pid_file.with_name("shortcube").write_text("not a program")
        self.assert_fails(run(command, STATE), 1, "format error")

    def test_an_answer_that_cannot_be_written_gets_one_line(self):
        with open("/dev/full", "w") as full:
            process = self.start(self.pretend("begin(60); send('answer 1 R')"), stdout=full)
        errors = process.communicate(STATE, timeout=20)[1]
        self.assertEqual((process.returncode, errors.count("\n")), (1, 1), errors)

    def test_ctrl_c_prints_the_best_so_far_and_leaves_no_child(self):
        for kill, number in ((os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)):
            command = self.pretend("begin(60); send('better 1 R'); hang()")
            process = self.start(command, start_new_session=True)
            print(STATE, file=process.stdin, flush=True)
            wait_until(self.pid_file.exists)
            kill(process.pid, number)
            self.assertEqual((*process.communicate(timeout=20), process.returncode), ("R", "", 0))
            self.assertFalse(is_running(self.pid_file.read_text()))


if __name__ == "__main__":
    unittest.main()
