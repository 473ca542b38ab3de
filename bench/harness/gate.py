"""Holds the counts of instructions and allocations to a baseline."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.harness.callgrind import Counts, count_all
from bench.harness.commands import FOR_NO_MODEL, Command
from bench.harness.generated import FORMATS, RULES, STRUCTURES, Generated
from bench.harness.programs import build_tshape
from bench.harness.report import Figure, Outcome, print_table

NODES = 2000
# The factors by which each count may rise, and may fall before the baseline would hide a later rise. glibc's share
# differs between its versions, so that count is there only for work that moves into it, such as copying.
TOLERANCES = {"instructions": (1.03, 1.10), "allocations": (1.05, 1.20), "with_glibc": (1.50, float("inf"))}


@dataclass(frozen=True)
class Change:
    case: str
    count: str
    before: int
    after: int

    @property
    def is_worse(self) -> bool:
        return self.after > self.before

    def __str__(self) -> str:
        verdict = "Slower" if self.is_worse else "Faster"
        change = self.after / self.before - 1
        return f"{verdict}: {self.case}: {self.count} {self.before:,} -> {self.after:,} ({change:+.1%})"


def cases(only: str) -> list[Command]:
    chain, lite = Generated("chain", "pb", NODES), Generated("chain", "tflite", NODES)
    exported = Generated("chain", "onnx", NODES)
    others = [
        "infer --format json",
        "infer --format html",
        "infer --all",
        "sizes",
        "explain",
        "memory",
        "cost",
        "check",
    ]
    commands = [
        *(Command("infer", Generated(kind, "pb", NODES)) for kind in STRUCTURES + RULES),
        *(Command("infer", Generated("chain", format, NODES)) for format in FORMATS if format != "pb"),
        *(Command(words, chain) for words in [*others, "annotate -o out"]),
        *(Command(words, lite) for words in ["infer -i INTEGERS", "resize -i INTEGERS -o out"]),
        *(Command("infer", Generated(kind, "onnx", NODES)) for kind in ["calls", "loops"]),
        *(Command(words, exported) for words in ["annotate -o out", "resize -i INTEGERS -o out"]),
        Command(FOR_NO_MODEL[0]),
    ]
    return [command for command in commands if re.search(only, command.name)]


def changes(before: dict[str, Counts], after: dict[str, Counts]) -> Iterator[Change]:
    """Those past their tolerance, in the cases that both have."""
    for case in filter(before.__contains__, after):
        for count, (rise, fall) in TOLERANCES.items():
            old, new = before[case][count], after[case][count]
            if new > old * rise or new < old / fall:
                yield Change(case, count, old, new)


def judge(baseline: dict[str, Counts], counts: dict[str, Counts]) -> list[str]:
    failures = [f"Not in the baseline: {case}" for case in counts if case not in baseline]
    failures += map(str, changes(baseline, counts))
    return failures + ["If this is meant, run `bench/run gate --update` and commit the baseline."] * bool(failures)


def print_counts(before: dict[str, Counts], after: dict[str, Counts]) -> None:
    def cell(case: str, count: str) -> str:
        new = after[case][count]
        return f"{new:,} ({new / before[case][count] - 1:+.1%})" if case in before else f"{new:,}"

    print_table(["case", *TOLERANCES], ([case, *(cell(case, count) for count in TOLERANCES)] for case in after))


def write_baseline(path: Path, counts: dict[str, Counts]) -> None:
    """A line for each case, so that a diff shows which changed."""
    lines = (f"  {json.dumps(case)}: {json.dumps(counted)}" for case, counted in counts.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def run(only: str, baseline: Path, update: bool) -> Outcome:
    stored = {} if update and not baseline.exists() else json.loads(baseline.read_text())
    counts = count_all(build_tshape(), cases(only))
    print_counts(stored, counts)
    figures = [Figure(case, value, count) for case in counts for count, value in counts[case].items()]
    if update:
        write_baseline(baseline, stored | counts if only else counts)
    return Outcome(figures, [] if update else judge(stored, counts))
