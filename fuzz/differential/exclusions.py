"""Runs that prove nothing about shapes. They are counted and reported, under these names."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass

from .check import Case
from .compare import FAULTS, Kind
from .data import instance, integers
from .graph import Tensor, uses, walk
from .lowering import lowered
from .runtime import End, dtypes_of


@dataclass(frozen=True)
class Exclusion:
    name: str
    applies: Callable[[Case], bool]


def _has_negative_size(case: Case) -> bool:
    return any(size < 0 for _, shape in case.outcome.tensors for size in shape)


def _has_no_step(case: Case) -> bool:
    steps = [
        value
        for node in case.graph.nodes
        for name, value in node.attributes.items()
        if name.startswith(("stride_", "dilation_"))
    ]
    return any(isinstance(step, int) and step < 1 for step in steps)


def _has_no_window(case: Case) -> bool:
    graph = instance(case.graph, case.binding)
    assert graph is not None
    for node in graph.nodes:
        if node.op == "REDUCE_WINDOW":
            image, _, *lists = (graph.inputs[x.source] if isinstance(x, Tensor) else x for x in node.operands if x)
            numbers = [integers(data.elements or ()) for data in lists]
            return any(len(items) < len(image.shape) or min(items, default=1) < 1 for items in numbers)
    return False


# What these runs lack is neither a shape nor a size.
_OTHER_REASONS = re.compile(
    "not invertible|Unsupported algorithm id|counter must be a vector with length at least [4-9]|Signature mismatch"
    "|for datatype|Could not allocate|OOM when|state != nullptr|incompatible with expected|zero_point"
    "|for positive values|Division by 0|Cannot select both|not allowed for|Unsupported data type|cannot be converted to"
    "|array is too big|bad_alloc|^sto[a-z]+$"
)
_COMPARISONS = ("EQUAL", "NOT_EQUAL", "LESS", "LESS_EQUAL", "GREATER", "GREATER_EQUAL")


def _is_false_complete(case: Case) -> bool:
    return case.fault is not None and case.fault.kind is Kind.FALSE_COMPLETE


def _has_other_reason(case: Case) -> bool:
    return _is_false_complete(case) and _OTHER_REASONS.search(case.outcome.message) is not None


def _compares_unscaled_bytes(case: Case) -> bool:
    return (
        _is_false_complete(case)
        and case.outcome.end is End.CRASHED
        and any(node.op in _COMPARISONS and "int8" in dtypes_of(node.operands)[0] for node in walk(case.graph.nodes))
    )


def _has_unloadable_branch(case: Case) -> bool:
    return (
        _is_false_complete(case)
        and not case.outcome.is_loaded
        and any(node.op == "Switch" for node in lowered(case.graph).nodes)
    )


_UNDECLARED = r"size (is )?known|shape must be (known|\[N\])|non null shape|or \[1,C\] dim|input 'sizes' \(0\)"


def _is_unloadable(words: str, case: Case) -> bool:
    return _is_false_complete(case) and not case.outcome.is_loaded and bool(re.search(words, case.outcome.message))


def _is_onnx(case: Case) -> bool:
    return any("opset" in node.attributes for node in case.graph.nodes)


_MALFORMED_WINDOW = re.compile(
    r"(a stride|a dilation|a block's size|the number of groups) must be positive"
    r"|(strides|dilations|pads|output_padding|output_shape|block_shape) must have \d+ items"
)


def _has_malformed_window(case: Case) -> bool:
    verdict = case.concrete
    return _is_onnx(case) and verdict.kind is Kind.FALSE_ERROR and bool(_MALFORMED_WINDOW.match(verdict.detail))


_ERRING_WHEN_EMPTY = re.compile("Reduce|ArgM|CumSum|MatMul|GroupNormalization")


def _errs_where_empty(case: Case) -> bool:
    """Only the answer to symbols is excused, of a call whose operands are inputs."""
    graph = case.graph.at(case.binding)
    return (
        _is_onnx(case)
        and case.concrete.kind not in FAULTS
        and case.outcome.end is End.RAN
        and _ERRING_WHEN_EMPTY.search(graph.nodes[0].op) is not None
        and any(0 in graph.inputs[tensor.source].shape for tensor in uses(graph.nodes[0]))
    )


def _has_endless_symbol(case: Case) -> bool:
    return (
        _is_onnx(case)
        and case.concrete.kind not in FAULTS
        and any(node.op == "Slice" for node in case.graph.nodes)
        and any(value in (2**31 - 1, 2**63 - 1) for value in case.binding.values())
    )


def _reads_from_nothing(case: Case) -> bool:
    return case.concrete.kind is Kind.FALSE_ERROR and "the kernel crashes as it fills" in case.concrete.detail


EXCLUSIONS = (
    # It crashes or gives garbage, as the tensor happens to be allocated.
    Exclusion("a kernel that fills its result from an empty tensor, and survives", _reads_from_nothing),
    # The importer checks a branch that no run takes. Such a file is broken whatever its inputs are.
    Exclusion("a file with a Switch that TensorFlow does not load", _has_unloadable_branch),
    # TFLite only notices a negative size when it allocates, and another axis can make the product 0 or positive.
    Exclusion("the runtime gave a negative size", _has_negative_size),
    # TFLite 2.19 does not check these. LiteRT has refused them since, as tshape does.
    Exclusion("a TFLite stride or dilation below 1", _has_no_step),
    # The kernel checks nothing of them, and reads past the end of a list that is too short.
    Exclusion("sizes or steps that are missing or below 1 in TFLite's REDUCE_WINDOW", _has_no_window),
    Exclusion("a refusal for the sake of a type, an option, a value or memory", _has_other_reason),
    # The kernels take them for quantized, and abort on a scale of 0.
    Exclusion("a TFLite comparison of bytes without a scale", _compares_unscaled_bytes),
    # As with a Switch, the loader also checks a branch or a body that no run takes.
    Exclusion(
        "an ONNX subgraph that the runtime does not load",
        functools.partial(_is_unloadable, "Graph attribute inferencing failed"),
    ),
    # The harness declares no size, where real files have weights.
    Exclusion(
        "ONNX Runtime's loader wants a size that the file leaves open",
        functools.partial(_is_unloadable, _UNDECLARED),
    ),
    # The specification forbids these. Some kernels do not check them, and read past the end of a short list.
    Exclusion("an ONNX window with a step or a size below 1, or a list of the wrong length", _has_malformed_window),
    # Given integers, tshape follows the kernel and warns. A formula is the specification's, and the node is a gap.
    Exclusion("an ONNX kernel's wrong shape for an empty tensor, where a formula is 0", _errs_where_empty),
    # Stepping down, the kernel takes such an end for the start of the axis. Formulas assume that symbols are smaller.
    Exclusion("a symbol that is the largest int32 or int64 in ONNX's Slice", _has_endless_symbol),
)


def exclusion_of(case: Case) -> str | None:
    return next((exclusion.name for exclusion in EXCLUSIONS if exclusion.applies(case)), None)
