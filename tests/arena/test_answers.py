"""Tasks, and the reward for a reply."""

import json
import random
import unittest

from solver.arena import reward, solving
from solver.arena.environment import tasks
from solver.arena.environment.reply import moves_in
from solver.arena.environment.scoring import score
from support import WithFolder, arena, cube, undo

INFO = {"state": cube.apply(cube.solved(3), "F2 U R'"), "par": 3}


def lines_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


class Replies(unittest.TestCase):
    def test_replies_as_models_write_them(self):
        for reply in [
            "R U' F2",
            "RU'F2",
            "First I try L D.\n\nR U' F2\n\n",
            "<answer>L</answer> No, wait.\n<answer>R U' F2</answer>\nGood luck!",
            "I will use <answer> tags.\n<ANSWER>\nR\nU'\nF2\n</ANSWER>",
            "<think>L L L</think>\r\nR U’ F2\r\n",
            "<answer>R U' F2",
            "Here:\n```text\nR U′ F2\n```\n",
            "<answer>\n```\nR U' F2\n```\n</answer>",
            "<answer>`R` `U'` `F2`</answer>",
            "```R U' F2```",
            "R U` F2",
            "**Final answer:** `R U' F2`",
            "**R U' F2** (3 moves)",
            "The solution is R, U', F2.",
            "> - R U' F2\n\n---",
            "<answer>\n1. R\n2. U'\n3. F2\n</answer>",
            '["R", "U\'", "F2"]',
            "R → U' → F2",
            "\\[\n\\boxed{R\\ U^{\\prime}\\ F^2}\n\\]",
            "$\\boxed{R \\, U' \\, F2}$",
        ]:
            with self.subTest(reply):
                self.assertEqual(moves_in(reply, 3), ["R", "U'", "F2"])

    def test_an_answer_with_anything_else_in_it_has_no_moves(self):
        for reply in ["", "I cannot.", "R U' F3", "R x", "Rw", "M", "r u", "(R U)2", "(R U)'"]:
            self.assertEqual(moves_in(reply, 3), [], reply)
        self.assertEqual(moves_in("R U' F2\n<answer></answer>", 3), [])
        self.assertEqual(moves_in("Rw2 U", 5), ["Rw2", "U"])
        self.assertEqual(moves_in("2R U", 5), [])

    def test_the_parts_and_their_weights(self):
        for reply, total, parts in [
            ("R U' F2", 1.5, (1, 1, 1)),
            ("R U' F F L L'", 1.35, (1, 0.5, 1)),
            ("R U' F2 D", 0.2, (0, 0, 1)),
            ("R U' F2 Q", 0, (0, 0, 0)),
        ]:
            scored = score(reply, INFO)
            self.assertAlmostEqual(scored["reward"], total)
            self.assertEqual((scored["correctness"], scored["efficiency"], scored["format"]), parts)
        self.assertEqual(reward("R U' F2", INFO | {"par": 9}), 1.5)

    def test_reward_takes_what_a_training_library_passes(self):
        for content in ["R U' F2", [{"type": "text", "text": "R U' F2"}]]:
            chat = [{"role": "assistant", "content": content}, {"role": "user", "content": "L"}]
            self.assertEqual(reward(prompt=[], completion=chat, answer="", info=INFO), 1.5)
        self.assertEqual(reward([{"role": "assistant", "content": None}], INFO), 0)
        for completion, info in [(None, INFO), ("R", {}), ("R", INFO | {"version": 2})]:
            self.assertRaises(ValueError, reward, completion, info)

    def test_megabytes_of_anything(self):
        # A step that took quadratic time would not finish these.
        for piece in ["<answer>", "`", " ", "R ", "\n", "(1", "<", "a:", "\\", "-", "```a"]:
            self.assertEqual(reward(piece * 1_000_000 + "\n<answer>R U' F2</answer>", INFO), 1.5)
            for repeats in (99_000 // len(piece), 1_000_000):
                self.assertLessEqual(reward(piece * repeats + "x", INFO), 0.2)

    def test_any_text_gets_a_score(self):
        draw = random.Random(1)
        pieces = [*"RUF2'`*\n :\\{}(\ud800", "<answer>", "</answer>", "```"]
        for _ in range(3000):
            self.assertLessEqual(reward("".join(draw.choices(pieces, k=12)), INFO), 1.5)


class Commands(WithFolder):
    def test_each_level_has_its_cube_and_an_answer_at_par(self):
        rows = lines_of(arena("tasks", "--level", "0..4", "--count", 2, "--seed", 7))
        shapes = [(0, 2, 4), (1, 2, 8), (2, 3, 6), (3, 3, 12), (4, 3, 20)]
        for size, length in [(4, 70), (5, 4)]:
            rows += lines_of(arena("tasks", "--size", size, "--moves", length, "--count", 2))
            shapes.append((None, size, length))
        for row, (level, size, length) in zip(rows, [s for s in shapes for _ in "12"], strict=True):
            info = row["info"]
            self.assertEqual((info["level"], cube.count(info["scramble"])), (level, length))
            self.assertEqual(info["state"], cube.apply(cube.solved(size), info["scramble"]))
            self.assertIn(cube.show(info["state"]), row["prompt"][-1]["content"])
            self.assertTrue(cube.is_solved(cube.apply(info["state"], row["answer"])))
            self.assertTrue(cube.count(row["answer"]) == info["par"] <= length)
            self.assertEqual(reward(row["answer"], info), 1.5)

    def test_a_seed_fixes_the_tasks_whatever_the_count(self):
        first, more, other = (
            list(tasks.make(tasks.LEVELS[4], count, seed))
            for count, seed in [(1, 0), (2, 0), (1, 1)]
        )
        self.assertEqual(first, more[:1])
        self.assertEqual(len({row["info"]["state"] for row in more + other}), 3)
        self.assertEqual(next(tasks.make(tasks.LEVELS[0], 1, 0))["info"]["scramble"], "R2 F R U2")

    def test_par_is_the_shorter_of_the_solver_and_the_scramble(self):
        deep = cube.scramble(1, 5, 30)
        scrambled = [(2, cube.scramble(1, 2, 40)), (4, cube.scramble(1, 4, 100)), (5, deep)]
        two, four, undone = solving.par_answers(scrambled)
        self.assertLessEqual(cube.count(two), 11)
        self.assertLessEqual(cube.count(four), 55)
        self.assertEqual(undone, undo(deep))

    def test_score_goes_on_past_bad_lines(self):
        good = json.dumps({"info": INFO, "reply": "R U’ F2"}, ensure_ascii=False)
        bad = ["{", json.dumps({"info": INFO, "reply": None}), '{"reply": "R"}', "[" * 100_000]
        done = arena("score", text="\r\n".join(["\ufeff" + good, "", *bad, good]))
        rows = lines_of(done)
        self.assertEqual([row.get("reward") for row in rows], [1.5, None, None, None, None, 1.5])
        self.assertEqual(([row["line"] for row in rows[1:5]], done.returncode), ([3, 4, 5, 6], 2))
        self.assertEqual(rows[0]["info"], INFO)

    def test_bad_options_are_named(self):
        for args, cause in [
            (["--level", 5], "0 to 4"),
            (["--size", 3], "--moves"),
            (["--size", 6, "--moves", 3], "choose from"),
            (["--count", 0], "from 1"),
        ]:
            done = arena("tasks", *args)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(cause, done.stderr)

    def test_a_closed_pipe_is_quiet(self):
        process = self.spawn("tasks", "--level", 0, "--count", 300)
        process.stdout.close()
        self.assertEqual((process.stderr.read(), process.wait()), ("", 141))
