"""The commands."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias, TypedDict, overload

from tshape import _native, results
from tshape._errors import ResizeError, ShapeError
from tshape._formulas import Condition, condition_text
from tshape._records import Immutable
from tshape._retracing import Given, trace_for, with_verdict
from tshape._rules import Rules
from tshape._source import Path, Source, SourceLike, path_bytes
from tshape._spelling import assignments, dtype_text, each_shape, input_texts, shape_text, strings, value_text

if TYPE_CHECKING:
    from typing import Unpack

ModelLike: TypeAlias = "Model | SourceLike"


class LoadOptions(TypedDict, total=False):
    signature: str | None
    tags: str | Sequence[str] | None
    outputs: str | Sequence[str] | None
    rules: Rules | Path | None


class Options(LoadOptions, total=False):
    inputs: object
    values: Mapping[str, object] | None
    assume: str | bool | Condition | Iterable[str | bool | Condition] | None
    bind: Mapping[str, SupportsIndex] | None
    strict: bool


class _Question:
    def __init__(
        self,
        model: ModelLike,
        shapes: Iterable[object],
        is_for_verdict: bool = False,
        /,
        *,
        inputs: object = None,
        values: Mapping[str, object] | None = None,
        assume: object = None,
        bind: Mapping[str, SupportsIndex] | None = None,
        strict: bool = False,
        **reading: Any,
    ) -> None:
        for name, value in reading.items():
            if name not in LoadOptions.__annotations__:
                raise TypeError(f"there is no option {name!r}; shapes follow the model, alone or in a dict")
            if isinstance(model, Model) and value is not None:
                raise TypeError(f"{name!r} is an option of load(), and this model is loaded already")
        shapes = [*shapes, *each_shape(inputs)]
        if not isinstance(model, Model):
            model = _load(model, shapes, **reading)
        self._is_traced = model._source.trace is not None
        self.title = model._source.name
        # Keeps alive the Python functions that the registry calls.
        self._rules = model._rules
        given = Given(input_texts(shapes), assignments(values), strings(assume, condition_text), assignments(bind))
        self.is_traced_at_shapes = bool(shapes and model._source.trace and model._source.trace.specs)
        model = model._for(given, is_for_verdict)
        self.native = _native.Question(model._model, self._rules._registry, *given, bool(strict))

    def destination(self, out: Path) -> bytes:
        if self._is_traced:
            raise _native.Error("a live object is read without its weights; save it, and give the file to be written")
        return path_bytes(out)

    def unless_it_fails(self, report: _native.Report) -> _native.Report:
        if report.refused and report.inference().refused:
            raise ShapeError(results.Inference(report.inference(), self.title))
        return report


def _rules_from(given: Rules | Path | None) -> Rules:
    if isinstance(given, Rules):
        return given
    if isinstance(given, str) and "->" in given and not os.path.exists(given):
        raise TypeError("a string is the path of a rule file; for text, write rules=tshape.Rules(text)")
    rules = Rules()
    if given is not None:
        rules.add_file(given)
    return rules


def load(
    source: SourceLike,
    *,
    signature: str | None = None,
    tags: str | Sequence[str] | None = None,
    outputs: str | Sequence[str] | None = None,
    rules: Rules | Path | None = None,
    inputs: object = None,
) -> Model:
    """Reads a model, to ask about it more than once.

    `source` is a path, bytes, a text of several lines, a message such as a GraphDef, or a live object such as a Keras
    model. `signature` and `tags` choose a part of it. `outputs` names tensors to use instead of the model's outputs.
    `rules` is for custom operators: a `Rules` object, or the path of a rule file. `inputs` gives the shapes at which to
    trace a live object that declares no inputs.
    """
    model = _load(source, each_shape(inputs), signature=signature, tags=tags, outputs=outputs, rules=rules)
    if inputs is not None and model._source.trace is None:
        raise TypeError("load takes inputs only for a live object; give the shapes to infer, or to another question")
    return model


def _load(
    source: SourceLike,
    shapes: Sequence[object],
    *,
    signature: str | None = None,
    tags: str | Sequence[str] | None = None,
    outputs: str | Sequence[str] | None = None,
    rules: Rules | Path | None = None,
) -> Model:
    rules = _rules_from(rules)
    opened = Source(source, signature, shapes)
    tag_set = tags.split(",") if isinstance(tags, str) else strings(tags)
    return Model(opened, signature or "", tag_set, strings(outputs), rules)


def infer(model: ModelLike, *shapes: object, **options: Unpack[Options]) -> results.Inference:
    """Infers every tensor's shape. Raises `ShapeError` if the model cannot run with these inputs.

    Each of `shapes` is the next input's shape, or a dict of shapes by name: `"n,h,w,3"`, `(1, None, "w", 3)`,
    `{"ids": ("n", 128)}`. `inputs` takes the same, or a list of them.

    `values` gives the elements of small inputs: `{"k": 5}`. `assume` states facts about the symbols: `"h % 32 == 0"`.
    `bind` gives symbols values: `{"n": 8}`. `strict` turns warnings into errors. The options of `load` apply too,
    unless `model` is a `Model` already.
    """
    question = _Question(model, shapes, **options)
    return results.Inference(question.unless_it_fails(question.native.infer()).inference(), question.title)


def sizes(model: ModelLike, *shapes: object, **options: Unpack[Options]) -> results.Sizes:
    """Says which input sizes are valid. If `shapes` has integers, also judges them and finds the nearest valid ones."""
    question = _Question(model, shapes, True, **options)
    answer = results.Sizes(question.native.sizes())
    return with_verdict(answer, question.native) if question.is_traced_at_shapes else answer


@overload
def explain(
    model: ModelLike, *shapes: object, tensor: None = None, **options: Unpack[Options]
) -> results.ModelExplanation: ...
@overload
def explain(
    model: ModelLike, *shapes: object, tensor: str, **options: Unpack[Options]
) -> results.TensorExplanation: ...
def explain(
    model: ModelLike, *shapes: object, tensor: str | None = None, **options: Unpack[Options]
) -> results.ModelExplanation | results.TensorExplanation:
    """Says where the sizes of `tensor` come from or, without one, where sizes stop following from the inputs."""
    for given in shapes if tensor is None else ():
        # The command line takes the tensor's name here, but a lone name would be read as a shape of rank 1.
        if isinstance(given, str) and re.fullmatch(r"(?!unknown_rank$)[A-Za-z]\w*(/[\w.]+)*(:\d+)?", given):
            raise TypeError(f"write tensor={given!r} for a tensor, or '[{given}]' for a shape")
    report = _Question(model, shapes, **options).native.explain(tensor)
    return (results.ModelExplanation if tensor is None else results.TensorExplanation)(report)


def memory(model: ModelLike, *shapes: object, **options: Unpack[Options]) -> results.Memory:
    """Counts the bytes of weights and of live activations. Raises as `infer` does."""
    question = _Question(model, shapes, **options)
    return results.Memory(question.unless_it_fails(question.native.memory()))


def cost(model: ModelLike, *shapes: object, **options: Unpack[Options]) -> results.Cost:
    """Counts the parameters, and the multiply-adds of one run. Raises as `infer` does."""
    question = _Question(model, shapes, **options)
    return results.Cost(question.unless_it_fails(question.native.cost()))


def annotate(model: ModelLike, *shapes: object, out: Path, **options: Unpack[Options]) -> results.Annotation:
    """Writes the model to `out`, with its inferred shapes in it. Raises as `infer` does, and then writes nothing."""
    question = _Question(model, shapes, **options)
    report = question.unless_it_fails(question.native.annotate(question.destination(out)))
    annotation = results.Annotation(report, question.title)
    if report.refused:
        raise _native.Error(annotation.notes[0])
    return annotation


def resize(
    model: ModelLike,
    *shapes: object,
    out: Path,
    inputs: object = None,
    settings: Mapping[str, object] | None = None,
    guess: bool = False,
    bind: Mapping[str, SupportsIndex] | None = None,
    strict: bool = False,
    signature: str | None = None,
    outputs: str | Sequence[str] | None = None,
    rules: Rules | Path | None = None,
) -> results.Resizing:
    """Writes a TFLite or ONNX model for other input sizes to `out`, or raises `ResizeError` and writes nothing.

    `settings` answers doubts and sets operands, as `--set` does: `{"resize": "scale", "0:12:1": (4, 49, 8)}`.
    `guess` takes the likeliest reading of each doubt. `outputs` names new outputs, and removes all that they do not
    need. `bind` sets every input axis that has a given name: `{"batch": 4}`.
    """
    shapes = (*shapes, *each_shape(inputs))
    if not shapes and not outputs and not bind:
        raise TypeError("resize needs the new shape of an input, or outputs")
    question = _Question(model, shapes, bind=bind, strict=strict, signature=signature, outputs=outputs, rules=rules)
    texts = [f"{place}={value_text(values).strip('[]')}" for place, values in (settings or {}).items()]
    report = question.native.resize(texts, bool(guess), question.destination(out))
    if report.refused:
        raise ResizeError(results.Resizing(report))
    return results.Resizing(report)


def signatures(model: ModelLike) -> results.Signatures:
    """Lists the tag sets, signatures and functions that the file declares."""
    source = model._source if isinstance(model, Model) else Source(model)
    if source.trace:
        raise TypeError("only a file declares signatures; for a live object, look at the inputs and outputs of infer")
    if isinstance(model, Model):
        return results.Signatures(model._model.signatures())
    return results.Signatures(_native.signatures(source.data, source.is_path))


def check(
    *paths: Path, strict: bool = False, jobs: int | None = None, rules: Rules | Path | None = None
) -> results.Checks:
    """Infers every signature of each model in `paths`, which are models or folders to search.

    `jobs` is how many models to check at once; by default, one for each processor.
    """
    rules = _rules_from(rules)
    count = max(-1, min(operator.index(jobs or 0), 2**31 - 1))
    return results.Checks(_native.check(list(map(path_bytes, paths)), bool(strict), count, rules._registry))


def ops(*, rules: Rules | Path | None = None) -> results.Operators:
    """Lists the operators of each format that have a rule, and those that have none."""
    return results.Operators(_native.ops(_rules_from(rules)._registry))


@overload
def convert(  # type: ignore[overload-overlap]
    shape: object, to: Literal["pb", "xla-pb"], *, dtype: object = None, notation: str | None = None
) -> bytes: ...
@overload
def convert(shape: object, to: str, *, dtype: object = None, notation: str | None = None) -> str: ...
def convert(shape: object, to: str, *, dtype: object = None, notation: str | None = None) -> str | bytes:
    """Writes a shape in another notation, such as "mlir". A serialized proto needs its `notation`, such as "pb"."""
    data = shape if isinstance(shape, bytes) else shape_text(shape).encode()
    printed = _native.convert(data, notation, to, None if dtype is None else dtype_text(dtype))
    return printed if to in ("pb", "xla-pb") else printed.decode()


class Model(Immutable):
    """What `load` returns. Threads may share it."""

    def __init__(self, source: Source, signature: str, tags: list[str], outputs: list[str], rules: Rules) -> None:
        self._arguments = source, signature, tags, outputs, rules
        self._source = source
        self._rules = rules
        trace = source.trace
        if trace:
            self._model = trace.load(rules._registry, tags, outputs)
        else:
            self._model = _native.Model.load(source.data, source.is_path, signature, tags, outputs, rules._registry)
        self.format = self._model.format()
        self.signature = trace.signature if trace and trace.signature else self._model.signature()

    def _for(self, given: Given, is_for_verdict: bool) -> Model:
        """This model or, if its trace is not valid for the given inputs, a new trace of the same live object."""
        source, signature, tags, outputs, rules = self._arguments
        if not source.trace or not source.trace.specs:
            return self
        whole = source.trace.load(rules._registry) if outputs else self._model
        trace = trace_for(source.trace, whole, rules._registry, given, is_for_verdict)
        if trace is source.trace:
            return self
        if outputs:
            raise _native.Error("the model has another graph at these sizes, whose tensors outputs= cannot name")
        return Model(Source(trace), signature, tags, outputs, rules)

    def __repr__(self) -> str:
        name = repr(os.fsdecode(self._source.name)) if self._source.is_path else f"of {len(self._source.data):,} bytes"
        return f"<tshape.Model {name}: {self.format}{f', {self.signature!r}' if self.signature else ''}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # The unpickled copy will have no live object to trace again, so check the trace now.
        self._for(Given(), False)
        return Model, self._arguments

    infer = infer
    sizes = sizes
    explain = explain
    memory = memory
    cost = cost
    annotate = annotate
    resize = resize
    signatures = signatures
