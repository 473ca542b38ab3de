"""Times reading and inferring StableHLO beside MLIR's parser alone, and fails unless ours is twice as fast.

"$(tools/prefix jax)/bin/python" -m bench.peers.mlir [FOLDER TO KEEP THE MODULES IN]
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
from jax.extend.mlir import ir
from jax.interpreters import mlir

from bench.harness.programs import build_ours
from bench.harness.timing import run_stages

ROUNDS = 5
LEAST_RATIO = 2
LAYERS = 96
WIDTH = 64
HEADS = 4


def normalized(x: Any) -> Any:
    centred = x - x.mean(-1, keepdims=True)
    return centred * jax.lax.rsqrt((centred**2).mean(-1, keepdims=True) + 1e-5)


def transformer(x: Any, weights: Any) -> Any:
    batch, steps, _ = x.shape
    for layer in range(LAYERS):
        q, k, v = ((normalized(x) @ weights[layer, i]).reshape(batch, steps, HEADS, -1) for i in range(3))
        scores = jax.nn.softmax(jnp.einsum("bqhd,bkhd->bhqk", q, k))
        x += jnp.einsum("bhqk,bkhd->bqhd", scores, v).reshape(batch, steps, WIDTH)
        x += jax.nn.gelu(normalized(x) @ weights[layer, 3])
    return x


def modules() -> Iterator[tuple[str, str]]:
    weights = jax.ShapeDtypeStruct((LAYERS, 4, WIDTH, WIDTH), jnp.float32)
    for name, sizes in ("static", "2, 16"), ("symbolic", "batch, steps"):
        x = jax.ShapeDtypeStruct(jax.export.symbolic_shape(f"{sizes}, {WIDTH}"), jnp.float32)
        text = jax.export.export(jax.jit(transformer))(x, weights).mlir_module()
        yield f"{name}, with locations", text
        with mlir.make_ir_context():
            operation = ir.Module.parse(text).operation
            yield name, operation.get_asm()
            yield f"{name}, generic", operation.get_asm(print_generic_op_form=True)


def parse_milliseconds(text: str) -> float:
    """Without making the context, which has its dialects loaded, or freeing the module."""
    with mlir.make_ir_context() as context:
        context.enable_multithreading(False)
        start = time.process_time()
        module = ir.Module.parse(text)
        elapsed = time.process_time() - start
        del module
    return elapsed * 1e3


def compare(folder: Path) -> bool:
    program = build_ours("bench", "model_bench")
    print("| module | size | tshape | MLIR's parser | ratio |\n| --- | --- | --- | --- | --- |")
    ratios = []
    for name, text in list(modules()):
        path = folder / f"{name.replace(', ', '.').replace(' ', '_')}.mlir"
        path.write_text(text)
        ours = theirs = float("inf")
        for _ in range(ROUNDS):
            stages = run_stages("cpu", program, path, only="LoadAndInfer", min_time="0.05s")
            ours = min(ours, stages["LoadAndInfer"] * 1e3)
            theirs = min(theirs, parse_milliseconds(text))
        ratios.append(theirs / ours)
        print(f"| {name} | {len(text) / 1e6:.1f} MB | {ours:.1f} ms | {theirs:.1f} ms | {ratios[-1]:.1f} |")
    return min(ratios) >= LEAST_RATIO


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if compare(Path(sys.argv[1] if len(sys.argv) > 1 else scratch).resolve()) else 1


if __name__ == "__main__":
    sys.exit(main())
