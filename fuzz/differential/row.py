"""Prints a case as a row of an operator test, in the notation of shape/testing/sketch.h."""

import collections
from collections.abc import Mapping, Sequence

from .answer import is_told
from .check import Case
from .compare import FAULTS
from .data import instance, integers, nested
from .graph import Attribute, Data, Declared, DType, Graph, Node, Operand, Role, Tensor, uses, walk
from .lowering import lowered
from .runtime import End
from .vocabulary import SHORT_TYPES

_SHORT = {name: short for short, name in SHORT_TYPES.items()}


def _sizes(sizes: Sequence[object]) -> str:
    return ",".join(map(str, sizes))


def _data(data: Data) -> str:
    text = f"{_SHORT.get(data.dtype, data.dtype)}[{_sizes(data.shape)}]"
    is_constant = data.role is Role.CONSTANT and data.dtype != "string"
    if data.elements is None or not (is_constant or is_told(data)):
        return text
    if data.dtype == "int32" and data.elements:
        return nested(data.elements, integers(data.shape), "{}")
    return f"{text}={{{_sizes(data.elements).lower()}}}"


def _attribute(value: Attribute) -> str:
    if isinstance(value, tuple):
        return f"[{','.join(map(_attribute, value))}]"
    if isinstance(value, Data):
        return _data(value)
    if isinstance(value, Declared):
        return "<*>" if value.sizes is None else f"<{_sizes(value.sizes).replace('-1', '?')}>"
    if isinstance(value, DType):
        return _SHORT.get(value, value)
    return f"'{value}'" if isinstance(value, str) else str(value).lower()


def _name(tensor: Tensor) -> str:
    return tensor.source + (f"_{tensor.port}" if tensor.port else "")


def _call(node: Node, inline: Mapping[str, Data]) -> str:
    def operand(value: Operand) -> str:
        if value is None:
            return "none"
        if isinstance(value, Data):
            return _data(value)
        return _data(inline[value.source]) if value.source in inline else _name(value)

    parts = [*map(operand, node.operands), *(f"^{name}" for name in node.controls)]
    parts += [f"@{node.name}r{index}" for index in range(len(node.regions))]
    parts += [f"{name}={_attribute(value)}" for name, value in node.attributes.items()]
    dtypes = tuple(map(DType, node.dtypes))
    parts.append(f"out={_attribute(dtypes[0] if len(dtypes) == 1 else dtypes)}" if dtypes else "outputs=0")
    return f"{node.op}({', '.join(parts)})"


def _statement(node: Node, inline: Mapping[str, Data]) -> str:
    names = ", ".join(map(_name, node.outputs))
    return f"{names} = {_call(node, inline)};" if names else f"{_call(node, inline)};"


def sketch(graph: Graph) -> str:
    """Its result is that of the last node."""
    nodes = lowered(graph).nodes
    counts = collections.Counter(tensor.source for node in nodes for tensor in uses(node))
    inline = {name: data for name, data in graph.inputs.items() if counts[name] == 1}
    parts = [
        f"def {node.name}r{index}({', '.join(map(_name, region.parameters))}) "
        f"{{ {' '.join([*(_statement(inner, {}) for inner in region.nodes), ', '.join(map(_name, region.results))])} }}"
        for node in walk(nodes)
        for index, region in enumerate(node.regions)
    ]
    parts += [f"{name} = {_data(data)};" for name, data in graph.inputs.items() if name not in inline]
    return " ".join([*parts, *(_statement(node, inline) for node in nodes[:-1]), _call(nodes[-1], inline)])


def row(case: Case) -> str:
    """Keeps the symbols only if the fault needs them. The row expects what the runtime gave."""
    is_symbolic = case.concrete.kind not in FAULTS and case.fault is not None
    graph = case.graph if is_symbolic else instance(case.graph, case.binding) or case.graph
    expected = "error: "
    if case.outcome.end is End.RAN:
        observed = dict(zip(graph.observed(), case.outcome.tensors, strict=True))
        shapes = [observed[tensor][1] if tensor in observed else () for tensor in graph.nodes[-1].outputs]
        expected = ", ".join(f"[{_sizes(shape)}]" for shape in shapes)
    where = f"  // at {', '.join(f'{name} = {size}' for name, size in case.binding.items())}" if is_symbolic else ""
    return f'{{"{sketch(graph)}", "{expected}"}},{where}'
