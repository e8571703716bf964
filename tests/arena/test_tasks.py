"""Tasks: their levels, depths, par, splits and pictures, and loading them as an environment."""

import base64
import inspect
import itertools
import json
import struct
import subprocess
import sys
import unittest
import zlib
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from solver.arena import reward
from solver.arena.environment import picture, tasks
from solver.arena.environment.tasks import Kind
from solver.arena.rules.terms import SUPERFLIP
from solver.arena.solving import par, watching
from support import ROOT, WithFolder, arena, cube, undo
from test_answers import lines_of

from solver import shortcube

AXES = {"x": "FRDBLU", "y": "UBRDFL", "z": "LUFRDB"}  # the faces that come to U R F D L B

BUILT_SIZES = (2, 3, 4, 5)  # only the slow tests make the tables of larger cubes


def infos(kind, count, seed=0, tell=lambda _: None):
    return [task["info"] for task in tasks.make(kind, count, seed, tell)]


def recoloured(state):
    return state.translate(str.maketrans("".join(dict.fromkeys(state)), cube.FACES))


def rings(start, size, radius):
    """The cubes at each distance from `start`, by every move that the prompt allows."""
    blocks = [range(1, 2), range(1, 3)] if size > 3 else [range(1, 2)]
    moves = list(itertools.product(cube.FACES, blocks, (1, 2, 3)))
    found = [{start}]
    for _ in range(radius):
        beside = {cube.turn(state, *move) for state in found[-1] for move in moves}
        found.append(beside.difference(*found))
    return found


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

    def test_the_tasks_of_version_1_are_still_those_of_their_seed(self):
        saved = (Path(__file__).parent / "fixtures/eval-1.jsonl").read_text().splitlines()
        for old, new in zip(map(json.loads, saved), tasks.make(tasks.LEVELS[0], 3, 0), strict=True):
            self.assertEqual(old["prompt"], new["prompt"])
            self.assertLessEqual(old["info"].items(), new["info"].items())

    def test_a_ladder_says_where_it_has_too_few_cubes(self):
        done = arena("tasks", "--size", 2, "--depth", "1..2", "--count", 20)
        depths = [row["info"]["depth"] for row in lines_of(done)]
        self.assertEqual((done.returncode, depths), (0, [1] * 9 + [2] * 20))
        self.assertRegex(done.stderr, r"^Too few cubes: 2x2, depth 1 gives only 9 of the 20 .*\n$")

    def test_bad_options_are_named(self):
        for args, cause in [
            (["--level", 5], "0 to 4"),
            (["--size", 3], "--moves"),
            (["--size", 8, "--moves", 3], "sizes 2, 3, 4, 5, 6, 7"),
            (["--size", 7, "--depth", 8], "from 1 to 7"),
            (["--depth", 14], "from 1 to 13"),
            (["--depth", "0..3", "--size", 2], "from 1 to 11"),
            (["--depth", 3, "--level", 1], "give one of"),
            (["--count", 0], "from 1"),
        ]:
            done = arena("tasks", *args)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(cause, done.stderr)

    def test_a_closed_pipe_is_quiet(self):
        process = self.spawn("tasks", "--level", 0, "--count", 300)
        process.stdout.close()
        self.assertEqual((process.stderr.read(), process.wait()), ("", 141))


