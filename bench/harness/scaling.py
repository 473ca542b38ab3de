"""Checks that time and memory grow in step with the nodes, and not with the weights."""

import os
import re
from dataclasses import dataclass
from typing import BinaryIO

from bench.harness.generated import Generated
from bench.harness.programs import build_tshape
from bench.harness.report import Figure, Outcome, amount, number, print_table
from bench.harness.timing import Clock, least_seconds, peak_private_bytes

SIZES = [1_000, 10_000, 100_000, 1_000_000]
# The goals for a node of the largest model: its time against one of a model of `MODERATE_SIZE`, and its private memory.
MODERATE_SIZE = 10_000
MOST_GROWTH = 1.3
MOST_BYTES = 400
# The chain of 1,000 nodes then has 2.0 GB of kernels, which a protobuf can just hold.
HEAVY_CHANNELS = 725
MOST_COST_OF_WEIGHTS = 2


@dataclass(frozen=True)
class Cost:
    nodes: int
    seconds: float
    private_bytes: int


def measure(clock: Clock, rounds: int, model: Generated) -> Cost:
    command = (build_tshape(), "infer", model.path, "--format=json")
    return Cost(model.nodes, least_seconds(clock, rounds, *command), peak_private_bytes(*command))


def growth_failures(name: str, costs: list[Cost]) -> list[str]:
    """Takes a cost for each of `SIZES`."""
    moderate, largest = costs[SIZES.index(MODERATE_SIZE)], costs[-1]
    growth = (largest.seconds / largest.nodes) / (moderate.seconds / moderate.nodes)
    size = largest.private_bytes / largest.nodes
    failures = []
    if growth > MOST_GROWTH:
        failures.append(f"{name}: the time for a node grows {number(growth)} times, and the goal is {MOST_GROWTH}.")
    if size > MOST_BYTES:
        failures.append(f"{name}: a node takes {amount(size, 'B')} of private memory, and the goal is {MOST_BYTES} B.")
    return failures


def with_nodes(clock: Clock, rounds: int, kind: str, formats: list[str], outcome: Outcome) -> None:
    rows = []
    for format in formats:
        costs = [measure(clock, rounds, Generated(kind, format, size)) for size in SIZES]
        name = f"{kind}.{format}"
        outcome.failures += growth_failures(name, costs)
        for cost in costs:
            totals = [(cost.seconds, "s"), (cost.private_bytes, "B")]
            shown = [amount(total / share, unit) for total, unit in totals for share in (1, cost.nodes)]
            rows.append([name, f"{cost.nodes:,}", *shown])
            outcome.figures += [Figure(f"{name}, {cost.nodes:,} nodes", total, unit) for total, unit in totals]
    print_table(["model", "nodes", "time", "for a node", "private memory", "for a node"], rows)


def forget(file: BinaryIO) -> None:
    os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def read_through(file: BinaryIO) -> None:
    while file.read(1 << 20):
        pass


def with_weights(clock: Clock, rounds: int, formats: list[str], outcome: Outcome) -> None:
    """Weights are not read, so they should cost little whether or not they are in the page cache."""
    rows = []
    for format in formats:
        light, heavy = Generated("chain", format, SIZES[0]), Generated("chain", format, SIZES[0], HEAVY_CHANNELS)
        costs = {"few": (light, measure(clock, 10 * rounds, light))}
        for weights, prepare in {"cached": read_through, "not cached": forget}.items():
            with heavy.path.open("rb") as file:
                prepare(file)
            costs[weights] = heavy, measure(clock, 10 * rounds, heavy)
        _, least = costs["few"]
        for weights, (model, cost) in costs.items():
            size = amount(model.path.stat().st_size, "B")
            rows.append([model.title, size, weights, amount(cost.seconds, "s"), amount(cost.private_bytes, "B")])
            name = f"{model.title} of {size}, weights {weights}"
            outcome.figures += [Figure(name, cost.seconds, "s"), Figure(name, cost.private_bytes, "B")]
            ratios = {"time": cost.seconds / least.seconds, "memory": cost.private_bytes / least.private_bytes}
            for what, ratio in ratios.items():
                if ratio > MOST_COST_OF_WEIGHTS:
                    outcome.failures.append(f"{name}: {number(ratio)} times the {what} of its graph alone.")
    print_table(["model", "file", "weights", "time", "private memory"], rows)


def run(clock: Clock, rounds: int, only: str, kind: str) -> Outcome:
    def chosen(*formats: str) -> list[str]:
        return [format for format in formats if re.search(only, format)]

    outcome = Outcome()
    with_nodes(clock, rounds, kind, chosen("pb", "pbtxt", "tflite", "mlir"), outcome)
    with_weights(clock, rounds, chosen("pb", "tflite"), outcome)
    return outcome
