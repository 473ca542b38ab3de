"""Shape rules for custom operators."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, SupportsIndex, TypeAlias, TypeVar, cast

from tshape import _native
from tshape._formulas import Condition, Expr, condition_text, judge, size_from, text_of
from tshape._source import Path, SeenFile, path_bytes
from tshape._spelling import dtype_text

T = TypeVar("T")
_Output: TypeAlias = Sequence[SupportsIndex | None] | None
_Rule = TypeVar("_Rule", bound=Callable[["Node"], _Output | Sequence[_Output]])
_REQUIRED: Any = object()
_MOST_OUTPUTS = 65536


class _Stop(BaseException):
    """Ends a rule whose node has failed, or that cannot know enough."""


class _UnknownType:
    """Stands for the name of a data type that is not known. A rule may pass it on, but gives up if it inspects it."""

    def __init__(self, node: Node) -> None:
        self._node = node

    def _refuse(self, *others: object) -> NoReturn:
        self._node._give_up("it depends on a data type that is not known")

    __eq__ = __ne__ = __hash__ = __bool__ = __str__ = __format__ = _refuse
    __getattr__ = __getitem__ = __contains__ = __len__ = __add__ = __radd__ = _refuse

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return str


def _texts(shape: Sequence[SupportsIndex | None]) -> list[str | None]:
    return [None if size is None else text_of(size) for size in shape]


class Node:
    """What a rule sees of one node.

    A method that cannot answer ends the rule: with an error if the node is invalid, or with unknown outputs if too
    little is known.
    """

    def __init__(self, node: _native.Node) -> None:
        self._node = node
        self._is_applying = True

    @property
    def op(self) -> str:
        return self._node.op()

    @property
    def input_count(self) -> int:
        return self._node.input_count()

    def has_input(self, index: int) -> bool:
        """Whether the node has this input. TFLite and ONNX may omit one in the middle of the list."""
        return self._node.has_input(index)

    def dtype(self, index: int) -> str:
        """An input's data type, such as "float32". An unknown type can be passed to `set_dtype`, but not inspected."""
        return self._checked(self._node.dtype(index)) or cast(str, _UnknownType(self))

    def shape(self, index: int, rank: int | None = None) -> tuple[int | Expr, ...]:
        """An input's shape. With `rank`, it must have that rank."""
        return tuple(map(self._size, self._checked(self._node.shape(index, rank))))

    def elements(self, index: int) -> tuple[Any, ...]:
        """The elements of a small input, in row-major order. An integer element may be a formula."""
        elements = self._checked(self._node.elements(index))
        return tuple(self._size(element) if isinstance(element, str) else element for element in elements)

    def attribute(self, name: str, default: Any = _REQUIRED) -> Any:
        """A number, a string, a data type's name, a shape or a tensor's elements. A bool is 0 or 1."""
        values = self.attribute_list(name, default if default is _REQUIRED else [default])
        self.require(len(values) == 1, f"the attribute {name} must have one value")
        return values[0]

    def attribute_list(self, name: str, default: Sequence[Any] = _REQUIRED) -> tuple[Any, ...]:
        values = self._checked(self._node.attribute(name))
        if values is None:
            self.require(default is not _REQUIRED, f"the attribute {name} is missing")
            return tuple(default)
        return tuple(value.decode(errors="surrogateescape") if isinstance(value, bytes) else value for value in values)

    def require(self, condition: bool | Condition, message: str = "a requirement of its rule is broken") -> None:
        """Makes `condition` a constraint of the model, or an error if it cannot hold."""
        self._node.require(condition_text(condition if isinstance(condition, Condition) else bool(condition)), message)
        self._checked(None)

    def fresh(self, at_most: SupportsIndex | None = None) -> int | Expr:
        """A size that only the data decides."""
        return self._size(self._checked(self._node.fresh(*_texts([at_most]))))

    def broadcast(self, a: Sequence[SupportsIndex], b: Sequence[SupportsIndex]) -> tuple[int | Expr, ...]:
        return tuple(map(self._size, self._checked(self._node.broadcast(_texts(a), _texts(b)))))

    def set_dtype(self, output: int, dtype: object) -> None:
        if dtype is not None and type(dtype) is not _UnknownType:
            self._node.set_dtype(output, dtype_text(dtype))

    def _size(self, size: int | str) -> int | Expr:
        return size_from(size, self)

    def _checked(self, value: T) -> T:
        if not self._node.is_running():
            raise _Stop
        return value

    def _decide(self, condition: str) -> bool | None:
        return self._node.decide(condition)

    def _give_up(self, reason: str) -> NoReturn:
        self._node.give_up(f"its rule cannot go on, so its outputs are unknown: {reason}")
        raise _Stop


