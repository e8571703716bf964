"""Seeded algorithms in the notation that we share with Twizzle."""

AMOUNTS = ["", "", "'", "2", "2'", "1", "3", "3'", "4", "14"]  # not 0: cubing turns a 4x4 for x0
REPEATS = ["", "", "'", "2", "3", "2'", "0"]


def families(size):
    """Each is a list of the names of one kind of move. Lower case is wide."""
    faces = "URFDLB"
    forms = ["{}", "{}v"] + ["{}w", "2{}"] * (size > 2)
    small = ["{}"] * (size > 2)
    if size > 3:
        depths = range(2, size)
        ranges = [f"{first}-{last}" for last in depths for first in range(1, last)]
        forms += [f"{layers}{{}}{wide}" for layers in [*depths, *ranges] for wide in ("", "w")]
        small += [f"{layers}{{}}" for layers in [*depths, *ranges]]
    return (
        [[form.format(face) for face in faces] for form in forms]
        + [[form.format(face) for face in faces.lower()] for form in small]
        + ["xyz"]
        + ["MES"] * (size % 2)
        + ["mes"] * (size > 3)
    )


def algorithm(draw, size, depth=3):
    parts = []
    for _ in range(draw.randrange(1, 5)):
        kind = draw.randrange(12) if depth else 11
        if kind < 4:
            form = ["({})", "({})", "[{}, {}]", "[{}: {}]"][kind]
            inner = [algorithm(draw, size, depth - 1) for _ in range(form.count("{"))]
            parts.append(form.format(*inner) + draw.choice(REPEATS))
        elif kind == 4:
            parts.append(draw.choice(["// pair (R, 2]\n", ".", "\n"]))
        else:
            parts.append(draw.choice(draw.choice(families(size))) + draw.choice(AMOUNTS))
    return " ".join(parts)
