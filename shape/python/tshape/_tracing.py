"""What the modules that trace live objects share."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tshape import _native
from tshape._spelling import dtype_text, input_texts, is_numpy_vector_of_integers, shape_text

# No rule reads the elements of a larger tensor of floats, so such a tensor is left out.
MOST_ELEMENTS = 256


class Trace(NamedTuple):
    """A live object's graph, in a format that the native module reads."""

    data: bytes
    # The nodes to ask for, where the format does not record its outputs.
    outputs: tuple[str, ...] = ()
    signature: str | None = None


class Spec(NamedTuple):
    """An input. A size is an integer, a formula's text or None."""

    name: str | None
    dtype: str | None
    sizes: Sequence[int | str | None] | None


def given_specs(shapes: Sequence[object]) -> list[Spec]:
    """The shapes that the user gave, of which those in a dict have names."""
    input_texts(shapes)  # It says what is wrong with them.
    specs: list[Spec] = []
    for given in shapes:
        # The command's `NAME=SHAPE` is a spelling too.
        if isinstance(given, str) and (named := re.fullmatch(r"([^=(<\[]+)=(.*)", given)):
            given = {named[1]: named[2]}
        for name, shape in given.items() if isinstance(given, Mapping) else [(None, given)]:
            dtype, sizes = _native.read_shape(shape_text(shape))
            if hasattr(shape, "dtype") and not is_numpy_vector_of_integers(shape):
                dtype = dtype_text(shape.dtype)
            specs.append(Spec(name if isinstance(name, str) else None, dtype, sizes))
    return specs


def needs_shapes(what: str) -> _native.Error:
    return _native.Error(
        f"{what} declares no inputs, so give the shapes to trace it at, with a name for each size that is to stay open:"
        ' tshape.infer(model, "batch,h,w,3"), or "i32[batch,n]" for another type than float32'
    )


def unique(name: str, taken: set[str]) -> str:
    """Adds to `taken` a name that is like `name`, and that has no character with a meaning in a tensor's id."""
    found = stem = re.sub(r"[:^\s]", "_", name) or "_"
    number = 0
    while found in taken:
        number += 1
        found = f"{stem}_{number}"
    taken.add(found)
    return found
