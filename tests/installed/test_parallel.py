"""The manual's recipe for GNU parallel, which CI installs."""

import json
import os
import shlex
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from running import SHORTCUBE, SolverTest, example_in, run, scrambled


class WithGnuParallel(SolverTest):
    def test_the_manuals_recipe_keeps_the_order_and_resumes(self):
        folder = self.new_folder()
        states = [scrambled(seed, 2) for seed in range(230)]
        states[70] = "no cube"
        (folder / "states.txt").write_text("\n".join(states))
        (folder / "hosts").write_text("2/:\n")
        # While `broken` exists, the third part fails halfway.
        (folder / "shortcube").write_text(
            "#!/bin/sh\necho $PARALLEL_SEQ >> started\n"
            f'solve() {{ {shlex.join(map(str, SHORTCUBE))} "$@"; }}\n'
            '[ -e broken -a $PARALLEL_SEQ = 3 ] && { solve "$@" | head -5; exit 1; }\nsolve "$@"\n'
        )
        (folder / "shortcube").chmod(0o755)
        recipe = ["sh", "-c", example_in("usage.md", "Many cores and machines")]
        user = {"cwd": folder, "env": {"HOME": folder, "PATH": f"{folder}:{os.environ['PATH']}"}}

        (folder / "broken").touch()
        self.assertEqual(run(recipe, **user).returncode, 1)
        for name in ("broken", "started"):
            (folder / name).unlink()
        self.assertFalse((folder / "answers.jsonl").exists())
        self.assertEqual(run(recipe, **user).returncode, 0)
        self.assertEqual((folder / "started").read_text(), "3\n")
        answers = map(json.loads, (folder / "answers.jsonl").read_text().splitlines())
        self.assertEqual([each.get("state", "no cube") for each in answers], states)
