"""Completes a call of an ONNX operator from ONNX Runtime's schema of it and its registered CPU kernels."""

import collections
import functools
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from onnxruntime.capi import _pybind_state as registry

from .builder import is_integral
from .formula import Formula
from .graph import Attribute, Data, DType, Node, Operand
from .onnx_file import domain_of, element_type

# ONNX Runtime promises nothing for older models.
_OLDEST_OPSET = 7
# Those that NumPy has.
_TYPES = {
    "tensor(float)": "float32",
    "tensor(double)": "float64",
    **{f"tensor({sign}int{bits})": f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)},
    **{f"tensor({name})": name for name in ("float16", "bool", "string")},
}


def _full_name(domain: str, name: str) -> str:
    return f"{domain}.{name}" if domain else name


@functools.cache
def schemas() -> Mapping[str, list[Any]]:
    """Each operator's versions, from the oldest."""
    found = collections.defaultdict(list)
    for schema in sorted(registry.get_all_operator_schema(), key=lambda schema: schema.since_version):
        found[_full_name(schema.domain, schema.name)].append(schema)
    return dict(found)


@functools.cache
def _kernels() -> Mapping[str, list[Any]]:
    found = collections.defaultdict(list)
    for kernel in registry.get_all_opkernel_def():
        if kernel.provider == "CPUExecutionProvider":
            found[_full_name(kernel.domain, kernel.op_name)].append(kernel)
    return dict(found)


def opsets_of(op: str) -> list[int]:
    """One for each version of the operator."""
    oldest = 1 if domain_of(op) else _OLDEST_OPSET
    return sorted({max(schema.since_version, oldest) for schema in schemas()[op] if not schema.deprecated})


class _Signature:
    """One version of an operator. An argument's type is a parameter such as T, or a type in ONNX's notation."""

    def __init__(self, op: str, opset: int) -> None:
        versions = schemas()[op]
        schema = next((other for other in reversed(versions) if other.since_version <= opset), versions[0])
        self.inputs = [argument.typeStr for argument in schema.inputs]
        self.outputs = [argument.typeStr for argument in schema.outputs]
        self.most_inputs = schema.max_input
        self.output_counts = range(max(schema.min_output, 1), schema.max_output + 1)
        self.attributes = {name: attribute.type.name for name, attribute in schema.attributes.items()}
        self.newest_inputs = [argument.name.lower() for argument in versions[-1].inputs]
        self._allowed = {item.type_param_str: item.allowed_type_strs for item in schema.type_constraints}
        self._kernels = [
            kernel.type_constraints
            for kernel in _kernels().get(op, [])
            if kernel.version_range[0] <= schema.since_version <= kernel.version_range[1]
        ]

    def choices(self, parameter: str, chosen: Mapping[str, str]) -> list[str]:
        """The types that some kernel takes beside those already chosen, or else all that the schema allows."""
        allowed = self._allowed.get(parameter, [parameter])
        built = {
            name
            for kernel in self._kernels
            if all(chosen[key] in map(_TYPES.get, kernel[key]) for key in kernel.keys() & chosen.keys())
            for name in kernel.get(parameter, allowed)
        }
        return sorted(_TYPES[name] for name in _TYPES.keys() & (built & set(allowed) or allowed)) or ["variant"]


_signature = functools.cache(_Signature)


def _as_attribute(data: Data, kind: str, rng: random.Random) -> Attribute | None:
    numbers = [rng.randint(1, 4) if isinstance(item, Formula) else item for item in data.elements or ()]
    items = tuple(map(float if kind.startswith("FLOAT") else int, numbers))
    if kind.endswith("S"):
        return items
    return items[0] if items else None


def _repeating_last(arguments: Sequence[str], count: int) -> list[str]:
    return [arguments[min(index, len(arguments) - 1)] for index in range(count)]


def complete(
    name: str,
    op: str,
    opset: int,
    operands: list[Operand],
    attributes: dict[str, Attribute],
    dtype: str,
    rng: random.Random,
) -> Node:
    """Takes a call of the newest version. An operand may become an attribute, and what `opset` lacks is dropped.

    `outputs` is the number of outputs, and `out` the type of those that no operand or attribute decides.
    """
    signature = _signature(op, opset)
    for argument, operand in list(zip(signature.newest_inputs, operands, strict=False))[signature.most_inputs :]:
        if argument in signature.attributes and isinstance(operand, Data):
            value = _as_attribute(operand, signature.attributes[argument], rng)
            attributes.update({} if value is None else {argument: value})
    operands = operands[: signature.most_inputs]
    while operands and operands[-1] is None:
        operands.pop()

    pairs = list(zip(_repeating_last(signature.inputs, len(operands)), operands, strict=True))
    chosen = {parameter: operand.dtype for parameter, operand in reversed(pairs) if operand and operand.dtype}

    def pick(parameter: str, *wanted: str) -> str:
        if parameter not in chosen:
            choices = signature.choices(parameter, chosen)
            chosen[parameter] = next((other for other in wanted if other in choices), rng.choice(choices))
        return chosen[parameter]

    def typed(parameter: str, operand: Operand) -> Operand:
        if not isinstance(operand, Data) or operand.dtype:
            return operand
        integers = (rng.choice(("int64", "int64", "int32")), "int64") if is_integral(operand) else ()
        return replace(operand, dtype=pick(parameter, *integers, dtype, "float32"))

    typed_operands = tuple(typed(*pair) for pair in pairs)
    counts = signature.output_counts
    count = attributes.get("outputs", rng.choice(counts[:4]))
    assert isinstance(count, int)
    named = [str(value) for value in attributes.values() if isinstance(value, DType)]
    outputs = _repeating_last(signature.outputs, min(max(count, counts[0]), counts[-1]))
    dtypes = tuple(named[0] if named and p not in chosen else pick(p, "float32") for p in outputs)
    kept = {
        key: element_type(value) if isinstance(value, DType) else value
        for key, value in attributes.items()
        if key in signature.attributes
    }
    return Node(name, op, typed_operands, dtypes, {**kept, "opset": opset})
