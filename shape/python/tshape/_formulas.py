"""Formulas and conditions. Each is its text, which the native module reads for every operation."""

from __future__ import annotations

import contextvars
import operator
from collections.abc import Callable, Iterable
from typing import NoReturn, Protocol, SupportsIndex, TypeAlias

from tshape import _native


class Judge(Protocol):
    """The node whose rule is running. It knows more of the sizes, and a guess about them would be a wrong shape."""

    def _decide(self, condition: str) -> bool | None: ...
    def _give_up(self, reason: str) -> NoReturn: ...


judge: contextvars.ContextVar[Judge | None] = contextvars.ContextVar("judge", default=None)


def _refuse(reason: str) -> NoReturn:
    if node := judge.get():
        node._give_up(reason)
    raise TypeError(reason)


def _integers(sizes: dict[str, SupportsIndex]) -> dict[str, int]:
    return {name: operator.index(value) for name, value in sizes.items()}


def text_of(size: SupportsIndex) -> str:
    return size._text if isinstance(size, Expr) else str(operator.index(size))


def size_from(size: int | str) -> int | Expr:
    if not isinstance(size, str):
        return size
    expr = object.__new__(Expr)
    expr._text = size
    return expr


def shape_from(sizes: Iterable[int | str | None] | None) -> Shape:
    return None if sizes is None else tuple(None if size is None else size_from(size) for size in sizes)


def _compute(text: str) -> int | Expr:
    size = _native.simplify(text)
    return size_from(size) if size is not None else _refuse(f"{text} divides by zero, or is too large")


def _arithmetic(pattern: str) -> Callable[[Expr, SupportsIndex], int | Expr]:
    def apply(self: Expr, other: SupportsIndex) -> int | Expr:
        if not isinstance(other, SupportsIndex):
            return NotImplemented
        return _compute(pattern.format(self._text, text_of(other)))

    return apply


def _condition(text: str, otherwise: bool | None = None) -> bool | Condition:
    simple = _native.simplify_condition(text)
    return simple if isinstance(simple, bool) else Condition(simple or text, otherwise)


def _comparison(relation: str, otherwise: bool | None = None) -> Callable[[Expr, object], bool | Condition]:
    def apply(self: Expr, other: object) -> bool | Condition:
        if isinstance(other, str):
            try:
                other = Expr(other)
            except _native.Error:
                return NotImplemented  # type: ignore[no-any-return]
        if not isinstance(other, SupportsIndex):
            return NotImplemented  # type: ignore[no-any-return]
        return _condition(f"{self._text} {relation} {text_of(other)}", otherwise)

    return apply


class Expr:
    """A size that is a formula, such as `(h + 31)//32`. It takes `+ - * // %` and comparisons."""

    __slots__ = ("_text",)
    _text: str

    def __init__(self, text: str) -> None:
        self._text = str(_compute(text.strip()))

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(_native.symbols(self._text, False))

    def evaluate(self, /, **sizes: SupportsIndex) -> int:
        """Its value. Unlike `Inference.evaluate`, this does not check the model's constraints."""
        return _native.evaluate(self._text, False, _integers(sizes))

    def __repr__(self) -> str:
        return self._text

    def __hash__(self) -> int:
        if judge.get():
            _refuse(f"it looks up {self}, which is no integer")
        return hash(frozenset(self.symbols))

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __index__(self) -> int:
        _refuse(f"{self} is no integer until its symbols have values")

    def __truediv__(self, other: object) -> NoReturn:
        _refuse(f"{self} is a formula, which divides by // alone")

    def __neg__(self) -> int | Expr:
        return 0 - self

    __rtruediv__ = __truediv__
    __add__ = __radd__ = _arithmetic("({0}) + ({1})")
    __mul__ = __rmul__ = _arithmetic("({0}) * ({1})")
    __sub__ = _arithmetic("({0}) - ({1})")
    __rsub__ = _arithmetic("({1}) - ({0})")
    __floordiv__ = _arithmetic("({0}) // ({1})")
    __rfloordiv__ = _arithmetic("({1}) // ({0})")
    __mod__ = _arithmetic("({0}) % ({1})")
    __rmod__ = _arithmetic("({1}) % ({0})")
    __eq__ = _comparison("==", False)  # type: ignore[assignment]
    __ne__ = _comparison("!=", True)  # type: ignore[assignment]
    __lt__ = _comparison("<")
    __le__ = _comparison("<=")
    __gt__ = _comparison(">")
    __ge__ = _comparison(">=")


class Condition:
    """A statement that depends on sizes, such as `h % 4 == 0`. `&` and `|` combine them.

    Outside a rule, an equality that does not hold at every size counts as false, so shapes compare as expected.
    """

    __slots__ = ("_otherwise", "_text")

    def __init__(self, text: str, _otherwise: bool | None = None) -> None:
        self._text = text
        self._otherwise = _otherwise

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(_native.symbols(self._text, True))

    def evaluate(self, /, **sizes: SupportsIndex) -> bool:
        return bool(_native.evaluate(self._text, True, _integers(sizes)))

    def __repr__(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        return self._text == str(other) if isinstance(other, Condition | str) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __bool__(self) -> bool:
        node = judge.get()
        answer = node._decide(self._text) if node else self._otherwise
        return answer if answer is not None else _refuse(f"whether {self} depends on the sizes")

    def __and__(self, other: bool | Condition) -> bool | Condition:
        return _condition(f"({self}) and ({other})") if isinstance(other, Condition) else bool(other) and self

    def __or__(self, other: bool | Condition) -> bool | Condition:
        return _condition(f"({self}) or ({other})") if isinstance(other, Condition) else bool(other) or self

    __rand__ = __and__
    __ror__ = __or__


def minimum(a: SupportsIndex, b: SupportsIndex) -> int | Expr:
    """As `min`, which cannot tell which of two formulas is less."""
    return _compute(f"min({text_of(a)}, {text_of(b)})")


def maximum(a: SupportsIndex, b: SupportsIndex) -> int | Expr:
    """As `max`, which cannot tell which of two formulas is greater."""
    return _compute(f"max({text_of(a)}, {text_of(b)})")


# None is an unknown size, and an unknown rank.
Size: TypeAlias = int | Expr | None
Shape: TypeAlias = tuple[Size, ...] | None
