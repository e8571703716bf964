"""Cubes that no ordinary scramble makes."""

import functools

from running import cube

BLOCKS = [form.format(face) for form in ("{}", "{}w", "2{}") for face in cube.FACES] + list("MES")
MOVES = [block + amount for block in BLOCKS for amount in ("", "2", "'")]
FLIPPED_EDGE = "2R2 B2 U2 2L U2 2R' U2 2R U2 F2 2R F2 2L' B2 2R2"  # swaps its two wings
LABELS = "".join(map(chr, range(len(cube.SOLVED))))  # a state in which no two stickers are alike

# The stickers of one piece of each kind.
CORNER, MIDDLE_EDGE, WING, X_CENTRE, T_CENTRE = (24, 25, 54), (22, 52), (23, 53), (6,), (7,)


def slots_of(piece):
    """For each slot that the piece can reach, every way that its stickers can lie there."""
    turns = [cube.apply(LABELS, move) for move in MOVES if move[0] not in "MES"]
    reached = [piece]
    for stickers in reached:
        for turn in turns:
            moved = tuple(ord(turn[sticker]) for sticker in stickers)
            if moved not in reached:
                reached.append(moved)
    slots = {}
    for stickers in reached:
        slots.setdefault(frozenset(stickers), []).append(stickers)
    # The first way found counts as unturned; turning it in place gives the others, in order.
    return [[ways[0][at:] + ways[0][:at] for at in range(len(ways))] for ways in slots.values()]


def is_odd(order):
    return sum(a > b for at, a in enumerate(order) for b in order[at:]) % 2


@functools.cache
def all_slots():
    return [slots_of(piece) for piece in (CORNER, MIDDLE_EDGE, WING, X_CENTRE, T_CENTRE)]


def uniform_state(draw):
    """Any legal state, each as likely as any other, put together piece by piece."""
    state = list(cube.SOLVED)
    kinds = all_slots()
    orders = [draw.sample(range(len(slots)), len(slots)) for slots in kinds]
    corners, middle_edges = orders[:2]
    if is_odd(corners) != is_odd(middle_edges):
        corners[0], corners[1] = corners[1], corners[0]
    for slots, order in zip(kinds, orders, strict=True):
        ways = len(slots[0])
        twists = [draw.randrange(ways) for _ in order[1:]]
        twists.append(-sum(twists) % ways)
        for slot, piece, twist in zip(slots, order, twists, strict=True):
            for to, source in zip(slot[twist], slots[piece][0], strict=True):
                state[to] = cube.SOLVED[source]
    return "".join(state)


def as_4x4(state):
    """Without its middle layers. Those of a uniform 5x5 make a uniform 4x4."""
    return "".join(colour for at, colour in enumerate(state) if 2 not in (at % 5, at % 25 // 5))


def any_moves(draw, length):
    """From all 63, with no two in a row that turn the same layers."""
    moves = []
    while len(moves) < length:
        move = draw.choice(MOVES)
        if not moves or move.rstrip("2'") != moves[-1].rstrip("2'"):
            moves.append(move)
    return " ".join(moves)


def random_symmetry(draw):
    """Where a rotation, or a rotation and a mirror, takes each sticker."""
    images = [ord(label) for label in cube.apply(LABELS, draw.choices("xyz", k=draw.randrange(12)))]
    if draw.random() < 0.5:
        return images
    # Between R and L: those two faces swap, and every row is read backwards.
    face_after = [0, 4, 2, 3, 1, 5]
    return [face_after[at // 25] * 25 + at % 25 // 5 * 5 + 4 - at % 5 for at in images]


def with_images(homes, pairs, symmetries):
    """Adds these (sticker, its home) and all their images, or gives None if two clash."""
    homes, pairs = dict(homes), list(pairs)
    for at, home in pairs:
        if at not in homes and home not in homes.values():
            homes[at] = home
            pairs += [(symmetry[at], symmetry[home]) for symmetry in symmetries]
        elif homes.get(at) != home:
            return None
    return homes


def symmetric_state(draw):
    """Looks the same after one or two random symmetries. About one in eight is a legal cube."""
    symmetries = [random_symmetry(draw) for _ in range(draw.choice([1, 2]))]
    homes = {}
    for slots in all_slots():
        ways = [way for slot in slots for way in slot]
        for slot in slots:
            tries = (zip(slot[0], way, strict=True) for way in draw.sample(ways, len(ways)))
            homes = next(filter(None, (with_images(homes, t, symmetries) for t in tries)), None)
            if homes is None:
                return symmetric_state(draw)
    return "".join(cube.SOLVED[homes.get(at, at)] for at in range(len(LABELS)))
