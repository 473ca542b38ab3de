"""Checks that a live object's trace is valid for the inputs that are asked about.

A trace made at integer sizes has them built in. A trace made at open sizes may be wrong too: a layer can test a size in
Python, and take another path for None than for an integer. So only a trace at the very integers that are asked about is
sure to match what runs.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias, cast

from tshape import _native
from tshape._formulas import Expr, Shape
from tshape._spelling import assignments, shape_text
from tshape._tracing import Trace
from tshape.results import Inference, Sizes

_Integers: TypeAlias = tuple[tuple[int, ...], ...]

# The large samples' sizes start here, above most windows and crops.
_LARGE = 257


class Given(NamedTuple):
    """What a question says of the inputs, as `_native.Question` takes it."""

    shapes: Sequence[str] = ()
    values: Sequence[str] = ()
    assumptions: Sequence[str] = ()
    bindings: Sequence[str] = ()


class _Graph:
    def __init__(self, model: _native.Model, registry: _native.Registry, given: Given) -> None:
        self._question = _native.Question(model, registry, *given, False)

    @functools.cached_property
    def _report(self) -> _native.Report:
        return self._question.infer().inference()

    @functools.cached_property
    def inference(self) -> Inference:
        return Inference(self._report, b"")

    @functools.cached_property
    def sizes(self) -> Sizes:
        return Sizes(self._question.sizes())

    @property
    def outputs(self) -> list[Shape] | None:
        """None if it fails."""
        return None if self._report.refused else [port.shape for port in self.inference.outputs]


def trace_for(
    trace: Trace, model: _native.Model, registry: _native.Registry, given: Given, is_for_verdict: bool
) -> Trace:
    """Returns `trace` if it is valid for `given`, or else a new one. `model` is `trace`, loaded.

    Raises `Error` if no trace is known to be valid.
    """

    def at(reading: _native.Model, shapes: _Integers) -> _Graph:
        return _Graph(reading, registry, Given(list(map(shape_text, shapes)), given.values))

    graph = _Graph(model, registry, given)
    asked = [port.shape for port in graph.inference.inputs]
    mismatch = _mismatch(trace, graph.inference)
    integers = _integers(asked)
    if not mismatch and _integers([spec.sizes for spec in trace.specs]) is not None:
        return trace
    if trace.retrace and integers is not None:
        try:
            exact = trace.retrace(integers)
        except _native.Error:
            # If the open trace refuses these sizes too, keep it: it can say why, and find the nearest valid ones.
            if graph.outputs is None or is_for_verdict and graph.sizes.valid is False:
                return trace
            raise
        return exact if mismatch or _contradict(graph.outputs, at(exact.load(registry), integers).outputs) else trace
    if mismatch:
        raise _native.Error(mismatch)
    if not trace.retrace or graph.outputs is None:
        return trace
    for sample in _samples(model, registry, given, graph):
        expected = at(model, sample)
        if expected.outputs is None or expected.sizes.valid is False:
            continue
        problem = (
            f"the model does not do at {', '.join(map(shape_text, sample))} what it does with its sizes open, as when a"
            " layer looks at a shape in Python; give an integer for every size"
        )
        try:
            exact = trace.retrace(sample)
        except _native.Error as error:
            raise _native.Error(f"{problem}. {error}") from error
        if _contradict(expected.outputs, at(exact.load(registry), sample).outputs):
            raise _native.Error(problem)
    return trace


def _integers(shapes: Sequence[Sequence[object] | None]) -> _Integers | None:
    if all(shape is not None and all(isinstance(size, int) for size in shape) for shape in shapes):
        return tuple(map(tuple, cast(_Integers, shapes)))
    return None


def _mismatch(trace: Trace, inference: Inference) -> str | None:
    """An error message if an input is given another rank or size than the trace has built in, or else None."""
    for spec, port in zip(trace.specs, inference.inputs, strict=False):
        if spec.sizes is None or port.shape is None:
            continue
        pairs = zip(spec.sizes, port.shape, strict=False)
        if len(spec.sizes) != len(port.shape) or any(isinstance(a, int) and a != b for a, b in pairs):
            return (
                f"{port.name} was traced as {shape_text(spec.sizes)}, which says nothing of {shape_text(port.shape)};"
                " keep its integers, declare them as None or, if the object takes others, give load inputs="
            )
    return None


def _contradict(a: Sequence[Shape] | None, b: Sequence[Shape] | None) -> bool:
    if a is None or b is None:
        return a is not b
    return len(a) != len(b) or any(
        len(x) != len(y) or any(isinstance(i, int) and isinstance(j, int) and i != j for i, j in zip(x, y, strict=True))
        for x, y in zip(a, b, strict=True)
        if x is not None and y is not None
    )


def _samples(model: _native.Model, registry: _native.Registry, given: Given, graph: _Graph) -> Iterator[_Integers]:
    """Up to three valid sets of input shapes to test at: the smallest, large equal sizes, and large unequal ones."""
    shapes = [port.shape for port in graph.inference.inputs]
    sizes = (size for shape in shapes for size in shape or () if isinstance(size, Expr))
    names = list(dict.fromkeys(name for size in sizes for name in size.symbols))
    for start, step in (1, 0), (_LARGE, 0), (_LARGE, 2):
        lowest = {name: start + step * i for i, name in enumerate(names)}
        bounds = [f"{name} >= {size}" for name, size in lowest.items()]
        try:
            smallest = _Graph(model, registry, given._replace(assumptions=[*given.assumptions, *bounds])).sizes.smallest
            values = {name: smallest.get(name, size) for name, size in lowest.items()}
            bound = _Graph(model, registry, given._replace(bindings=[*given.bindings, *assignments(values)]))
            sample = _integers([port.shape for port in bound.inference.inputs])
        except _native.Error:
            continue  # The model takes no such sizes.
        if sample is not None:
            yield sample


def with_verdict(answer: Sizes, question: _native.Question) -> Sizes:
    """Adds the verdict "valid" for a trace at integers. It has no symbols, so the native module gives no verdict."""
    if answer.verdict or answer.errors or not answer.complete:
        return answer
    inference = Inference(question.infer().inference())
    # An empty vector is mostly a list of sizes, and not data.
    shapes = [port.shape for port in answer.outputs] + [t.shape for t in inference.tensors if len(t.shape or ()) > 1]
    if _integers([port.shape for port in answer.inputs]) is not None and not any(0 in (one or ()) for one in shapes):
        answer._data["verdict"] = "valid"
        del answer.__dict__["verdict"]
        answer._written = json.dumps(answer._data)
    return answer
