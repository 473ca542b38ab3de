"""Completes a call of a TensorFlow operator from its OpDef and its registered CPU kernels."""

import collections
import functools
import random
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import tensorflow as tf
from tensorflow.python.framework import kernels, op_def_registry

from .builder import is_integral
from .graph import Attribute, Data, DType, Node, Operand
from .runtime import dtypes_of
from .vocabulary import SHORT_TYPES

_TYPES = sorted({*SHORT_TYPES.values(), "bfloat16", "qint16", "quint16"} - {"resource", "variant"})
# These need a compiler, another device or another library.
_NOT_ALONE = ("Xla", "CheckPinned", "Debug", "QuantizedMatMulWith", "RequantizePer", "TileGrad", "Unbatch")
_DATAFLOW = ("Switch", "LoopCond", "NextIteration", "Exit")


@functools.cache
def op_def(op: str) -> Any:
    return op_def_registry.get(op)


@functools.cache
def _type_name(enum: int) -> str:
    return str(tf.as_dtype(enum).name)


@functools.cache
def cpu_kernels() -> Mapping[str, list[dict[str, set[int]]]]:
    """For each kernel of each operator, the types that it allows each attribute."""
    found = collections.defaultdict(list)
    for kernel in kernels.get_all_registered_kernels().kernel:
        if kernel.device_type == "CPU" and not kernel.label and kernel.op in vars(tf.raw_ops):
            found[kernel.op].append({c.name: set(c.allowed_values.list.type) for c in kernel.constraint})
    return dict(found)


def plain_operators() -> dict[str, int]:
    """Functions of numbers alone, which can touch no file, and need no attribute that their OpDef cannot suggest."""

    def is_plain(op: Any) -> bool:
        arguments = [*op.input_arg, *op.output_arg]
        return (
            not op.is_stateful
            and bool(op.input_arg and op.output_arg)
            and not op.name.startswith(_NOT_ALONE + _DATAFLOW)
            and not any(a.is_ref or a.number_attr or a.type_list_attr for a in arguments)
            and not any(a.type and _type_name(a.type) in ("string", "resource", "variant") for a in arguments)
            and all(a.HasField("default_value") or a.type in ("type", "bool") for a in op.attr)
        )

    return {op: len(op_def(op).input_arg) for op in cpu_kernels() if is_plain(op_def(op))}


def output_names(node: Node) -> list[tuple[Any, int]]:
    """The argument that each output belongs to, and its index there."""
    attributes = {**node.implied, **node.attributes}
    return [(a, index) for a in op_def(node.op).output_arg for index in range(_length(a, attributes) or 0)]


def _length(argument: Any, attributes: Mapping[str, Any]) -> int | None:
    if argument.number_attr:
        return max(attributes[argument.number_attr], 0) if argument.number_attr in attributes else None
    if argument.type_list_attr:
        return len(attributes[argument.type_list_attr]) if argument.type_list_attr in attributes else None
    return 1


class Call:
    def __init__(self, op: str, attributes: dict[str, Attribute], dtype: str, rng: random.Random) -> None:
        self._def = op_def(op)
        self._given = attributes
        self._all: dict[str, Any] = dict(attributes)
        self._dtype = dtype
        self._rng = rng

    def node(self, name: str, operands: list[Operand]) -> Node:
        arguments = self._arguments(len(operands))
        pairs = list(zip(arguments, operands, strict=False))
        for argument, operand in pairs:
            if argument.type_attr and operand is not None and operand.dtype:
                self._all.setdefault(argument.type_attr, DType(operand.dtype))
        for attribute in self._def.attr:
            if attribute.name not in self._all:
                self._pick(attribute, [operand for argument, operand in pairs if argument.type_attr == attribute.name])
        typed = [self._typed(argument, operand) for argument, operand in pairs]
        for argument in self._def.input_arg:
            if argument.type_list_attr:
                members = [operand for other, operand in zip(arguments, typed, strict=False) if other is argument]
                self._all[argument.type_list_attr] = tuple(map(DType, dtypes_of(members)))
        of_inputs = {name for a in self._def.input_arg for name in (a.type_attr, a.type_list_attr, a.number_attr)}
        implied = {key: value for key, value in self._all.items() if key in of_inputs and key not in self._given}
        attributes = {key: value for key, value in self._all.items() if key not in implied}
        node = Node(name, self._def.name, tuple(typed), (), attributes, implied)
        return replace(node, dtypes=tuple(self._output_type(*output) for output in output_names(node)))

    def _arguments(self, count: int) -> list[Any]:
        """The argument that each operand belongs to. Lists whose length is not given share the spare operands."""
        inputs = list(self._def.input_arg)
        lengths = [_length(argument, self._all) for argument in inputs]
        share = (count - sum(filter(None, lengths))) // max(lengths.count(None), 1)
        for argument in inputs:
            if argument.number_attr:
                self._all.setdefault(argument.number_attr, share)
        return [
            a for a, length in zip(inputs, lengths, strict=True) for _ in range(share if length is None else length)
        ]

    def _pick(self, attribute: Any, operands: list[Operand]) -> None:
        rng = self._rng
        has_default = attribute.HasField("default_value")
        if attribute.type == "type":
            self._all[attribute.name] = DType(self._pick_type(attribute, operands))
        elif has_default and (rng.random() < 0.6 or attribute.name == "data_format"):
            return
        elif attribute.type == "bool":
            self._all[attribute.name] = rng.random() < 0.5
        elif attribute.type == "string" and attribute.allowed_values.list.s:
            self._all[attribute.name] = rng.choice(
                [s for s in attribute.allowed_values.list.s if s != b"EXPLICIT"]
            ).decode()

    def _pick_type(self, attribute: Any, operands: list[Operand]) -> str:
        chosen = {k: tf.as_dtype(str(v)).as_datatype_enum for k, v in self._all.items() if isinstance(v, DType)}
        fitting = [
            kernel
            for kernel in cpu_kernels().get(self._def.name, [])
            if all(chosen[key] in kernel[key] for key in kernel.keys() & chosen.keys())
        ]
        allowed = [_type_name(enum) for enum in attribute.allowed_values.list.type] or _TYPES
        allowed = [name for name in allowed if name in _TYPES] or allowed
        if fitting and all(attribute.name in kernel for kernel in fitting):
            built = {_type_name(enum) for kernel in fitting for enum in kernel[attribute.name]}
            allowed = [name for name in allowed if name in built] or allowed
        wanted = [self._dtype, "float32", self._rng.choice(("int32", "int32", "int64")), "int32"]
        if operands and all(isinstance(operand, Data) and is_integral(operand) for operand in operands):
            wanted = wanted[2:] + wanted[:2]
        if attribute.HasField("default_value") and not operands and self._rng.random() < 0.6:
            wanted.insert(0, _type_name(attribute.default_value.type))
        return next((name for name in wanted if name in allowed), self._rng.choice(allowed))

    def _typed(self, argument: Any, operand: Operand) -> Operand:
        if not isinstance(operand, Data) or operand.dtype:
            return operand
        if argument.type_list_attr:
            return replace(operand, dtype="int32" if is_integral(operand) else self._dtype)
        return replace(operand, dtype=self._output_type(argument, 0))

    def _output_type(self, argument: Any, index: int) -> str:
        if argument.type_list_attr:
            return str(self._all[argument.type_list_attr][index])
        return str(self._all[argument.type_attr]) if argument.type_attr else _type_name(argument.type)
