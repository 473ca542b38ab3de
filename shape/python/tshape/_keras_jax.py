"""Keras models on the JAX backend, as StableHLO without their weights.

JAX refuses to trace an operation whose sizes it cannot prove to agree, such as a U-Net's concatenation of `h` and
`2*(h//2)`. But such requirements are exactly what tshape should find. So while the model is traced, JAX is told that
those sizes agree. The module keeps the operands as they are, and inference compares them.
"""

from __future__ import annotations

import contextlib
import functools
import inspect
import keyword
import logging
import operator
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import jax
import jax.extend.core
import jax.interpreters.mlir
import keras

from tshape._formulas import Expr, maximum, minimum
from tshape._native import Error
from tshape._tracing import Spec, Trace, unique

_WEIGHT = "tshape_weight"
_WEIGHT_CALL = re.compile(rf"stablehlo\.custom_call @{_WEIGHT}\(\).*? : \(\) -> ")
_lock = threading.RLock()

# Changes the symbolic shape that JAX believes an array to have. It adds no operation to the module.
_relabel = jax.extend.core.Primitive("tshape_relabel")
_relabel.def_abstract_eval(lambda x, *, shape: x.update(shape=shape))
jax.interpreters.mlir.register_lowering(_relabel, lambda context, x, *, shape: [x])


def _stand_in(weight: Any) -> Any:
    return jax.ffi.ffi_call(_WEIGHT, jax.ShapeDtypeStruct(weight.shape, weight.value.dtype))()


def trace(model: Any, call: Callable[..., Any], specs: Sequence[Spec], *, shares_batch: bool) -> Trace:
    def function(*inputs: Any) -> Any:
        weights = [(weight, _stand_in(weight)) for weight in model.weights]
        with keras.StatelessScope(weights), _lenient_sizes():
            return call(*inputs)

    taken = set(keyword.kwlist)
    names = [unique(re.sub(r"\W|^(?=\d)", "_", spec.name or "input"), taken) for spec in specs]
    parameters = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names]
    function.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    function.__name__ = function.__qualname__ = model.name
    scope = jax.export.SymbolicScope()
    arguments = [_argument(spec, position, scope, shares_batch) for position, spec in enumerate(specs)]
    unchecked = [jax.export.DisabledSafetyCheck.custom_call(_WEIGHT)]
    text = jax.export.export(jax.jit(function, keep_unused=True), disabled_checks=unchecked)(*arguments).mlir_module()
    # JAX would not serialize a constant without elements, so the weights are custom calls until now.
    return Trace(_WEIGHT_CALL.sub("stablehlo.constant dense_resource<__elided__> : ", text).encode())


def _argument(spec: Spec, position: int, scope: Any, shares_batch: bool) -> Any:
    if spec.sizes is None:
        raise Error("JAX needs the rank of every input")

    def text(axis: int, size: int | str | None) -> str:
        # tshape ignores a name that starts with `_`, and names the size after its use instead.
        return str(size) if size is not None else f"_{position}_{axis}" if axis or not shares_batch else "_batch"

    texts = ",".join(text(axis, size) for axis, size in enumerate(spec.sizes))
    return jax.ShapeDtypeStruct(jax.export.symbolic_shape(texts, scope=scope), spec.dtype or "float32")


