"""What the harness needs of TensorFlow, TFLite or ONNX Runtime."""

import enum
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from .graph import Attribute, Data, Graph, Node, Operand, Tensor


class End(enum.StrEnum):
    RAN = "ran"
    REFUSED = "refused"
    UNSUPPORTED = "unsupported"  # No kernel for a type, a layout or a rank, which is no fault of the shapes.
    CRASHED = "crashed"  # Or hung.


@dataclass(frozen=True)
class Outcome:
    end: End
    # The type and the shape of each of the graph's observed tensors.
    tensors: tuple[tuple[str, tuple[int, ...]], ...] = ()
    message: str = ""
    is_loaded: bool = True


@dataclass(frozen=True)
class Model:
    content: bytes
    # tshape's id of each of the graph's observed tensors.
    ids: tuple[str, ...]


class Runtime(Protocol):
    name: str

    def for_graph(self, subject: str, rng: random.Random) -> "Runtime":
        """With whatever all the nodes of one graph must agree on, such as the version of their operators."""
        return self

    def names(self) -> Mapping[str, Any]:
        """What its specs may use beside operators and the common vocabulary."""
        return {}

    def operators(self) -> frozenset[str]:
        """All that a spec may name."""

    def plain_operators(self) -> Mapping[str, int]:
        """Those that can be tried without a spec, with the number of their operands."""

    def call(
        self,
        name: str,
        op: str,
        operands: list[Operand],
        attributes: dict[str, Attribute],
        dtype: str,
        rng: random.Random,
    ) -> Node:
        """Gives a type to each operand that has none, `dtype` if it can, and picks attributes that were left out."""

    def encode(self, graph: Graph) -> Model: ...

    def run(self, graph: Graph, model: Model, feeds: Sequence[Mapping[str, Data]]) -> Iterator[Outcome]:
        """May crash or hang, so only a worker calls it."""


def dtypes_of(tensors: Sequence[Tensor | Data | None]) -> tuple[str, ...]:
    return tuple(tensor.dtype for tensor in tensors if tensor is not None)
