"""The graphs that are generated, in no runtime's format."""

import enum
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from .formula import Binding, Formula, Size, substitute, symbols_of

Element = int | float | bytes | Formula


class DType(str):
    """TensorFlow's Python name of a type, where an attribute holds one."""


@dataclass(frozen=True)
class Declared:
    """A shape attribute. -1 is an unknown size, and None an unknown rank."""

    sizes: tuple[int, ...] | None


class Role(enum.Enum):
    HIDDEN = enum.auto()  # An input, of which tshape is told the shape.
    TOLD = enum.auto()  # An input, of which tshape is told the elements too.
    CONSTANT = enum.auto()
    STATE = enum.auto()  # A TFLite variable tensor.


@dataclass(frozen=True)
class Data:
    """A tensor that no node computes. Without `elements`, each run draws them as `fill` says; see data.py."""

    shape: tuple[Size, ...]
    role: Role = Role.HIDDEN
    dtype: str = ""
    elements: tuple[Element, ...] | None = None
    fill: str = "any"
    bounds: tuple[Element, ...] = ()

    def formulas(self) -> list[Formula]:
        return [item for item in (*self.shape, *(self.elements or ()), *self.bounds) if isinstance(item, Formula)]

    def at(self, binding: Binding) -> "Data":
        return replace(
            self,
            shape=tuple(substitute(size, binding) for size in self.shape),
            elements=self.elements and tuple(substitute(element, binding) for element in self.elements),
            bounds=tuple(substitute(bound, binding) for bound in self.bounds),
        )


Single = int | float | str | Declared
Attribute = Single | tuple[Single, ...] | Data


@dataclass(frozen=True)
class Tensor:
    """An output of a node, an input of the graph or a parameter of a region."""

    source: str
    port: int
    dtype: str


Operand = Tensor | Data | None


@dataclass(frozen=True)
class Region:
    """A branch, or a loop's test or body. It may use any tensor that is computed before its node."""

    parameters: tuple[Tensor, ...]
    nodes: tuple["Node", ...]
    results: tuple[Tensor, ...]


@dataclass(frozen=True)
class Node:
    name: str
    op: str
    operands: tuple[Operand, ...]
    dtypes: tuple[str, ...]
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    # Attributes that only repeat the types and the numbers of operands and outputs.
    implied: Mapping[str, Attribute] = field(default_factory=dict)
    controls: tuple[str, ...] = ()
    regions: tuple[Region, ...] = ()

    @property
    def outputs(self) -> tuple[Tensor, ...]:
        return tuple(Tensor(self.name, port, dtype) for port, dtype in enumerate(self.dtypes))


@dataclass(frozen=True)
class Graph:
    """Every node outside the regions runs, and its outputs are observed."""

    inputs: Mapping[str, Data]
    nodes: tuple[Node, ...]

    def symbols(self) -> list[str]:
        formulas = [formula for data in self.inputs.values() for formula in data.formulas()]
        return sorted({name for formula in formulas for name in symbols_of(formula.text)})

    def observed(self) -> list[Tensor]:
        """A session cannot fetch handles, containers, or a variable that may not have been assigned yet."""
        tensors = [tensor for node in self.nodes if node.op != "VariableV2" for tensor in node.outputs]
        return [tensor for tensor in tensors if tensor.dtype not in ("resource", "variant")]

    def at(self, binding: Binding) -> "Graph":
        return Graph({name: data.at(binding) for name, data in self.inputs.items()}, self.nodes)


def walk(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        for region in node.regions:
            yield from walk(region.nodes)


def uses(node: Node) -> list[Tensor]:
    return [*(operand for operand in node.operands if isinstance(operand, Tensor)), *captures(node)]


def captures(node: Node) -> list[Tensor]:
    """What the node's regions take from outside."""
    found: list[Tensor] = []
    for region in node.regions:
        local = {tensor.source for tensor in region.parameters} | {inner.name for inner in region.nodes}
        used = [*(tensor for inner in region.nodes for tensor in uses(inner)), *region.results]
        found += [tensor for tensor in used if tensor.source not in local]
    return list(dict.fromkeys(found))


def ancestors(nodes: Iterable[Node], roots: Iterable[str]) -> tuple[Node, ...]:
    """The named nodes and all that they depend on, in their order."""
    by_name = {node.name: node for node in nodes}
    reached: set[str] = set()
    pending = list(roots)
    while pending:
        name = pending.pop()
        if name in by_name and name not in reached:
            reached.add(name)
            pending += [*(tensor.source for tensor in uses(by_name[name])), *by_name[name].controls]
    return tuple(node for node in by_name.values() if node.name in reached)


def rewrite(nodes: Iterable[Node], change: Callable[[Node], Node]) -> tuple[Node, ...]:
    """Changes each node, after those in its regions."""
    return tuple(
        change(replace(node, regions=tuple(replace(r, nodes=rewrite(r.nodes, change)) for r in node.regions)))
        for node in nodes
    )


def rename(nodes: Iterable[Node], names: Mapping[Tensor, Tensor]) -> tuple[Node, ...]:
    def change(node: Node) -> Node:
        return replace(
            node,
            operands=tuple(names.get(x, x) if isinstance(x, Tensor) else x for x in node.operands),
            regions=tuple(replace(r, results=tuple(names.get(t, t) for t in r.results)) for r in node.regions),
        )

    return rewrite(nodes, change)


def pruned(graph: Graph) -> Graph:
    """Without the inputs, and the nodes in regions, that nothing uses."""

    def prune(node: Node) -> Node:
        regions = (replace(r, nodes=ancestors(r.nodes, (t.source for t in r.results))) for r in node.regions)
        return replace(node, regions=tuple(regions))

    nodes = rewrite(graph.nodes, prune)
    used = {tensor.source for node in nodes for tensor in uses(node)}
    return Graph({name: data for name, data in graph.inputs.items() if name in used}, nodes)
