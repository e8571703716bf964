"""Seeded readings of cubes, as cameras and colour sensors give them.

`python3 tests/python/scans.py SEED COUNT` measures how well the solver reads them.
"""

import json
import math
import random
import resource
import sys
from collections import Counter

from running import BINARY, cube, run

# White, red, green, yellow, orange and blue, as unlike cameras show them.
PALETTES = {
    "plain": "e1e1e1 b41923 149b4b ebd228 f06919 0f46b4",
    "vivid": "c8d2e4 780504 26af55 c3e137 f21206 1254b4",
    "dark": "e1e8e1 6e1812 14502e 8a6c1e 982d16 152844",
    "warm": "e6be82 af140a 3c8219 e1af14 eb4614 144164",
    "washed": "f5f4cd c34432 5b8450 faf196 f49156 3b4d56",
    "stickerless": "d7dce1 d72d37 2dc355 d7e146 f57332 1973d7",
}
EXPOSURES = {"washed": 1.1}  # so that white and yellow are clipped
SKIN = (205, 145, 120)


def any_cube(draw, size):
    """Mostly scrambled, but some solved or nearly; held any way, and some in another scheme."""
    length = draw.choice([0, 1, 2, 4, *[30 * size] * 12])
    moves = cube.scramble(draw.random(), size, length).split() + draw.choices("xyz", k=5)
    scheme = "".join(draw.sample(cube.FACES, 6)) if draw.random() < 0.2 else cube.FACES
    return cube.apply(cube.solved(size), moves).translate(str.maketrans(cube.FACES, scheme))


def readings_of(draw, state, palette=None, harshness=1.0, spoilt=0):
    """A colour for each sticker. `spoilt` of them are under glare, a logo or a finger."""
    size = math.isqrt(len(state) // 6)

    def factor(deviation):
        return math.exp(draw.gauss(0, deviation * harshness))

    palette = palette or draw.choice(sorted(PALETTES))
    exposure = EXPOSURES.get(palette, 1)
    colours = [
        [channel * exposure * math.exp(draw.gauss(0, 0.04)) for channel in bytes.fromhex(code)]
        for code in PALETTES[palette].split()
    ]
    shade, tint, grain = draw.uniform(0.02, 0.09), draw.uniform(0.005, 0.025), draw.uniform(1, 4)
    readings = []
    for face in range(6):
        brightness = factor(0.13)
        light = [brightness * factor(deviation) for deviation in (0.04, 0.02, 0.07)]
        across, down = factor(0.12), factor(0.12)
        for place in range(size * size):
            row, column = divmod(place, size)
            own = factor(shade) * across ** ((column + 0.5) / size - 0.5)
            own *= down ** ((row + 0.5) / size - 0.5)
            rgb = colours[cube.FACES.index(state[face * size * size + place])]
            readings.append(
                [
                    channel * lit * own * factor(tint) + draw.gauss(0, grain * harshness)
                    for channel, lit in zip(rgb, light, strict=True)
                ]
            )
    for _ in range(spoilt):
        _spoil(draw, state, size, readings)
    return [[min(255, max(0, round(channel))) for channel in rgb] for rgb in readings]


def _spoil(draw, state, size, readings):
    at, cover, share = draw.randrange(len(state)), (255, 255, 255), draw.uniform(0.15, 0.7)
    cause = draw.choice(["glare", "glare", "finger", "logo"])
    if cause == "finger":
        cover, share = SKIN, draw.uniform(0.4, 1)
    elif cause == "logo" and size % 2:
        at = next(i for i in range(size * size // 2, len(state), size * size) if state[i] == "U")
        cover = draw.choice([(20, 60, 170), (190, 30, 30), (20, 20, 20)])
    readings[at] = [own + share * (top - own) for own, top in zip(readings[at], cover, strict=True)]


def grouping(state):
    """Equal for states that differ only in what they call the colours."""
    return [state.index(letter) for letter in state]


def _seconds_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _outcome(answer, state):
    if "state" not in answer:
        return "refused"
    if grouping(answer["state"]) == grouping(state):
        return "right"
    return "wrong, with a warning" if answer["doubtful"] or answer["corrections"] else "wrong"


def measure(seed, count):
    draw, outcomes, seconds = random.Random(seed), Counter(), []
    for number in range(count):
        state = any_cube(draw, 2 + number % 6)
        scan, before = json.dumps(readings_of(draw, state)), _seconds_of_children()
        answer = json.loads(run([BINARY, "--check", "--json"], scan).stdout)
        seconds.append(_seconds_of_children() - before)
        outcomes[_outcome(answer, state)] += 1
    for outcome, times in outcomes.most_common():
        print(times, outcome)
    print(f"CPU seconds: median {sorted(seconds)[count // 2]:.3f}, most {max(seconds):.3f}")


if __name__ == "__main__":
    measure(*map(int, sys.argv[1:]))
