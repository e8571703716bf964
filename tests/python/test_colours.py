"""States that are measured colours."""

import json
import math
import random
import time
import warnings

from running import BINARY, NARROW, SHORTCUBE, SolverTest, cube, records, run, scrambled
from scans import any_cube, grouping, readings_of

from solver import library

STATE = scrambled(1, 3)
READINGS = readings_of(random.Random(1), STATE, "plain")


def read(scans, *options):
    return records([{"state": each} for each in scans], "--check", *options)


def faces_of(readings):
    area = len(readings) // 6
    return [readings[at : at + area] for at in range(0, len(readings), area)]


def joined(faces):
    return [each for face in faces for each in face]


def redrawn(face, source):
    size = math.isqrt(len(face))
    return [face[source(*divmod(at, size), size)] for at in range(len(face))]


def turned_back(face):
    return redrawn(face, lambda row, column, size: column * size + size - 1 - row)


def mirrored(face):
    return redrawn(face, lambda row, column, size: row * size + size - 1 - column)


class Forms(SolverTest):
    def test_every_way_to_write_them(self):
        given = joined(faces_of(READINGS)[cube.FACES.index(face)] for face in "ULFRBD")
        codes = [bytes(rgb).hex() for rgb in given]
        numbered = {str(at): rgb for at, rgb in enumerate(given, 1)}
        for text in [
            json.dumps(numbered, sort_keys=True, indent=2),
            json.dumps(given),
            json.dumps(dict(zip(cube.FACES, faces_of(READINGS), strict=True))),
            json.dumps([dict(zip("rgb", rgb, strict=True)) for rgb in given]),
            json.dumps([dict(zip("rgb", rgb, strict=True)) for rgb in given], sort_keys=True),
            "blue,green,red\n" + "\n".join("{2},{1},{0}".format(*rgb) for rgb in given),
            json.dumps([[channel / 255 for channel in rgb] for rgb in given]),
            json.dumps([None, *given[1:]]),
            " ".join(f"rgb{tuple(rgb)}" for rgb in given),
            "\ufeffr;g;b\r\n" + "\r\n".join("{};{};{}".format(*rgb) for rgb in given),
            "# a scan\n3\n" + "\n".join(f"#{code}" for code in codes),
            ", ".join(codes).upper(),
        ]:
            done = run([BINARY, "--check", "--face-order", "ULFRBD"], text)
            self.assertEqual((done.stdout, done.stderr), (STATE + "\n", ""), text)
        lines = [numbered, json.dumps(given), " ".join(f"#{code}" for code in codes)]
        answers = records(lines, "--check", "--face-order", "ULFRBD")
        self.assertEqual([each["state"] for each in answers], [STATE] * 3)

    def test_faults_in_writing_them_are_named(self):
        for scan, kind, words in [
            (READINGS[1:], "wrong-length", "53 colours"),
            ([[1, 2], *READINGS[1:]], "bad-colours", "three numbers"),
            ([[1, 2, 300], *READINGS[1:]], "bad-colours", "0 to 255"),
            (["#12345", *READINGS[1:]], "bad-colours", "#12345"),
            (dict(enumerate(READINGS)), "bad-colours", "from 1"),
        ]:
            (fault,) = read([scan])
            self.assertEqual(fault["kind"], kind)
            self.assertIn(words, fault["error"])

    def test_a_small_cubes_worth_is_not_taken_for_the_whole(self):
        process = self.start([BINARY, "--check"])
        for at, rgb in enumerate(READINGS):
            print(*rgb, file=process.stdin, flush=True)
            time.sleep(0.2 * (at == 23))
        self.assertEqual(process.communicate(timeout=60)[0], STATE + "\n")

    def test_a_closed_list_is_answered_with_the_pipe_open(self):
        process = self.start([*SHORTCUBE, *NARROW])
        print(json.dumps(READINGS, indent=1), file=process.stdin, flush=True)
        self.assertEqual(process.wait(60), 0)
        self.assertTrue(cube.is_solved(cube.apply(STATE, process.stdout.read())))


