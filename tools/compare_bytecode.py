"""Holds tshape's answers on MLIR bytecode to its answers on the same modules as text.

    "$(tools/prefix jax)/bin/python" tools/compare_bytecode.py tools/tshape STABLEHLO_CHECKOUT

The checkout is of github.com/openxla/stablehlo. The tool compares every function of each `.bc` in the
tests with the text beside it, and each module of `testdata` with what JAX writes for it, in each of FORMS.
"""

import argparse
import io
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from jax.extend.mlir import ir
from jax.extend.mlir.dialects import stablehlo
from jax.interpreters.mlir import make_ir_context

# StableHLO's own tools refuse it, as its operator is of a version to come.
REFUSED = "invalid_vhlo_future.mlir.bc"
# What follows this in a warning lists attributes, of which VHLO spells out the defaults too.
HINT = "; for --rules"


def plain(module: Any, version: int) -> bytes:
    buffer = io.BytesIO()
    module.operation.write_bytecode(buffer, desired_version=version)
    return buffer.getvalue()


def portable(module: Any, version: str) -> bytes:
    return bytes(stablehlo.serialize_portable_artifact(module, version, True))


FORMS: dict[str, Callable[[Any], bytes]] = {
    "the newest portable artifact": lambda module: portable(module, stablehlo.get_current_version()),
    "the oldest portable artifact": lambda module: portable(module, stablehlo.get_minimum_version()),
    "plain bytecode": lambda module: plain(module, 6),
    "plain bytecode without properties": lambda module: plain(module, 4),
}


def answer(tshape: Path, model: Path, function: str) -> dict[str, Any]:
    """The report without the names of values, which bytecode does not keep."""
    command = [str(tshape), "infer", str(model), "--signature", function, "--all", "--format=json"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        return {"refused": f"{model.name}: {run.stderr}"}
    report = json.loads(run.stdout)
    return {
        "status": run.returncode,
        "complete": report["complete"],
        "ports": [(port["dtype"], port["shape"]) for port in report["inputs"] + report["outputs"]],
        "tensors": [(tensor["op"], tensor["dtype"], tensor["shape"]) for tensor in report["tensors"]],
        "constraints": [constraint["expr"] for constraint in report["constraints"]],
        "diagnostics": [(note["severity"], note["message"].partition(HINT)[0]) for note in report["diagnostics"]],
    }


def verdict(title: str, of_text: dict[str, Any], of_bytecode: dict[str, Any]) -> str:
    differing = [key for key in of_text | of_bytecode if of_text.get(key) != of_bytecode.get(key)]
    for key in differing:
        print(f"{title}: {key}\n  text:     {of_text.get(key)!s:.400}\n  bytecode: {of_bytecode.get(key)!s:.400}")
    return "differ" if differing else "agree"


def compare_tests(tshape: Path, checkout: Path) -> Iterator[tuple[str, str]]:
    for bytecode in sorted((checkout / "stablehlo/tests").rglob("*.bc")):
        if bytecode.name == REFUSED:
            continue
        text = bytecode.with_suffix("")
        for function in re.findall(r"^func\.func (?:public )?@(\w+)", text.read_text(), re.MULTILINE):
            answers = answer(tshape, text, function), answer(tshape, bytecode, function)
            yield "functions of the tests", verdict(f"{bytecode.name} @{function}", *answers)


def serialised(text: Path, write: Callable[[Any], bytes]) -> bytes | None:
    with make_ir_context() as context:
        context.allow_unregistered_dialects = True
        context.attach_diagnostic_handler(lambda _: True)
        # JAX loads the dialect of quantized types only for this.
        stablehlo.deserialize_portable_artifact(context, portable(ir.Module.parse(""), "1.0.0"))
        try:
            return write(ir.Module.parse(text.read_text()))
        except (ir.MLIRError, ValueError):
            return None


def compare_testdata(tshape: Path, checkout: Path, scratch: Path) -> Iterator[tuple[str, str]]:
    for text in sorted((checkout / "stablehlo/testdata").rglob("*.mlir")):
        expected = answer(tshape, text, "main")
        for form, write in FORMS.items():
            if (bytecode := serialised(text, write)) is None:
                yield f"testdata as {form}", "JAX cannot write"
                continue
            scratch.write_bytes(bytecode)
            yield f"testdata as {form}", verdict(f"{text.name} as {form}", expected, answer(tshape, scratch, "main"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tshape", type=Path)
    parser.add_argument("checkout", type=Path)
    arguments = parser.parse_args()
    counts = Counter(compare_tests(arguments.tshape, arguments.checkout))
    with tempfile.TemporaryDirectory() as folder:
        counts.update(compare_testdata(arguments.tshape, arguments.checkout, Path(folder) / "module.mlirbc"))
    for (kind, outcome), count in sorted(counts.items()):
        print(f"{kind}: {count} {outcome}")
    return int(not counts or any(outcome == "differ" for _, outcome in counts))


if __name__ == "__main__":
    sys.exit(main())
