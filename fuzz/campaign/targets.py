"""Each target's seeds and dictionary, which are made from the sources so that neither goes stale."""

import collections
import dataclasses
import functools
import itertools
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from campaign import project

_LITERAL = rb'R"(?P<mark>\w*)\((?P<raw>.*?)\)(?P=mark)"|"(?P<plain>(?:[^"\\\n]|\\.)*)"'
_SKIPPED = rb"//[^\n]*|#include[^\n]*|'(?:[^'\\]|\\.)'"
_TOKEN = re.compile(_LITERAL + b"|" + _SKIPPED, re.DOTALL)
_LONGEST_WORD = 48


def literals(source: Path) -> Iterator[bytes]:
    """The strings in a C++ file, with adjacent ones joined."""
    text = source.read_bytes()
    joined, end = b"", 0
    for token in _TOKEN.finditer(text):
        if token["raw"] is None and token["plain"] is None:
            continue
        if joined and text[end : token.start()].strip():
            yield joined
            joined = b""
        joined += token["raw"] or (token["plain"] or b"").decode("unicode_escape").encode("latin-1", "replace")
        end = token.end()
    if joined:
        yield joined


def rows(source: Path) -> Iterator[bytes]:
    """The sketches of a test. The expectation that follows one tells how many outputs its last node has."""
    for sketch, expected in itertools.pairwise([*literals(source), b""]):
        if not re.search(rb"\w\(.*\)", sketch, re.DOTALL):
            continue
        yield sketch
        if expected.startswith(b"[") and (outputs := expected.count(b"[")) > 1 and sketch.endswith(b")"):
            yield b"%s, outputs=%d)" % (sketch[:-1], outputs)


def rules(source: Path) -> Iterator[bytes]:
    """The rules of a test or a table, each for an operator that the target's model has."""
    for literal in literals(source):
        if b"->" in literal:
            yield literal
            yield b"A: " + re.sub(rb"^\s*\w+:", b"", literal)


@functools.cache
def assembled_by_tests() -> dict[str, set[bytes]]:
    """The models that tests put together, by target. See shape/testing/seed.h."""
    found = collections.defaultdict(set)
    with tempfile.TemporaryDirectory() as folder:
        project.test("//shape:all", "//shape/formats/...", setting=f"TSHAPE_SEEDS={folder}")
        for path in Path(folder).iterdir():
            found[path.stem].add(path.read_bytes())
    return found


@dataclasses.dataclass(frozen=True)
class Target:
    name: str
    longest_input: int
    # Patterns for the sources that hold its words, and for tests and other files that hold seeds.
    words: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    extract: Callable[[Path], Iterator[bytes]] = literals
    has_assembled_seeds: bool = False
    # Another target, if those are its.
    assembled_for: str = ""

    def seeds(self) -> set[bytes]:
        found = set(assembled_by_tests()[self.assembled_for or self.name] if self.has_assembled_seeds else ())
        for path in project.files([f"fuzz/seeds/{self.name}/*", f"fuzz/regressions/{self.name}/*", *self.examples]):
            found.update(self.extract(path) if path.suffix == ".cc" else [path.read_bytes()])
        return {seed for seed in found if len(seed) <= self.longest_input}

    def dictionary(self) -> str:
        """In libFuzzer's format."""
        words: set[bytes] = set()
        for path in project.files(self.words):
            if path.suffix != ".cc":
                words.update(re.findall(rb"[^\s:;,]{2,}", re.sub(rb"//.*", b"", path.read_bytes())))
            elif not path.stem.endswith("_test"):
                words.update(literal for literal in literals(path) if b" " not in literal.strip())
        escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in sorted(words) if len(word) <= _LONGEST_WORD)
        return "".join(f'"{word}"\n' for word in escaped)


TARGETS = (
    Target("algebra", 64, words=("fuzz/seeds/algebra/*",)),
    Target(
        "bytecode",
        4096,
        words=("shape/formats/mlir/op_layouts.cc",),
        examples=("shape/api/bytecode_test.cc", "examples/*.mlir", "fuzz/seeds/mlir/*"),
        has_assembled_seeds=True,
        assembled_for="mlir",
    ),
    Target("c_api", 2048, words=("fuzz/seeds/c_api/*",)),
    Target(
        "graphs",
        1024,
        words=("shape/ops/**/*.cc", "shape/rules/*.cc"),
        examples=("shape/ops/**/*_test.cc",),
        extract=rows,
    ),
    Target(
        "mlir",
        4096,
        words=("shape/formats/mlir/*.cc", "shape/mlir_types/*.cc"),
        examples=("shape/formats/mlir/*_test.cc", "shape/api/*_test.cc", "examples/*.mlir"),
        has_assembled_seeds=True,
    ),
    Target(
        "notation",
        512,
        words=("shape/notation/*.cc", "shape/core/*.cc", "shape/symbolic/parse.cc", "shape/schema/xla_shape.proto"),
        examples=("shape/notation/*_test.cc", "shape/core/*_test.cc", "shape/symbolic/parse_test.cc"),
    ),
    Target(
        "onnx",
        8192,
        words=("shape/schema/onnx.proto", "shape/formats/onnx/*.cc", "shape/ops/onnx/*.cc"),
        examples=("examples/*.onnx.txtpb",),
        has_assembled_seeds=True,
    ),
    Target(
        "proto_text",
        512,
        words=("shape/schema/*.proto", "shape/prototext/*.cc"),
        examples=("shape/prototext/*_test.cc", "shape/notation/*proto_test.cc"),
    ),
    Target(
        "resize",
        2048,
        words=("shape/ops/tflite/*.cc",),
        examples=("shape/analysis/resize/planner_test.cc",),
        extract=rows,
    ),
    Target(
        "rules",
        1024,
        words=("shape/rule_language/*.cc", "shape/symbolic/parse.cc"),
        examples=(
            "shape/rule_language/rule_file_test.cc",
            "shape/rule_language/text_rule_test.cc",
            "shape/ops/tf/*.cc",
            "examples/*.rules",
        ),
        extract=rules,
    ),
    Target(
        "tensorflow",
        8192,
        words=("shape/schema/tf_*.proto", "shape/formats/tensorflow/*.cc"),
        examples=("shape/formats/tensorflow/*_test.cc", "shape/api/*_test.cc", "examples/*.pbtxt"),
        has_assembled_seeds=True,
    ),
    Target(
        "tflite",
        4096,
        words=("shape/schema/tflite.fbs", "shape/formats/tflite/*.cc"),
        examples=("shape/ops/tflite/*_test.cc", "shape/analysis/**/*_test.cc", "examples/*.tflite.json"),
        extract=rows,
        has_assembled_seeds=True,
    ),
)
