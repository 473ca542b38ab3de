"""Checks that TensorFlow loads what `tshape annotate` writes, wherever it loads and runs the original."""

import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import tensorflow as tf
from tensorflow.python.client import pywrap_tf_session as c_api
from tensorflow.python.framework import c_api_util

from .data import instance
from .generate import Generator, Trial
from .graph import Data, Graph
from .runtime import End, Model, Outcome
from .tensorflow_runtime import TensorFlow
from .worker import Worker


class _Importer(TensorFlow):
    """Stops after the importer, which applies every shape function."""

    def run(self, graph: Graph, model: Model, feeds: Sequence[Mapping[str, Data]]) -> Iterator[Outcome]:
        options = c_api_util.ScopedTFImportGraphDefOptions()
        try:
            with c_api_util.tf_buffer(model.content) as content, tf.Graph()._c_graph.get() as loaded:
                results = c_api.TF_GraphImportGraphDefWithResults(loaded, content, options.options)
                c_api.TF_DeleteImportGraphDefResults(results)
        except (tf.errors.OpError, ValueError, MemoryError) as error:
            yield Outcome(End.REFUSED, message=getattr(error, "message", repr(error)))
        else:
            yield Outcome(End.RAN)


@dataclass(frozen=True)
class Request:
    # Its inputs have the shapes that tshape is given.
    asked: Graph
    # Inputs of those shapes, one of which must run for the request to count.
    instances: list[Graph]


def requests(trial: Trial) -> list[Request]:
    """One for each value of the symbols, and one that leaves them open."""
    bound = [(binding, graph) for binding in trial.bindings if (graph := instance(trial.graph, binding)) is not None]
    fixed = [Request(graph, [graph]) for _, graph in bound]
    if not trial.graph.symbols():
        return fixed[:1]
    return [*fixed, Request(trial.graph, [graph for binding, graph in bound if all(binding.values())])]


class Loader:
    def __init__(self) -> None:
        self.runtime = TensorFlow()
        self._importer = Worker(_Importer())
        self._kernels = Worker(self.runtime)

    def complaint(self, content: bytes) -> str:
        """Why TensorFlow does not load a GraphDef; empty if it does."""
        return self._importer.run(Graph({}, ()), Model(content, ()), [{}])[0].message

    def runs(self, request: Request, model: Model) -> bool:
        outcomes = self._kernels.run(request.asked, model, [graph.inputs for graph in request.instances])
        return any(outcome.end is End.RAN for outcome in outcomes)

    def stop(self) -> None:
        self._importer.stop()
        self._kernels.stop()


def _annotated(server: Path, folder: Path, model: Model, asked: Sequence[Request]) -> list[bytes | None]:
    """What tshape writes for each request, if anything."""
    source = folder / "original.pb"
    source.write_bytes(model.content)
    outputs = [folder / f"annotated{index}.pb" for index in range(len(asked))]
    commands = ""
    for request, output in zip(asked, outputs, strict=True):
        output.unlink(missing_ok=True)
        shapes = [f"--input={name}=[{','.join(map(str, data.shape))}]" for name, data in request.asked.inputs.items()]
        commands += "\t".join(["annotate", str(source), f"--out={output}", *shapes]) + "\n"
    subprocess.run([server], input=f"{commands}\n".encode(), stdout=subprocess.DEVNULL, check=True)
    return [output.read_bytes() if output.exists() else None for output in outputs]


def check_loading(server: Path, folder: Path, graphs: Iterable[tuple[str, int]]) -> int:
    """Prints the figures and the faults, and returns the number of those."""
    loader = Loader()
    generator = Generator(loader.runtime)
    counts: Counter[str] = Counter()
    for subject, number in graphs:
        trial = generator.trial(subject, number)
        model = loader.runtime.encode(trial.graph)
        asked = requests(trial)
        if not trial.graph.nodes or loader.complaint(model.content):
            continue
        faults = []
        for request, written in zip(asked, _annotated(server, folder, model, asked), strict=True):
            if written is None:
                counts["not written"] += 1
            elif not (complaint := loader.complaint(written)):
                counts["load"] += 1
            elif loader.runs(request, model):
                faults.append(complaint)
            else:
                counts["neither load nor run"] += 1
        counts["run but do not load"] += len(faults)
        if faults:
            print(f"annotated file does not load in {subject}/{number}: {faults[0]}", flush=True)
    loader.stop()
    if counts:
        counts.setdefault("run but do not load", 0)
        print("  annotated: " + ", ".join(f"{count} {what}" for what, count in sorted(counts.items())))
    return counts["run but do not load"]
