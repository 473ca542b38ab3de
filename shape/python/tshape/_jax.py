"""JAX's exported and lowered functions."""

from __future__ import annotations

from typing import Any

from tshape._tracing import MOST_ELEMENTS, Trace


def trace_exported(exported: Any) -> Trace:
    has_own_arguments = (
        len(exported.platforms) == 1
        and not exported.ordered_effects
        and len(exported.module_kept_var_idx) == len(exported.in_avals)
    )
    # serialize() also says which arguments JAX added or dropped, but it copies the weights and needs flatbuffers.
    return Trace(exported.mlir_module_serialized if has_own_arguments else bytes(exported.serialize()))


def trace_lowered(lowered: Any) -> Trace:
    module = lowered.compiler_ir("stablehlo").operation
    # The arguments' names are in their locations.
    return Trace(module.get_asm(large_elements_limit=MOST_ELEMENTS, enable_debug_info=True).encode())