@contextlib.contextmanager
def _lenient_sizes() -> Iterator[None]:
    """Patches JAX to accept open sizes that it cannot prove equal. Other threads still get the original functions."""
    thread = threading.get_ident()

    def replace(owner: object, name: str, wrapper: Callable[..., Any]) -> None:
        original = getattr(owner, name)
        lenient = functools.partial(wrapper, original)

        def replacement(*arguments: Any, **keywords: Any) -> Any:
            return (lenient if threading.get_ident() == thread else original)(*arguments, **keywords)

        # A ufunc has methods, such as `add.reduce`.
        vars(replacement).update((one, getattr(original, one)) for one in dir(original) if not one.startswith("_"))
        restore.callback(setattr, owner, name, original)
        setattr(owner, name, replacement)

    def is_news(record: logging.LogRecord) -> bool:
        # JAX's attention needs equal batch sizes. Keras logs a traceback when it falls back to its own.
        return record.thread != thread or "dot_product_attention" not in str(record.msg)

    with _lock, contextlib.ExitStack() as restore:
        logging.getLogger("absl").addFilter(is_news)
        restore.callback(logging.getLogger("absl").removeFilter, is_news)
        replace(jax.numpy, "concatenate", _concatenate)
        for name in "add", "subtract", "multiply", "divide", "maximum", "minimum":
            replace(jax.numpy, name, _broadcast)
        for name in "__add__", "__sub__", "__mul__", "__truediv__":
            replace(jax.core.Tracer, name, _broadcast)
        for name in "conv_general_dilated", "conv_transpose", "reduce_window":
            replace(jax.lax, name, _with_plain_sizes)
        yield


def _differ(a: Any, b: Any) -> bool:
    return bool(jax.export.is_symbolic_dim(a) and jax.export.is_symbolic_dim(b) and a != b)


def _plainest(size: Any) -> Any:
    """Simplifies a size. JAX nests one more `max` for each window, which makes its proofs exponentially slow."""
    if not jax.export.is_symbolic_dim(size):
        return size
    names = {name: f"s{i}" for i, name in enumerate(sorted(set(re.findall(r"\b[^\W\d]\w*\b(?!\()", str(size)))))}
    ours = {"floordiv": operator.floordiv, "mod": operator.mod, "max": maximum, "min": minimum}
    theirs = {"max": jax.core.max_dim, "min": jax.core.min_dim}
    try:
        plain = eval(str(size).replace("^", "**"), ours | {name: Expr(alias) for name, alias in names.items()})
    except TypeError:
        return size
    symbols = {alias: jax.export.symbolic_shape(name, scope=size.scope)[0] for name, alias in names.items()}
    rebuilt = eval(str(plain), theirs | symbols)
    return rebuilt if jax.export.is_symbolic_dim(rebuilt) else size


def _with_plain_sizes(original: Any, *arguments: Any, **keywords: Any) -> Any:
    def relabelled(array: Any) -> Any:
        shape = tuple(map(_plainest, array.shape))
        return array if shape == array.shape else _relabel.bind(array, shape=shape)

    return jax.tree.map(relabelled, original(*arguments, **keywords))


def _concatenate(original: Any, arrays: Any, axis: int | None = 0, **keywords: Any) -> Any:
    def like_first(array: Any) -> Any:
        first, own = getattr(arrays[0], "shape", ()), getattr(array, "shape", ())
        if axis is None or len(first) != len(own):
            return array
        pairs = enumerate(zip(first, own, strict=True))
        shape = tuple(a if i != axis % len(own) and _differ(a, b) else b for i, (a, b) in pairs)
        return array if shape == own else _relabel.bind(array, shape=shape)

    return original(list(map(like_first, arrays)) if isinstance(arrays, list | tuple) else arrays, axis, **keywords)


def _broadcast(original: Any, x: Any, y: Any, **keywords: Any) -> Any:
    def stretched(array: Any, other: Any) -> Any:
        own = getattr(array, "shape", ())
        shape = list(own)
        for back, (a, b) in enumerate(zip(own[::-1], getattr(other, "shape", ())[::-1], strict=False), 1):
            if _differ(a, b):
                # Either may be the 1 that broadcasts. To JAX, max(a, b) is another size than max(b, a).
                shape[-back] = _plainest(jax.core.max_dim(*sorted((a, b), key=str)))
        if tuple(shape) == own:
            return array
        # Without a new axis, JAX would drop the broadcast as one that changes nothing.
        relabelled = _relabel.bind(array, shape=tuple(shape))
        return jax.lax.squeeze(jax.lax.broadcast_in_dim(relabelled, (1, *shape), range(1, len(shape) + 1)), (0,))

    return original(stretched(x, y), stretched(y, x), **keywords)