def _apply(rule: Callable[[Node], Any], output_count: int, native: _native.Node) -> None:
    node = Node(native)
    token = judge.set(node)
    try:
        with contextlib.suppress(_Stop):
            result = rule(node)
            shapes = [result] if output_count == 1 else [None] * output_count if result is None else list(result)
            if len(shapes) != output_count:
                raise TypeError(f"the rule of {node.op} is to return {output_count} shapes, not {result!r}")
            for port, shape in enumerate(shapes):
                if not _is_shape(shape):
                    raise TypeError(f"the rule of {node.op} gave {shape!r} as a shape; it has outputs={output_count}")
                native.set_shape(port, None if shape is None else _texts(shape))
    finally:
        node._is_applying = False
        judge.reset(token)


def _is_shape(shape: object) -> bool:
    return shape is None or isinstance(shape, Sequence) and all(isinstance(s, SupportsIndex | None) for s in shape)


class Rules:
    """Shape rules of your own, beside the built-in ones. A later rule for an operator replaces an earlier one."""

    def __init__(self, text: str = "") -> None:
        self._registry = _native.Registry.builtin()
        # Keeps these functions alive, since the registry does not own them.
        self._functions: list[Callable[[_native.Node], None]] = []
        # Each addition as a method's name and arguments, which a copy replays.
        self._history: list[tuple[str, tuple[Any, ...]]] = []
        if text:
            self.add(text)

    def add(self, text: str) -> None:
        """Adds rules in the language of rule files: `"Pairs: [n,d] -> [n,n]"`."""
        self._registry = self._registry.with_text(text)
        self._history.append(("add", (text,)))

    def add_file(self, path: Path) -> None:
        self._registry = self._registry.with_file(path_bytes(path))
        self._history.append(("add_file", (SeenFile(path),)))

    def register(self, op: str, *, outputs: int | Sequence[str] = 1) -> Callable[[_Rule], _Rule]:
        """A decorator for a function from a `Node` to its output's shape.

        For an operator with several outputs, give their number or their names as `outputs`; the function then returns
        a shape for each. None stands for an unknown size, or for a shape of unknown rank.
        """
        if not isinstance(op, str):
            raise TypeError('register takes the name of an operator: @rules.register("MyOp")')
        names = [] if isinstance(outputs, int) else [outputs] if isinstance(outputs, str) else list(outputs)
        count = outputs if isinstance(outputs, int) else len(names)
        if not 0 <= count <= _MOST_OUTPUTS:
            raise _native.Error(f"an operator has from 0 to {_MOST_OUTPUTS} outputs")

        def add(rule: _Rule) -> _Rule:
            self._add_function(op, rule, count, names)
            return rule

        return add

    def _add_function(self, op: str, rule: Callable[[Node], Any], count: int, names: list[str]) -> None:
        apply = functools.partial(_apply, rule, count)
        self._functions.append(apply)
        self._registry = self._registry.with_function(op, apply, count, names)
        self._history.append(("_add_function", (op, rule, count, names)))

    def __getstate__(self) -> dict[str, Any]:
        return {"history": self._history}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Rules.__init__(self)
        for method, arguments in state["history"]:
            getattr(self, method)(*arguments)
