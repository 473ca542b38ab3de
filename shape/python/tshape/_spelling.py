"""Turns Python values into the text that the command line takes, which is what the native module reads."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, SupportsIndex


def value_text(value: Any) -> str:
    if hasattr(value, "numpy"):
        value = value.numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{','.join(map(value_text, value))}]"
    return "?" if value is None else str(value)


def shape_text(shape: Any) -> str:
    """A shape as text. The native module also parses the repr of a TensorShape, a TensorSpec or the like."""
    if shape is None:
        return "*"
    if isinstance(shape, str | list | tuple) or is_numpy_vector_of_integers(shape):
        return value_text(shape)
    if getattr(shape, "ndim", None) is not None or hasattr(shape, "numpy"):
        return value_text(tuple(shape.shape))
    if getattr(getattr(shape, "DESCRIPTOR", None), "full_name", None) == "onnx.TensorShapeProto":
        # Without the wrapper it would parse as TensorFlow's proto, where `dim {}` is 0 and not an open size.
        return f"tensor_type {{ shape {{ {shape!r} }} }}"
    if hasattr(shape, "ListFields") and not shape.ListFields():
        return "[]"
    return repr(shape)


def is_numpy_vector_of_integers(array: Any) -> bool:
    return type(array).__module__ == "numpy" and array.ndim == 1 and array.dtype.kind in "iu"


def dtype_text(dtype: object) -> str:
    """The name of a data type that is given as a string, as `tf.float32` or as `numpy.float32`."""
    return str(getattr(dtype, "name", None) or getattr(dtype, "__name__", dtype))


def each_shape(inputs: object) -> list[object]:
    """The arguments that `inputs=` stands for. A list is one shape if its items are sizes."""
    if isinstance(inputs, list | tuple) and not all(map(_is_size, inputs)):
        return list(inputs)
    return [] if inputs is None else [inputs]


def _is_size(item: object) -> bool:
    if isinstance(item, str):
        return not re.search(r"[,\[<]|^\*$|\dx\d", re.sub(r"(min|max)\(.*\)|<=", "", item))
    return item is None or isinstance(item, SupportsIndex) and not getattr(item, "shape", ())


def input_texts(inputs: Iterable[object]) -> list[str]:
    texts: list[str] = []
    for given in inputs:
        if isinstance(given, Mapping):
            texts += (f"{_name(name)}={shape_text(shape)}" for name, shape in given.items())
        elif isinstance(given, int):
            raise TypeError(f"a shape is one argument, such as (1, 224, 224, 3), not the integer {given}")
        elif isinstance(given, list | tuple) and any(isinstance(item, list | tuple) for item in given):
            raise TypeError("each input's shape is an argument of its own; write *shapes for a list of them")
        else:
            texts.append(shape_text(given))
    return texts


def assignments(values: Mapping[Any, object] | None) -> list[str]:
    return [f"{_name(name)}={value_text(value)}" for name, value in (values or {}).items()]


def strings(one_or_many: object, text: Callable[[object], str] = str) -> list[str]:
    if one_or_many is None:
        return []
    is_many = isinstance(one_or_many, Iterable) and not isinstance(one_or_many, str)
    return list(map(text, one_or_many)) if is_many else [text(one_or_many)]  # type: ignore[call-overload]


def _name(name: object) -> str:
    return f"@{name}" if isinstance(name, int) else str(name)
