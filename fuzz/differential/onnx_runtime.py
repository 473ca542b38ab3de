"""Runs graphs on ONNX Runtime's CPU kernels, in one thread and without its optimizer."""

import functools
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import onnxruntime

from . import onnx_calls
from .graph import Attribute, Data, Graph, Node, Operand
from .onnx_file import NEWEST_OPSET, domain_of, model_proto, to_array
from .runtime import End, Model, Outcome, Runtime

# Those that have all of the operators in the graphs of many.
_OPSETS_OF_PROGRAMS = (12, 13, 14, 16, 17, 18, 21, NEWEST_OPSET)
_UNSUPPORTED = re.compile(
    "Could not find an implementation|Failed to find kernel|No Op registered|is deprecated in domain|Type Error"
    "|type is not supported|does not support double|match the expected data type|type mismatch|type inference failed"
)


@functools.cache
def _operators() -> frozenset[str]:
    return frozenset(onnx_calls.schemas())


def _session(content: bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    # These plan by the loader's inference, or by an earlier run.
    options.enable_mem_reuse = options.enable_mem_pattern = False
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"], enable_fallback=False)


def _refusal(error: Exception) -> Outcome:
    # Without the error's code, and the place in the runtime's source.
    message = re.sub(r"^.*Status Message: |\[ONNXRuntimeError\] : \d+ : \w+ : |\S+/\S+:\d+ .*?\) ", "", str(error))
    return Outcome(End.UNSUPPORTED if _UNSUPPORTED.search(message) else End.REFUSED, message=message)


def _observed(arrays: Sequence[Any]) -> Outcome:
    if any(array is None for array in arrays):
        return Outcome(End.REFUSED, message="the kernel left an output unset")
    return Outcome(End.RAN, tuple((array.dtype.name.replace("object", "string"), array.shape) for array in arrays))


@dataclass
class OnnxRuntime(Runtime):
    name: str = "onnx"
    opset: int = NEWEST_OPSET
    # Of the other domains, which are otherwise at their first version.
    opsets: Mapping[str, int] = field(default_factory=dict)

    def for_graph(self, subject: str, rng: random.Random) -> "OnnxRuntime":
        opset = rng.choice(onnx_calls.opsets_of(subject) if subject in _operators() else _OPSETS_OF_PROGRAMS)
        if domain := domain_of(subject):
            return replace(self, opsets={domain: opset})
        return replace(self, opset=min(opset, NEWEST_OPSET))

    def names(self) -> Mapping[str, Any]:
        return {"opset": self.opset}

    def operators(self) -> frozenset[str]:
        return _operators()

    def plain_operators(self) -> Mapping[str, int]:
        return {}

    def call(
        self,
        name: str,
        op: str,
        operands: list[Operand],
        attributes: dict[str, Attribute],
        dtype: str,
        rng: random.Random,
    ) -> Node:
        opset = self.opsets.get(domain_of(op), 1) if domain_of(op) else self.opset
        # Sizes are computed in int64.
        dtype = "int64" if dtype == "int32" and rng.random() < 0.7 else dtype
        return onnx_calls.complete(name, op, opset, operands, attributes, dtype, rng)

    def encode(self, graph: Graph) -> Model:
        return model_proto(graph)

    def run(self, graph: Graph, model: Model, feeds: Sequence[Mapping[str, Data]]) -> Iterator[Outcome]:
        # The runtime's errors have no narrower base class.
        try:
            session = _session(model.content)
        except Exception as error:
            yield from [replace(_refusal(error), is_loaded=False)] * len(feeds)
            return
        for feed in feeds:
            arrays = {name: to_array(data) for name, data in feed.items()}
            try:
                results = session.run(model.ids, arrays)[: len(model.ids)]
            except Exception as error:
                yield _refusal(error)
            else:
                yield _observed(results)