class Readings(SolverTest):
    def test_uneven_light_noise_and_a_spoilt_sticker(self):
        draw = random.Random(7)
        states = [any_cube(draw, 2 + number % 4) for number in range(120)]
        scans = [readings_of(draw, state, spoilt=draw.randrange(2)) for state in states]
        answers = [pair for pair in zip(states, read(scans), strict=True) if "state" in pair[1]]
        self.assertGreater(len(answers), 114)
        for state, answer in answers:
            self.assertEqual(grouping(answer["state"]), grouping(state))

    def test_a_solved_cubes_red_and_orange_are_not_one_colour_in_two_lights(self):
        draw = random.Random(1)
        states = [cube.solved(size) for size in (4, 5)] * 30
        answers = read([readings_of(draw, state, "vivid") for state in states])
        self.assertEqual([each.get("state") for each in answers], states)

    def test_two_swapped_centres_are_not_tidied_away(self):
        for size in (4, 5):
            state = list(cube.solved(size))
            red, orange = (face * size * size + size + 1 for face in (1, 4))
            state[red], state[orange] = "LR"
            (answer,) = read([readings_of(random.Random(size), state, "plain")])
            self.assertEqual(answer["state"], "".join(state))

    def test_a_sticker_that_its_piece_overrules_is_doubtful_and_is_told_of(self):
        logo = READINGS[STATE.index("B")]
        done = run([BINARY, "--check", "--json"], json.dumps([*READINGS[:4], logo, *READINGS[5:]]))
        answer = json.loads(done.stdout)
        self.assertEqual((answer["state"], answer["doubtful"]), (STATE, [4]))
        self.assertIn("U row 2 column 2", done.stderr)

    def test_two_likely_cubes_are_refused_with_the_stickers_between_them(self):
        state = scrambled(1, 4)
        scan = readings_of(random.Random(1), state, "plain", harshness=0.2)
        centres = [at for at in range(96) if at % 16 in (5, 6, 9, 10)]
        pair = sorted(next(at for at in centres if state[at] == colour) for colour in "RL")
        between = [sum(both) // 2 for both in zip(*(scan[at] for at in pair), strict=True)]
        (fault,) = read([[between if at in pair else rgb for at, rgb in enumerate(scan)]])
        self.assertEqual((fault["kind"], fault["stickers"]), ("unclear-colours", pair))
        others = [at for at in range(96) if at not in pair]
        self.assertTrue(all(fault["likeliest"]["state"][at] == state[at] for at in others))

    def test_a_cube_that_was_put_together_wrongly_is_not_mended(self):
        for swap, kind in [
            ({5: 10, 10: 5}, "flipped-edge"),
            ({8: 9, 9: 20, 20: 8}, "twisted-corner"),
        ]:
            state = "".join(STATE[swap.get(at, at)] for at in range(54))
            (fault,) = read([readings_of(random.Random(1), state, "plain")])
            self.assertEqual((fault["kind"], fault["likeliest"]["state"]), (kind, state))

    def test_what_is_no_cube_is_refused(self):
        draw = random.Random(1)
        faces = faces_of(READINGS)
        scans = [[[90, 90, 90]] * 150, joined([faces[1], *faces[1:]])]
        scans += [[list(draw.randbytes(3)) for _ in range(count)] for count in (24, 54, 96, 150)]
        self.assertEqual({each.get("kind") for each in read(scans)}, {"unclear-colours"})


class Faces(SolverTest):
    def test_those_shown_wrongly_are_put_right_and_told_of(self):
        for size in (3, 4, 5):
            state = scrambled(2, size)
            faces = faces_of(readings_of(random.Random(size), state, "plain"))
            up, right, front, down, left, back = faces
            for shown, expected in [
                ([up, right, turned_back(front), down, left, back], [("F", "F", 1, False)]),
                (
                    [up, left, front, down, right, back],
                    [("R", "L", 0, False), ("L", "R", 0, False)],
                ),
                (map(mirrored, faces), [(face, face, 0, True) for face in cube.FACES]),
            ]:
                (answer,) = read([joined(shown)])
                self.assertEqual(answer["state"], state)
                self.assertEqual([tuple(each.values()) for each in answer["corrections"]], expected)
                self.assertIn("put right", answer["notes"][0])

    def test_any_order_and_any_turns(self):
        draw = random.Random(3)
        state = scrambled(2, 5)
        faces = draw.sample(faces_of(readings_of(draw, state, "plain")), 6)
        (answer,) = read([joined(turned_back(face) for face in faces)])
        holds = [f"{up} y{n}" for up in ("", "x", "x2", "x'", "z", "z'") for n in range(4)]
        self.assertIn(answer["state"], [cube.apply(state, hold) for hold in holds])

    def test_two_ways_to_put_them_right_are_refused(self):
        # Half turns leave faces so plain that they fit together in other ways too.
        state = cube.apply(cube.solved(3), "R2 L2 U2 R2 L2 U2 F2 B2 U2 F2 B2 U2 R2 U2")
        faces = faces_of(readings_of(random.Random(1), state, "plain"))
        (fault,) = read([joined(map(turned_back, faces))])
        self.assertEqual(fault["kind"], "unclear-faces")


class Library(SolverTest):
    def test_lists_doubts_and_refusals(self):
        faces = faces_of(READINGS)
        turned = joined([turned_back(faces[0]), *faces[1:]])
        with library.Solver() as solver:
            corrections = (library.Correction("U", "U", 1, False),)
            self.assertEqual(solver.read(turned), library.Cube(STATE, 3, (), corrections))
            with warnings.catch_warnings(action="error"):
                self.assertEqual(solver.check(dict(enumerate(READINGS, 1))), STATE)
            with self.assertWarnsRegex(RuntimeWarning, "put right"):
                solver.solve(turned, width=200)
            with self.assertRaises(library.InputError) as caught:
                solver.read([None] * 27 + READINGS[27:])
            self.assertEqual(caught.exception.likeliest.size, 3)
