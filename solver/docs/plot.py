"""Draws moves-by-time.svg from the first table of benchmarks.md."""

import math
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parent
COLOURS = {"shortcube": "#0b62c4", "cube555": "#b4530a"}
LEFT, RIGHT, TOP, BOTTOM = 60, 610, 20, 300
FEWEST, MOST = 56, 72


def place(seconds: float, moves: float) -> tuple[float, float]:
    x = LEFT + (RIGHT - LEFT) * math.log(seconds / 0.8) / math.log(100)
    return round(x, 1), round(BOTTOM - (BOTTOM - TOP) * (moves - FEWEST) / (MOST - FEWEST), 1)


def label(x: float, y: float, words: object, colour: str = "#444") -> str:
    return f'<text x="{x}" y="{round(y, 1)}" fill="{colour}">{words}</text>'


def axes() -> list[str]:
    parts = [label((LEFT + RIGHT) / 2, BOTTOM + 42, "seconds a cube, on one core")]
    parts.append(f'<g transform="rotate(-90)">{label(-(TOP + BOTTOM) / 2, 18, "mean moves")}</g>')
    for moves in range(FEWEST, MOST + 1, 4):
        y = place(1, moves)[1]
        parts += [f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>', label(LEFT - 16, y + 4, moves)]
    return parts + [label(place(s, MOST)[0], BOTTOM + 20, s) for s in (1, 2, 5, 10, 20, 60)]


def curve(solver: str, page: str) -> list[str]:
    rows = re.findall(rf"^\| {solver}[^|]*\| ([\d.]+) \| \d+ \| ([\d.]+)", page, re.M)
    points = [(*place(float(seconds), float(moves)), moves) for seconds, moves in rows]
    colour = COLOURS[solver]
    line = " ".join(f"{x},{y}" for x, y, _ in points)
    parts = [f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>']
    for x, y, moves in points:
        parts.append(f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>')
        parts.append(label(x, y - 10, f"{float(moves):.1f}", colour))
    return [*parts, label(points[0][0] + 10, points[0][1] + 28, solver, colour)]


def main() -> None:
    page = (DOCS / "benchmarks.md").read_text("utf-8")
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 350" width="640"'
        ' font-family="sans-serif" font-size="13" text-anchor="middle">',
        "<title>Mean moves against time</title>",
        '<rect width="640" height="350" fill="white"/>',
        *axes(),
        *(part for solver in COLOURS for part in curve(solver, page)),
        "</svg>\n",
    ]
    (DOCS / "moves-by-time.svg").write_text("\n".join(parts), "utf-8")


if __name__ == "__main__":
    main()
