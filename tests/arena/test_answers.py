"""The reward for a reply, and its progress."""

import json
import random
import unittest
from types import SimpleNamespace

from solver.arena import reward
from solver.arena.environment import tasks
from solver.arena.environment.progress import progress
from solver.arena.environment.reply import moves_in
from solver.arena.environment.scoring import score
from support import WithFolder, arena, cube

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
            "I'll put it in <answer> tags.\nR U' F2",
            "It goes between <answer> and </answer>.\nR U' F2",
            "Here’s my solution: R U' F2",
            "That undoes the scramble. **Final answer**: R U' F2",
            "So the moves are R U' F2!",
            "Based on my analysis, I'd say this 3x3 Rubik's cube can be solved with: R U' F2",
            "L D was wrong. The solution is R U' F2",
            "Lösung: R U' F2",
            "[R U' F2]",
            "[R, U', F2]",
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
            "\\boxed{\\text{R}\\:\\text{U}'\\:\\text{F}^2}",
            "\\boxed{R U^{'} F^{2}}",
            "答案：R U' F2 ✅",
            "<answer><|begin_of_box|>R U' F2<|end_of_box|></answer>",
            "R U' F2<|im_end|>",
            "R U' F2<｜end▁of▁sentence｜>",
            "<|begin_of_solution|>\nR U' F2\n<|end_of_solution|>",
            "**[Thinking]**\nThree faces have moved.\n<answer>R U' F2</answer>",
            "analysis of the net:\n<answer>R U' F2</answer>",
        ]:
            with self.subTest(reply):
                self.assertEqual(moves_in(reply, INFO["state"]), ["R", "U'", "F2"])

    def test_an_answer_with_anything_else_in_it_has_no_moves(self):
        for reply in ["", "I cannot.", "R U' F3", "R x", "Rw", "M", "r u", "(R U)2", "(R U)'"]:
            self.assertEqual(moves_in(reply, INFO["state"]), [], reply)
        self.assertEqual(moves_in("R U' F2\n<answer></answer>", INFO["state"]), [])
        self.assertEqual(moves_in("Rw2 U", cube.solved(5)), ["Rw2", "U"])
        self.assertEqual(moves_in("2R U", cube.solved(5)), [])

    def test_only_the_final_answer_is_scored(self):
        right, tagged = "R U' F2", "<answer>R U' F2</answer>"
        for reply, expected in [
            (f"<think>{tagged}</think>I give up", 0),
            (f"{tagged}</think>I give up", 0),
            (f"<think>then </think>, I mean {tagged}</think>I give up", 0),
            (f"<Thinking>{tagged}</Thinking>", 0),
            (f"[THINK]{tagged}[/THINK]No idea.", 0),
            (f"<|channel|>analysis<|message|>{tagged}<|channel|>final<|message|>No idea.", 0),
            (f"<|channel|>analysis<|message|>L<|channel|>final<|message|>{right}", 1.5),
            (f"<think>Perhaps\n{right}", 0),
            (f"<think>Perhaps {tagged}", 0),
            (f"<think><answer>L</answer></think>{right}", 1.5),
            (f"<answer>L</answer></think>\n{right}", 1.5),
            (f"{tagged}<reasoning>or <answer>L</answer></reasoning>", 1.5),
            (f"{tagged}\nIt is inside <answer></answer>, as asked.", 1.5),
            (f"{tagged}\nIt is between `<answer>` and `</answer>`.", 1.5),
            (f"{tagged}\nI used <answer>...</answer> as asked.", 1.5),
            (f"{tagged}\nI used the <answer> tag.", 1.5),
            (f"{tagged}\nNo: <answer>I give up</answer>", 0),
            (f"<answer>{right}", 0),
            ("<answer>R U'", 0),
            (f"<answer>\n{right}\n</ans", 0),
            (f"So <answer> the moves are {right}", 0),
            (f"{tagged} No, wait: <answer>L", 0),
            (f"{tagged}\n<answer>", 0),
            (f"<answer>F F F: {right}</answer>", 0),
            (f"<answer>F F F is {right}</answer>", 0),
            (f"The answer is not: {right}", 0),
            (f"The answer is not:\n{right}", 0),
            (f"<answer>FFF: {right}</answer>", 0),
            (f"<answer>r u: {right}</answer>", 0),
            (f"This doesn’t work, sadly: {right}", 0),
            ("The down face: D D D", 0),
            (f"Wrong answer: {right}", 0),
            (f"I doubt that the answer is {right}", 0),
            (f"~~{right}~~", 0),
            ("BLURB", 0),
            ("<answer>FULL BLUR</answer>", 0),
            ("[R, U]", 0),
            ("[R: U]", 0),
            ("[R U', F2]", 0),
            ("<answer>[[R U'], F2]</answer>", 0),
        ]:
            with self.subTest(reply):
                self.assertEqual(reward(reply, INFO), expected)
        self.assertEqual(
            reward("RUF", {"state": cube.apply(cube.solved(3), "F' U' R'"), "par": 3}), 1.5
        )

    def test_each_family_of_models_marks_its_thinking_in_its_own_way(self):
        for opens, closes in [
            ("<seed:think>", "</seed:think>"),
            ("<mm:think>", "</mm:think>"),
            ("<longcat_think>", "</longcat_think>"),
            ("◁think▷", "◁/think▷"),
            ("[THINK]", "[/THINK]"),
            ("<|begin_of_thought|>", "<|end_of_thought|>"),
            ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
            ("<|channel>thought\n", "<channel|>"),
            ("analysis", "assistantfinal"),
        ]:
            with self.subTest(opens):
                thought = f"{opens}Try <answer>R U' F2</answer>."
                self.assertEqual(reward(thought, INFO), 0)
                self.assertEqual(reward(f"{thought}{closes}I give up", INFO), 0)
                self.assertEqual(reward(f"{opens}Try <answer>L</answer>{closes}R U' F2", INFO), 1.5)

    def test_three_layers_may_turn_only_from_the_6x6_on(self):
        for size, expected in ((5, 0), (6, 1.5), (7, 1.5)):
            info = {"state": cube.apply(cube.solved(size), "3Rw'"), "par": 1}
            self.assertEqual(reward("<answer>3Rw</answer>", info), expected)

    def test_an_echo_of_the_net_is_no_answer_even_if_its_last_row_would_solve(self):
        for size in range(2, 8):
            info = {"state": cube.apply(cube.solved(size), "D2"), "par": 1}
            net = cube.show(info["state"])
            cut = "\n".join(net.splitlines()[: size + 1])
            for reply in [net, f"```\n{net}\n```", f"<answer>{net}</answer>", cut, info["state"]]:
                self.assertEqual(reward(reply, info), 0, reply)
            self.assertEqual(reward(f"{net}\nD2", info), 1.5)

    def test_messages_and_parts_as_dicts_or_objects(self):
        right = "<answer>R U' F2</answer>"
        for make in (dict, SimpleNamespace):
            for parts, expected in [
                ([make(type="thinking", text=right), make(type="text", text="I give up")], 0),
                ([make(type="thinking", thinking=right)], 0),
                ([make(text=right, thought=True)], 0),
                ([make(type="reasoning", text="Hm"), make(type="text", text="R U' F2")], 1.5),
                ([make(type="text", text="R U"), make(type="text", text="' F2")], 1.5),
                (right, 1.5),
                (None, 0),
            ]:
                said = make(role="assistant", content=parts, reasoning_content=right)
                for completion in (said, [make(role="user", content=right), said]):
                    self.assertEqual(reward(completion, INFO), expected, completion)

    def test_a_batch_as_trl_passes_it(self):
        replies = ["R U' F2", [{"role": "assistant", "content": "R"}], ""]
        columns = {"prompts": [[]] * 3, "answer": [""] * 3, "trainer_state": object()}
        self.assertEqual(reward(completions=replies, info=[INFO] * 3, **columns), [1.5, 0.2, 0])
        self.assertRaises(ValueError, reward, completions=replies, info=[INFO])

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
        for piece in [
            "<answer>",
            "`",
            " ",
            "R ",
            "\n",
            "(1",
            "<",
            "a:",
            "\\",
            "-",
            "```a",
            "[",
            "[R,",
            "the ",
            ". ",
            "</think>",
            "<|a",
        ]:
            self.assertEqual(reward(piece * 1_000_000 + "\n<answer>R U' F2</answer>", INFO), 1.5)
            for repeats in (99_000 // len(piece), 1_000_000):
                self.assertLessEqual(reward(piece * repeats + "x", INFO), 0.2)

    def test_any_text_gets_a_score(self):
        draw = random.Random(1)
        pieces = [*"RUF2'`*\n :\\{}(\ud800", "<answer>", "</answer>", "```", "<think>", "[", "]"]
        for _ in range(3000):
            self.assertLessEqual(reward("".join(draw.choices(pieces, k=12)), INFO), 1.5)


class Score(WithFolder):
    def test_score_goes_on_past_bad_lines(self):
        good = json.dumps({"info": INFO, "reply": "R U’ F2"}, ensure_ascii=False)
        bad = ["{", json.dumps({"info": INFO, "reply": None}), '{"reply": "R"}', "[" * 100_000]
        done = arena("score", text="\r\n".join(["\ufeff" + good, "", *bad, good]))
        rows = lines_of(done)
        self.assertEqual([row.get("reward") for row in rows], [1.5, None, None, None, None, 1.5])
        self.assertEqual(([row["line"] for row in rows[1:5]], done.returncode), ([3, 4, 5, 6], 2))
        self.assertEqual(rows[0]["info"], INFO)

    def test_a_bad_byte_costs_its_line_and_an_odd_number_nothing(self):
        good = json.dumps({"info": INFO, "reply": "R U' F2", "reward": 0}).encode()
        odd = good[:-1] + b', "usage": {"total_tokens": 1e999}}'
        cut = good[:-1] + b', "finish_reason": "length"}'
        file = self.folder / "replies.jsonl"
        file.write_bytes(b"\n".join([good, good.replace(b"F2", b"\xff"), odd, cut, b"\0" * 99]))
        done = arena("score", file)
        rows = lines_of(done)
        self.assertEqual([row.get("reward") for row in rows], [1.5, None, 1.5, 0])
        self.assertEqual(rows[1], {"line": 2, "error": "this line is not UTF-8"})
        self.assertEqual((rows[2]["usage"], rows[2]["reward_version"]), ({"total_tokens": None}, 2))


class Progress(unittest.TestCase):
    def test_it_is_the_share_of_the_way_that_was_gone(self):
        [task] = tasks.make(tasks.Kind(3, 8, exact=True), 1, 0)
        way = task["answer"].split()
        astray = "R" if way[0][0] in "UD" else "U"
        for reply, expected in [
            (task["answer"], 1),
            (" ".join(way[:2]), 0.25),
            (" ".join([astray, astray + "'", *way[:6]]), 0.75),
            (astray, -1 / 9),
            ("R R'", 0),
            ("I give up", 0),
        ]:
            self.assertAlmostEqual(progress(reply, task["info"]), expected, msg=reply)

    def test_a_start_on_a_long_answer_counts_though_no_search_would_find_the_rest(self):
        [task] = tasks.make(tasks.Kind(4, 24), 1, 0)
        start = " ".join(task["answer"].split()[:3])
        self.assertEqual(progress(start, task["info"], task["answer"]), 3 / 24)

    def test_an_earlier_par_is_no_yardstick_and_an_impossible_cube_has_none(self):
        self.assertAlmostEqual(progress("R", INFO | {"par": 24}), 1 / 3)
        self.assertIsNone(progress("R", {"state": "F" + cube.solved(3)[1:], "par": 3}))
