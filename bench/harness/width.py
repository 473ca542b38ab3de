"""Every command and stage, on every structure of model in every format."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median

from bench.harness.commands import FOR_NO_MODEL, Command, commands_for
from bench.harness.generated import FORMATS, STRUCTURES, Generated
from bench.harness.programs import build_ours, build_tshape
from bench.harness.report import Figure, Outcome, amount, number, print_table
from bench.harness.timing import Clock, run_stages, time_command

SMALL = 100
BINARY = (".pb", ".saved_model", ".tflite", ".onnx")
WRITERS = ("`annotate -o out`", "`resize -i INTEGERS -o out`")
MOST_COST_OF_WRITING = 4


@dataclass(frozen=True)
class Cell:
    work: str
    model: str
    seconds: float
    nodes: int

    @property
    def per_node(self) -> float:
        return self.seconds / self.nodes


def measure(clock: Clock, rounds: int, model: Generated) -> Iterator[Cell]:
    for command in commands_for(model):
        seconds = time_command(clock, rounds, build_tshape(), command)
        yield Cell(f"`{command.words}`", model.title, seconds, model.nodes)
    run_on_model = partial(
        run_stages, clock, build_ours("bench", "model_bench"), model.path, min_time="1x", repetitions=rounds
    )
    stages = run_on_model(only="-Resize")
    if model.can_resize:
        stages |= run_on_model(model.integers, only="Resize")
    for stage, seconds in stages.items():
        work = stage.replace("C/", "C: ") if stage.startswith("C/") else f"C++: {stage}"
        yield Cell(work, model.title, seconds, model.nodes)


def worst(cells: list[Cell]) -> Cell:
    return max(cells, key=lambda cell: cell.per_node)


def worst_first(cells: list[Cell], key: Callable[[Cell], str]) -> dict[str, list[Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return dict(sorted(groups.items(), key=lambda group: -worst(group[1]).per_node))


def print_by_work(small: list[Cell], large: list[Cell]) -> list[Figure]:
    rows, figures = [], []
    for work, cells in worst_first(large, lambda cell: cell.work).items():
        costs = {
            "slowest small model": max(cell.seconds for cell in small if cell.work == work),
            "median for a node": median(cell.per_node for cell in cells),
            "worst for a node": worst(cells).per_node,
        }
        rows.append([work, *(amount(cost, "s") for cost in costs.values()), worst(cells).model])
        figures += [Figure(f"{work}, {name}", cost, "s") for name, cost in costs.items()]
    print_table(["work", "slowest small model", "median for a node", "worst for a node", "on"], rows)
    return figures


def print_by_model(large: list[Cell]) -> None:
    rows = []
    for model, cells in worst_first(large, lambda cell: cell.model).items():
        by_work = {cell.work: cell for cell in cells}
        shown = [by_work["C++: Load"], by_work["C++: Infer"], worst(cells)]
        rows.append([model, f"{cells[0].nodes:,}", *(amount(cell.per_node, "s") for cell in shown), shown[-1].work])
    print_table(["model", "nodes", "load for a node", "infer for a node", "worst for a node", "in"], rows)


def judge_writers(cells: list[Cell]) -> Outcome:
    """Holds each command that writes a binary file to a multiple of `infer` on the same model."""
    infer = {cell.model: cell.seconds for cell in cells if cell.work == "`infer`"}
    writers = [cell for cell in cells if cell.work in WRITERS and cell.model.endswith(BINARY)]
    outcome = Outcome()
    rows = []
    for cell in sorted(writers, key=lambda cell: infer[cell.model] / cell.seconds):
        ratio = cell.seconds / infer[cell.model]
        rows.append([cell.work, cell.model, amount(cell.seconds, "s"), number(ratio)])
        if ratio > MOST_COST_OF_WRITING:
            outcome.failures.append(f"{cell.work} of {cell.model} takes {number(ratio)} times as long as `infer`.")
    print_table(["work", "model", "time", "times `infer`"], rows)
    return outcome


def run(clock: Clock, rounds: int, only: str, nodes: int) -> Outcome:
    def cells(size: int) -> list[Cell]:
        models = [Generated(kind, format, size) for kind in STRUCTURES for format in FORMATS]
        return [cell for model in models if re.search(only, model.title) for cell in measure(clock, rounds, model)]

    small, large = cells(SMALL), cells(nodes)
    figures = print_by_work(small, large)
    print_by_model(large)
    outcome = judge_writers(large)
    others = [Figure(words, time_command(clock, 10, build_tshape(), Command(words)), "s") for words in FOR_NO_MODEL]
    print_table(["without a model", "time"], [[f"`{other.name}`", amount(other.value, "s")] for other in others])
    # A median or a worst case means something only for the same models.
    outcome.figures += [Figure(f"{f.name} ({nodes} nodes, {only or 'all'})", f.value, f.unit) for f in figures] + others
    return outcome
