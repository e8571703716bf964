"""The binary's options, input forms, output formats and exit codes, judged by cube.py."""

import json
import os
import pty
import signal
import subprocess
import time
import unittest
from urllib.parse import parse_qs, urlsplit

from running import BINARY, NARROW, SHORTCUBE, TABLES, SolverTest, cube, run, scrambled

STATE = scrambled(1)
BLOCKS = ["{}", "{}w", "2{}w", "3{}w", "4{}w", "2{}", "3{}", "4{}"]
FAMILIES = [[block.format(face) for block in BLOCKS] for face in cube.FACES] + ["MES", "xyz"]


def shortcube(*options, text=STATE):
    return run([*SHORTCUBE, *options], text)


class Input(SolverTest):
    def test_all_162_tokens_agree_with_cube_py(self):
        seen = set()
        for family in FAMILIES:
            tokens = [name + amount for name in family for amount in ("", "2", "'")]
            seen.update(tokens)
            # Turns on other axes in between, so that one mistake cannot undo another.
            moves = " ".join(f"{token} Rw U Fw'" for token in tokens)
            result = shortcube("--scramble", moves, "--json", "--time", "0")
            self.assertEqual(json.loads(result.stdout)["state"], cube.apply(cube.SOLVED, moves))
        self.assertEqual(len(seen), 162)

    def test_every_form_of_a_state_gets_the_same_answer(self):
        clean = shortcube(*NARROW)
        self.assert_solves(STATE, clean)
        colours = STATE.translate(str.maketrans("URFDLB", "yogwrb"))
        for text in (cube.show(STATE), f"\ufeff{colours}\r\n"):
            self.assertEqual(shortcube(*NARROW, text=text).stdout, clean.stdout)
        faces = [STATE[start : start + 25] for start in range(0, 150, 25)]
        self.assertEqual(shortcube("--width=200", *faces, text="").stdout, clean.stdout)

    def test_cubes_whose_fixed_centres_have_moved(self):
        self.solve_all([cube.apply(STATE, moves) for moves in ("M", "3Rw E'", "x y")], *NARROW)

    def test_symmetric_patterns_and_cubes_part_way_along_the_chain(self):
        superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"
        patterns = [superflip, "M2 E2 S2", "M E M' E'", "2R2 2L2 2U2 2D2 2F2 2B2 " + superflip]
        # Each is made of one stage's moves, so the stages before it have nothing to do.
        part_way = ["Rw U F' 2L D B2 ", "R Uw2 F' 2L2 D ", "F Uw2 R2 B' Lw2 ", "U Rw2 D' Fw2 L2 "]
        scrambles = patterns + [moves * 5 for moves in part_way]
        states = [cube.apply(cube.SOLVED, moves) for moves in scrambles]
        for answer in self.solve_all(states, *NARROW):
            self.assertLess(answer["count"], 100, answer["state"])  # not the fallback's hundreds

    def test_a_solved_cube_held_any_way_needs_no_moves(self):
        states = [cube.apply(cube.solved(size), "x y'") for size in (2, 3, 5)]
        self.assertEqual([answer["moves"] for answer in self.solve_all(states)], ["", "", ""])

    def test_small_cubes(self):
        for size in (2, 3):
            moves = "R U’, F2\nD"
            result = shortcube("--size", str(size), "--scramble", moves, text="")
            self.assert_solves(cube.apply(cube.solved(size), moves), result)
            self.assertLessEqual(cube.count(result.stdout), 4)
        self.solve_all([cube.apply(scrambled(2, 3), "M E"), scrambled(2, 2, 30)], *NARROW)

    def test_a_caller_need_not_close_the_pipe_or_end_the_line(self):
        for size in (2, 3, 5):
            for end in ("\n", ""):
                process = self.start([*SHORTCUBE, *NARROW])
                print(scrambled(1, size), end=end, file=process.stdin, flush=True)
                self.assertEqual(process.wait(60), 0)

    def test_a_state_that_comes_in_parts_down_a_non_blocking_pipe(self):
        for options in ([], ["--batch"]):
            reader, writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
            process = self.start([*SHORTCUBE, *NARROW, "--json", *options], stdin=reader)
            os.close(reader)
            for part in (STATE[:24], STATE[24:54], STATE[54:] + "\n"):
                time.sleep(0.1)
                os.write(writer, part.encode())
            self.assertEqual(json.loads(process.stdout.readline())["state"], STATE)
            os.close(writer)
            self.assertEqual(process.wait(60), 0)

    def test_waiting_for_the_state_is_not_counted(self):
        process = self.start([*SHORTCUBE, "--json", "--time", "60"])
        time.sleep(2)
        answer = json.loads(process.communicate(cube.apply(cube.SOLVED, "R"))[0])
        self.assertLess(answer["seconds"], 1.9)


