"""The command lines that are measured. They name files in the folder that they run in, so no path's length counts."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bench.harness.generated import Generated

FOR_ANY_MODEL = [
    "infer",
    "infer --all",
    "infer --format json",
    "infer --format html",
    "sizes",
    "sizes --format json",
    "explain",
    "explain --format json",
    "memory",
    "cost",
    "memory --format json",
    "memory --format csv",
    "annotate -o out",
    "check",
    "check --format json",
    "signatures",
]
FOR_NO_MODEL = ["convert f32[8,<=224,224,3]{3,2,1,0} --to mlir", "ops"]


@dataclass(frozen=True)
class Command:
    """`words` may hold INTEGERS, for a shape of the model's first input."""

    words: str
    model: Generated | None = None

    @property
    def name(self) -> str:
        return f"{self.words}: {self.model.title}" if self.model else self.words

    @contextmanager
    def prepared(self) -> Iterator[tuple[Path, list[str]]]:
        """A folder to run in, and the arguments."""
        with tempfile.TemporaryDirectory() as folder:
            if not self.model:
                yield Path(folder), self.words.split()
                return
            Path(folder, "model").symlink_to(self.model.path)
            command, *flags = self.words.replace("INTEGERS", self.model.integers).split()
            yield Path(folder), [command, "model", *flags]


def commands_for(model: Generated) -> list[Command]:
    resize = ["resize -i INTEGERS -o out"] if model.can_resize else []
    return [Command(words, model) for words in [*FOR_ANY_MODEL, "infer -i INTEGERS", *resize]]
