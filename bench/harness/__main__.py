"""Measures tshape. See docs/benchmarks.md."""

import argparse
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from bench.harness import binding, compare, gate, history, peers, plot, scaling, width
from bench.harness.generated import RULES, STRUCTURES
from bench.harness.programs import ROOT
from bench.harness.report import Outcome

MEASURES: dict[str, Callable[..., Outcome]] = {
    "peers": peers.run,
    "width": width.run,
    "scaling": scaling.run,
    "python": binding.run,
    "gate": gate.run,
    "compare": compare.run,
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    commands = top.add_subparsers(dest="command", required=True)

    def add(name: str, about: str | None, chooses: str, rounds: int = 0) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=about, description=about)
        command.add_argument("--only", default="", metavar="REGEX", help=f"chooses among {chooses}")
        command.add_argument("--history", type=Path, default=history.default_path(), help="default: %(default)s")
        if rounds:
            command.add_argument("--rounds", type=positive, default=rounds, help="default: %(default)s")
            command.add_argument("--clock", choices=["wall", "cpu"], default="wall", help="cpu suits a busy machine")
        return command

    add("peers", peers.__doc__, "the models' files, such as resnet50.pb", rounds=3)
    command = add("width", width.__doc__, "the models, such as fan.mlir", rounds=2)
    command.add_argument("--nodes", type=positive, default=5000, help="of a large model; default: %(default)s")
    command = add("scaling", scaling.__doc__, "the formats pb, pbtxt, tflite and mlir", rounds=2)
    command.add_argument("--kind", choices=STRUCTURES + RULES, default="chain")
    add("python", binding.__doc__, "the models, such as fan.mlir", rounds=3)
    command = add("gate", gate.__doc__, "the cases")
    command.add_argument("--baseline", type=Path, default=ROOT / "bench/baseline.json")
    command.add_argument("--update", action="store_true", help="writes the baseline instead")
    command = add("compare", compare.__doc__, "the cases", rounds=16)
    command.add_argument("old", help="a revision")
    command.add_argument("new", nargs="?", help="another; by default the working tree")
    command = add("plot", plot.__doc__, "the figures")
    command.add_argument("output", type=Path, help="an HTML file")
    return top


def draw(history_file: Path, only: str, output: Path) -> None:
    records, warnings = history.read(history_file)
    for warning in warnings:
        print(warning, file=sys.stderr)
    output.write_text(plot.page(records, only), "utf-8")


def measure(command: str, history_file: Path, options: dict[str, object]) -> list[str]:
    outcome = MEASURES[command](**options)
    if not outcome.figures:
        raise ValueError("--only leaves nothing to measure.")
    title = f"{command} ({options['clock']} time)" if "clock" in options else command
    history.append(history_file, history.new_record(title, outcome.figures))
    return outcome.failures


def main() -> int:
    options = vars(parser().parse_args())
    command, history_file = options.pop("command"), options.pop("history")
    try:
        if command == "plot":
            draw(history_file, **options)
            return 0
        failures = measure(command, history_file, options)
    except (OSError, ValueError, re.error, subprocess.CalledProcessError) as error:
        print(f"{getattr(error, 'stderr', None) or ''}bench/run: {error}", file=sys.stderr)
        return 2
    for failure in failures:
        print(failure, file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
