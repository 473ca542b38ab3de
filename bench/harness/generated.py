"""Models from //bench/models:generate, made once for each version of it."""

import hashlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from bench.harness.programs import ROOT, build_ours, cache_folder, output_of, prefix

STRUCTURES = ["chain", "fan", "calls", "loops", "symbols"]
RULES = ["convolution", "pool", "bias", "tanh", "add", "concat", "reshape", "transpose", "matmul"]
FORMATS = ["pb", "pbtxt", "saved_model", "tflite", "json", "mlir", "onnx"]


@cache
def folder() -> Path:
    sources = sorted(ROOT.glob("bench/models/*"))
    return cache_folder(f"generated-{hashlib.sha256(b''.join(map(Path.read_bytes, sources))).hexdigest()[:12]}")


@dataclass(frozen=True)
class Generated:
    kind: str
    format: str
    size: int
    channels: int = 4

    @property
    def title(self) -> str:
        return f"{self.kind}.{self.format}"

    @property
    def can_resize(self) -> bool:
        """To `integers`, which must leave no input open."""
        return self.format in ("tflite", "json", "onnx") and self.kind != "symbols"

    @property
    def integers(self) -> str:
        """A shape for the first input."""
        return f"2,64,64,{self.channels}"

    @property
    def path(self) -> Path:
        return self._made[0]

    @property
    def nodes(self) -> int:
        return self._made[1]

    @cached_property
    def _made(self) -> tuple[Path, int]:
        path = folder() / f"{self.kind}-{self.size}-{self.channels}.{self.format}"
        # Written last, so it also says that the model is whole.
        count = path.with_name(f"{path.name}.nodes")
        if not count.exists():
            count.write_text(self._write(path))
        return path, int(count.read_text())

    def _write(self, path: Path) -> str:
        if self.format != "json":
            generate = build_ours("bench/models", "generate")
            return output_of(generate, self.kind, str(self.size), str(self.channels), path)
        binary = Generated(self.kind, "tflite", self.size, self.channels)
        schema = ROOT / "shape/schema/tflite.fbs"
        output_of(prefix("cc") / "bin/flatc", "--json", "--strict-json", "-o", path.parent, schema, "--", binary.path)
        return str(binary.nodes)
