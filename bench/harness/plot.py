"""Draws the history as one page of small charts."""

import re
from collections import defaultdict
from dataclasses import dataclass
from html import escape

from bench.harness.history import Record
from bench.harness.report import amount

WIDTH, HEIGHT, MARGIN = 320, 90, 6
STYLE = """
body { font: 14px system-ui; margin: 2em }
figure { display: inline-block; vertical-align: bottom; width: 320px; margin: 1em }
svg { background: #f4f4f4 } polyline { fill: none; stroke: #26a } circle { fill: #26a }
"""


@dataclass(frozen=True)
class Point:
    value: float
    label: str


def chart(name: str, unit: str, points: list[Point]) -> str:
    """Runs are evenly spaced, and the axis starts at zero so that noise looks small."""
    top = max(point.value for point in points) or 1
    step = (WIDTH - 2 * MARGIN) / max(len(points) - 1, 1)
    places = [
        (round(MARGIN + i * step), round(HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * point.value / top))
        for i, point in enumerate(points)
    ]
    dots = "".join(
        f'<circle cx="{x}" cy="{y}" r="3"><title>{escape(point.label)}</title></circle>'
        for (x, y), point in zip(places, points, strict=True)
    )
    line = " ".join(f"{x},{y}" for x, y in places)
    span = f"{amount(points[0].value, unit)} to {amount(points[-1].value, unit)}"
    return (
        f"<figure><figcaption><b>{escape(name)}</b><br>{escape(span)}</figcaption>"
        f'<svg width="{WIDTH}" height="{HEIGHT}"><polyline points="{line}"/>{dots}</svg></figure>'
    )


def page(records: list[Record], only: str) -> str:
    """Times from different machines never share a chart."""
    sections: dict[str, dict[tuple[str, str], list[Point]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        for figure in record.figures:
            if re.search(only, f"{record.command} {figure.name}"):
                point = Point(figure.value, f"{amount(figure.value, figure.unit)} at {record.revision}, {record.time}")
                sections[f"{record.command} on {record.machine}"][figure.name, figure.unit].append(point)
    if not sections:
        raise ValueError("The history has no such figures.")
    parts = [f'<!doctype html><meta charset="utf-8"><title>tshape benchmarks</title><style>{STYLE}</style>']
    for title, series in sections.items():
        parts += [f"<h2>{escape(title)}</h2>", *(chart(name, unit, points) for (name, unit), points in series.items())]
    return "\n".join(parts)