class Depth(unittest.TestCase):
    def test_a_search_from_both_ends_confirms_it(self):
        for size, radius, depths in [
            (2, 3, [1, 4, 6]),
            (3, 3, [2, 5, 6]),
            (4, 2, [3, 4]),
            (5, 2, [4]),
        ]:
            # Recoloured, the solved cube is the same however it is held.
            near = [set(map(recoloured, ring)) for ring in rings(cube.solved(size), size, radius)]
            for depth in depths:
                for info in infos(Kind(size, depth, exact=True), 3):
                    far = rings(info["state"], size, radius)
                    meetings = [
                        out + back
                        for (out, ours), (back, theirs) in itertools.product(
                            enumerate(far), enumerate(near)
                        )
                        if not theirs.isdisjoint(map(recoloured, ours))
                    ]
                    self.assertEqual((min(meetings), info["depth"], info["par"]), (depth,) * 3)

    def test_the_deepest_that_are_offered_are_proven(self):
        for size in BUILT_SIZES:
            depth = par.PROVEN_TO[size]
            for task in tasks.make(Kind(size, depth, exact=True), 2, 0):
                info = task["info"]
                self.assertEqual((info["par"], info["par_proven"]), (depth, True))
                self.assertEqual(cube.count(info["scramble"]), depth)
                self.assertEqual(reward(task["answer"], info), 1.5)


class Par(unittest.TestCase):
    def test_it_is_the_shorter_of_the_solver_and_the_scramble(self):
        two, four = (par.of_scramble(size, cube.scramble(1, size, 100)) for size in (2, 4))
        self.assertEqual((two.length <= 11, two.proven), (True, True))
        self.assertEqual((four.length <= 55, four.proven), (True, False))
        deep = cube.scramble(1, 5, 30)
        self.assertEqual(par.of_scramble(5, deep), (undo(deep), False))

    def test_no_3x3_has_more_than_20_and_the_page_is_told_the_same(self):
        scrambles = [cube.scramble(seed, 3, 30) for seed in range(20)]
        for number, scramble in enumerate([SUPERFLIP, cube.scramble(7, 3, 13), *scrambles]):
            found = par.of_scramble(3, scramble)
            self.assertEqual((found.length <= 20, found.proven), (True, number < 2))
            self.assertTrue(cube.is_solved(cube.apply(cube.solved(3), f"{scramble} {found.moves}")))
            if number < 6:
                *_, last = filter(None, watching.search_for_par(3, scramble))
                self.assertEqual((last["count"], last["shortest"]), (found.length, found.proven))


class Splits(unittest.TestCase):
    def test_no_cube_for_tests_is_a_training_cube_turned_mirrored_or_undone(self):
        def likenesses(info):
            """Made from the scramble, where the product works on stickers."""
            mirrored = undo(" ".join(reversed(info["scramble"].split())))
            scrambles = [info["scramble"], mirrored.translate(str.maketrans("RL", "LR"))]
            for scramble in scrambles:
                moved = (scramble.translate(str.maketrans(f, cube.FACES)) for f in AXES.values())
                scrambles += [each for each in moved if each not in scrambles]
            both = [*scrambles, *map(undo, scrambles)]
            return {recoloured(cube.apply(cube.solved(info["size"]), each)) for each in both}

        for size, moves in [(2, 4), (3, 3)]:
            train = {
                recoloured(i["state"]) for i in infos(Kind(size, moves, split="train"), 400, 1)
            }
            test = infos(Kind(size, moves, split="test"), 60, 2)
            self.assertEqual((len(train), len({info["state"] for info in test})), (400, 60))
            self.assertEqual(max(len(likenesses(info)) for info in test), 96)
            self.assertTrue(all(train.isdisjoint(likenesses(info)) for info in test))

    def test_together_they_hold_every_cube_and_say_when_they_run_out(self):
        told = []
        train, test = (
            {info["state"] for info in infos(Kind(2, 2, None, True, split), 99, 0, told.append)}
            for split in ("train", "test")
        )
        self.assertEqual((len(train), len(test), len(train | test), len(told)), (36, 18, 54, 2))
        infos(tasks.LEVELS[0], 200, 0, told.append)
        self.assertIn("level 0 (2x2, 4 moves) has only 192 different", told[2])


