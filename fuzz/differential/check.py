"""Puts a graph to the runtime and to tshape."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from .answer import Tshape, is_told
from .compare import FAULTS, Kind, Verdict, judge
from .data import filled, instance
from .formula import Binding
from .graph import Graph
from .runtime import End, Model, Outcome, Runtime
from .worker import Worker

# Each gives an element from its place.
_OTHER_DATA: tuple[Callable[[int], int], ...] = (
    lambda _: 0,
    lambda _: 1,
    lambda _: -1,
    lambda _: 100,
    lambda place: place,
)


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
        for (binding, bound), outcome, answer in zip(instances, outcomes, answers, strict=False):
            concrete = self._unless_of_data(judge(answer, model.ids, {}, outcome), bound, bound, model)
            symbolic = None
            if binding and all(binding.values()):
                symbolic = self._unless_of_data(judge(answers[-1], model.ids, binding, outcome), graph, bound, model)
            cases.append(Case(graph, binding, outcome, concrete, symbolic))
        return cases

    def _unless_of_data(self, verdict: Verdict, asked: Graph, fed: Graph, model: Model) -> Verdict:
        """A refusal is no fault of the shapes if the graph runs with other elements than those hidden from tshape."""
        hidden = [name for name, data in asked.inputs.items() if not is_told(data) and fed.inputs[name].elements]
        for element in _OTHER_DATA if hidden and verdict.kind is Kind.FALSE_COMPLETE else ():
            feed = {**fed.inputs, **{name: filled(fed.inputs[name], element) for name in hidden}}
            if self.worker.run(fed, model, [feed])[0].end in (End.RAN, End.UNSUPPORTED):
                return replace(verdict, kind=Kind.MISSED)
        return verdict
