"""Reads the files in specs/, whose notation docs/differential.md describes."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType

_FOLDER = Path(__file__).parent / "specs"


@dataclass(frozen=True)
class Specs:
    macros: dict[str, CodeType]
    # The ways to call each operator.
    calls: dict[str, list[CodeType]]
    # The ways to compute each kind of tensor in a graph of many operators. The first does not recurse.
    grammar: dict[str, list[CodeType]]


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    """An indented line continues the one before."""
    for line in path.read_text().replace("\n ", " ").splitlines():
        if line and not line.startswith("#"):
            yield f"{path.name}: {line[:60]}", line


def call_code(arguments: str, where: str) -> CodeType:
    expression = arguments.removeprefix("=") if arguments.startswith("=") else f"op({arguments})"
    return compile(expression.strip(), where, "eval")


def read_specs(runtime: str) -> Specs:
    specs = Specs({}, {}, {})
    for path in (_FOLDER / "common.txt", *sorted(_FOLDER.glob(f"{runtime}_*.txt"))):
        for where, line in _lines(path):
            head, _, text = line.partition(" ")
            if head.isidentifier() and text.startswith("= "):
                specs.macros[head] = call_code(text, where)
            elif text.startswith("-> "):
                specs.grammar.setdefault(head, []).append(call_code(f"={text[2:]}", where))
            else:
                names, _, arguments = line.partition(":")
                for op in names.split():
                    specs.calls.setdefault(op, []).append(call_code(arguments.strip(), where))
    return specs
