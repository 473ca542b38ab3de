"""The model of PyTorch's ONNXProgram, as a ModelProto whose weights are said to be in another file."""

from __future__ import annotations

from typing import Any

import onnx_ir as ir

from tshape._tracing import MOST_ELEMENTS, Trace


def trace(model: Any) -> Trace:
    graph = model.graph
    bare = ir.GraphView(graph.inputs, graph.outputs, nodes=graph, opset_imports=graph.opset_imports, name=graph.name)
    proto = ir.serde.serialize_model(ir.Model(bare, ir_version=model.ir_version, functions=model.functions.values()))
    for name, value in graph.initializers.items():
        tensor = value.const_value
        if tensor is None or tensor.dtype.is_floating_point() and tensor.size > MOST_ELEMENTS:
            tensor = ir.ExternalTensor("weights", None, None, value.dtype, shape=value.shape, name=name)
        initializer = proto.graph.initializer.add()
        ir.serde.serialize_tensor_into(initializer, tensor)
        initializer.name = name
    return Trace(proto.SerializeToString())
