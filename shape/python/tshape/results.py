"""What the commands answer. Each field is the JSON field of the same name, which docs/json.md describes."""

from __future__ import annotations

import functools
import html
import json
import math
from typing import Any, Literal, NamedTuple, SupportsIndex, cast

from tshape import _native
from tshape._formulas import Condition, Shape, Size, integers, shape_from, size_from
from tshape._records import ByName, Field, Record, Report, by_name, many

State = Literal["never runs", "failed"] | None


def _size(size: int | str | None) -> Size:
    return None if size is None else size_from(size)


def _sizes(sizes: dict[str, int] | None) -> dict[str, int]:
    return dict(sizes or {})


def _nbytes(dtype: str | None, shape: Shape) -> Size:
    bits = _native.bit_width(dtype or "")
    if not bits or shape is None or any(size is None for size in shape):
        return None
    return cast(Size, math.prod(cast(Any, shape), start=(bits + 7) // 8))


class Port(Record):
    """An input or an output of the model."""

    name = Field[str]()
    dtype = Field[str | None]()
    shape = Field(shape_from)
    state = Field[State]()
    value = Field[tuple[Size | float, ...] | None](shape_from)

    @property
    def nbytes(self) -> Size:
        """Its size in bytes, as NumPy counts. None if a size is unknown, or the type has no fixed width."""
        return _nbytes(self.dtype, self.shape)


class Tensor(NamedTuple):
    id: str
    name: str | None
    op: str | None
    dtype: str | None
    shape: Shape
    state: State

    @property
    def nbytes(self) -> Size:
        """Its size in bytes, as NumPy counts. None if a size is unknown, or the type has no fixed width."""
        return _nbytes(self.dtype, self.shape)


class Constraint(Record):
    expr = Field(Condition)
    node = Field[str | None]()


class Symbol(Record):
    name = Field[str]()
    kind = Field[Literal["input", "data"]]()
    min = Field(_size)
    max = Field(_size)


class Place(Record):
    """A node."""

    node = Field[str | None]()
    op = Field[str | None]()


class Gap(Place):
    """A node that may fail even at sizes that meet the constraints."""

    of_data = Field[bool]()
    reason = Field[str]()


class Step(Place):
    size = Field(_size)


class Origin(Place):
    """Either a node, or an axis or element of a tensor."""

    kind = Field[str]()
    tensor = Field[str | None]()
    name = Field[str | None]()
    axis = Field[int | None]()
    element = Field[int | None]()


class Trace(Record):
    axis = Field[int | None]()
    element = Field[int | None]()
    size = Field(_size)
    origins = Field(many(Origin))
    steps = Field(many(Step))


class Clash(Trace):
    """A size that takes part in the requirement that a node breaks."""

    input = Field[int]()
    formula = Field(_size)
    at = Field(_sizes)


class Diagnostic(Place):
    severity = Field[Literal["error", "warning"]](lambda severity: severity or "error")
    message = Field[str]()
    inside = Field(many(Place))
    sizes = Field(many(Clash))


class _Inferred(Report):
    format = Field[str]()
    signature = Field[str | None]()
    complete = Field[bool]()
    inputs = Field(by_name(Port))
    outputs = Field(by_name(Port))
    constraints = Field(many(Constraint))
    gaps = Field(many(Gap))
    taken_as_equal = Field(many(size_from))
    symbols = Field(by_name(Symbol))
    diagnostics = Field(many(Diagnostic))


class Inference(_Inferred):
    """Every tensor's shape. They are right wherever the constraints hold."""

    nearest_below = Field(_sizes)
    nearest_above = Field(_sizes)

    @functools.cached_property
    def outputs(self) -> ByName[Port]:  # type: ignore[override]
        # Many callers want nothing else.
        text = self._written or cast(_native.Report, self._report).outputs_json()
        return ByName(map(Port, json.loads(text)["outputs"]))

    @functools.cached_property
    def tensors(self) -> ByName[Tensor]:
        return ByName(map(functools.partial(tuple.__new__, Tensor), self._native().tensors(shape_from)))

    @functools.cached_property
    def _evaluator(self) -> _native.Evaluator:
        return _native.Evaluator(self._native())

    def evaluate(self, /, **sizes: SupportsIndex) -> dict[str, tuple[int | None, ...] | None]:
        """The outputs' shapes at these values of the symbols. Raises `Error` if they break a constraint."""
        shapes = self._evaluator.evaluate(integers(sizes))
        named: dict[str, tuple[int | None, ...] | None] = {}
        for position, (output, shape) in enumerate(zip(self.outputs, shapes, strict=True)):
            named[f"@{position}" if output.name in named else output.name] = shape
        return named

    def html(self) -> str:
        """The page that `tshape infer --format html` writes."""
        return self._native().html(self._title)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"tensors": [_to_dict(tensor) for tensor in self.tensors]}

    def _repr_html_(self) -> str | None:
        try:
            page = html.escape(self.html())
        except _native.Error:
            return None
        return f'<iframe sandbox="allow-scripts" style="width:100%;height:40em;border:0" srcdoc="{page}"></iframe>'

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"tensors": self.tensors}