class Choices(SolverTest):
    def test_the_outer_metric_has_only_outer_and_wide_turns(self):
        states = [STATE, cube.apply(cube.SOLVED, "M 2U")]
        for answer in self.solve_all(states, "--metric", "outer", *NARROW):
            self.assertRegex(answer["moves"] + " ", r"^([URFDLB]w?[2']? )+$")

    def test_a_target_is_reached_exactly(self):
        pattern = cube.apply(cube.SOLVED, "R2 L2 U2 D2 F2 B2 y")
        for state, target in ((STATE, pattern), (pattern, STATE), (STATE, scrambled(2))):
            result = shortcube(*NARROW, "--target", target, text=state)
            self.assertEqual(cube.apply(state, result.stdout), target)

    def test_a_limit_too_short_still_gets_an_answer(self):
        self.assert_solves(STATE, shortcube("--time", "0"))

    def test_little_memory_still_gets_an_answer(self):
        self.assert_solves(STATE, shortcube("--time", "0.5", "--memory", "1"))


class Output(SolverTest):
    def test_json_stages_add_up_to_the_answer(self):
        answer = json.loads(shortcube("--json", *NARROW).stdout)
        self.assertEqual(
            set(answer),
            {
                "reply",
                "state",
                "size",
                "moves",
                "count",
                "shortest",
                "stages",
                "held",
                "end_state",
                "turns",
                "seconds",
                "version",
                "settings",
            },
        )
        self.assertEqual(" ".join(stage["moves"] for stage in answer["stages"]), answer["moves"])
        self.assertEqual(sum(stage["count"] for stage in answer["stages"]), answer["count"])

    def test_explain_draws_each_stage_and_links_to_a_viewer(self):
        answer = json.loads(shortcube("--json", *NARROW).stdout)
        text = shortcube("--explain", *NARROW).stdout
        state = STATE
        for stage in answer["stages"]:
            state = cube.apply(state, stage["moves"])
            self.assertIn(stage["goal"], text)
            self.assertIn(f"{stage['moves']}\n\n{cube.show(state)}\n", text)
        link = text.split()[-1]
        self.assertRegex(link, r"^https://alpha\.twizzle\.net/edit/\?puzzle=5x5x5&[\w%+=&-]+$")
        query = parse_qs(urlsplit(link).query)
        self.assertEqual(query["alg"], [answer["moves"]])
        self.assertEqual(cube.apply(state, query["setup-alg"]), STATE)

    def test_a_batch_goes_on_after_bad_lines(self):
        lines = ["UUU", "", '\\"\x1b', "U" * 100_000, STATE + "\r"]
        result = shortcube("--batch", *NARROW, text="\n".join(lines))
        answers = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual([answer["line"] for answer in answers], [1, 3, 4, 5])
        self.assertEqual(["error" in answer for answer in answers], [True, True, True, False])
        self.assertEqual(result.returncode, 2)

    def test_a_terminal_sees_progress_and_ctrl_c_prints_the_best_so_far(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        process = self.start([*SHORTCUBE, STATE], stderr=terminal)
        os.close(terminal)
        self.assertRegex(os.read(screen, 1000).decode(), r"^\d+ moves after [\d.]+ s")
        process.send_signal(signal.SIGINT)
        moves = process.communicate(timeout=20)[0]
        self.assertEqual(process.returncode, 0)
        self.assertTrue(cube.is_solved(cube.apply(STATE, moves)))

    def test_help_and_version(self):
        self.assertIn("Examples", run([BINARY, "--help"]).stdout)
        self.assertRegex(run([BINARY, "--version"]).stdout, r"^shortcube \d+\.\d+\.\d+\n$")


class Bench(SolverTest):
    def test_a_run_repeats_and_compares_equal_with_itself(self):
        bench = [BINARY, "bench", "--tables", TABLES, "--cubes", "2", "--stages", "2"]
        saved = self.new_folder() / "lengths"

        def signature(*options):
            result = run([*bench, *options])
            self.assertEqual(result.returncode, 0, result.stderr)
            return result.stdout.partition("signature ")[2].splitlines()

        first = signature(*NARROW, "--save", saved)
        again = signature(*NARROW, "--against", saved)
        self.assertEqual(again[0], first[0])
        self.assertRegex(again[1], r"(  [+-]0\.000±0\.000){2}$")
        self.assertNotEqual(signature("--width", "400")[0], first[0])

        replayed = run([*bench, *NARROW, "--replay-reads"]).stdout
        self.assertRegex(replayed, rf"reads alone, by stage:(  \d\.\d+){{2}}\nsignature {first[0]}")


class Failures(SolverTest):
    def test_bad_input_is_refused_before_the_tables_are_touched(self):
        for options, cause in [
            ([STATE[1:]], "wrong length"),
            (["R" + cube.SOLVED[1:]], "wrong colour counts"),
            (["--scramble", "R u"], '"u" is wide to some'),
            (["R U R' U'"], "--scramble"),
            ([STATE, STATE], "--batch"),
            (["--face-order", "URF"], "--face-order takes"),
            (["--csv"], "--batch"),
            (["--target", "checkerbord"], "the patterns are"),
            (["--size", "2", "--scramble", "R", "--target", "superflip"], "2x2 lacks"),
            (["--scramble", "R", "U"], "needs quotes"),
            (["--size", "3"], "size is given as 3"),
            (["--size", "8"], "2, 3, 4, 5, 6 or 7"),
            (["--target", "UUU"], "target: wrong length"),
            (["--batch", "--target", "UUU"], "target: wrong length"),
            (["--time", "nan"], "--time takes"),
            (["--time", "-1"], "--time takes"),
            (["--time"], "--time takes"),
            (["--width", "1e99"], "--width takes"),
            (["--memory", "lots"], "--memory takes"),
            (["--metric", "quarter"], "all or outer"),
            (["--time", "1", "--width", "1"], "not both"),
            (["--explain", "--batch"], "--explain"),
            (["--fast"], "unknown option"),
        ]:
            with self.subTest(options):
                self.assert_fails(shortcube("--tables", "no such folder", *options), 2, cause)

    def test_endless_input_is_refused(self):
        endless = self.start(["yes", " "])
        result = subprocess.run(
            SHORTCUBE, stdin=endless.stdout, capture_output=True, text=True, timeout=20
        )
        self.assert_fails(result, 2, "longer than 65536 bytes")

    def test_a_named_folder_is_only_read(self):
        folder = self.new_folder()
        self.assert_fails(shortcube("--tables", folder), 3, f"tables --size 5 --tables {folder}")
        self.assertEqual(list(folder.iterdir()), [])

    def test_the_cache_folder_is_filled_on_first_use(self):
        cache = self.new_folder()
        process = self.start([BINARY, STATE], env={"XDG_CACHE_HOME": str(cache)})
        self.assertIn(f"Generating tables in {cache}/shortcube", process.stderr.readline())


if __name__ == "__main__":
    unittest.main()
