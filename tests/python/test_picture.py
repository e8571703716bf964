"""`--picture`, followed as a reader would: by its arrows, its colours and its words."""

import re
import signal
from xml.etree import ElementTree

from running import NARROW, SHORTCUBE, SolverTest, cube, run, scrambled, wait_until

SIDE = 240  # of the front face, whose top lies half of that below the picture's
FACES = {"top": "U", "right": "R", "front": "F", "bottom": "D", "left": "L", "back": "B"}
WAYS = {"to the left": "U", "up": "R", "clockwise": "F"}
WAYS |= {"to the right": "D", "down": "L", "anticlockwise": "B"}


def pictures_in(path):
    """Each cube's paths and words."""
    groups = ElementTree.parse(path).getroot().findall("{*}g")[1:]  # the first is the net
    cubes = [group for group in groups if group.find("{*}g") is not None]
    return [
        (each.findall(".//{*}path"), [t.text for t in each.findall("{*}text")]) for each in cubes
    ]


def points_of(path):
    numbers = list(map(int, re.findall(r"\d+", path.get("d"))))
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def front_in(paths):
    tiles = [(points_of(path), path.get("class")) for path in paths if path.get("class")]
    on_front = [
        (points[0][::-1], chr(int(name[1:])))
        for points, name in tiles
        if all(x <= SIDE and y >= SIDE / 2 for x, y in points)
    ]
    return "".join(letter for _, letter in sorted(on_front))


def read_arrow(arrow, size):
    """The face that it turns with, its quarter turns, and its middle, in layers from U, R or F."""
    (x0, y0), (x, y), (x2, y2) = points_of(arrow)
    if x > SIDE:  # it bends on the edge between top and right
        face, depth = "F" if y2 > y0 else "B", 2 * (x - SIDE)
    elif x == SIDE:
        face, depth = "U" if x2 < x0 else "D", y - SIDE / 2
    else:
        face, depth = "R" if y2 < y0 else "L", SIDE - x
    return face, int(arrow.get("marker-end")[-2]), depth * size / SIDE + 0.5


def layers_in(words, size):
    """Counted from U, R or F."""
    if words in ("whole cube", "middle layer"):
        return list(range(1, size + 1)) if words == "whole cube" else [3]
    layers = [2] if words.startswith("2nd") else [1, 2] if words.startswith("2") else [1]
    (face,) = (FACES[word] for word in words.split() if word in FACES)
    return layers if face in "URF" else [size + 1 - layer for layer in layers]


class Sheets(SolverTest):
    def setUp(self):
        self.path = self.new_folder() / "my sheet.svg"

    def followed(self, state):
        """The state at the end, and the moves as they are labelled."""
        size = cube.size_of(state)
        *steps, (done, _) = pictures_in(self.path)
        for paths, (_, _, layer_words, way) in steps:
            self.assertEqual(front_in(paths), state[2 * size**2 : 3 * size**2])
            face, quarters, middle = read_arrow(paths[-1], size)
            layers = layers_in(layer_words, size)
            self.assertEqual(middle, sum(layers) / len(layers))
            self.assertEqual(WAYS.get(way, way), face if quarters == 1 else "half turn")
            for layer in layers:
                depth = layer if face in "URF" else size + 1 - layer
                state = cube.turn(state, face, range(depth, depth + 1), quarters)
        self.assertEqual(front_in(done), state[2 * size**2 : 3 * size**2])
        return state, " ".join(words[1] for _, words in steps)

    def test_following_it_solves_the_cube(self):
        digits = scrambled(1, 3).translate(str.maketrans(cube.FACES, "0W2B4U"))
        for state in [*(scrambled(1, size) for size in (2, 4, 5)), digits, cube.SOLVED]:
            result = run([*SHORTCUBE, *NARROW, "--picture", self.path], state)
            end, moves = self.followed(state)
            self.assertTrue(cube.is_solved(end))
            self.assertEqual(moves + "\n", result.stdout)
            self.assertEqual(len(set(re.findall(r"\{fill:(#\w+)", self.path.read_text()))), 6)

    def test_a_closing_rotation_is_drawn(self):
        run([*SHORTCUBE, "--scramble", "M E'", "--target", "x y", "--picture", self.path])
        end, _ = self.followed(cube.apply(cube.SOLVED, "M E'"))
        self.assertEqual(end, cube.apply(cube.SOLVED, "x y"))

    def test_a_search_that_is_stopped_leaves_the_sheet_of_its_answer(self):
        state = scrambled(1)
        for command in (SHORTCUBE, self.solve_py()):
            self.path.unlink(missing_ok=True)
            process = self.start([*command, state, "--time", "1000", "--picture", self.path])
            wait_until(self.path.exists)
            process.send_signal(signal.SIGTERM)
            printed = process.communicate(timeout=60)[0]
            self.assertEqual(self.followed(state)[1] + "\n", printed)

    def test_refusals(self):
        self.path.mkdir()
        for options, code, cause in [
            (["--picture", self.path.with_suffix(".txt")], 2, "ends in .svg"),
            (["--picture", self.path / "nowhere/a.svg"], 2, "folder that exists"),
            (["--picture", self.path, "--batch"], 2, "one cube"),
            (["--picture", self.path, scrambled(1)], 1, "cannot write the picture"),
        ]:
            self.assert_fails(run([*self.solve_py(), *options]), code, cause)
