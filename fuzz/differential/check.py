"""Puts a graph to the runtime and to tshape."""

from collections.abc import Sequence
from dataclasses import dataclass

from .answer import Tshape
from .compare import FAULTS, Verdict, judge
from .data import instance
from .formula import Binding
from .graph import Graph
from .runtime import Outcome, Runtime
from .worker import Worker


@dataclass(frozen=True)
class Case:
    """One graph at one value of each symbol."""

    graph: Graph
    binding: Binding
    outcome: Outcome
    concrete: Verdict
    # None if there is no symbol, or one is 0, which tshape's symbols never are.
    symbolic: Verdict | None

    @property
    def fault(self) -> Verdict | None:
        return next((v for v in (self.concrete, self.symbolic) if v is not None and v.kind in FAULTS), None)


class Checker:
    def __init__(self, runtime: Runtime, tshape: Tshape) -> None:
        self.worker = Worker(runtime)
        self._runtime = runtime
        self._tshape = tshape

    def check(self, graph: Graph, bindings: Sequence[Binding]) -> list[Case]:
        instances = [(binding, bound) for binding in bindings if (bound := instance(graph, binding)) is not None]
        if not instances or not graph.nodes:
            return []
        model = self._runtime.encode(graph)
        asked = [bound for _, bound in instances] + ([graph] if graph.symbols() else [])
        answers = self._tshape.ask(model.content, asked)
        outcomes = self.worker.run(graph, model, [bound.inputs for _, bound in instances])
        cases = []
        for (binding, _), outcome, answer in zip(instances, outcomes, answers, strict=False):
            symbolic = judge(answers[-1], model.ids, binding, outcome) if binding and all(binding.values()) else None
            cases.append(Case(graph, binding, outcome, judge(answer, model.ids, {}, outcome), symbolic))
        return cases