class Pictures(unittest.TestCase):
    def test_its_stickers_read_as_the_net_does(self):
        for size in BUILT_SIZES:
            [task] = tasks.make(Kind(size, 5, picture=True), 1, 0)
            words, image = task["prompt"][-1]["content"]
            self.assertEqual(words["text"], f"Solve this {size}x{size} cube.")
            data = base64.b64decode(
                image["image_url"]["url"].removeprefix("data:image/png;base64,")
            )
            chunks, at = {}, 8
            while at < len(data):
                [length] = struct.unpack_from(">I", data, at)
                chunk = data[at + 4 : at + 8 + length]
                self.assertEqual(
                    struct.unpack_from(">I", data, at + 8 + length)[0], zlib.crc32(chunk)
                )
                chunks[chunk[:4]], at = chunk[4:], at + 12 + length
            width, height = struct.unpack_from(">II", chunks[b"IHDR"])
            pixels = zlib.decompress(chunks[b"IDAT"])
            self.assertEqual(len(pixels), (width + 1) * height)
            faces = {bytes(rgb): face for face, (_, rgb) in picture.COLOURS.items()}
            letters = [faces.get(chunks[b"PLTE"][3 * n : 3 * n + 3], "") for n in range(8)]
            rows = (pixels[y * (width + 1) + 1 :][:width] for y in range(height))
            seen = ("".join(letters[n] for n, _ in itertools.groupby(row)) for row in rows)
            net = [row for row, _ in itertools.groupby(seen) if row]
            self.assertEqual(net, cube.show(task["info"]["state"]).replace(" ", "").splitlines())


class Verifiers(unittest.TestCase):
    """Against a stand-in with the shapes of `verifiers` and `datasets`."""

    def load(self, **options):
        verifiers = SimpleNamespace(SingleTurnEnv=SimpleNamespace, Rubric=SimpleNamespace)
        datasets = SimpleNamespace(Dataset=SimpleNamespace(from_list=list))
        with mock.patch.dict(sys.modules, verifiers=verifiers, datasets=datasets):
            return shortcube.load_environment(**options)

    def scores(self, environment, row, content):
        offered = row | {"completion": [SimpleNamespace(role="assistant", content=content)]}
        return {
            function.__name__: function(
                **{name: offered[name] for name in inspect.signature(function).parameters}
            )
            for function in environment.rubric.funcs
        }

    def test_it_loads_and_scores(self):
        environment = self.load(level=2, count=5, eval_count=3)
        splits = [row["info"]["split"] for row in environment.dataset + environment.eval_dataset]
        self.assertEqual(splits, ["train"] * 5 + ["test"] * 3)
        self.assertEqual(environment.rubric.weights, [1, 0.3, 0.2, 0])
        row = environment.eval_dataset[0]
        half = " ".join(row["answer"].split()[:3])
        for content, expected in [
            (f"<answer>{row['answer']}</answer>", [1, 1, 1, 1]),
            ([SimpleNamespace(type="text", text=half)], [0, 0, 1, 0.5]),
            (None, [0, 0, 0, 0]),
        ]:
            names = ["correctness", "efficiency", "format", "progress"]
            self.assertEqual(
                self.scores(environment, row, content), dict(zip(names, expected, strict=True))
            )

    def test_its_options(self):
        rows = self.load(depth=[3, 4], count=1, eval_count=2).eval_dataset
        self.assertEqual([row["info"]["depth"] for row in rows], [3, 4, 3, 4])
        with self.assertWarnsRegex(UserWarning, "Too few cubes"):
            self.load(depth=1)
        for options in [{"level": 5}, {"level": "0"}, {"level": 0, "depth": 3}, {"count": 0}]:
            self.assertRaises(ValueError, self.load, **options)

    def test_importing_the_library_loads_none_of_it(self):
        code = "import shortcube, sys; print(shortcube.load_environment.__name__, *sys.modules)"
        loaded = subprocess.check_output(
            [sys.executable, "-c", code], cwd=ROOT / "solver", text=True
        )
        self.assertTrue(loaded.startswith("load_environment "))
        self.assertNotRegex(loaded, "verifiers|arena")
