"""Recognises live objects. A framework's tracer is imported only when one of its objects is passed in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tshape._native import Error
from tshape._tracing import Trace


def trace(source: Any, signature: str | None, shapes: Sequence[object]) -> Trace:
    classes = {f"{base.__module__.partition('.')[0]}.{base.__name__}" for base in type(source).__mro__}
    # A Keras model may be an object of its backend too, and so comes first.
    is_keras = not classes.isdisjoint({"keras.Layer", "tf_keras.Layer"})
    if not is_keras and "tensorflow.Trackable" in classes and hasattr(source, "signatures"):
        from tshape import _tensorflow

        return _tensorflow.trace_saved_model(source, signature)
    if signature:
        raise Error(f"a {type(source).__name__} has no signatures to choose from")
    if is_keras:
        from tshape import _keras

        return _keras.trace(source, "tf_keras.Layer" in classes, shapes)
    if "tensorflow.ConcreteFunction" in classes:
        from tshape import _tensorflow

        return _tensorflow.trace_concrete(source)
    if "tensorflow.Function" in classes:
        from tshape import _tensorflow

        return _tensorflow.trace_function(source, shapes)
    if "jax.Exported" in classes:
        from tshape import _jax

        return _jax.trace_exported(source)
    if "jax.Lowered" in classes:
        from tshape import _jax

        return _jax.trace_lowered(source)
    if "torch.ONNXProgram" in classes:
        from tshape import _onnx

        return _onnx.trace(source.model)
    raise TypeError(f"expected a path, bytes, text or a model, not {type(source).__name__}; {_advice(source, classes)}")


def _advice(source: object, classes: set[str]) -> str:
    if not classes.isdisjoint({"torch.Module", "torch.ExportedProgram"}):
        return "pass what torch.onnx.export(model, arguments, dynamo=True, dynamic_shapes=...) returns"
    if callable(source) and hasattr(source, "lower"):
        return "pass jax.export.export(function)(*arguments), which may have symbolic shapes, or function.lower(...)"
    if "tensorflow.Graph" in classes:
        return "pass graph.as_graph_def()"
    if "tensorflow.Module" in classes:
        return "pass one of its methods, as a tf.function"
    return (
        "a model is a Keras model, a tf.function, a loaded SavedModel, JAX's Exported or Lowered,"
        " PyTorch's ONNXProgram, or a message such as a GraphDef"
    )
