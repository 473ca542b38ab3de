"""Writes a graph as a GraphDef."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import tensorflow as tf

from .arrays import to_array
from .graph import Data, Declared, Graph, Node, Region, Tensor, walk
from .lowering import lowered
from .runtime import dtypes_of
from .tensorflow_calls import op_def, output_names

_REGION_ATTRIBUTES = {"If": ("then_branch", "else_branch"), "While": ("cond", "body"), "Call": ("f",)}


def session_config() -> Any:
    """The caller's thread, and no rewriting of the graph."""
    config = tf.compat.v1.ConfigProto(inter_op_parallelism_threads=-1, intra_op_parallelism_threads=1)
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    config.graph_options.optimizer_options.opt_level = tf.compat.v1.OptimizerOptions.L0
    return config


def graph_def(graph: Graph) -> Any:
    graph = lowered(graph)
    proto = tf.compat.v1.GraphDef()
    # A graph may use an operator if it is older than that operator's removal.
    removals = [op_def(node.op).deprecation.version for node in walk(graph.nodes) if not node.regions]
    proto.versions.producer = min(
        (version - 1 for version in removals if version), default=tf.version.GRAPH_DEF_VERSION
    )
    for name, data in graph.inputs.items():
        _set_attributes(proto.node.add(name=name, op="Placeholder"), {"dtype": data.dtype})
    names = {Tensor(name, 0, data.dtype): name for name, data in graph.inputs.items()}
    names |= {tensor: f"{node.name}:{tensor.port}" for node in graph.nodes for tensor in node.outputs}
    _add_nodes(proto.node, graph.nodes, names, ":0", proto.library)
    return proto


def _as_operator(node: Node) -> Node:
    """Control flow as the operator that stands for it, whose function attributes hold names."""
    if not node.regions:
        return node
    functions = tuple(f"{node.name}r{index}" for index in range(len(node.regions)))
    attributes: dict[str, Any] = {"T": node.dtypes}
    if node.op != "While":
        attributes = {"Tin": dtypes_of(node.regions[0].parameters), "Tout": node.dtypes}
    if node.op == "If":
        attributes["Tcond"] = "bool"
    if node.op == "Call":
        attributes["config_proto"] = session_config().SerializeToString()
    if node.op == "Case":
        attributes["branches"] = functions
    else:
        attributes |= zip(_REGION_ATTRIBUTES[node.op], functions, strict=True)
    return replace(node, op="StatefulPartitionedCall" if node.op == "Call" else node.op, attributes=attributes)


def _add_nodes(
    protos: Any, nodes: Sequence[Node], names: Mapping[Tensor, str], constant_port: str, library: Any
) -> None:
    for node in map(_as_operator, nodes):
        controls = [f"^{name}" for name in node.controls]
        inputs = []
        for index, operand in enumerate(node.operands):
            assert operand is not None
            if isinstance(operand, Data):
                constant = protos.add(name=f"{node.name}c{index}", op="Const", input=controls)
                _set_attributes(constant, {"dtype": operand.dtype})
                constant.attr["value"].tensor.CopyFrom(tf.make_tensor_proto(to_array(operand), operand.dtype))
                inputs.append(constant.name + constant_port)
            else:
                inputs.append(names[operand])
        _set_attributes(
            protos.add(name=node.name, op=node.op, input=inputs + controls), {**node.implied, **node.attributes}
        )
        for index, region in enumerate(node.regions):
            _add_function(f"{node.name}r{index}", region, library)


def _add_function(name: str, region: Region, library: Any) -> None:
    function = library.function.add()
    function.signature.name = name
    function.signature.is_stateful = any(op_def(_as_operator(node).op).is_stateful for node in region.nodes)
    names = {}
    for index, tensor in enumerate(region.parameters):
        names[tensor] = function.signature.input_arg.add(name=f"in{index}", type=_enum(tensor.dtype)).name
    for node in region.nodes:
        for tensor, (argument, index) in zip(node.outputs, output_names(_as_operator(node)), strict=True):
            names[tensor] = f"{node.name}:{argument.name}:{index}"
    _add_nodes(function.node_def, region.nodes, names, ":output:0", library)
    for index, tensor in enumerate(region.results):
        function.ret[function.signature.output_arg.add(name=f"out{index}", type=_enum(tensor.dtype)).name] = names[
            tensor
        ]


def _enum(dtype: str) -> Any:
    return tf.as_dtype(str(dtype)).as_datatype_enum


def _shape(declared: Declared) -> Any:
    return tf.TensorShape(declared.sizes and [None if size < 0 else size for size in declared.sizes]).as_proto()


_FIELDS: dict[str, tuple[str, Any]] = {
    "int": ("i", int),
    "float": ("f", float),
    "bool": ("b", bool),
    "string": ("s", tf.compat.as_bytes),
    "type": ("type", _enum),
    "shape": ("shape", _shape),
    "func": ("func", lambda name: tf.compat.v1.NameAttrList(name=name)),
}


def _set_attributes(proto: Any, attributes: Mapping[str, Any]) -> None:
    kinds = {attribute.name: attribute.type for attribute in op_def(proto.op).attr}
    for name, value in attributes.items():
        field, convert = _FIELDS[kinds[name].removeprefix("list(").removesuffix(")")]
        if kinds[name].startswith("list"):
            proto.attr[name].CopyFrom(tf.compat.v1.AttrValue(list={field: list(map(convert, value))}))
        else:
            proto.attr[name].CopyFrom(tf.compat.v1.AttrValue(**{field: convert(value)}))