def _to_dict(tensor: Tensor) -> dict[str, Any]:
    fields = {key: value for key, value in tensor._asdict().items() if value or key not in ("name", "state")}
    if tensor.shape is not None:
        fields["shape"] = [size if isinstance(size, int | None) else str(size) for size in tensor.shape]
    return fields


class Annotation(Inference):
    """The inference that was written to the file, with notes about that file."""

    written = Field[str]()
    notes = Field(many(str))


class Sizes(_Inferred):
    """Which sizes the model takes, and whether it takes the given ones."""

    ordinary = Field(many(Constraint))
    non_empty = Field(many(Constraint))
    smallest = Field(_sizes)
    given = Field(_sizes)
    verdict = Field[Literal["valid", "empty", "mixed", "fails", "open"] | None]()
    broken = Field(many(Constraint))
    nearest_below = Field(_sizes)
    nearest_above = Field(_sizes)
    errors = Field(many(Diagnostic))

    @property
    def valid(self) -> bool | None:
        """Whether the verdict is "valid". None if no size was given, or if it depends on a symbol with no value."""
        return None if self.verdict in (None, "open") else self.verdict == "valid"

    def __bool__(self) -> bool:
        """Raises, since `if sizes(...)` would otherwise be true even for a size that fails."""
        raise TypeError("the answer is neither true nor false; write answer.valid, or look at its verdict")


class TensorExplanation(_Inferred):
    """Where each size of one tensor comes from."""

    tensor = Field[str]()
    name = Field[str]()
    shape = Field(shape_from)
    traces = Field(many(Trace))


class Loss(Record):
    tensor = Field[str]()
    name = Field[str]()
    shape = Field(shape_from)
    origin = Field(Origin)


class SizeOperand(Place):
    input = Field[int]()
    kind = Field[Literal["constant", "of_shapes", "bounded", "data", "unknown"]]()


class DynamicTensor(Place):
    tensor = Field[str]()
    name = Field[str]()
    cause = Field[str]()
    input = Field[int | None]()
    chain = Field(many(Place))


class Refusal(Place):
    """A node that a compiler or a converter refuses."""

    kind = Field[Literal["random_size", "bounded_size", "bounded_broadcast", "open_item_shape"]]()
    message = Field[str]()
    to_fix = Field(many(Origin))


class ModelExplanation(_Inferred):
    """Where sizes stop following from the inputs' shapes, and what a runtime knows ahead."""

    losses = Field(many(Loss))
    size_operands = Field(many(SizeOperand))
    refusals = Field(many(Refusal))
    dynamic = Field(many(DynamicTensor))
    late_operators = Field[int | None]()


class Total(Record):
    bytes = Field(_size)
    tensors = Field[int]()
    unknown = Field[int]()


class Buffer(Record):
    id = Field[str]()
    name = Field[str | None]()
    dtype = Field[str | None]()
    shape = Field(shape_from)
    bytes = Field(_size)


class Activations(Place, Total):
    """The memory in use at one operator. `live` is filled only for the operators in `Peak.at`."""

    live = Field(many(Buffer))


class Peak(Record):
    bytes = Field(_size)
    complete = Field[bool]()
    worst_case = Field[bool]()
    at = Field(many(Activations))


class Memory(_Inferred):
    weights = Field(Total)
    variables = Field(Total)
    copies = Field(Total)
    input_total = Field(Total)
    output_total = Field(Total)
    peak = Field(Peak)
    operators = Field(many(Activations))


