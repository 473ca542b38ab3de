"""Writes fuzz/seeds/bytecode, which tests read too, with MLIR's and JAX's own writers. Needs JAX and flatbuffers."""

import io
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
from jax.extend.mlir import ir
from jax.extend.mlir.dialects import stablehlo
from jax.interpreters.mlir import make_ir_context

FOLDER = Path(__file__).parent.parent / "fuzz/seeds/bytecode"

SHARDED = """
sdy.mesh @mesh = <["x"=2]>
func.func @main(%x: tensor<?x4xf32> loc("rows")) -> (tensor<?x6xf32>, tensor<?xf32>) {
  %w = stablehlo.constant dense<1.0> : tensor<4x3xf32>
  %p = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0]
      : (tensor<?x4xf32>, tensor<4x3xf32>) -> tensor<?x3xf32>
  %y = sdy.manual_computation(%p) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{}, {"x"}]>]
      manual_axes={"x"} (%a: tensor<?x3xf32>) {
    sdy.return %a : tensor<?x3xf32>
  } : (tensor<?x3xf32>) -> tensor<?x6xf32> loc("halves")
  %i = stablehlo.constant dense<1> : tensor<1xi32>
  %s = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x4xf32>) -> tensor<i32>
  %t = stablehlo.reshape %s : (tensor<i32>) -> tensor<1xi32>
  %b = stablehlo.compare GT, %t, %i : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
  %n = stablehlo.select %b, %t, %i : tensor<1xi1>, tensor<1xi32>
  %z = stablehlo.dynamic_iota %n, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  return %y, %z : tensor<?x6xf32>, tensor<?xf32>
}"""

WITH_RESOURCE = """
func.func @main(%x: tensor<?xf32>) -> (tensor<?x?xf32>, tensor<?x2xf32>, tensor<2xf32>) {
  %s = stablehlo.constant dense_resource<sizes> : tensor<2xi32>
  %y = stablehlo.dynamic_reshape %x, %s : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %r = stablehlo.convert %y : (tensor<?x?xf32>) -> tensor<?x2xf32>
  %z = stablehlo.constant dense<0.0> : tensor<2xf32>
  %o:2 = chlo.scan(%r) inits(%z) dimension=0 {
  ^bb0(%a: tensor<2xf32>, %c: tensor<2xf32>):
    %n = stablehlo.add %a, %c : tensor<2xf32>
    stablehlo.return %n, %n : tensor<2xf32>, tensor<2xf32>
  } : (tensor<?x2xf32>, tensor<2xf32>) -> (tensor<?x2xf32>, tensor<2xf32>)
  return %y, %o#0, %o#1 : tensor<?x?xf32>, tensor<?x2xf32>, tensor<2xf32>
}
{-# dialect_resources: { builtin: { sizes: "0x100000000300000002000000" } } #-}"""


def plain(text: str) -> bytes:
    buffer = io.BytesIO()
    ir.Module.parse(text).operation.write_bytecode(buffer)
    return buffer.getvalue()


def exported() -> bytes:
    def transpose(rows: Any, unused: Any) -> Any:
        del unused
        return rows.T

    # Or the file would hold this script's path.
    jax.config.update("jax_traceback_in_locations_limit", 0)
    arguments = jax.ShapeDtypeStruct((2, 3), jnp.float32), jax.ShapeDtypeStruct((5,), jnp.int8)
    return bytes(jax.export.export(jax.jit(transpose), platforms=("cpu", "tpu"))(*arguments).serialize())


if __name__ == "__main__":
    (FOLDER / "transpose.jaxexport").write_bytes(exported())
    with make_ir_context():
        (FOLDER / "plain.mlirbc").write_bytes(plain(SHARDED))
        (FOLDER / "resource.mlirbc").write_bytes(plain(WITH_RESOURCE))
        artifact = stablehlo.serialize_portable_artifact(ir.Module.parse(SHARDED), "1.13.7", True)
        (FOLDER / "portable.mlirbc").write_bytes(artifact)
