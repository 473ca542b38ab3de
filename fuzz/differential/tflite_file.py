"""Writes a graph as a TFLite flatbuffer. No stored shape of an operator's output says anything."""

import functools
import itertools
import struct
from collections.abc import Mapping, Sequence
from typing import Any

import flatbuffers
from flatbuffers import flexbuffers
from tensorflow.lite.python import schema_py_generated as schema

from .arrays import to_array
from .graph import Data, DType, Graph, Node, Operand, Region, Role, Tensor
from .lowering import lowered
from .runtime import Model

CUSTOM_OPERATORS = ("AudioSpectrogram", "Mfcc", "TFLite_Detection_PostProcess")
_OPTIONS = {
    "Pool2D": "AVERAGE_POOL_2D MAX_POOL_2D L2_POOL_2D",
    "Reducer": "MEAN SUM REDUCE_PROD REDUCE_MAX REDUCE_MIN REDUCE_ANY REDUCE_ALL",
    "Random": "RANDOM_UNIFORM RANDOM_STANDARD_NORMAL MULTINOMIAL",
    "Conv3D": "CONV_3D_TRANSPOSE",
    "L2Norm": "L2_NORMALIZATION",
    "SequenceRNN": "UNIDIRECTIONAL_SEQUENCE_RNN",
}
_ENUMS = {
    "padding": schema.Padding,
    "fused_activation_function": schema.ActivationFunctionType,
    "mode": schema.MirrorPadMode,
    "type": schema.LSHProjectionType,
    "kernel_type": schema.LSTMKernelType,
    "combiner": schema.CombinerType,
    "reduce_function": schema.ReduceWindowFunction,
}
_REGION_OPTIONS = {
    "If": ("then_subgraph_index", "else_subgraph_index"),
    "While": ("cond_subgraph_index", "body_subgraph_index"),
}


@functools.cache
def options_table(op: str) -> str | None:
    wanted = next((table for table, ops in _OPTIONS.items() if op in ops.split()), op).replace("_", "").lower()
    tables = [*vars(schema.BuiltinOptions), *vars(schema.BuiltinOptions2)]
    return next((table for table in tables if table.lower() == f"{wanted}options"), None)


def _tensor_type(dtype: str) -> Any:
    return getattr(schema.TensorType, dtype.upper())


def _bytes(data: Data) -> bytes:
    if data.dtype != "string":
        return bytes(to_array(data).tobytes())
    texts = list(to_array(data).flat)
    offsets = itertools.accumulate(map(len, texts), initial=4 * (len(texts) + 2))
    return struct.pack(f"<{len(texts) + 2}i", len(texts), *offsets) + b"".join(texts)


def _set_options(operator: Any, op: str, attributes: Mapping[str, Any]) -> None:
    if op in CUSTOM_OPERATORS:
        operator.customOptions = list(flexbuffers.Dumps(dict(attributes)))
    elif table := options_table(op):
        options = getattr(schema, f"{table}T")()
        fields = {field.lower(): field for field in vars(options)}
        for name, value in attributes.items():
            if isinstance(value, DType):
                value = _tensor_type(value)
            elif isinstance(value, str) and name in _ENUMS:
                value = getattr(_ENUMS[name], value)
            setattr(options, fields[name.replace("_", "")], value)
        union = "" if hasattr(schema.BuiltinOptions, table) else "2"
        setattr(operator, f"builtinOptions{union}Type", getattr(getattr(schema, f"BuiltinOptions{union}"), table))
        setattr(operator, f"builtinOptions{union}", options)


class _Writer:
    def __init__(self) -> None:
        self.model = schema.ModelT()
        self.model.version = 3
        self.model.buffers = [schema.BufferT()]
        self.model.subgraphs = []
        self.model.operatorCodes = []

    def subgraph(self, region: Region, inputs: Mapping[str, Data]) -> int:
        subgraph = schema.SubGraphT()
        number = len(self.model.subgraphs)
        self.model.subgraphs.append(subgraph)
        subgraph.tensors = []
        indices: dict[Tensor, int] = {}

        def index(operand: Operand) -> int:
            if operand is None:
                return -1
            if isinstance(operand, Data):
                return self._tensor(subgraph, "", operand.dtype, operand)
            if operand not in indices:
                name = operand.source if operand.source in inputs else f"{operand.source}_{operand.port}"
                indices[operand] = self._tensor(subgraph, name, operand.dtype, inputs.get(name))
            return indices[operand]

        subgraph.inputs = list(map(index, region.parameters))
        subgraph.operators = [
            self._operator(node, list(map(index, node.operands)), list(map(index, node.outputs)))
            for node in region.nodes
        ]
        subgraph.outputs = list(map(index, region.results))
        return number

    def _tensor(self, subgraph: Any, name: str, dtype: str, data: Data | None) -> int:
        tensor = schema.TensorT()
        tensor.name, tensor.type, tensor.shape = name, _tensor_type(dtype), []
        if dtype in ("int8", "uint8", "int16"):
            tensor.quantization = schema.QuantizationParametersT()
            tensor.quantization.scale, tensor.quantization.zeroPoint = [1.0], [0]
        if data is not None:
            tensor.hasRank = True
            tensor.shape = [size if isinstance(size, int) else 1 for size in data.shape]
            if list(data.shape) != tensor.shape:
                tensor.shapeSignature = [size if isinstance(size, int) else -1 for size in data.shape]
            tensor.isVariable = data.role is Role.STATE
            if data.role is Role.CONSTANT:
                tensor.buffer = len(self.model.buffers)
                self.model.buffers.append(schema.BufferT())
                self.model.buffers[-1].data = _bytes(data)
        subgraph.tensors.append(tensor)
        return len(subgraph.tensors) - 1

    def _operator(self, node: Node, inputs: Sequence[int], outputs: Sequence[int]) -> Any:
        op = node.op.upper() if node.regions else node.op
        code = schema.OperatorCodeT()
        code.customCode = op if op in CUSTOM_OPERATORS else None
        code.builtinCode = getattr(schema.BuiltinOperator, "CUSTOM" if code.customCode else op)
        code.deprecatedBuiltinCode = min(code.builtinCode, schema.BuiltinOperator.PLACEHOLDER_FOR_GREATER_OP_CODES)
        code.version = 2 if op == "BROADCAST_TO" else 1  # Its first version has no kernel.
        operator = schema.OperatorT()
        operator.opcodeIndex, operator.inputs, operator.outputs = len(self.model.operatorCodes), inputs, outputs
        self.model.operatorCodes.append(code)
        subgraphs = [self.subgraph(region, {}) for region in node.regions]
        _set_options(
            operator, op, {**node.attributes, **dict(zip(_REGION_OPTIONS.get(node.op, ()), subgraphs, strict=True))}
        )
        return operator


def flatbuffer(graph: Graph) -> Model:
    writer = _Writer()
    parameters = tuple(Tensor(name, 0, data.dtype) for name, data in graph.inputs.items())
    writer.subgraph(Region(parameters, lowered(graph).nodes, tuple(graph.observed())), graph.inputs)
    builder = flatbuffers.Builder()
    builder.Finish(writer.model.Pack(builder), file_identifier=b"TFL3")
    return Model(bytes(builder.Output()), tuple(f"0:{index}" for index in writer.model.subgraphs[0].outputs))
