"""Runs graphs in a session, on TensorFlow's CPU kernels."""

import functools
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import tensorflow as tf

from . import tensorflow_calls
from .arrays import to_array
from .graph import Attribute, Data, Graph, Node, Operand
from .runtime import End, Model, Outcome, Runtime
from .tensorflow_file import graph_def, session_config

_UNSUPPORTED = ("OpKernel", "list of allowed values", "wrong dtype", "only supports")


@functools.cache
def _operators() -> frozenset[str]:
    return frozenset(name for name in vars(tf.raw_ops) if name[0].isupper())


def _refusal(error: Exception) -> Outcome:
    message = getattr(error, "message", str(error))
    is_unsupported = isinstance(error, tf.errors.UnimplementedError) or any(words in message for words in _UNSUPPORTED)
    return Outcome(End.UNSUPPORTED if is_unsupported else End.REFUSED, message=message)


class _Session(tf.compat.v1.Session):  # type: ignore[misc]
    def _do_call(self, function: Any, *arguments: Any) -> Any:
        """The original adds Python's stack to an error, which takes longer than the run."""
        return function(*arguments)


class TensorFlow(Runtime):
    name = "tensorflow"

    def operators(self) -> frozenset[str]:
        return _operators()

    def plain_operators(self) -> Mapping[str, int]:
        return tensorflow_calls.plain_operators()

    def call(
        self,
        name: str,
        op: str,
        operands: list[Operand],
        attributes: dict[str, Attribute],
        dtype: str,
        rng: random.Random,
    ) -> Node:
        return tensorflow_calls.Call(op, attributes, dtype, rng).node(name, operands)

    def encode(self, graph: Graph) -> Model:
        ids = tuple(f"{tensor.source}:{tensor.port}" for tensor in graph.observed())
        return Model(graph_def(graph).SerializeToString(), ids)

    def run(self, graph: Graph, model: Model, feeds: Sequence[Mapping[str, Data]]) -> Iterator[Outcome]:
        loaded = tf.Graph()
        try:
            with loaded.as_default():
                tf.graph_util.import_graph_def(tf.compat.v1.GraphDef.FromString(model.content), name="")
        except (ValueError, tf.errors.OpError) as error:
            yield from [replace(_refusal(error), is_loaded=False)] * len(feeds)
            return
        fetches = [loaded.get_tensor_by_name(name) for name in model.ids]
        targets = [node.name for node in graph.nodes]
        # A new session forgets what the last run left in variables, tables and queues.
        keeps_state = any(tensorflow_calls.op_def(operation.type).is_stateful for operation in loaded.get_operations())
        for group in [[feed] for feed in feeds] if keeps_state else [list(feeds)]:
            with _Session(graph=loaded, config=session_config()) as session:
                yield from (self._run(session, fetches, targets, feed) for feed in group)

    def _run(self, session: Any, fetches: list[Any], targets: list[str], feed: Mapping[str, Data]) -> Outcome:
        try:
            arrays, _ = session.run([fetches, targets], {f"{name}:0": to_array(data) for name, data in feed.items()})
        except (tf.errors.OpError, ValueError) as error:
            return _refusal(error)
        pairs = zip(fetches, arrays, strict=True)
        return Outcome(End.RAN, tuple((fetch.dtype.base_dtype.name, np.shape(array)) for fetch, array in pairs))
