"""For .ci/notation: seeded algorithms, each with the single layers that we take it to turn."""

import json
import random

from algorithms import algorithm
from running import cube, records, solver_sizes


def single_layers(text, size):
    """In cube.py's reading. The far layer is written from its own face."""
    for token in cube.tokenize(text, size, "wide"):
        face, layers, quarters = cube.spell(token, size)[0].meaning(size)
        opposite = cube.FACES[cube.FACES.index(face) - 3]
        for layer in layers:
            move = f"{opposite}'" if layer == size else f"{layer}{face}".lstrip("1")
            yield from [move] * quarters


def cases(size):
    draw = random.Random(size)
    # With a last move, since `r1` alone is refused as another program's notation.
    texts = [f"{algorithm(draw, size)} U" for _ in range(150)]
    layers = [" ".join(single_layers(text, size)) for text in texts]
    states = [cube.apply(cube.solved(size), moves) for moves in layers]
    readings = {"cube.py": [cube.apply(cube.solved(size), text, "wide") for text in texts]}
    options = ["--check", "--size", str(size), "--lower-case", "wide"]
    answers = records([{"scramble": text} for text in texts], *options)
    readings["solver"] = [answer.get("state") for answer in answers]
    for at, text in enumerate(texts):
        made = {reader: each[at] for reader, each in readings.items()}
        yield {"size": size, "text": text, "layers": layers[at], "state": states[at], "made": made}


if __name__ == "__main__":
    print(json.dumps([case for size in solver_sizes() for case in cases(size)]))
