"""Makes the graph that has a given name, and the sizes to run it at."""

import functools
import random
from dataclasses import dataclass

from .builder import Builder
from .formula import Binding
from .graph import Graph, Tensor
from .runtime import Runtime
from .specs import Specs, call_code, read_specs
from .vocabulary import Vocabulary

# The subject of a graph of many operators.
MANY = "graph"
_PLAIN_SHAPES = ("s", "s", "[*s,n,n]", "[b,h,w,3]")


@dataclass(frozen=True)
class Trial:
    graph: Graph
    bindings: list[Binding]


class Generator:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._specs = read_specs(runtime.name)
        for op, count in runtime.plain_operators().items():
            calls = [call_code(f"*[{shape}]*{count}", op) for shape in _PLAIN_SHAPES]
            self._specs.calls.setdefault(op, calls)

    def subjects(self) -> list[str]:
        return sorted(self._specs.calls)

    def trial(self, subject: str, number: int) -> Trial:
        rng = random.Random(f"{subject}/{number}")
        builder = Builder(self._runtime.for_graph(subject, rng), rng, is_single=subject != MANY)
        if subject == MANY:
            _Grammar(builder, self._specs).expand("start")
        else:
            self._single(builder, subject)
        graph = builder.graph()
        return Trial(graph, builder.bindings(graph))

    def _single(self, builder: Builder, op: str) -> None:
        rng = builder.rng
        names = Vocabulary(builder, self._specs)
        names["op"] = names.operator(op, rng.choices((0, 1, 2), (45, 43, 12))[0])
        outputs = eval(rng.choice(self._specs.calls[op]), names)
        output = rng.choice(outputs) if isinstance(outputs, tuple) else outputs
        if builder.folds and output.dtype in ("int32", "int64", "bool", "float32"):
            names["elements_as_shape"](output)


class _Grammar:
    def __init__(self, builder: Builder, specs: Specs) -> None:
        self._builder = builder
        self._specs = specs
        self._depth = builder.rng.randint(3, 5)
        self._steps = builder.rng.randint(6, 30)

    def expand(self, kind: str, **offered: Tensor) -> Tensor:
        """A tensor of this kind, new or used before. Those `offered` are the likeliest to go into it."""
        builder, rng = self._builder, self._builder.rng
        builder.pool += offered.items()
        pooled = [tensor for other, tensor in builder.pool if other == kind]
        is_spent = self._depth <= 0 or self._steps <= 0
        if pooled and (is_spent or rng.random() < (0.1 if offered else 0.45)):
            return pooled[-1] if rng.random() < 0.6 else rng.choice(pooled)
        productions = self._specs.grammar[kind]
        kinds = {other: functools.partial(self.expand, other) for other in self._specs.grammar}
        self._depth -= 1
        self._steps -= 1
        names = Vocabulary(builder, self._specs, **kinds)
        tensor = builder.tensor(eval(productions[0] if is_spent else rng.choice(productions), names))
        self._depth += 1
        builder.pool.append((kind, tensor))
        return tensor
