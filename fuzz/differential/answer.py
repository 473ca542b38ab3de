"""Asks tshape about a model."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .data import integers, nested
from .formula import Formula
from .graph import Data, Graph, Role

_MOST_ELEMENTS = 256


@dataclass(frozen=True)
class Answer:
    # Negative after a signal, which is also how a hang ends.
    status: int
    report: dict[str, Any]
    complaint: str = ""


def is_told(data: Data) -> bool:
    """Whether `--value` can, and should, give the elements."""
    if data.role is not Role.TOLD or not data.elements or len(data.elements) > _MOST_ELEMENTS:
        return False
    if any(isinstance(element, int) and abs(element) >= 2**63 for element in data.elements):
        return False
    if any(isinstance(element, Formula) for element in data.elements):
        return data.dtype in ("int32", "int64")
    return data.dtype in ("int32", "int64", "bool", "float32", "float64")


def _command(model: Path, graph: Graph) -> str:
    words = ["infer", str(model), "--format=json"]
    for name, data in graph.inputs.items():
        words.append(f"--input={name}=[{','.join(map(str, data.shape))}]")
        if data.elements and is_told(data):
            words.append(f"--value={name}={nested(data.elements, integers(data.shape), '[]')}")
    return "\t".join(words)


class Tshape:
    """Talks to serve.cc, and starts it again if it dies."""

    def __init__(self, server: Path, scratch: Path) -> None:
        self._server = server
        self._scratch = scratch
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, model: bytes, graphs: Sequence[Graph]) -> list[Answer]:
        """Each graph gives the model's inputs. A crash is the answer to all of them."""
        self._scratch.write_bytes(model)
        self._process = self._process or subprocess.Popen([self._server], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        questions, replies = self._process.stdin, self._process.stdout
        assert questions is not None and replies is not None
        questions.write("".join(f"{_command(self._scratch, graph)}\n" for graph in graphs).encode() + b"\n")
        questions.flush()
        answers = []
        for _ in graphs:
            if not (header := replies.readline()):
                status, self._process = self._process.wait(), None
                return [Answer(min(status, -1), {})] * len(graphs)
            status, size = map(int, header.split())
            text = replies.read(size).decode()
            answers.append(Answer(status, json.loads(text)) if status in (0, 1) else Answer(status, {}, text.strip()))
        self._scratch.unlink()
        return answers

    def stop(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self._process = None