class Counts(Record):
    macs = Field(_size)
    parameters = Field(_size)


class OperatorCost(Place, Counts):
    """What one operator costs, over all the trips of the loops around it."""


class TypeCost(Counts):
    """What the operators of one type cost together."""

    op = Field[str]()
    operators = Field[int]()
    unknown = Field[int]()


class UnknownCost(Place):
    """An operator that the totals leave out."""

    reason = Field[str]()
    macs_each = Field(_size)


class Cost(_Inferred):
    macs = Field(_size)
    parameters = Field(_size)
    worst_case = Field[bool]()
    unknown = Field(many(UnknownCost))
    types = Field(many(TypeCost))
    operators = Field(many(OperatorCost))


class NamedTensor(Record):
    id = Field[str]()
    name = Field[str]()


class ResizedTensor(NamedTensor):
    shape = Field(shape_from)


class Edit(Record):
    place = Field[str]()
    op = Field[str]()
    kind = Field[str]()
    old = Field(many(int))
    new = Field(many(_size))
    reason = Field[Literal["forced", "convention", "given"]]()
    conventions = Field(many(str))


class Remark(Place):
    message = Field[str]()
    remedy = Field[str | None]()


class Reading(Record):
    name = Field[str]()
    meaning = Field[str]()
    gives = Field[str | None]()
    flag = Field[str | None]()


class Doubt(Record):
    topic = Field[str]()
    question = Field[str]()
    nodes = Field(many(str))
    op = Field[str]()
    old = Field[str]()
    readings = Field(many(Reading))


class NearestInputs(Record):
    inputs = Field(by_name(ResizedTensor))


class Resizing(Report):
    written = Field[str | None]()
    inputs = Field(by_name(ResizedTensor))
    outputs = Field(by_name(ResizedTensor))
    edits = Field(many(Edit))
    stored_shapes = Field[int]()
    removed_operators = Field[int]()
    dynamic = Field(by_name(ResizedTensor))
    warnings = Field(many(Remark))
    blockers = Field(many(Remark))
    doubts = Field(many(Doubt))
    constraints = Field(many(Constraint))
    allocated_late = Field(many(NamedTensor))
    clear_sizes = Field(many(str))
    nearest = Field(many(NearestInputs))
    cut = Field(many(NamedTensor))


class Value(Record):
    """A tensor, or a structure that holds tensors."""

    kind = Field[str]()
    key = Field[str | None]()
    name = Field[str | None]()
    dtype = Field[str | None]()
    shape = Field(shape_from)
    parts: Field[tuple[Value, ...]] = Field(many(lambda part: Value(part)))


class Signature(Record):
    key = Field[str]()
    method = Field[str | None]()
    inputs = Field(many(Value))
    outputs = Field(many(Value))


class Function(Record):
    path = Field[str]()
    name = Field[str]()
    arguments = Field(many(Value))
    result = Field(Value)


class TagSet(Record):
    tags = Field(many(str))
    signatures = Field(many(Signature))
    functions = Field(many(Function))


class Signatures(Report):
    format = Field[str]()
    tag_sets = Field(many(TagSet))


class SignatureCheck(Record):
    tags = Field(many(str))
    key = Field[str | None]()
    complete = Field[bool]()
    diagnostics = Field(many(Diagnostic))


class ModelCheck(Record):
    path = Field[str]()
    status = Field[Literal["ok", "warning", "error", "unreadable"]]()
    format = Field[str | None]()
    problem = Field[str | None]()
    signatures = Field(many(SignatureCheck))


class Checks(Report):
    """`passed` is whether the command would exit with 0."""

    passed = Field[bool]()
    models = Field(many(ModelCheck))

    @property
    def _json(self) -> str:
        if self._written:
            return self._written
        report = self._native()
        # The command writes one record a line.
        models = [json.loads(line) for line in report.json().split("\n") if line]
        return json.dumps({"passed": not report.refused, "models": models})

    def __bool__(self) -> bool:
        return self.passed


class Coverage(Record):
    format = Field[str]()
    supported = Field(many(str))
    missing = Field(many(str))


class Operators(Report):
    formats = Field(many(Coverage))
