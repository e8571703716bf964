"""States from scanners and other programs, their slips, and targets."""

import json
import os
import pty
import re
import subprocess
import sys

from running import (
    BINARY,
    NARROW,
    ROOT,
    SHORTCUBE,
    SolverTest,
    cube,
    records,
    run,
    scrambled,
    solver_sizes,
)


def faces_of(state):
    area = len(state) // 6
    return {face: state[at * area : (at + 1) * area] for at, face in enumerate(cube.FACES)}


def in_order(state, order):
    return "".join(faces_of(state)[face] for face in order)


def checked(state, *options):
    """With no tables, which checking does not need."""
    command = [BINARY, "--tables", "none", "--check", "--json", *options]
    return json.loads(run(command, state).stdout)


class States(SolverTest):
    def test_digits_and_other_orders_of_faces(self):
        for size in solver_sizes():
            state = scrambled(1, size, 40).translate(str.maketrans(cube.FACES, "012345"))
            for text in (in_order(state, "ULFRBD"), cube.show(state)):
                self.assertEqual(checked(text, "--face-order", "ulfrbd")["state"], state)
        self.assertEqual(run([BINARY, "--check"], f"# scan 1\n{state}").stdout, state + "\n")

    def test_a_whole_state_in_another_order_is_answered_with_the_pipe_open(self):
        process = self.start([BINARY, "--check", "--face-order", "ULFRBD"])
        print(in_order(scrambled(1, 3), "ULFRBD"), file=process.stdin, flush=True)
        self.assertEqual(process.wait(60), 0)

    def test_stickers_are_counted_in_the_order_given(self):
        stickers = list(cube.solved(3))
        stickers[5], stickers[10] = "R", "U"
        fault = checked(in_order("".join(stickers), "ULFRBD"), "--face-order", "ULFRBD")
        self.assertEqual((fault["kind"], sorted(fault["stickers"])), ("flipped-edge", [5, 28]))

    def test_each_slip_is_named(self):
        for size in solver_sizes():
            state, area = scrambled(1, size, 40), size * size
            front = faces_of(state)["F"]
            left_turn = "".join(front[column::size] for column in reversed(range(size)))
            mirrored = "".join(state[at : at + size][::-1] for at in range(0, len(state), size))
            for text, kind, words, faces in [
                (in_order(state, "ULFRBD"), "face-order", "the order ULFRBD", []),
                (in_order(state, "BDFULR"), "face-order", "the order BDFULR", []),
                (state[:area][::-1] + state[area:], "turned-face", "U were turned upside", [0]),
                (state.replace(front, left_turn), "turned-face", "a quarter clockwise", [2]),
                (in_order(state, "ULFDRB"), "swapped-faces", "R and L", [1, 4]),
                (mirrored, "mirrored-faces", "left to right", []),
            ]:
                fault = checked(text)
                self.assertEqual(fault["kind"], kind, (size, fault))
                self.assertIn(words, fault["error"])
                self.assertEqual(sorted({at // area for at in fault["stickers"]}), faces)
            advice = checked(state, "--face-order", "ULFRBD")["error"]
            self.assertRegex(advice, "URFDLB.*--face-order")

    def test_two_slips_that_the_colours_cannot_tell_apart_are_both_named(self):
        state = scrambled(1, 3).translate(str.maketrans(cube.FACES, "012345"))
        fault = checked(in_order(state, "ULFDRB"))
        self.assertEqual(fault["kind"], "scanning-slip")
        self.assertRegex(fault["error"], "R and L.*mirrored")

    def test_moves_and_several_states_point_to_their_options(self):
        for moves in ("R", "[R, U]", cube.scramble(1), cube.scramble(1, 2, 18), "r u' // pair"):
            self.assertIn("--scramble", checked(moves)["error"])
        for times in (2, 4, 3000):
            self.assertIn("--batch", checked(f"{scrambled(1, 2)}\n" * times)["error"])


class Unknowns(SolverTest):
    def test_any_one_sticker_is_filled_in(self):
        for size in solver_sizes():
            state = scrambled(3, size, 60)
            texts = [state[:at] + "?" + state[at + 1 :] for at in range(len(state))]
            self.assertEqual({each.get("state") for each in records(texts, "--check")}, {state})

    def test_a_colour_that_was_never_seen_gets_its_usual_letter(self):
        state = scrambled(3, 3).translate(str.maketrans(cube.FACES, "WRGYOB"))
        self.assertEqual(checked(state.replace("O", "?"))["state"], state)

    def test_only_the_stickers_that_could_differ_are_named(self):
        stickers = list(scrambled(3, 4))
        centres = [at for at in range(96) if at % 16 in (5, 6, 9, 10)]
        swappable = [centres[0], next(at for at in centres if stickers[at] != stickers[centres[0]])]
        for at in [0, *swappable]:
            stickers[at] = "?"
        fault = checked("".join(stickers))
        self.assertEqual((fault["kind"], fault["stickers"]), ("unknown-stickers", swappable))

    def test_parity_decides_between_two_unknown_edges(self):
        stickers = list(cube.solved(3))
        stickers[10] = stickers[19] = "?"
        self.assertEqual(checked("".join(stickers))["state"], cube.solved(3))

    def test_a_wrong_sticker_beside_them_is_not_hidden(self):
        fault = checked(in_order("?D" + cube.solved(3)[2:], "FURDLB"), "--face-order", "FURDLB")
        self.assertEqual((fault["kind"], fault["stickers"]), ("no-cube-fits", [10]))


class Scrambles(SolverTest):
    def test_a_batch_takes_them_as_timers_write_them(self):
        moves = ["R2 D F' L U2 B", "F U' R2 D B'"]
        expected = [cube.apply(cube.solved(3), each) for each in moves]
        summary = "Generated By csTimer on 2024-01-31\nsolves/total: 2/2\n\nTime List:\n"
        for export in [
            "{}\n{}",
            "1. {}\r\n2) {}",
            "1\t{}\n2\t{}",
            "No.;Time;Comment;Scramble;Date;P.1\n1;9.81;R U;{};2024-01-31;9.81\n2;DNF;;{};;",
            '\ufeffTime,Comment,Scramble\n9.81,"good, for once",{}\n1:02.50,,"{}"',
            "sep=;\nScramble;Time\n{};9.81\n{};12.00",
            '"9.81";"{}";"2024-01-31T10:00:00.000Z"\n"12.00";"{}";"2024-01-31T10:01:00.000Z"',
            summary + "1. (9.81)   {} \n2. 14.56+[a lock-up]   {}   @2024-01-31 10:00:00",
            summary + "1. 9.81=4.00+5.81   {}\n2. 14.56=7.00+7.56   {}",
            'Time,Comment,Scramble\n9.81,"a ""pop""\r\n\n# R U,\nscramble",{}\n12.00,5" high,{}',
            '\ufeff"9.81";"{}";"two\nlines"\n"12.00";"{}";"5" "',
        ]:
            answers = records([export.format(*moves)], "--check", "--size", "3")
            self.assertEqual([each.get("state") for each in answers], expected, export)

    def test_a_bad_row_gets_its_own_error(self):
        lines = ["No.,Scramble", "1,R Q'", "2,", "3,R"]
        kinds = [each.get("kind") for each in records(lines, "--check", "--size", "3")]
        self.assertEqual(kinds, ["bad-move", "no-cube", None])

    def test_no_row_is_passed_over_or_taken_for_a_solved_cube(self):
        for lines, expected in [
            (
                ["Generated By csTimer", "1. 9.81", "2. 9.50  @2024-01-31", "3. 9.00  R U"],
                [(2, "no-cube"), (3, "no-cube"), (4, None)],
            ),
            (["Generated By csTimer", "Time List:", "9.81 9.50"], [(3, "unknown-letter")]),
            (
                ["Scramble,Comment", 'R U,"two', 'lines"', "F D,", 'R F,"open', "U D,"],
                [(2, None), (4, None), (5, "no-cube")],
            ),
        ]:
            answers = records(lines, "--check", "--size", "3")
            self.assertEqual([(each["line"], each.get("kind")) for each in answers], expected)

    def test_an_error_quotes_what_can_be_seen_and_escapes_the_rest(self):
        for line, quoted in [
            ("R' \u0412", '"\u0412" (with U+0412) is not a move'),
            ("UUU\U0001f7e5", 'letter "\U0001f7e5" (with U+1F7E5) after 3'),
            ("R' U' F' " + "\u00e9" * 21, '"' + "\u00e9" * 20 + '..."'),
            ("R' \u202e\u009b", r'"\xE2\x80\xAE\xC2\x9B" is'),
        ]:
            self.assertIn(quoted, records([line], "--check")[0]["error"])
        for broken in [b"\xc3", b"\xc3R", b"\xe0\x83\xa9", b"\xed\xa0\x80"]:
            result = run([*SHORTCUBE, "--check", "--scramble", broken])
            self.assert_fails(result, 2, f'"\\x{broken[0]:X}')
            self.assertTrue(result.stderr.isascii())


class Targets(SolverTest):
    def test_moves_are_made_on_a_solved_cube_in_the_cubes_own_colours(self):
        colours = str.maketrans(cube.FACES, "WRGYOB")
        state = cube.apply(scrambled(1, 3), "x").translate(colours)
        result = run([*SHORTCUBE, *NARROW, "--target", "[r, U] y"], state)
        wanted = cube.apply(cube.solved(3), "[r, U] y").translate(colours)
        self.assertEqual(cube.apply(state, result.stdout), wanted)

    def test_a_state_with_a_slip_of_the_finger_is_not_taken_for_moves(self):
        for letter in "S2x'":
            for gap in ("", " "):
                target = gap.join(scrambled(1)[:70] + letter + scrambled(1)[71:])
                self.assertRegex(checked("", "--target", target)["kind"], "^target-(unknown|wrong)")

    def test_each_named_pattern_is_reached_from_a_solved_cube(self):
        listed = run([BINARY, "--help"]).stdout.partition("Patterns:")[2].partition(".")[0]
        names = re.findall(r"[\w-]+", listed)
        for size in (3, 4, 5):
            answers = records([{"target": name} for name in names], "--size", str(size), *NARROW)
            self.assertEqual(len({answer["target"] for answer in answers}), 12)
            for answer in answers:
                self.assertEqual(cube.apply(cube.solved(size), answer["moves"]), answer["target"])

    def test_patterns_look_like_their_names(self):
        for size, name, top in [
            (3, "Checkerboard", "UD" * 4 + "U"),
            (5, "checkerboard", "UD" * 12 + "U"),
            (3, "six spots", "FFFFUFFFF"),
            (3, "cube_in_cube", "FFFFUUFUU"),
            (3, "superflip", "UBULURUFU"),
        ]:
            self.assertEqual(
                faces_of(checked("", "--size", str(size), "--target", name)["target"])["U"], top
            )

    def test_any_orientation_leaves_out_the_closing_rotation(self):
        command = [*SHORTCUBE, "--size", "3", "--target", "M"]
        self.assertEqual(run(command).stdout, "R L' x'\n")
        self.assertEqual(run([*command, "--any-orientation"]).stdout, "R L'\n")

    def test_a_cube_with_no_fixed_centres_reaches_a_target_held_one_way_or_any(self):
        for size in (2, 4):
            line = {"state": scrambled(1, size), "target": "[R, U] F x y"}
            wanted = cube.apply(cube.solved(size), line["target"])
            (exact,), (free,) = (records([line], *NARROW, *o) for o in ([], ["--any-orientation"]))
            self.assertEqual(cube.apply(line["state"], exact["moves"]), wanted)
            self.assertNotRegex(free["moves"], "[xyz]")
            reached = cube.apply(line["state"], free["moves"])
            holds = [f"{up} y{n}" for up in ("", "x", "x2", "x'", "z", "z'") for n in range(4)]
            self.assertIn(wanted, [cube.apply(reached, hold) for hold in holds])


class Terminals(SolverTest):
    def typed(self, text, *options):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        process = self.start([BINARY, "--check", *options], stdin=terminal)
        os.close(terminal)
        os.write(keyboard, text.encode())
        return process.wait(60), process.stderr.read()

    def test_nobody_needs_ctrl_d(self):
        state = scrambled(1, 3)
        for text, code in [(state, 0), (state[::-1], 2), ("UUU\n", 2), ("R U'", 2), ("", 2)]:
            ending, said = self.typed(text + "\n")
            self.assertEqual(ending, code, text)
            self.assertNotIn("Ctrl-D", said)
        self.assertEqual(self.typed("", "--target", "superflip"), (0, ""))

    def test_no_command_complains_of_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for command in [
            [sys.executable, ROOT / "cube.py", "scramble"],
            [sys.executable, ROOT / "cube.py", "--help"],
            [sys.executable, ROOT / "check.py", "--help"],
            [sys.executable, "-m", "solver.arena", "--help"],
            [*self.solve_py(), "--help"],
            [*self.solve_py(), "--size", "2", "--scramble", "R"],
        ]:
            done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env={}, cwd=ROOT)
            self.assertEqual(done.stderr, b"", command)
