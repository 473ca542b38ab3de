"""Times reading and inferring bytecode beside JAX's deserialisation alone, and fails unless ours is 3 times as fast.

"$(tools/prefix jax)/bin/python" -m bench.peers.bytecode [FOLDER TO KEEP THE MODULES IN]
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.mlir import deserialize_portable_artifact
from jax.interpreters import mlir

from bench.harness.programs import build_ours
from bench.harness.timing import run_stages
from bench.peers.mlir import LAYERS, ROUNDS, WIDTH, transformer

LEAST_RATIO = 3


def artifacts() -> Iterator[tuple[str, bytes]]:
    shape = (LAYERS, 4, WIDTH, WIDTH)
    for name, sizes in ("static", "2, 16"), ("symbolic", "batch, steps"):
        x = jax.ShapeDtypeStruct(jax.export.symbolic_shape(f"{sizes}, {WIDTH}"), jnp.float32)
        exported = jax.export.export(jax.jit(transformer))(x, jax.ShapeDtypeStruct(shape, jnp.float32))
        yield name, exported.mlir_module_serialized
    weights = np.random.default_rng(0).random(shape, np.float32)
    yield (
        "symbolic, with weights",
        jax.export.export(jax.jit(lambda x: transformer(x, weights)))(x).mlir_module_serialized,
    )


def deserialise_milliseconds(artifact: bytes) -> float:
    """Without making the context, which has its dialects loaded, or freeing the module."""
    with mlir.make_ir_context() as context:
        context.enable_multithreading(False)
        start = time.process_time()
        module = deserialize_portable_artifact(artifact)
        elapsed = time.process_time() - start
        del module
    return elapsed * 1e3


def compare(folder: Path) -> bool:
    program = build_ours("bench", "model_bench")
    print("| module | size | tshape | JAX | ratio |\n| --- | --- | --- | --- | --- |")
    ratios = []
    for name, artifact in list(artifacts()):
        path = folder / f"{name.replace(', ', '.').replace(' ', '_')}.mlirbc"
        path.write_bytes(artifact)
        ours = theirs = float("inf")
        for _ in range(ROUNDS):
            stages = run_stages("cpu", program, path, only="LoadAndInfer", min_time="0.05s")
            ours = min(ours, stages["LoadAndInfer"] * 1e3)
            theirs = min(theirs, deserialise_milliseconds(artifact))
        ratios.append(theirs / ours)
        print(f"| {name} | {len(artifact) / 1e6:.1f} MB | {ours:.1f} ms | {theirs:.1f} ms | {ratios[-1]:.1f} |")
    return min(ratios) >= LEAST_RATIO


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not compare(Path(sys.argv[1] if len(sys.argv) > 1 else scratch).resolve()))
