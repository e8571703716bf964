"""report, and the estimates behind it."""

import json
import os
import random
import re
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from solver.arena.environment import estimates, tasks
from support import ENVIRONMENT, ROOT, WithFolder, arena

SVG = "{http://www.w3.org/2000/svg}"


class Estimates(unittest.TestCase):
    def test_known_values(self):
        one_each = [(1, 1)] * 81 + [(0, 1)] * 182
        for counts in (one_each, [(8 * solved, 8) for solved, _ in one_each]):
            low, high = estimates.rate_interval(counts)
            self.assertEqual((round(low, 4), round(high, 4)), (0.2553, 0.3662))  # Wilson's
        self.assertAlmostEqual(estimates.rate_interval([(0, 1)] * 20)[1], 0.1611, 4)
        self.assertAlmostEqual(estimates.pass_at(2, [(1, 4), (0, 4), (3, 4)]), (0.5 + 0 + 1) / 3)
        self.assertLess(estimates.paired_interval([1] * 5, 1)[0], 0)  # a sign test gives 0.06
        self.assertGreater(estimates.paired_interval([1] * 6, 1)[0], 0)  # and here 0.03

    def test_the_intervals_hold_the_truth_19_times_in_20(self):
        draw = random.Random(1)
        for count, samples in [(20, 1), (40, 4)]:
            rates = differences = 0
            for _ in range(400):
                ease = [draw.random() for _ in range(count)]
                strong, weak = (
                    [sum(draw.random() < e * skill for _ in range(samples)) for e in ease]
                    for skill in (1, 0.6)
                )
                low, high = estimates.rate_interval([(solved, samples) for solved in weak])
                rates += low <= 0.3 <= high
                gaps = [(a - b) / samples for a, b in zip(strong, weak, strict=True)]
                low, high = estimates.paired_interval(gaps, 1)
                differences += low <= 0.2 <= high
            self.assertTrue(370 <= rates < 400 and 370 <= differences < 400, (rates, differences))


class Reports(WithFolder):
    def test_the_documented_commands_rank_models_of_known_skill(self):
        page = (ROOT / "solver/docs/arena-eval.md").read_text()
        [commands] = [b for b in re.findall(r"(?s)```sh\n(.*?)```", page) if "stand_in.py" in b]
        for name in ("solver", "tests"):
            (self.folder / name).symlink_to(ROOT / name)
        path = f"{Path(sys.executable).parent}{os.pathsep}{ENVIRONMENT['PATH']}"
        printed = subprocess.run(
            ["sh", "-ec", commands.replace("stand_in.py", "stand_in.py --port 0")],
            cwd=self.folder,
            env=ENVIRONMENT | {"PATH": path},
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout
        ranks = re.findall(r"(?m)^(\d) +([\w-]+-\d+) ", printed)
        self.assertEqual(
            sorted(ranks), [("1", "strong-95"), ("2", "twin-a-75"), ("2", "twin-b-75")]
        )
        verdicts = re.findall(r"(?m) against .*% +(.*)$", printed)
        self.assertEqual(verdicts, ["strong-95 is better", "strong-95 is better", "tie"])
        chart = ElementTree.parse(self.folder / "depth.svg")
        self.assertEqual(len(chart.findall(f".//{SVG}circle")), 3 * 6)

        found = json.loads(arena("report", self.folder / "trial.jsonl", "--json").stdout)
        for model in found["models"]:
            truth = sum((int(model["name"][-2:]) / 100) ** depth for depth in range(1, 7)) / 6
            self.assertAlmostEqual(model["solve_rate"], truth, delta=0.11)  # three standard errors

    def test_its_figures_and_names(self):
        made = list(tasks.make(tasks.Kind(3, 2, exact=True), 2, 0))

        def row(model, effort, task, sample, moves, **more):
            settings = {"model": model, "base_url": "u", "request": {"effort": effort}}
            reply = " ".join(made[task]["answer"].split()[:moves])
            saved = {"version": 1, "settings": settings, "sample": sample, "reply": reply}
            return json.dumps(saved | made[task] | more) + "\n"

        usage = {"prompt_tokens": 10, "completion_tokens": 30}
        file, chart = self.folder / "replies.jsonl", self.folder / "chart.svg"
        rows = [
            row("a", 1, 0, 1, 2, usage=usage),
            row("a", 1, 0, 2, 1, usage=usage | {"completion_tokens": 50}),
            row("a", 1, 1, 1, 2, finish_reason="length"),
            row("a", 1, 1, 2, 0),
            "not JSON\n",
            row("a", 2, 0, 1, 0),
            row("<b>&\x1b", 1, 1, 1, 2),
        ]
        file.write_text("".join([*rows, rows[0]]))
        done = arena("report", file, "--json", "--svg", chart)
        found = json.loads(done.stdout)
        names = [model["name"] for model in found["models"]]
        self.assertEqual(names, ["<b>&?", 'a {"effort":1}', 'a {"effort":2}'])
        expected = {"rank": 1, "tasks": 2, "replies": 4, "solve_rate": 0.25, "progress": 0.375}
        expected |= {"pass_at": {"1": 0.25, "2": 0.5}, "cut_off": 1, "without_usage": 2}
        expected |= {"input_tokens": 10, "output_tokens": 40}
        self.assertEqual({name: found["models"][1][name] for name in expected}, expected)
        pairs = [(pair["tasks"], pair["difference"], pair["better"]) for pair in found["pairs"]]
        self.assertEqual(pairs, [(1, 1, None), (1, 0.5, None)])
        self.assertRegex(done.stderr, r"(?s)line 5, is passed over.*repeat")
        self.assertIn("<b>&?", [text.text for text in ElementTree.parse(chart).iter(f"{SVG}text")])
        self.assertIn("did not all answer the same tasks", arena("report", file).stdout)
        self.assertEqual(arena("report", file, "--svg", file).returncode, 2)

    def test_odd_facts_in_a_file_reach_neither_the_terminal_nor_the_chart(self):
        [task] = tasks.make(tasks.Kind(3, 1, exact=True), 1, 0)
        row = {"version": 1, "settings": {"model": "m"}, "reply": task["answer"]} | task
        odd = [{}, {"id": "b", "split": "\x1b[2J", "depth": None}, {"id": "c", "par": 10**400}]
        text = "\n".join(json.dumps(row | {"info": task["info"] | facts}) for facts in odd)
        done = arena("report", "-", "--svg", self.folder / "chart.svg", text=text)
        self.assertEqual((done.returncode, "\x1b" in done.stdout), (0, False))
        self.assertIn("3x3, 1 move ", done.stdout)
        self.assertIn("line 3, is passed over", done.stderr)

    def test_a_file_of_version_1_is_scored_again(self):
        done = arena("report", Path(__file__).parent / "fixtures/eval-1.jsonl")
        self.assertRegex(done.stdout, r"1 +m +3 +3 +66.7%")
        self.assertIn("scored again", done.stderr)
