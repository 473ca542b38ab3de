"""Formulas and conditions. Each is stored as text, which the native module parses for every operation."""

from __future__ import annotations

import contextlib
import contextvars
import numbers
import operator
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Protocol, SupportsIndex, TypeAlias

from tshape import _native


class Judge(Protocol):
    """The node whose rule is running. Comparisons of formulas ask it, since a guess could give a wrong shape."""

    _is_applying: bool

    def _decide(self, condition: str) -> bool | None: ...
    def _give_up(self, reason: str) -> NoReturn: ...


judge: contextvars.ContextVar[Judge | None] = contextvars.ContextVar("judge", default=None)


def _judge_of(*operands: object) -> Judge | None:
    """The node whose rule is running, if any.

    A thread that the rule starts does not inherit `judge`, so each formula also remembers the node that it came from.
    """
    nodes = [judge.get(), *(operand._origin for operand in operands if isinstance(operand, _Formula))]
    return next((node for node in nodes if node and node._is_applying), None)


def _refuse(reason: str, *operands: object) -> NoReturn:
    if node := _judge_of(*operands):
        node._give_up(reason)
    raise TypeError(reason)


def integers(sizes: dict[str, SupportsIndex]) -> dict[str, int]:
    values = {name: operator.index(value) for name, value in sizes.items()}
    for name, value in values.items():
        if value.bit_length() > 63:
            raise _native.Error(f"{name} does not fit 64 bits")
    return values


def text_of(size: SupportsIndex) -> str:
    return f"({size._text})" if isinstance(size, _Formula) else str(operator.index(size))


def condition_text(condition: object) -> str:
    return f"{int(condition)} == 1" if type(condition) is bool else str(condition)


def size_from(size: int | str, origin: Judge | None = None) -> int | Expr:
    if not isinstance(size, str):
        return size
    expr = object.__new__(Expr)
    expr._text = size
    expr._origin = origin
    return expr


def shape_from(sizes: Iterable[int | str | None] | None) -> Shape:
    return None if sizes is None else tuple(None if size is None else size_from(size) for size in sizes)


def _compute(text: str, *operands: object) -> int | Expr:
    size = _native.simplify(text)
    if size is None:
        _refuse(f"{text} divides by zero, or is too large", *operands)
    return size_from(size, _judge_of(*operands))


def _unsupported(formula: _Formula, other: object) -> Any:
    if isinstance(other, numbers.Number) and _judge_of(formula):
        _refuse(f"{formula} is a formula, and {other} is no integer", formula)
    return NotImplemented


def _arithmetic(pattern: str) -> Callable[[_Formula, SupportsIndex], int | Expr]:
    def apply(self: _Formula, other: SupportsIndex) -> Any:
        if not isinstance(other, SupportsIndex):
            return _unsupported(self, other)
        return _compute(pattern.format(text_of(self), text_of(other)), self, other)

    return apply


def _condition(text: str, a: object, b: object, otherwise: bool | None = None) -> bool | Condition:
    simple = _native.simplify_condition(text)
    return simple if isinstance(simple, bool) else Condition(simple or text, otherwise, _judge_of(a, b))


def _comparison(relation: str, otherwise: bool | None = None) -> Callable[[_Formula, object], bool | Condition]:
    def apply(self: _Formula, other: object) -> Any:
        if isinstance(other, str):
            with contextlib.suppress(_native.Error, TypeError):
                other = Expr(other)
        if not isinstance(other, SupportsIndex):
            return _unsupported(self, other)
        return _condition(f"{text_of(self)} {relation} {text_of(other)}", self, other, otherwise)

    return apply


