"""JAX's exported and lowered functions."""

from __future__ import annotations

from typing import Any

from tshape._native import Error
from tshape._tracing import MOST_ELEMENTS, Trace


def trace_exported(exported: Any) -> Trace:
    has_own_arguments = (
        len(exported.platforms) == 1
        and not exported.ordered_effects
        and len(exported.module_kept_var_idx) == len(exported.in_avals)
    )
    if has_own_arguments:
        return Trace(exported.mlir_module_serialized)
    # serialize() also says which arguments JAX added or dropped, but it copies the weights and needs flatbuffers.
    try:
        return Trace(bytes(exported.serialize()))
    except (ImportError, NotImplementedError, TypeError, ValueError) as error:
        raise Error(
            "an Exported with unused arguments, ordered effects or several platforms is read through its serialize(),"
            f" which failed: {error}"
        ) from error


def trace_lowered(lowered: Any) -> Trace:
    module = lowered.compiler_ir("stablehlo").operation
    if effects := getattr(lowered._lowering, "compile_args", {}).get("ordered_effects"):
        module = _without_tokens(module, len(effects))
    # The arguments' names are in their locations.
    return Trace(module.get_asm(large_elements_limit=MOST_ELEMENTS, enable_debug_info=True).encode())


def _without_tokens(module: Any, count: int) -> Any:
    """A copy of `module` without the tokens that JAX adds to `main`'s arguments and results for ordered effects."""
    from jax.extend.mlir import ir

    with module.context, ir.Location.unknown():
        module = module.clone(ip=False).operation
        main = ir.SymbolTable(module)["main"]
        body = main.regions[0].blocks[0]
        for _ in range(count):
            token = body.arguments[0]
            made = ir.Operation.create("stablehlo.after_all", [token.type], ip=ir.InsertionPoint.at_block_begin(body))
            token.replace_all_uses_with(made.result)
            body.erase_argument(0)
        end = body.operations[len(body.operations) - 1]
        results = list(end.operands)[count:]
        end.erase()
        ir.Operation.create("func.return", operands=results, ip=ir.InsertionPoint(body))
        types = ir.FunctionType.get([one.type for one in body.arguments], [one.type for one in results])
        main.attributes["function_type"] = ir.TypeAttr.get(types)
        for name in "arg_attrs", "res_attrs":
            if name in main.attributes:
                main.attributes[name] = ir.ArrayAttr.get(list(main.attributes[name])[count:])
    return module
