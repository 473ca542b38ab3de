"""Builds one graph from the calls that a spec makes."""

import itertools
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from .data import cast, drawn, integers, is_drawable, is_integer
from .formula import Binding, Formula, Size, substitute
from .graph import Attribute, Data, Element, Graph, Node, Operand, Region, Role, Tensor, pruned
from .mutate import Mutator
from .runtime import Runtime, dtypes_of

_RARE_TYPES = ("int64", "float64", "float16", "bool", "uint8", "int8", "complex64", "string")
_MOST_FOLDED = 24


def literal(value: Any) -> Data:
    """A number, a formula, bytes, or lists of these."""
    if not isinstance(value, list | tuple):
        return Data((), Role.CONSTANT, elements=(value,))
    rows = [literal(item) for item in value]
    elements = tuple(element for row in rows for element in row.elements or ())
    return Data((len(rows), *(rows[0].shape if rows else ())), Role.CONSTANT, elements=elements)


def as_operand(value: Any) -> Operand:
    """A list is the shape of an input."""
    if value is None or isinstance(value, Tensor | Data):
        return value
    return Data(tuple(value)) if isinstance(value, list) else literal(value)


def _attributes(keywords: dict[str, Any]) -> dict[str, Attribute]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in keywords.items()}


class Builder:
    def __init__(self, runtime: Runtime, rng: random.Random, is_single: bool) -> None:
        self.rng = rng
        self.runtime = runtime
        # Whether tshape is told the elements of small inputs, so that it folds them.
        self.folds = is_single and rng.random() < 0.25
        self._symbolic_share = 0.25 if self.folds else rng.choice((0.5, 0.8, 0.8, 1.0))
        roll = rng.random() if is_single else 1
        self.dtype = rng.choice(_RARE_TYPES) if roll < 0.12 else "int32" if self.folds and roll < 0.8 else "float32"
        self._inputs: dict[str, Data] = {}
        self._nodes: list[Node] = []
        self._sizes: dict[str, Size] = {}
        self._twins: dict[str, Size] = {}
        self._serial = itertools.count()
        # What a grammar has computed and may use again, with its kind. A region's part is forgotten at its end.
        self.pool: list[tuple[str, Tensor]] = []
        self._mutator = Mutator(rng, self._twin)

    def size(self, name: str) -> Size:
        if name not in self._sizes:
            roll = self.rng.random()
            if roll >= self._symbolic_share:
                self._sizes[name] = self.rng.choice((1, 2, 3, 4) * 4 + (0, 5))
            else:
                self._sizes[name] = Formula(name) - (1 if roll < 0.04 else 0)
        return self._sizes[name]

    def _twin(self, size: Size) -> Size:
        name = f"z{len(self._twins)}"
        self._twins[name] = size
        return Formula(name)

    def call(self, op: str, arguments: Sequence[Any], keywords: dict[str, Any], mutations: int = 0) -> Node:
        after = keywords.pop("after", None)
        operands = [as_operand(argument) for argument in arguments]
        attributes = _attributes(keywords)
        for _ in range(mutations):
            self._mutator.mutate(operands, attributes)
        node = self.runtime.call(f"t{next(self._serial)}", op, operands, attributes, self.dtype, self.rng)
        controls = () if after is None else (after[0].source if isinstance(after, tuple) else after.source,)
        self._nodes.append(replace(node, operands=tuple(map(self._placed, node.operands)), controls=controls))
        return self._nodes[-1]

    def _placed(self, operand: Operand) -> Operand:
        """Decides how much tshape knows of data, and makes it an input unless it is a constant."""
        if not isinstance(operand, Data):
            return operand
        data = operand
        if data.elements is not None:
            data = replace(data, elements=tuple(cast(element, data.dtype) for element in data.elements))
            role = self.rng.choices((data.role, Role.TOLD, Role.HIDDEN), (88, 6, 6))[0]
            data = replace(data, role=role)
        elif data.role is Role.HIDDEN and self.rng.random() < (0.9 if self.folds else 0.5 * (data.fill != "any")):
            data = self._revealed(data)
        if data.role in (Role.CONSTANT, Role.STATE):
            if is_drawable(data):
                return drawn(data, self.rng)
            data = replace(data, role=Role.TOLD)
        return self._input(data)

    def _revealed(self, data: Data) -> Data:
        if not is_drawable(data) or math.prod(integers(data.shape)) > _MOST_FOLDED:
            return replace(data, role=Role.TOLD)
        if data.fill != "any" or data.dtype not in ("int32", "int64") or self.rng.random() < 0.5:
            return replace(data, role=Role.CONSTANT)
        choices: list[Element] = [Formula("e"), Formula("f"), Formula("e") - 3, Formula("f") * 2, -2, 0, 1, 3]
        return replace(
            data, role=Role.TOLD, elements=tuple(self.rng.choices(choices, k=math.prod(integers(data.shape))))
        )

    def _input(self, data: Data) -> Tensor:
        name = f"x{len(self._inputs)}"
        self._inputs[name] = data
        return Tensor(name, 0, data.dtype)

    def tensor(self, value: Any) -> Tensor:
        """For data that is used more than once, or where a constant cannot stand."""
        operand = as_operand(value)
        assert operand is not None
        if isinstance(operand, Tensor):
            return operand
        dtype = operand.dtype or ("int32" if is_integral(operand) else self.dtype)
        return self._input(replace(operand, dtype=dtype, role=Role.HIDDEN if operand.elements is None else Role.TOLD))

    def region(self, function: Callable[..., Any], dtypes: Sequence[str] = ()) -> Region:
        outer, self._nodes = self._nodes, []
        pooled = len(self.pool)
        parameters = tuple(Tensor(f"p{next(self._serial)}", 0, dtype) for dtype in dtypes)
        results = function(*parameters)
        tensors = tuple(map(self.tensor, results if isinstance(results, tuple) else (results,)))
        inner, self._nodes = self._nodes, outer
        del self.pool[pooled:]
        return Region(parameters, tuple(inner), tensors)

    def control(
        self,
        op: str,
        operands: Sequence[Any],
        regions: Sequence[Region],
        dtypes: Sequence[str] = (),
        /,
        **keywords: Any,
    ) -> Node:
        """The outputs have `dtypes`, by default those of the last region's results."""
        outputs = tuple(map(str, dtypes)) or dtypes_of(regions[-1].results)
        placed = tuple(self._placed(as_operand(operand)) for operand in operands)
        name = f"t{next(self._serial)}"
        self._nodes.append(Node(name, op, placed, outputs, _attributes(keywords), regions=tuple(regions)))
        return self._nodes[-1]

    def graph(self) -> Graph:
        return pruned(Graph(self._inputs, tuple(self._nodes)))

    def bindings(self, graph: Graph) -> list[Binding]:
        """All sizes 1, all equal, three at random, and one of them 0."""
        rng = self.rng
        used = graph.symbols()
        names = sorted({*used, *self._sizes})
        same = rng.randint(2, 4)
        bindings = [dict.fromkeys(names, 1), dict.fromkeys(names, same)]
        bindings += [{name: rng.randint(1, most) for name in names} for most in (3, 5, 9, 4)]
        if used:
            bindings[-1][rng.choice(used)] = 0
        for binding in bindings:
            for name, size in self._twins.items():
                value = substitute(size, binding)
                is_equal = isinstance(value, int) and value >= 0 and rng.random() < 0.5
                binding[name] = value if isinstance(value, int) and is_equal else binding.get(name, 1)
        distinct = dict.fromkeys(tuple((name, binding[name]) for name in used) for binding in bindings)
        return [dict(items) for items in distinct]


def is_integral(data: Data) -> bool:
    """Whether the spec wrote integers, or asked for indices."""
    if data.dtype:
        return is_integer(data.dtype)
    if data.elements is None and data.fill != "among":
        return data.fill != "any"
    return all(type(item) in (int, Formula) for item in (*(data.elements or ()), *data.bounds))
