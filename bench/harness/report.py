"""Figures, and the Markdown tables that show them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

UNITS = {
    "s": [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")],
    "B": [(1e9, "GB"), (1e6, "MB"), (1e3, "kB"), (1.0, "B")],
}


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str


@dataclass
class Outcome:
    """What a command adds to the history, and what makes it fail."""

    figures: list[Figure] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def amount(value: float, unit: str) -> str:
    if unit not in UNITS:
        return f"{number(value)} {unit}"
    scale, name = next((step for step in UNITS[unit] if value >= step[0]), UNITS[unit][-1])
    return f"{number(value / scale)} {name}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)
