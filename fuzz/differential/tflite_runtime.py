"""Runs graphs in TFLite's interpreter, without delegates."""

import contextlib
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import tensorflow as tf
from tensorflow.lite.python import schema_py_generated as schema

from .arrays import to_array, type_name
from .builder import is_integral
from .graph import Attribute, Data, Graph, Node, Operand
from .runtime import End, Model, Outcome, Runtime, dtypes_of
from .tflite_file import CUSTOM_OPERATORS, flatbuffer, options_table

_OPERATORS = frozenset(name for name in vars(schema.BuiltinOperator) if name.isupper()) | set(CUSTOM_OPERATORS)
# The runtime has no kinds of error. Reductions refuse a type without a word.
_UNSUPPORTED = re.compile(r"support|\btype\b|_type\b|params\.scale|^Node number", re.IGNORECASE)


def _flags(op: str) -> list[str]:
    table = options_table(op)
    fields = vars(getattr(schema, f"{table}T")()) if table else {}
    return [re.sub("([A-Z])", r"_\1", name).lower() for name, default in fields.items() if isinstance(default, bool)]


def _interpreter(content: bytes, is_ordinary: bool) -> Any:
    """With the reference kernels, unless the ordinary ones are asked for or an operator has no other."""
    resolvers = tf.lite.experimental.OpResolverType
    if not is_ordinary:
        with contextlib.suppress(ValueError):
            return tf.lite.Interpreter(model_content=content, experimental_op_resolver_type=resolvers.BUILTIN_REF)
    resolver = resolvers.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    return tf.lite.Interpreter(model_content=content, experimental_op_resolver_type=resolver)


class TfLite(Runtime):
    name = "tflite"

    def operators(self) -> frozenset[str]:
        return _OPERATORS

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
        """`T` types the operands that are no indices, and `out` the outputs, by default as the first operand."""
        dtype = str(attributes.pop("T", dtype))
        typed = tuple(
            replace(x, dtype="int32" if is_integral(x) else dtype) if isinstance(x, Data) and not x.dtype else x
            for x in operands
        )
        out = attributes.pop("out", dtypes_of(typed)[:1])
        for flag in _flags(op):
            if flag not in attributes and rng.random() < 0.3:
                attributes[flag] = True
        return Node(name, op, typed, tuple(map(str, out if isinstance(out, tuple) else (out,))), attributes)

    def encode(self, graph: Graph) -> Model:
        return flatbuffer(graph)

    def run(self, graph: Graph, model: Model, feeds: Sequence[Mapping[str, Data]]) -> Iterator[Outcome]:
        for feed in feeds:
            try:
                # The two sets of kernels crash on different empty tensors, and users run the ordinary ones.
                has_empty_input = any(0 in data.shape for data in feed.values())
                outcome = self._run(_interpreter(model.content, has_empty_input), feed)
                if not has_empty_input and any(0 in shape for _, shape in outcome.tensors):
                    outcome = self._run(_interpreter(model.content, is_ordinary=True), feed)
                yield outcome
            except (RuntimeError, ValueError) as error:
                yield Outcome(End.UNSUPPORTED if _UNSUPPORTED.search(str(error)) else End.REFUSED, message=str(error))

    def _run(self, interpreter: Any, feed: Mapping[str, Data]) -> Outcome:
        # The inputs are the first tensors.
        for index, data in enumerate(feed.values()):
            interpreter.resize_tensor_input(index, data.shape)
        interpreter.allocate_tensors()
        for index, data in enumerate(feed.values()):
            interpreter.set_tensor(index, to_array(data))
        interpreter.invoke()
        outputs = interpreter.get_output_details()
        return Outcome(End.RAN, tuple((type_name(out["dtype"]), tuple(map(int, out["shape"]))) for out in outputs))
