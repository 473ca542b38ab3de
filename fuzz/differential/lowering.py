"""Turns regions that use outer tensors into closed functions, or into TensorFlow 1's Switch and Merge."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from .graph import Attribute, Graph, Node, Operand, Region, Tensor, ancestors, captures, rename, rewrite, uses


def lowered(graph: Graph) -> Graph:
    nodes = ancestors(_expand(graph.nodes), (node.name for node in graph.nodes))
    return Graph(graph.inputs, rewrite(nodes, _close))


def _close(node: Node) -> Node:
    """Passes what the regions capture as arguments. A loop carries them along."""
    outer = tuple(captures(node))
    if not outer:
        return node
    regions = [replace(region, parameters=region.parameters + outer) for region in node.regions]
    dtypes = node.dtypes
    if node.op == "While":
        regions[1] = replace(regions[1], results=regions[1].results + outer)
        dtypes += tuple(tensor.dtype for tensor in outer)
    return replace(node, operands=node.operands + outer, dtypes=dtypes, regions=tuple(regions))


def _expand(nodes: Iterable[Node]) -> tuple[Node, ...]:
    """From the outside in, so that inner nodes capture what the outer frame has switched."""
    expanded: list[Node] = []
    for node in nodes:
        if node.attributes.get("dataflow"):
            expanded += _expand(_Dataflow(node).nodes)
        else:
            expanded.append(replace(node, regions=tuple(map(_expand_region, node.regions))))
    return tuple(expanded)


def _expand_region(region: Region) -> Region:
    return replace(region, nodes=ancestors(_expand(region.nodes), (tensor.source for tensor in region.results)))


class _Dataflow:
    """The nodes that stand for one If or While."""

    def __init__(self, node: Node) -> None:
        self.nodes: list[Node] = []
        self._node = node
        results = self._branch() if node.op == "If" else self._loop()
        self.nodes.append(Node(node.name, "IdentityN", tuple(results), node.dtypes, implied={"T": node.dtypes}))

    def _add(self, op: str, *operands: Operand, name: str = "", **attributes: Attribute) -> tuple[Tensor, ...]:
        assert operands[0] is not None
        dtype = operands[0].dtype
        dtypes = {"Switch": (dtype, dtype), "Merge": (dtype, "int32")}.get(op, (dtype,))
        implied: dict[str, Attribute] = {} if op == "LoopCond" else {"T": dtype}
        if op == "Merge":
            implied["N"] = len(operands)
        # What reads the node's own operands waits, as the node would, for the frame around it.
        controls = self._node.controls if op in ("Enter", "Switch") and operands[-1] in self._outer() else ()
        name = name or f"{self._node.name}f{len(self.nodes)}"
        self.nodes.append(Node(name, op, operands, dtypes, attributes, implied, controls))
        return self.nodes[-1].outputs

    def _outer(self) -> list[Operand]:
        return [*self._node.operands, *captures(self._node)]

    def _inline(self, region: Region, names: Mapping[Tensor, Tensor], pivot: Tensor) -> list[Tensor]:
        """Constants, and nodes that only use outer tensors, run when `pivot` does."""
        local = {node.name for node in region.nodes} | {tensor.source for tensor in region.parameters}
        for before, node in zip(region.nodes, rename(region.nodes, names), strict=True):
            is_led = all(isinstance(x, Tensor) for x in before.operands) and not before.regions
            is_led = is_led and any(tensor.source in local for tensor in uses(before))
            self.nodes.append(node if is_led else replace(node, controls=(*node.controls, pivot.source)))
        return [names.get(tensor, tensor) for tensor in region.results]

    def _branch(self) -> list[Tensor]:
        (test,) = self._node.operands
        pivots = self._add("Switch", test, test)
        switched = {tensor: self._add("Switch", tensor, test) for tensor in captures(self._node)}
        sides = [
            self._inline(
                region, {t: ports[port] for t, ports in switched.items()}, *self._add("Identity", pivots[port])
            )
            for region, port in zip(self._node.regions, (1, 0), strict=True)
        ]
        return [self._add("Merge", *pair)[0] for pair in zip(*sides, strict=True)]

    def _loop(self) -> list[Tensor]:
        frame = self._node.name
        test, body = self._node.regions
        outer = {t: self._add("Enter", t, frame_name=frame, is_constant=True)[0] for t in captures(self._node)}
        again = [Tensor(f"{frame}n{index}", 0, dtype) for index, dtype in enumerate(self._node.dtypes)]
        merged = [
            self._add("Merge", *self._add("Enter", first, frame_name=frame), back)[0]
            for first, back in zip(self._node.operands, again, strict=True)
        ]
        (goes_on,) = self._inline(test, outer | dict(zip(test.parameters, merged, strict=True)), merged[0])
        (goes_on,) = self._add("LoopCond", goes_on)
        switched = [self._add("Switch", tensor, goes_on) for tensor in merged]
        carried = [self._add("Identity", ports[1])[0] for ports in switched]
        results = self._inline(body, outer | dict(zip(body.parameters, carried, strict=True)), carried[0])
        for result, back in zip(results, again, strict=True):
            self._add("NextIteration", result, name=back.source)
            self.nodes[-1] = replace(self.nodes[-1], controls=(carried[0].source,))
        return [self._add("Exit", ports[0])[0] for ports in switched]
