"""TensorFlow's functions as GraphDefs, in which variables have their shapes and no content."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import tensorflow as tf

from tshape._native import Error
from tshape._tracing import MOST_ELEMENTS, Spec, Trace, argument_specs, needs_shapes, unique

_DEFAULT_SIGNATURE = "serving_default"


def trace_saved_model(loaded: Any, key: str | None) -> Trace:
    keys = sorted(loaded.signatures)
    if not keys:
        raise Error("the SavedModel has no signature; pass one of its functions instead")
    key = key or (keys[0] if len(keys) == 1 else _DEFAULT_SIGNATURE)
    if key not in keys:
        raise Error(f"the SavedModel has no signature {key!r}; give signature= one of {keys}")
    return trace_concrete(loaded.signatures[key])._replace(signature=key)


def trace_function(function: Any, shapes: Sequence[object]) -> Trace:
    if function.input_signature is not None:
        return trace_concrete(function.get_concrete_function())
    # A function of a loaded SavedModel has only the traces that were saved.
    if len(getattr(function, "concrete_functions", ())) == 1:
        return trace_concrete(function.concrete_functions[0])
    specs = argument_specs(shapes)
    if not specs and any(one.default is one.empty for one in function.function_spec.function_type.parameters.values()):
        raise needs_shapes("the function")
    positional = (tensor_spec(spec) for spec in specs if spec.name is None)
    named = {spec.name: tensor_spec(spec) for spec in specs if spec.name is not None}
    concrete = function.get_concrete_function(*positional, **named)
    traced = (Spec(None, None, tuple(one.shape) if one.shape else None) for one in concrete.inputs[: len(specs)])
    return trace_concrete(concrete)._replace(specs=tuple(traced))


def trace_call(call: Callable[..., Any], specs: Sequence[Any], output_names: Sequence[str]) -> Trace:
    return trace_concrete(tf.function(call).get_concrete_function(*specs), output_names)


def tensor_spec(spec: Spec) -> Any:
    sizes = None if spec.sizes is None else [size if isinstance(size, int) else None for size in spec.sizes]
    return tf.TensorSpec(sizes, spec.dtype or tf.float32, spec.name)


def trace_concrete(function: Any, output_names: Sequence[str] = ()) -> Trace:
    count = len(function.inputs) - len(function.captured_inputs)
    ports: set[str] = set()
    inputs = [unique(name, ports) for name in _input_names(function, count)]
    outputs = [unique(name, ports) for name in _output_names(function.structured_outputs, output_names)]
    effects = unique("effects", ports)
    must_compile = function.function_def.attr.get("_XlaMustCompile")
    if must_compile and must_compile.b:
        function = _caller_of(function)
    arguments = [tensor.op.name for tensor in function.inputs[:count]]
    writer = _GraphWriter(function.graph.as_graph_def())
    for inner, outer in zip(function.inputs[count:], function.captured_inputs, strict=True):
        writer.capture(inner, outer)
    # A function that was differentiated also returns what its gradient needs.
    results = [writer.add_identity(tensor) for tensor in function.outputs[: len(outputs)]]
    # This keeps an input that nothing uses, and what runs only for its effect.
    kept = [*arguments, *(op.name for op in function.graph.control_outputs)]
    keeper = writer.add("effects", "NoOp", [f"^{name}" for name in kept]).name
    writer.rename(dict(zip([*arguments, *results, keeper], [*inputs, *outputs, effects], strict=True)))
    return Trace(writer.graph.SerializeToString(), (*outputs, effects))


def _caller_of(function: Any) -> Any:
    """Wraps `function` in a call, since a GraphDef can mark a function as compiled only on the node that calls it."""
    caller = tf.function(lambda arguments, keywords: function(*arguments, **keywords), autograph=False)
    return caller.get_concrete_function(*function.structured_input_signature)


def _input_names(function: Any, count: int) -> Sequence[str]:
    """The keywords by which the function takes its tensors, which for a signature are its keys."""
    keywords = getattr(function, "_arg_keywords", None) or ()
    return keywords if len(keywords) == count else [tensor.op.name for tensor in function.inputs[:count]]


def _output_names(outputs: Any, names: Sequence[str]) -> Iterator[str]:
    def count(value: Any) -> int:
        return sum(part is not None for part in tf.nest.flatten(value, expand_composites=True))

    if isinstance(outputs, Mapping):
        for key in sorted(outputs):
            parts = count(outputs[key])
            yield from [str(key)] if parts == 1 else (f"{key}.{part}" for part in range(parts))
    else:
        yield from names if len(names) == count(outputs) else (f"output_{i}" for i in range(count(outputs)))


class _GraphWriter:
    """Makes the graph of a function stand alone."""

    def __init__(self, graph: Any) -> None:
        self.graph = graph
        self._nodes = {node.name: node for node in graph.node}
        self._taken = set(self._nodes)

    def add(self, name: str, op: str, inputs: Sequence[str] = ()) -> Any:
        return self.graph.node.add(name=unique(name, self._taken), op=op, input=inputs)

    def add_identity(self, tensor: Any) -> str:
        node = self.add("result", "Identity", [tensor.name])
        node.attr["T"].type = tensor.dtype.as_datatype_enum
        return str(node.name)

    def rename(self, names: dict[str, str]) -> None:
        """Renames nodes and puts them first, in order. Any other node that has one of the new names is renamed."""
        places = {name: place for place, name in enumerate(names)}
        self.graph.node.sort(key=lambda node: places.get(node.name, len(places)))
        displaced = sorted(self._taken.intersection(names.values()).difference(names))
        self._taken.update(names.values())
        names = names | {name: unique(name, self._taken) for name in displaced}
        for node in self.graph.node:
            node.name = names.get(node.name, node.name)
            for i, source in enumerate(node.input):
                name = source.removeprefix("^").partition(":")[0]
                if name in names:
                    node.input[i] = source.replace(name, names[name], 1)

    def capture(self, inner: Any, outer: Any) -> None:
        """Replaces the placeholder `inner`, which stands for the tensor `outer` of the user's program."""
        node = self._nodes[inner.op.name]
        if not hasattr(outer, "numpy") or inner.dtype == tf.variant:
            return
        if inner.dtype == tf.resource:
            contents = list(getattr(getattr(outer, "_handle_data", None), "shape_and_type", ()))
            if len(contents) == 1:
                self._declare_variable(node, tf.as_dtype(contents[0].dtype), contents[0].shape)
            else:
                self._declare_if_table(node, outer)
        elif inner.dtype.is_floating and outer.shape.num_elements() > MOST_ELEMENTS:
            handle = self.add(f"{node.name}/weights", "")
            self._declare_variable(handle, inner.dtype, outer.shape.as_proto())
            self._become(node, "ReadVariableOp", "dtype", inner.dtype).input.append(handle.name)
        else:
            value = self._become(node, "Const", "dtype", inner.dtype).attr["value"]
            value.tensor.CopyFrom(tf.make_tensor_proto(outer.numpy(), inner.dtype))

    def _declare_variable(self, node: Any, dtype: Any, shape: Any) -> None:
        self._become(node, "VarHandleOp", "dtype", dtype)
        node.attr["shape"].shape.CopyFrom(shape)
        node.attr["shared_name"].s = node.name.encode()

    def _declare_if_table(self, node: Any, handle: Any) -> None:
        """A table's handle has no shapes. So this exports the table, trying each pair of types that the graph uses."""
        for key_type, value_type in self._lookup_types:
            try:
                with tf.init_scope():
                    keys, values = tf.raw_ops.LookupTableExportV2(
                        table_handle=handle, Tkeys=key_type, Tvalues=value_type
                    )
            except tf.errors.OpError:
                continue
            # A dense table exports matrices, which do not tell a scalar from a vector of one.
            if keys.shape.rank == 1:
                self._become(node, "MutableHashTableOfTensorsV2", "key_dtype", keys.dtype)
                node.attr["value_dtype"].type = value_type
                node.attr["value_shape"].shape.CopyFrom(values.shape[1:].as_proto())
            return

    @functools.cached_property
    def _lookup_types(self) -> set[tuple[int, int]]:
        bodies = self.graph.node, *(function.node_def for function in self.graph.library.function)
        lookups = (node for body in bodies for node in body if node.op == "LookupTableFindV2")
        return {(node.attr["Tin"].type, node.attr["Tout"].type) for node in lookups}

    @staticmethod
    def _become(node: Any, op: str, type_attribute: str, dtype: Any) -> Any:
        node.op = op
        node.ClearField("attr")
        node.attr[type_attribute].type = dtype.as_datatype_enum
        return node
