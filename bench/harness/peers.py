"""tshape beside TensorFlow, TFLite's interpreter and ONNX's own inference, on real architectures."""

import json
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from types import ModuleType

from bench.harness.binding import import_tshape, time_call
from bench.harness.programs import ROOT, build_ours, build_peer, build_tshape, cache_folder, output_of, prefix
from bench.harness.report import Figure, Outcome, amount, number, print_table
from bench.harness.timing import Clock, least_seconds, peak_private_bytes, run_stages

# In a round, each side's time is that of its best batch.
BATCHES = 3
MEMORY_GOAL = 50


@dataclass(frozen=True)
class Model:
    title: str
    file: str
    symbols: tuple[str, ...] = ("n,h,w,3",)
    sizes: tuple[int, ...] = (1, 224, 224, 3)
    next_sizes: tuple[int, ...] = (1, 192, 192, 3)

    @property
    def path(self) -> Path:
        return cache_folder("models") / self.file


@dataclass(frozen=True)
class Row:
    work: str
    ours: float
    theirs: float
    goal: int
    unit: str = "s"


bert = partial(Model, "BERT-base", symbols=("n,s", "n,s"), sizes=(1, 128), next_sizes=(1, 64))
FROZEN = [Model("ResNet-50", "resnet50.pb"), Model("DenseNet-201", "densenet201.pb"), bert("bert_base.pb")]
LITE = [
    Model("MobileNetV2", "mobilenet_v2.tflite"),
    Model("EfficientNet-B0", "efficientnet_b0.tflite"),
    bert("bert_base.tflite"),
]
# These name their own sizes.
EXPORTED = [Model("ResNet-50", "resnet50.onnx"), Model("BERT-base", "bert_base.onnx")]


def python(script: str, environment: str = "peers") -> list[Path]:
    return [prefix(environment) / "bin/python", ROOT / "bench/peers" / script]


@cache
def seconds_once(clock: Clock, *script: str | Path) -> float:
    """Only in the first round, as a peer in Python takes seconds."""
    return least_seconds(clock, 1, *script)


private_bytes_once = cache(peak_private_bytes)


def our_stages(clock: Clock, model: Model, shapes: tuple[str, ...], only: str) -> dict[str, float]:
    program = build_ours("bench", "model_bench")
    return run_stages(clock, program, model.path, *shapes, only=f"^({only})$", min_time="0.01s", repetitions=BATCHES)


def frozen_rows(clock: Clock, model: Model) -> Iterator[Row]:
    """With no flags, as a newcomer would ask."""
    command = (build_tshape(), "infer", model.path, "--format=json")
    peer = build_peer("tensorflow_stages", prefix("peers"))
    theirs = run_stages(clock, peer, model.path, min_time="1x", repetitions=BATCHES)
    engine = min(theirs["ShapeRefiner"], theirs["Grappler"])
    ours = our_stages(clock, model, (), "Infer|LoadAndInfer")
    process = least_seconds(clock, 10, *command)
    yield Row("load and infer", ours["LoadAndInfer"], theirs["Parse"] + engine, 20)
    yield Row("the engine alone", ours["Infer"], engine, 20)
    yield Row("the cold process, beside warm C++", process, theirs["Parse"] + engine, 12)
    script = (*python("import_graph.py"), model.path)
    yield Row("the cold process, beside Python", process, seconds_once(clock, *script), 500)
    yield Row("its private memory", peak_private_bytes(*command), private_bytes_once(*script), MEMORY_GOAL, "B")


def interpreter_stages(interpreter: subprocess.Popen[str], model: Model) -> dict[str, float]:
    assert interpreter.stdin and interpreter.stdout
    batches = []
    for _ in range(BATCHES):
        print(json.dumps([str(model.path), model.sizes, model.next_sizes]), file=interpreter.stdin, flush=True)
        batches.append(json.loads(interpreter.stdout.readline()))
    return {stage: min(batch[stage] for batch in batches) for stage in batches[0]}


