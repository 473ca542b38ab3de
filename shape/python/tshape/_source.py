"""Where a model's bytes are."""

from __future__ import annotations

import os
import stat
from typing import Protocol, TypeAlias

from tshape._native import Error


class _Message(Protocol):
    def SerializeToString(self) -> bytes: ...


Path: TypeAlias = str | os.PathLike[str]
SourceLike: TypeAlias = Path | bytes | bytearray | memoryview | _Message


def path_bytes(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise Error("a path cannot hold a null character")
    return encoded


def _has_lines(text: str) -> bool:
    return "\n" in text or "\r" in text


def _version(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns


class Source:
    def __init__(self, source: SourceLike) -> None:
        self.is_path = isinstance(source, os.PathLike) or isinstance(source, str) and not _has_lines(source)
        self._mapped: list[tuple[bytes, os.stat_result]] = []
        self._is_folder = False
        if isinstance(source, str) and not self.is_path:
            self.data = source.encode(errors="surrogateescape")
        elif isinstance(source, str | os.PathLike):
            self.data = path_bytes(source)
        elif isinstance(source, bytes | bytearray | memoryview):
            self.data = bytes(source)
        elif hasattr(source, "SerializeToString"):
            self.data = source.SerializeToString()
        else:
            raise TypeError(
                f"expected a path, bytes, text or a message such as a GraphDef, not {type(source).__name__};"
                " pass a saved model's path or bytes, or a concrete function's graph.as_graph_def()"
            )
        self.name = self.data if self.is_path else b"model"
        if self.is_path:
            self._watch(os.path.abspath(self.data), os.stat(source))  # type: ignore[arg-type]

    def _watch(self, path: bytes, status: os.stat_result) -> None:
        if stat.S_ISREG(status.st_mode):
            self._mapped.append((path, status))
        elif stat.S_ISDIR(status.st_mode):
            self._is_folder = True
            for name in b"saved_model.pb", b"saved_model.pbtxt":
                if os.path.isfile(file := os.path.join(path, name)):
                    self._watch(file, os.stat(file))

    def check_unchanged(self) -> None:
        """A file is mapped, so to read it after it was overwritten would crash. One that was replaced is harmless."""
        for path, then in self._mapped:
            try:
                now = os.stat(path)
            except FileNotFoundError:
                continue
            if os.path.samestat(now, then) and _version(now) != _version(then):
                raise Error(f"{os.fsdecode(self.data)} has been overwritten since it was loaded; load it again")

    def check_folder_is_the_same(self) -> None:
        """A SavedModel's variables are copied from its folder, where by now they may be another model's."""
        for path, then in self._mapped if self._is_folder else ():
            if not (os.path.exists(path) and os.path.samestat(os.stat(path), then)):
                raise Error(f"{os.fsdecode(self.data)} has been replaced or removed since it was loaded; load it again")
