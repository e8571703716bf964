"""A report's solve rates against depth, as SVG: a panel for each size of cube and way to see it."""

import itertools
import math
from collections.abc import Iterator
from html import escape

from ..base.jsontext import Json

# Okabe and Ito's colours, which the colour-blind can tell apart; dashes tell further models apart.
_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000"]
_DASHES = ["none", "7 4", "2 3"]
_WIDTH, _PANEL, _LINE = 720, 320, 20  # the last two are heights
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 696, 40, 270  # of a panel's axes
_CAPTION = "Bars are 95% intervals. At a hollow mark, par is not proven: the depth may be less."


def svg(report: Json) -> str:
    models = report["models"]
    panels = sorted({_panel_of(point) for model in models for point in model["by_depth"]})
    legend = _PANEL * len(panels) + _LINE
    height = legend + _LINE * (len(models) + 1)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}"'
        f' viewBox="0 0 {_WIDTH} {height}" font-family="sans-serif" font-size="13" role="img">',
        "<title>Solve rate against depth</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
    ]
    for number, panel in enumerate(panels):
        parts += [f'<g transform="translate(0 {number * _PANEL})">', *_panel(models, panel), "</g>"]
    for number, model in enumerate(models):
        y = legend + number * _LINE
        parts.append(f'<path d="M{_LEFT} {y - 4}h32" {_stroke(number)}/>')
        parts.append(_text(_LEFT + 40, y, model["name"], "start"))
    parts.append(_text(_LEFT, legend + len(models) * _LINE + 4, _CAPTION, "start"))
    return "\n".join([*parts, "</svg>\n"])


def _panel_of(point: Json) -> tuple[int, bool]:
    return point["size"], point["picture"]


def _panel(models: list[Json], panel: tuple[int, bool]) -> Iterator[str]:
    curves = [[p for p in model["by_depth"] if _panel_of(p) == panel] for model in models]
    depths = [point["depth"] for point in itertools.chain(*curves)]
    first: int = math.floor(min(depths))
    last: int = math.ceil(max(depths))
    step: float = (_RIGHT - _LEFT) / (last - first + 1)

    def x(depth: float) -> float:
        return round(_LEFT + (depth - first + 0.5) * step, 1)

    def y(rate: float) -> float:
        return round(_BOTTOM - rate * (_BOTTOM - _TOP), 1)

    size, picture = panel
    yield _text(
        _LEFT, _TOP - 16, f"Solve rate on the {size}×{size}{', from a picture' * picture}", "start"
    )
    for percent in range(0, 101, 25):
        yield f'<path d="M{_LEFT} {y(percent / 100)}H{_RIGHT}" stroke="#ddd"/>'
        yield _text(_LEFT - 8, y(percent / 100) + 4, f"{percent}%", "end")
    for depth in range(first, last + 1, math.ceil(28 / step)):
        yield _text(x(depth), _BOTTOM + 20, str(depth), "middle")
    yield _text((_LEFT + _RIGHT) / 2, _BOTTOM + 40, "moves from solved", "middle")

    for number, (model, curve) in enumerate(zip(models, curves, strict=True)):
        colour = _COLOURS[number % len(_COLOURS)]
        # Side by side, so that one model's bars do not hide another's.
        aside = (number - (len(models) - 1) / 2) * min(6 / step, 0.6 / len(models))
        places = [(x(point["depth"] + aside), y(point["solve_rate"])) for point in curve]
        points = " ".join(f"{across},{down}" for across, down in places)
        yield f'<polyline points="{points}" fill="none" {_stroke(number)}/>'
        for point, (across, down) in zip(curve, places, strict=True):
            low, high = map(y, point["interval"])
            facts = f"{model['name']}: {point['solve_rate']:.0%} of {point['tasks']} tasks"
            yield f'<path d="M{across} {low}V{high}" stroke="{colour}" opacity="0.5"/>'
            yield (
                f'<circle cx="{across}" cy="{down}" r="3.5" stroke="{colour}" stroke-width="1.5"'
                f' fill="{colour if point["proven"] else "#fff"}">'
                f"<title>{escape(facts)}</title></circle>"
            )


def _stroke(number: int) -> str:
    turn, colour = divmod(number, len(_COLOURS))
    dashes = _DASHES[turn % len(_DASHES)]
    return f'stroke="{_COLOURS[colour]}" stroke-width="2" stroke-dasharray="{dashes}"'


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'