def lite_rows(clock: Clock, interpreter: subprocess.Popen[str], model: Model) -> Iterator[Row]:
    theirs = interpreter_stages(interpreter, model)
    integers = our_stages(clock, model, (",".join(map(str, model.sizes)),) * len(model.symbols), "LoadAndInfer")
    symbols = our_stages(clock, model, model.symbols, "LoadAndInfer|Evaluate")
    yield Row(".tflite, with integers", integers["LoadAndInfer"], theirs["LoadResizeAllocate"], 4)
    yield Row(".tflite, with symbols", symbols["LoadAndInfer"], theirs["LoadResizeAllocate"], 3)
    yield Row("outputs at a new size", symbols["Evaluate"], theirs["ResizeAllocate"], 50)


def onnx_script(clock: Clock, path: Path, runs: int) -> list[str | Path]:
    return [*python("onnx_stages.py", "exporters"), path, clock, str(runs)]


def onnx_rows(clock: Clock, tshape: ModuleType, model: Model) -> Iterator[Row]:
    command = (build_tshape(), "infer", model.path, "--format=json")
    script = onnx_script(clock, model.path, runs=1)
    theirs = float(output_of(*script))
    yield Row(".onnx, the cold process, beside warm Python", least_seconds(clock, 20, *command), theirs, 100)
    yield Row(".onnx, its private memory", peak_private_bytes(*command), private_bytes_once(*script), MEMORY_GOAL, "B")

    apart = replace(model, file=model.path.with_suffix(".apart.onnx").name)
    path = apart.path
    theirs = float(output_of(*onnx_script(clock, path, runs=100)))
    ours = our_stages(clock, apart, (), "LoadAndInfer|C/LoadAndInfer")
    in_python = time_call(clock, lambda: tshape.infer(path).outputs[0].shape)
    yield Row(".onnx, weights apart, from C++", ours["LoadAndInfer"], theirs, 5)
    yield Row(".onnx, weights apart, from C", ours["C/LoadAndInfer"], theirs, 5)
    yield Row(".onnx, weights apart, from Python", in_python, theirs, 5)


def take_turns(models: list[Model], rows_of: Callable[[Model], Iterator[Row]], rounds: int) -> dict[str, list[Row]]:
    """Each row's rounds, with the rows of one kind of work together."""
    by_work: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for model in models * rounds:
        for row in rows_of(model):
            by_work[row.work][f"{row.work}: {model.title}"].append(row)
    return {name: rows for group in by_work.values() for name, rows in group.items()}


def summarise(measured: dict[str, list[Row]]) -> Outcome:
    outcome = Outcome()
    table = []
    for name, rows in measured.items():
        ours, theirs = min(row.ours for row in rows), min(row.theirs for row in rows)
        ratio, goal, unit = theirs / ours, rows[0].goal, rows[0].unit
        ratios = [row.theirs / row.ours for row in rows]
        spread = f"{number(min(ratios))} to {number(max(ratios))}"
        verdict = str(goal) if ratio >= goal else f"{goal}, **missed**"
        table.append([name, amount(ours, unit), amount(theirs, unit), number(ratio), spread, verdict])
        outcome.figures += [Figure(name, ours, unit), Figure(f"{name}, ratio", ratio, "times")]
        if ratio < goal:
            outcome.failures.append(f"{name} is at {number(ratio)} times, and its goal is {goal}.")
    print_table(["work", "tshape", "peer", "ratio", "in single rounds", "goal"], table)
    return outcome


def run(clock: Clock, rounds: int, only: str) -> Outcome:
    frozen, lite, exported = (
        [model for model in models if re.search(only, model.file)] for models in (FROZEN, LITE, EXPORTED)
    )
    if missing := [model.path for model in frozen + lite if not model.path.exists()]:
        output_of(*python("make_models.py"), *missing)
    if missing := [model.path for model in exported if not model.path.exists()]:
        output_of(*python("make_onnx_models.py", "exporters"), *missing)
    measured = take_turns(frozen, partial(frozen_rows, clock), rounds)
    if lite:
        pipe = subprocess.PIPE
        with subprocess.Popen([*python("interpreter.py"), clock], stdin=pipe, stdout=pipe, text=True) as interpreter:
            measured |= take_turns(lite, partial(lite_rows, clock, interpreter), rounds)
    if exported:
        with tempfile.TemporaryDirectory() as folder:
            measured |= take_turns(exported, partial(onnx_rows, clock, import_tshape(folder)), rounds)
    return summarise(measured)
