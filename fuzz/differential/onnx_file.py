"""Writes a graph as an ONNX model. It declares the inputs' ranks, but sizes only where the elements are fixed too.

That leaves most checks to the kernels, and few to the loader's inference.
"""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from .graph import Attribute, Data, Graph, Node, Operand, Region, Tensor, captures, walk
from .runtime import Model

NEWEST_OPSET = 24
_IR_VERSION = 10
_LOCAL_DOMAIN = "local"


def domain_of(op: str) -> str:
    return op.rpartition(".")[0]


def _numpy_type(dtype: str) -> Any:
    return np.dtype(object if dtype == "string" else str(dtype))


def element_type(dtype: str) -> int:
    return int(helper.np_dtype_to_tensor_dtype(_numpy_type(dtype)))


def to_array(data: Data) -> Any:
    elements = [item.decode() if isinstance(item, bytes) else item for item in data.elements or ()]
    return np.array(elements).astype(_numpy_type(data.dtype)).reshape(data.shape)


def value_name(tensor: Tensor) -> str:
    return tensor.source + (f"_{tensor.port}" if tensor.port else "")


def _declared(name: str, dtype: str, shape: Sequence[object] | None = None) -> Any:
    if dtype == "variant":
        return onnx.ValueInfoProto(name=name)
    return helper.make_tensor_value_info(name, element_type(dtype), shape)


def _attribute(name: str, value: Attribute) -> Any:
    if isinstance(value, Data):
        return helper.make_attribute(name, numpy_helper.from_array(to_array(value)))
    return helper.make_attribute(name, value, attr_type=onnx.AttributeProto.INTS if value == () else None)


class _Writer:
    def __init__(self, graph: Graph) -> None:
        opsets = {domain_of(n.op): n.attributes["opset"] for n in walk(graph.nodes) if "opset" in n.attributes}
        self.opsets = [helper.make_opsetid(*item) for item in {"": NEWEST_OPSET, _LOCAL_DOMAIN: 1, **opsets}.items()]
        self.functions: list[Any] = []
        self._serial = itertools.count()

    def graph(self, nodes: Sequence[Node], inputs: Sequence[Any], results: Sequence[Tensor], is_main: bool) -> Any:
        """A subgraph cannot return an outer tensor, nor one tensor twice, so its results are copies."""
        graph = onnx.GraphProto(name=f"g{next(self._serial)}", input=inputs)
        graph.node.extend([self._node(node, graph) for node in nodes])
        for tensor in results:
            if is_main:
                graph.output.add(name=value_name(tensor))
            else:
                graph.output.append(_declared(f"r{next(self._serial)}", tensor.dtype))
                graph.node.append(helper.make_node("Identity", [value_name(tensor)], [graph.output[-1].name]))
        return graph

    def _operand(self, operand: Operand, graph: Any) -> str:
        if not isinstance(operand, Data):
            return "" if operand is None else value_name(operand)
        graph.initializer.append(numpy_helper.from_array(to_array(operand), f"c{next(self._serial)}"))
        return str(graph.initializer[-1].name)

    def _node(self, node: Node, graph: Any) -> Any:
        outputs = list(map(value_name, node.outputs))
        if node.op == "Call":
            return helper.make_node(node.name, self._function(node), outputs, node.name, domain=_LOCAL_DOMAIN)
        domain, _, op = node.op.rpartition(".")
        inputs = [self._operand(operand, graph) for operand in node.operands]
        proto = helper.make_node(op, inputs, outputs, node.name, domain=domain)
        proto.attribute.extend(_attribute(name, value) for name, value in node.attributes.items() if name != "opset")
        for name, region in zip(
            ("then_branch", "else_branch") if op == "If" else ("body",), node.regions, strict=False
        ):
            proto.attribute.append(helper.make_attribute(name, self._subgraph(region, 2 if op == "Loop" else 0)))
        return proto

    def _subgraph(self, region: Region, scalars: int) -> Any:
        """The first parameters are declared as scalars."""
        inputs = [
            _declared(value_name(tensor), tensor.dtype, () if index < scalars else None)
            for index, tensor in enumerate(region.parameters)
        ]
        return self.graph(region.nodes, inputs, region.results, is_main=False)

    def _function(self, call: Node) -> list[str]:
        """Defines the function that has the call's name, and returns its arguments."""
        body = self._subgraph(call.regions[0], 0)
        constants = [helper.make_node("Constant", [], [tensor.name], value=tensor) for tensor in body.initializer]
        inputs, outputs = list(map(value_name, captures(call))), [output.name for output in body.output]
        nodes = [*constants, *body.node]
        self.functions.append(helper.make_function(_LOCAL_DOMAIN, call.name, inputs, outputs, nodes, self.opsets))
        return inputs


def model_proto(graph: Graph) -> Model:
    writer = _Writer(graph)
    inputs = [
        _declared(name, data.dtype, [None] * len(data.shape) if data.elements is None else data.shape)
        for name, data in graph.inputs.items()
    ]
    main = writer.graph(graph.nodes, inputs, [tensor for node in graph.nodes for tensor in node.outputs], is_main=True)
    model = helper.make_model(main, ir_version=_IR_VERSION, opset_imports=writer.opsets, functions=writer.functions)
    return Model(model.SerializeToString(), tuple(map(value_name, graph.observed())))
