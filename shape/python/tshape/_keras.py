"""Traces Keras models through their backend, TensorFlow or JAX."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from tshape._native import Error
from tshape._spelling import dtype_text, shape_text
from tshape._tracing import Spec, Trace, argument_specs, given_specs, matched, needs_shapes

_Sizes: TypeAlias = Sequence[int | str | None] | None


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

    specs = list(map(_declared, tensors)) or argument_specs(shapes)
    if not specs:
        raise needs_shapes("the model")
    call = _call_of_graph(model, keras) if tensors else _call_of_subclass(model, specs)
    given = [one.sizes for one in (matched(specs, given_specs(shapes)) if tensors else specs)]

    def graph(inputs: Sequence[Spec]) -> Trace:
        if backend == "jax":
            from tshape import _keras_jax

            if sum(bool(one.sizes and one.sizes[0] is None) for one in inputs) > 1:
                try:
                    return _keras_jax.trace(model, call, inputs, shares_batch=False)
                except Exception:
                    if len({sizes[0] for sizes in given if sizes} - {None}) > 1:
                        raise
            return _keras_jax.trace(model, call, inputs, shares_batch=True)
        from tshape import _tensorflow

        tf_specs = list(map(_tensorflow.tensor_spec, inputs))
        for position, tensor in enumerate(tensors):
            if _is_composite(tensor):
                tf_specs[position] = _composite_spec(tensor)
        return _tensorflow.trace_call(call, tf_specs, getattr(model, "output_names", None) or ())

    def trace_at(sizes: Sequence[_Sizes]) -> Trace:
        inputs = tuple(spec._replace(sizes=own) for spec, own in zip(specs, sizes, strict=True))
        try:
            traced = graph(inputs)
        except Error:
            raise
        except Exception as error:
            texts = ", ".join(map(shape_text, sizes))
            raise Error(f"Keras on the {backend} backend refuses the shapes {texts}: {error}") from error
        return traced if any(map(_is_composite, tensors)) else traced._replace(specs=inputs)

    def first_trace() -> Trace:
        if not tensors:
            return trace_at(given)
        # Keras never checks the batch size. Without an `input_spec`, as in a Sequential, it checks no size at all,
        # although it records those of the first call.
        free_axes = 1 if getattr(model, "input_spec", None) else None
        try:
            return trace_at([_opened(spec.sizes, own, free_axes) for spec, own in zip(specs, given, strict=True)])
        except Error as error:
            if not shapes:
                raise Error(
                    f"Keras on the {backend} backend cannot trace the model with its sizes open. Give shapes at which"
                    " it can: integers or, on jax, also formulas such as 'batch,32*h,32*w,3'."
                    f" The cause: {error.__cause__ or error}"
                ) from error
        return trace_at(given)

    return first_trace()._replace(retrace=functools.lru_cache(maxsize=8)(trace_at))


def _opened(declared: _Sizes, given: _Sizes, free_axes: int | None) -> _Sizes:
    """`declared`, with None wherever `given` differs from it in the first `free_axes` axes (all, if that is None)."""
    if declared is None or given is None or len(declared) != len(given):
        return declared
    sizes = list(declared)
    for axis, size in enumerate(given[:free_axes]):
        if size != sizes[axis]:
            sizes[axis] = None
    return sizes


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
    """A function that calls the model, and takes each of its inputs as a separate argument."""
    structure = model.inputs[0] if isinstance(model, keras.Sequential) and len(model.inputs) == 1 else model.input
    tree = keras.tree if hasattr(keras, "tree") else sys.modules["tensorflow"].nest

    def call(*inputs: Any) -> Any:
        return model(tree.pack_sequence_as(structure, list(inputs)), training=False)

    return call


def _call_of_subclass(model: Any, specs: Sequence[Spec]) -> Callable[..., Any]:
    """Passes the inputs as separate arguments if `model.call` has a parameter for each, else as one list or dict."""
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
