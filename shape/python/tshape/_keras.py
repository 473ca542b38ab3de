"""Keras models, which their backend traces."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Sequence
from typing import Any

from tshape._native import Error
from tshape._spelling import dtype_text
from tshape._tracing import Spec, Trace, given_specs, needs_shapes


def trace(model: Any, is_tf_keras: bool, shapes: Sequence[object]) -> Trace:
    keras = sys.modules["tf_keras" if is_tf_keras else "keras"]
    backend = keras.backend.backend()
    if backend not in ("tensorflow", "jax"):
        raise Error(
            f"Keras on the {backend} backend cannot be traced with open sizes; load the model with"
            ' KERAS_BACKEND=tensorflow or jax, or give the file that model.export(path, format="onnx") writes'
        )
    if not model.built:
        raise Error("the model is not built, and tracing would make its weights; call it once, or give it an Input")
    tensors = getattr(model, "inputs", None) or ()
    if backend == "jax" and any(map(_is_composite, tensors)):
        raise Error("a sparse or ragged input can be traced only on Keras's TensorFlow backend")

    def trace_at(call: Callable[..., Any], specs: Sequence[Spec]) -> Trace:
        if backend == "jax":
            from tshape import _keras_jax

            return _keras_jax.trace(model, call, specs)
        from tshape import _tensorflow

        tf_specs = list(map(_tensorflow.tensor_spec, specs))
        for position, tensor in enumerate(tensors):
            if _is_composite(tensor):
                tf_specs[position] = _composite_spec(tensor)
        return _tensorflow.trace_call(call, tf_specs, getattr(model, "output_names", None) or ())

    if not tensors:
        if not shapes:
            raise needs_shapes("the model")
        given = given_specs(shapes)
        return trace_at(_call_of_subclass(model, given), given)
    call, declared = _call_of_graph(model, keras), list(map(_declared, tensors))
    given = _matched(declared, given_specs(shapes))
    # Keras checks neither a batch nor the sizes of a Sequential, although it records those of the first call.
    free_axes = 1 if getattr(model, "input_spec", None) else None
    try:
        return trace_at(call, [_opened(*pair, free_axes) for pair in zip(declared, given, strict=True)])
    except Exception as error:
        if not shapes:
            raise Error(
                f"Keras on the {backend} backend cannot trace the model with its sizes open. Give shapes at which it"
                f" can: integers or, on jax, also formulas such as 'batch,32*h,32*w,3'. The cause: {error}"
            ) from error
    return trace_at(call, given)


def _matched(declared: Sequence[Spec], given: Sequence[Spec]) -> list[Spec]:
    """Each input, with the sizes that were given for it, if any."""
    named = {spec.name: spec for spec in given}
    positional = (spec for spec in given if spec.name is None)
    return [
        spec._replace(sizes=(named[spec.name] if spec.name in named else next(positional, spec)).sizes)
        for spec in declared
    ]


def _opened(declared: Spec, given: Spec, free_axes: int | None) -> Spec:
    """Leaves open each of the first `free_axes` sizes that was given otherwise."""
    if declared.sizes is None or given.sizes is None or len(declared.sizes) != len(given.sizes):
        return declared
    sizes = list(declared.sizes)
    for axis, size in enumerate(given.sizes[:free_axes]):
        if size != sizes[axis]:
            sizes[axis] = None
    return declared._replace(sizes=sizes)


def _declared(tensor: Any) -> Spec:
    # The layer has the name that summary() shows.
    return Spec(tensor._keras_history[0].name, dtype_text(tensor.dtype), tuple(tensor.shape))


def _is_composite(tensor: Any) -> bool:
    if hasattr(tensor, "type_spec"):
        return type(tensor.type_spec).__name__ != "TensorSpec"
    return bool(tensor.sparse or getattr(tensor, "ragged", False))


def _composite_spec(tensor: Any) -> Any:
    import tensorflow as tf

    if hasattr(tensor, "type_spec"):
        return tensor.type_spec
    return (tf.SparseTensorSpec if tensor.sparse else tf.RaggedTensorSpec)(tensor.shape, tensor.dtype)


def _call_of_graph(model: Any, keras: Any) -> Callable[..., Any]:
    """A function of the model's inputs, flat."""
    structure = model.inputs[0] if isinstance(model, keras.Sequential) and len(model.inputs) == 1 else model.input
    tree = keras.tree if hasattr(keras, "tree") else sys.modules["tensorflow"].nest

    def call(*inputs: Any) -> Any:
        return model(tree.pack_sequence_as(structure, list(inputs)), training=False)

    return call


def _call_of_subclass(model: Any, specs: Sequence[Spec]) -> Callable[..., Any]:
    """The inputs are `call`'s arguments if it has one for each, and else one list or dict."""
    parameters = inspect.signature(model.call).parameters
    required = [name for name, one in parameters.items() if one.default is one.empty and one.kind < one.VAR_POSITIONAL]
    names = [spec.name for spec in specs if spec.name]
    if names and len(names) < len(specs):
        raise Error("the model declares no inputs, so give every shape with a name, or none")

    def call(*inputs: Any) -> Any:
        if not names:
            return model(*inputs if len(inputs) <= max(len(required), 1) else [list(inputs)], training=False)
        by_name = dict(zip(names, inputs, strict=True))
        if not by_name.keys() <= parameters.keys():
            return model(by_name, training=False)
        return model(by_name.pop(next(iter(parameters))), **by_name, training=False)

    return call
