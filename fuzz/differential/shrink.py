"""Makes a case as small as it can be while it still shows its fault."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from .check import Case
from .formula import Binding
from .graph import Data, Graph, Node, Role, Tensor, pruned, rename, rewrite, uses, walk

_MOST_TRIES = 400


def shrink(case: Case, check: Callable[[Graph, Sequence[Binding]], list[Case]], keeps: Callable[[Case], bool]) -> Case:
    """Takes the first smaller case that `keeps` accepts, for as long as there is one."""
    tried: set[str] = set()
    while True:
        for graph, binding in _smaller(case):
            graph = pruned(graph)
            binding = {name: binding[name] for name in graph.symbols()}
            if (key := f"{graph}{binding}") in tried:
                continue
            if len(tried) == _MOST_TRIES:
                return case
            tried.add(key)
            if found := [other for other in check(graph, [binding]) if keeps(other)]:
                case = found[0]
                break
        else:
            return case


def _smaller(case: Case) -> Iterator[tuple[Graph, Binding]]:
    graph, binding = case.graph, case.binding
    for name, value in binding.items():
        yield from ((graph, {**binding, name: less}) for less in range(1, value))
    for edit in (_without_sinks, _cut, _bypassed, _plainer):
        yield from ((smaller, binding) for smaller in edit(case))
    yield from ((graph.at({name: value}), binding) for name, value in binding.items())
    yield from ((smaller, binding) for smaller in _smaller_inputs(graph))


def _without(graph: Graph, name: str, nodes: Sequence[Node]) -> Graph:
    kept = (replace(n, controls=tuple(c for c in n.controls if c != name)) for n in nodes if n.name != name)
    return Graph(graph.inputs, tuple(kept))


def _without_sinks(case: Case) -> Iterator[Graph]:
    graph = case.graph
    for count in range(1, len(graph.nodes)):
        yield Graph(graph.inputs, graph.nodes[:count])
    used = {name for node in graph.nodes for name in (*node.controls, *(tensor.source for tensor in uses(node)))}
    for node in graph.nodes[:-1]:
        if node.name not in used:
            yield _without(graph, node.name, graph.nodes)


def _cut(case: Case) -> Iterator[Graph]:
    """With an input, of the shape that was observed, in place of a tensor that is computed."""
    graph = case.graph
    used = {tensor for node in graph.nodes for tensor in uses(node)}
    for tensor, (dtype, shape) in reversed(list(zip(graph.observed(), case.outcome.tensors, strict=False))):
        if tensor in used:
            name = f"{tensor.source}x{tensor.port}"
            yield Graph(
                {**graph.inputs, name: Data(shape, dtype=dtype)}, rename(graph.nodes, {tensor: Tensor(name, 0, dtype)})
            )


def _bypassed(case: Case) -> Iterator[Graph]:
    """With something that a node uses in place of what it gives."""
    graph = case.graph
    used = {t for node in walk(graph.nodes) for t in (*uses(node), *(t for r in node.regions for t in r.results))}
    for node in walk(graph.nodes):
        for output in node.outputs:
            for source in uses(node):
                if output in used and source.dtype == output.dtype:
                    yield Graph(graph.inputs, rename(graph.nodes, {output: source}))


def _plainer(case: Case) -> Iterator[Graph]:
    """Without an attribute that has no bearing on the operands and outputs of its node."""
    graph = case.graph
    for node in walk(graph.nodes):
        for name, value in node.attributes.items():
            if isinstance(value, bool):
                plain = replace(node, attributes={k: v for k, v in node.attributes.items() if k != name})
                yield _replaced(graph, plain)


def _replaced(graph: Graph, new: Node) -> Graph:
    return Graph(graph.inputs, rewrite(graph.nodes, lambda node: new if node.name == new.name else node))


def _smaller_inputs(graph: Graph) -> Iterator[Graph]:
    """With less told of an input, or one of its axes gone or of size 1."""
    for name, data in graph.inputs.items():
        if data.role is Role.TOLD:
            yield Graph({**graph.inputs, name: replace(data, role=Role.HIDDEN)}, graph.nodes)
        for axis, size in enumerate(data.shape if data.elements is None else ()):
            for less in ((), (1,)) if size != 1 else ((),):
                shape = (*data.shape[:axis], *less, *data.shape[axis + 1 :])
                yield Graph({**graph.inputs, name: replace(data, shape=shape)}, graph.nodes)
