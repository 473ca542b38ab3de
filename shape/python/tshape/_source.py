"""Where a model's bytes are."""

from __future__ import annotations

import glob
import os
import stat
from collections.abc import Sequence
from typing import Any, TypeAlias

from tshape._native import Error, real_path
from tshape._objects import trace
from tshape._tracing import Trace

Path: TypeAlias = str | os.PathLike[str]
# A path, bytes, a text, a message or a live object. To name a live object's type would mean importing its framework.
SourceLike: TypeAlias = object


def path_bytes(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise Error("a path cannot hold a null character")
    return encoded


def _stamps(path: str, status: os.stat_result | None = None) -> list[tuple[int, int, int]] | None:
    """The inode, size and time of a file, or of a SavedModel's graph files. None if it cannot be read again."""
    try:
        found = [status or os.stat(path)]
        if stat.S_ISDIR(found[0].st_mode):
            found = list(map(os.stat, sorted(glob.glob(os.path.join(glob.escape(path), "saved_model.*")))))
    except OSError:
        return None
    if not all(stat.S_ISREG(one.st_mode) for one in found):
        return None
    return [(one.st_ino, one.st_size, one.st_mtime_ns) for one in found]


class SeenFile:
    """The path of a file that was read. Pickling it fails if the file has changed since."""

    def __init__(self, path: Path) -> None:
        status = os.stat(path)  # A missing file is an OSError, as elsewhere in Python.
        self._path = os.fsdecode(real_path(os.fsencode(path)))
        self._stamps = _stamps(self._path, status)

    def __fspath__(self) -> str:
        return self._path

    def __getstate__(self) -> dict[str, Any]:
        # The sender checks, since a pool hangs if its worker cannot unpickle a task.
        if self._stamps is None or self._stamps != _stamps(self._path):
            raise Error(f"what was read from {self._path} cannot be pickled: it was a pipe, or has changed since")
        return self.__dict__


def _has_lines(text: str) -> bool:
    return "\n" in text or "\r" in text


class Source:
    def __init__(self, source: SourceLike, signature: str | None = None, shapes: Sequence[object] = ()) -> None:
        """`signature` and `shapes` are for a live object, which is traced here."""
        self.file: SeenFile | None = None
        self.trace: Trace | None = None
        self.name = b"model"
        if isinstance(source, str) and _has_lines(source):
            self.data = source.encode(errors="surrogateescape")
        elif isinstance(source, str | os.PathLike):
            self.data = self.name = path_bytes(source)
            self.file = SeenFile(source)
        elif isinstance(source, bytes | bytearray | memoryview):
            self.data = bytes(source)
        elif hasattr(source, "SerializeToString"):
            self.data = source.SerializeToString()
        else:
            self.trace = source if isinstance(source, Trace) else trace(source, signature, shapes)
            self.data = self.trace.data

    @property
    def is_path(self) -> bool:
        return self.file is not None

    def __getstate__(self) -> dict[str, Any]:
        if self.trace:
            return self.__dict__ | {"trace": self.trace._replace(retrace=None)}
        # Another process may have another working directory.
        return self.__dict__ | ({"data": path_bytes(self.file)} if self.file else {})