class _Formula:
    """Stands for an int or a bool. Each of their operations either gives an exact result here, or raises."""

    __slots__ = ("_origin", "_text")
    _origin: Judge | None
    _text: str
    _stands_for: ClassVar[type]

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Within a rule `isinstance(size, int)` holds, so that the rule takes the path that it takes for integers."""
        return self._stands_for if _judge_of(self) else type(self)

    if not TYPE_CHECKING:  # A type checker would otherwise accept any attribute.

        def __getattr__(self, name: str) -> NoReturn:
            if hasattr(int, name) and _judge_of(self):
                _refuse(f"{self} is a formula, and has no {name}", self)
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __deepcopy__(self, memo: object) -> _Formula:
        return self

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(_native.symbols(text_of(self)))

    def __repr__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec.removesuffix("d"))

    def _hash(self, key: object) -> int:
        if _judge_of(self):
            _refuse(f"it looks up {self}, which is no integer", self)
        return hash(key)

    def __index__(self) -> int:
        _refuse(f"{self} is no integer until its symbols have values", self)

    def __neg__(self) -> int | Expr:
        return 0 - self

    def __pos__(self) -> int | Expr:
        return 0 + self

    def __abs__(self) -> int | Expr:
        return maximum(self, -self)

    def __divmod__(self, other: SupportsIndex) -> tuple[int | Expr, int | Expr]:
        return self // other, self % other

    def __rdivmod__(self, other: SupportsIndex) -> tuple[int | Expr, int | Expr]:
        return other // self, other % self

    def _refuse_operation(self, *others: Any) -> Any:
        _refuse(f"{self} is a formula, which takes only + - * // % and comparisons", self)

    __truediv__ = __rtruediv__ = __pow__ = __rpow__ = __round__ = __trunc__ = _refuse_operation
    __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = __xor__ = __rxor__ = __invert__ = _refuse_operation
    __add__ = __radd__ = _arithmetic("{0} + {1}")
    __mul__ = __rmul__ = _arithmetic("{0} * {1}")
    __sub__ = _arithmetic("{0} - {1}")
    __rsub__ = _arithmetic("{1} - {0}")
    __floordiv__ = _arithmetic("{0} // {1}")
    __rfloordiv__ = _arithmetic("{1} // {0}")
    __mod__ = _arithmetic("{0} % {1}")
    __rmod__ = _arithmetic("{1} % {0}")
    __lt__ = _comparison("<")
    __le__ = _comparison("<=")
    __gt__ = _comparison(">")
    __ge__ = _comparison(">=")


class Expr(_Formula):
    """A size that is a formula, such as `(h + 31)//32`. It takes `+ - * // %` and comparisons."""

    __slots__ = ()
    _stands_for = int

    def __init__(self, text: str) -> None:
        self._origin = None
        self._text = str(_compute(text.strip()))

    def evaluate(self, /, **sizes: SupportsIndex) -> int:
        """Its value at these sizes. Unlike `Inference.evaluate`, this does not check the model's constraints."""
        return _native.evaluate(self._text, integers(sizes))

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __hash__(self) -> int:
        return self._hash(frozenset(self.symbols))

    __eq__ = _comparison("==", False)  # type: ignore[assignment]
    __ne__ = _comparison("!=", True)  # type: ignore[assignment]
    __and__ = __rand__ = __or__ = __ror__ = _Formula._refuse_operation


class Condition(_Formula):
    """A statement that depends on sizes, such as `h % 4 == 0`. `&` and `|` combine them. As a number, it is 0 or 1.

    Outside a rule, an equality that does not hold at every size counts as false, so shapes compare as expected.
    """

    __slots__ = ("_otherwise",)
    _stands_for = bool

    def __init__(self, text: str, _otherwise: bool | None = None, _origin: Judge | None = None) -> None:
        self._origin = _origin
        self._text = text
        self._otherwise = _otherwise

    def evaluate(self, /, **sizes: SupportsIndex) -> bool:
        return bool(_native.evaluate(text_of(self), integers(sizes)))

    def __eq__(self, other: object) -> Any:
        if _judge_of(self, other):
            return _comparison("==")(self, other)
        return self._text == str(other) if isinstance(other, Condition | str) else NotImplemented

    def __ne__(self, other: object) -> Any:
        return _comparison("!=")(self, other) if _judge_of(self, other) else not self == other

    def __hash__(self) -> int:
        return self._hash(self._text)

    def __bool__(self) -> bool:
        node = _judge_of(self)
        answer = node._decide(self._text) if node else self._otherwise
        return answer if answer is not None else _refuse(f"whether {self} depends on the sizes", self)

    def __and__(self, other: bool | Condition) -> bool | Condition:
        if isinstance(other, Condition):
            return _condition(f"({self}) and ({other})", self, other)
        return bool(other) and self

    def __or__(self, other: bool | Condition) -> bool | Condition:
        if isinstance(other, Condition):
            return _condition(f"({self}) or ({other})", self, other)
        return bool(other) or self

    __rand__ = __and__
    __ror__ = __or__


def minimum(a: SupportsIndex, b: SupportsIndex) -> int | Expr:
    """The lesser of two sizes. Use it instead of `min`, which cannot compare formulas."""
    return _compute(f"min({text_of(a)}, {text_of(b)})", a, b)


def maximum(a: SupportsIndex, b: SupportsIndex) -> int | Expr:
    """The greater of two sizes. Use it instead of `max`, which cannot compare formulas."""
    return _compute(f"max({text_of(a)}, {text_of(b)})", a, b)


# A Size of None is unknown, and a Shape of None has an unknown rank.
Size: TypeAlias = int | Expr | None
Shape: TypeAlias = tuple[Size, ...] | None
