"""What the modules that trace live objects share."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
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
    # The inputs as they were traced. Set only if the graph may be valid for those sizes alone.
    specs: tuple[Spec, ...] = ()
    # Traces the object again, at these shapes of its inputs. Raises `Error` if the framework refuses them.
    retrace: Callable[[tuple[tuple[int, ...], ...]], Trace] | None = None

    def load(self, registry: _native.Registry, tags: Sequence[str] = (), outputs: Sequence[str] = ()) -> _native.Model:
        return _native.Model.load(self.data, False, "", tags, outputs or self.outputs, registry)


class Spec(NamedTuple):
    """An input. A size is an integer, a formula's text or None."""

    name: str | None
    dtype: str | None
    sizes: Sequence[int | str | None] | None
    # Set if the user chose the input by its position, as with "@1".
    position: int | None = None


def given_specs(shapes: Sequence[object]) -> list[Spec]:
    """The shapes that the user gave, of which those in a dict have names."""
    input_texts(shapes)  # Called only to raise if they are malformed.
    specs: list[Spec] = []
    for given in shapes:
        # A string may also be `NAME=SHAPE`, as on the command line.
        if isinstance(given, str) and (named := re.fullmatch(r"([^=(<\[]+)=(.*)", given)):
            given = {named[1]: named[2]}
        for name, shape in given.items() if isinstance(given, Mapping) else [(None, given)]:
            dtype, sizes = _native.read_shape(shape_text(shape))
            if hasattr(shape, "dtype") and not is_numpy_vector_of_integers(shape):
                dtype = dtype_text(shape.dtype)
            if isinstance(name, str) and re.fullmatch(r"@[0-9]+", name):
                name = int(name[1:])
            specs.append(Spec(None, dtype, sizes, name) if isinstance(name, int) else Spec(name, dtype, sizes))
    return specs


def matched(declared: Sequence[Spec], given: Sequence[Spec]) -> list[Spec]:
    """For each declared input, the spec that the user gave for it, or else the declared one."""
    named = {spec.name: spec for spec in given if spec.name is not None}
    placed = {spec.position: spec for spec in given}
    rest = (spec for spec in given if spec.name is None and spec.position is None)
    return [
        named[spec.name] if spec.name in named else placed[position] if position in placed else next(rest, spec)
        for position, spec in enumerate(declared)
    ]


def argument_specs(shapes: Sequence[object]) -> list[Spec]:
    """The inputs of an object that declares none: the positional ones in order, and then those with names."""
    given = given_specs(shapes)
    positional = [spec for spec in given if spec.name is None]
    missing = Spec(None, None, None, -1)
    ordered = matched([missing] * len(positional), positional)
    if missing in ordered:
        raise _native.Error(f"no shape is given for the input @{ordered.index(missing)}")
    return ordered + [spec for spec in given if spec.name is not None]


def needs_shapes(what: str) -> _native.Error:
    return _native.Error(
        f"{what} declares no inputs, so give the shapes to trace it at, with a name for each size that is to stay open:"
        ' tshape.infer(model, "batch,h,w,3"), or "i32[batch,n]" for another type than float32'
    )


def unique(name: str, taken: set[str]) -> str:
    """Returns a variant of `name` that is not in `taken`, and adds it. `:`, `^` and white space become `_`."""
    found = stem = re.sub(r"[:^\s]", "_", name) or "_"
    number = 0
    while found in taken:
        number += 1
        found = f"{stem}_{number}"
    taken.add(found)
    return found
