"""The names that a spec may use."""

import functools
import math
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .builder import Builder, as_operand, literal
from .data import FILLS
from .formula import greatest, least
from .graph import Data, Declared, DType, Element, Node, Role, Tensor
from .runtime import dtypes_of
from .specs import Specs

SHORT_TYPES = {
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"i{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"u{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
    **{f"c{bits}": f"complex{bits}" for bits in (64, 128)},
    **{name: name for name in ("bool", "string", "qint8", "quint8", "qint32", "resource", "variant")},
}


class _Type(DType):
    """Also gives its type to data: `i64([n,2])`."""

    def __call__(self, value: Any) -> Data:
        return replace(_data(value), dtype=str(self))


class _Fixed(int):
    """Mutation passes over it, as over anything but a plain int."""


def _fixed(value: int | list[int]) -> int | list[int]:
    return list(map(_Fixed, value)) if isinstance(value, list) else _Fixed(value)


def _data(value: Any) -> Data:
    data = as_operand(value)
    assert isinstance(data, Data), value
    return data


def _filled(fill: str, shape: list[Any], *bounds: Element) -> Data:
    return Data(tuple(shape), fill=fill, bounds=bounds)


def _declared(sizes: list[Any] | None) -> Declared:
    return Declared(None if sizes is None else tuple(size if isinstance(size, int) else -1 for size in sizes))


def result(node: Node) -> Tensor | tuple[Tensor, ...]:
    """A node without outputs can still be named in `after`."""
    return node.outputs if len(node.outputs) > 1 else (*node.outputs, Tensor(node.name, -1, ""))[0]


_FIXED: dict[str, Any] = {
    **{short: _Type(name) for short, name in SHORT_TYPES.items()},
    **{fill: functools.partial(_filled, fill) for fill in FILLS if fill != "any"},
    "v": lambda *items: literal(items),
    "const": lambda value: replace(_data(value), role=Role.CONSTANT),
    "state": lambda value: replace(_data(value), role=Role.STATE),
    "fixed": _fixed,
    "declared": _declared,
    "prod": math.prod,
    "min": least,
    "max": greatest,
}


class Vocabulary(dict[str, Any]):
    """The globals of a spec. A name gets its meaning when it is first used, and keeps it."""

    def __init__(self, builder: Builder, specs: Specs, **names: Any) -> None:
        rng = builder.rng
        super().__init__(
            _FIXED,
            dtype=_Type(builder.dtype),
            size=builder.size,
            tensor=builder.tensor,
            one=lambda *choices: rng.choice(choices),
            between=rng.randint,
            sample=rng.sample,
            branch=self._branch,
            loop=self._loop,
            call=lambda function: result(builder.control("Call", (), [builder.region(function)])),
            nest=self._nest,
            **builder.runtime.names(),
            **names,
        )
        self._builder = builder
        self._specs = specs

    def __missing__(self, name: str) -> Any:
        builder = self._builder
        if name in self._specs.macros:
            self[name] = eval(self._specs.macros[name], self)
        elif name in builder.runtime.operators():
            self[name] = self.operator(name)
        elif re.fullmatch(r"[a-z]\d?", name):
            self[name] = builder.size(name)
        elif re.fullmatch(r"[A-Z]\d?", name):
            self[name] = builder.rng.choice((1, 2, 2, 3, 3, 4))
        else:
            raise KeyError(name)
        return self[name]

    def operator(self, op: str, mutations: int = 0) -> Callable[..., Any]:
        return lambda *operands, **attributes: result(self._builder.call(op, operands, attributes, mutations))

    def _branch(self, selector: Any, *functions: Callable[[], Any], **attributes: Any) -> Any:
        tensor = self._builder.tensor(selector)
        regions = [self._builder.region(function) for function in functions]
        return result(
            self._builder.control("If" if tensor.dtype == "bool" else "Case", [tensor], regions, **attributes)
        )

    def _loop(self, test: Callable[..., Any], body: Callable[..., Any], *initial: Any, **attributes: Any) -> Any:
        tensors = [self._builder.tensor(value) for value in initial]
        regions = [self._builder.region(function, dtypes_of(tensors)) for function in (test, body)]
        return self._builder.control("While", tensors, regions, **attributes).outputs

    def _nest(
        self,
        op: str,
        operands: list[Any],
        body: Callable[..., Any],
        parameters: list[str],
        outputs: list[str],
        **attributes: Any,
    ) -> Any:
        """An operator with one region, given the types of the region's parameters and of its own outputs."""
        region = self._builder.region(body, list(map(str, parameters)))
        return result(self._builder.control(op, operands, [region], outputs, **attributes))
