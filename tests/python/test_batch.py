"""Batches: JSON lines in, and JSON or CSV out."""

import csv
import io
import json
import random
import subprocess

from running import BINARY, NARROW, SHORTCUBE, SolverTest, cube, records, run, scrambled

from solver.checking.cubes import fresh_states

STATE = scrambled(1, 2)


class Lines(SolverTest):
    def test_objects_remarks_and_states_mix(self):
        name = 'é "😀"\\\n'
        lines = [
            "\ufeff# remark",
            {"id": name, "scramble": "R U2", "source": {"tags": [1.5e-9, None]}},
            json.dumps({"ID": name, "State": STATE, "target": "R", "size": 2}, ensure_ascii=False),
            {"id": -7, "scramble": "R", "size": 2.0, "target": None},
            scrambled(1, 3) + "\r" + scrambled(2, 3) + "\r",
        ]
        answers = records(lines, "--size", "3", *NARROW)
        self.assertEqual([answer["line"] for answer in answers], [2, 3, 4, 5, 6])
        self.assertEqual([answer.get("id") for answer in answers], [name, name, -7, None, None])
        self.assertEqual([answer["size"] for answer in answers], [3, 2, 2, 3, 3])
        self.assertEqual(answers[0]["moves"], "U2 R'")
        self.assertEqual(cube.apply(STATE, answers[1]["moves"]), cube.apply(cube.solved(2), "R"))

    def test_fresh_cubes_of_each_size_share_a_batch(self):
        states = [state for size in (4, 2, 3, 4) for state in fresh_states(size, 2, size)]
        answers = self.solve_all(states, *NARROW)
        self.assertEqual([answer["state"] for answer in answers], states)

    def test_answers_say_what_made_them(self):
        (answer,) = records([STATE], "--time", "0.25", "--metric", "outer", "--within", "30")
        self.assertEqual(answer["version"], run([BINARY, "--version"]).stdout.split()[1])
        given = {"time": 0.25, "metric": "outer", "within": 30}
        others = {"width": None, "memory": None, "threads": 1, "any_orientation": False}
        others["answers"] = None
        self.assertEqual(answer["settings"], given | others)

    def test_bad_lines_have_their_kinds_and_keep_their_ids(self):
        for line, kind in [
            ({"id": 1}, "no-cube"),
            ({"id": 1, "state": 5}, "bad-json"),
            ({"id": 1, "state": STATE, "scramble": "R"}, "mismatch"),
            ({"id": 1, "scramble": "R", "size": 9}, "bad-option"),
            ({"id": 1, "scramble": "R", "size": 2.5}, "bad-option"),
            ('[{"scramble": "R"}]', "bad-json"),
            ("[", "bad-json"),
            ({"id": [1], "state": STATE}, "bad-json"),
            ('{"state": "U", "state": "R"}', "bad-json"),
            ('{"state": "\\ud800"}', "not-text"),
            ('{"a": ' + "[" * 9999, "too-long"),
        ]:
            (answer,) = records([line], "--check")
            self.assertEqual(answer["kind"], kind, line)
            self.assertEqual("id" in answer, isinstance(line, dict) and line["id"] == 1)

    def test_damaged_json_is_refused_or_read_as_python_reads_it(self):
        draw = random.Random(1)
        whole = b'{"id": "a\\u00e9\\n\xc3\xa9", "n": [-1.5e+3, true, {}], "scramble": "R"}'
        lines = []
        for _ in range(2000):
            at = draw.randrange(1, len(whole))
            extra = bytes(draw.choices(b'{}[]",:\\u019e-. \xff\xed', k=draw.randrange(2)))
            lines.append(whole[:at] + extra + whole[at + draw.randrange(2) :])
        command = [BINARY, "--batch", "--check", "--size", "2"]
        output = subprocess.run(command, input=b"\n".join(lines), capture_output=True).stdout
        for line, answer in zip(lines, map(json.loads, output.splitlines()), strict=True):
            try:
                name = json.loads(line.decode()).get("id")
                json.dumps(name, ensure_ascii=False).encode()
            except ValueError:
                self.assertIn(answer["kind"], ("bad-json", "not-text"), line)
            else:
                self.assertEqual(answer.get("id"), name, line)

    def test_csv_keeps_text_as_text(self):
        risky = ["=1+1", "+A1", "-2", "@x", "\t=1", "007", "1-2", "Mar1", "true", 10**18]
        safe = ['a,"b"\n', "cube 7", 12]
        digits = STATE.translate(str.maketrans(cube.FACES, "012345"))
        lines = [json.dumps({"id": name, "state": digits}) for name in risky + safe]
        result = run([*SHORTCUBE, "--batch", "--csv"], "\n".join([*lines, "=UUU"]))
        *rows, bad = csv.DictReader(io.StringIO(result.stdout))
        self.assertEqual([row["id"] for row in rows], [*(f"'{n}" for n in risky), *map(str, safe)])
        self.assertEqual((rows[0]["state"], rows[0]["metric"]), ("'" + digits, "all"))
        self.assertTrue(cube.is_solved(cube.apply(STATE, rows[0]["moves"])))
        self.assertEqual((bad["kind"], bad["moves"], result.returncode), ("unknown-letter", "", 2))
