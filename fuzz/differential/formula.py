"""Sizes over symbols, in the syntax that Python and tshape share."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import CodeType

Binding = Mapping[str, int]


@dataclass(frozen=True)
class Formula:
    text: str

    def __str__(self) -> str:
        return self.text

    def __add__(self, other: "Size") -> "Size":
        return self if other == 0 else _join(self, "+", other)

    def __sub__(self, other: "Size") -> "Size":
        return self if other == 0 else _join(self, "-", other)

    def __rsub__(self, other: int) -> "Size":
        return _join(other, "-", self)

    def __mul__(self, other: "Size") -> "Size":
        return self if other == 1 else 0 if other == 0 else _join(self, "*", other)

    def __floordiv__(self, other: int) -> "Size":
        return self if other == 1 else _join(self, "//", other)

    def __neg__(self) -> "Size":
        return Formula(f"-{_grouped(self)}")

    __radd__ = __add__
    __rmul__ = __mul__


Size = int | Formula


def _grouped(size: Size) -> str:
    return str(size) if str(size).isalnum() else f"({size})"


def _join(a: Size, operator: str, b: Size) -> Formula:
    return Formula(f"{_grouped(a)}{operator}{_grouped(b)}")


def least(a: Size, b: Size) -> Size:
    return min(a, b) if isinstance(a, int) and isinstance(b, int) else Formula(f"min({a},{b})")


def greatest(a: Size, b: Size) -> Size:
    return max(a, b) if isinstance(a, int) and isinstance(b, int) else Formula(f"max({a},{b})")


@functools.lru_cache(maxsize=4096)
def _compiled(text: str) -> CodeType:
    return compile(text, "<formula>", "eval")


def symbols_of(text: str) -> list[str]:
    return [name for name in _compiled(text).co_names if name not in ("min", "max")]


def evaluate(text: str, binding: Binding) -> int:
    """Raises NameError if a symbol is not bound."""
    value: int = eval(_compiled(text), {"__builtins__": {}, "min": min, "max": max}, binding)
    return value


def substitute[T](value: T, binding: Binding) -> T | Size:
    """Replaces the symbols that are bound. Anything but a formula passes."""
    if not isinstance(value, Formula):
        return value
    if all(name in binding for name in symbols_of(value.text)):
        return evaluate(value.text, binding)
    return Formula(re.sub(r"[a-z]\w*", lambda name: str(binding.get(name[0], name[0])), value.text))
