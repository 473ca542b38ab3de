"""Times the Python module beside the C++ that it calls."""

import gc
import importlib
import re
import sys
import tempfile
import time
import timeit
import zipfile
from collections.abc import Callable
from types import ModuleType

from bench.harness.generated import STRUCTURES, Generated
from bench.harness.programs import ROOT, build_ours, output_of
from bench.harness.report import Figure, Outcome, amount, print_table
from bench.harness.timing import Clock, run_stages

NODES = 5000
FORMATS = ["pb", "tflite", "mlir", "onnx"]
MOST_ADDED = 0.1
CALLS = 10
BATCHES = 3


def import_tshape(folder: str) -> ModuleType:
    build_ours("shape/python/wheel", "wheel")
    wheel = output_of(ROOT / "tools/bazelw", "cquery", "--output=files", "//shape/python/wheel", quiet=True)
    zipfile.ZipFile(ROOT / wheel).extractall(folder)
    sys.path.insert(0, folder)
    return importlib.import_module("tshape")


def time_call(clock: Clock, call: Callable[[], object]) -> float:
    timer = time.perf_counter if clock == "wall" else time.process_time
    return min(timeit.repeat(call, gc.enable, timer, BATCHES, CALLS)) / CALLS


def measure(clock: Clock, rounds: int, tshape: ModuleType, model: Generated) -> dict[str, float]:
    """Each side takes the least time of a batch of calls, and they take turns."""
    loaded = tshape.load(model.path)
    calls: dict[str, Callable[[], object]] = {
        "Python LoadAndInfer": lambda: tshape.infer(model.path).outputs[0].shape,
        "Python Infer": lambda: loaded.infer().outputs[0].shape,
        "Python tensors": lambda: [tensor.shape for tensor in loaded.infer().tensors],
    }
    bench = build_ours("bench", "model_bench")
    least: dict[str, float] = {}
    for _ in range(rounds):
        times = run_stages(
            clock, bench, model.path, only="^(LoadAnd)?Infer$", min_time=f"{CALLS}x", repetitions=BATCHES
        )
        for name, call in calls.items():
            times[name] = time_call(clock, call)
        least = {name: min(seconds, least.get(name, seconds)) for name, seconds in times.items()}
    return least


def run(clock: Clock, rounds: int, only: str) -> Outcome:
    outcome = Outcome()
    rows = []
    models = [Generated(kind, format, NODES) for kind in STRUCTURES for format in FORMATS]
    with tempfile.TemporaryDirectory() as folder:
        tshape = import_tshape(folder)
        for model in (model for model in models if re.search(only, model.title)):
            times = measure(clock, rounds, tshape, model)
            row = [model.title, f"{model.nodes:,}"]
            for stage in "LoadAndInfer", "Infer":
                added = times[f"Python {stage}"] / times[stage] - 1
                row += [amount(times[stage], "s"), f"{added:+.1%}"]
                if added > MOST_ADDED:
                    outcome.failures.append(f"{model.title}: Python adds {added:.0%} to {stage}.")
            rows.append([*row, amount(times["Python tensors"] - times["Python Infer"], "s")])
            outcome.figures += [Figure(f"{model.title}, {name}", seconds, "s") for name, seconds in times.items()]
    print_table(["model", "nodes", "C++ load and infer", "Python adds", "C++ infer", "Python adds", "`tensors`"], rows)
    return outcome
