"""Typed views of the JSON that the reports write, so that Python and the command cannot disagree."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar, cast, overload

from tshape import _native

T = TypeVar("T")
_MOST_SHOWN = 8


class Field(Generic[T]):
    """The JSON field of the same name, converted to a `T` on first use. A missing field is treated as null."""

    def __init__(self, convert: Callable[[Any], T] = lambda value: value) -> None:
        self._convert = convert

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, record: Record | None, owner: type) -> T:
        if record is None:
            return self  # type: ignore[return-value]
        value = record.__dict__[self._name] = self._convert(record._data.get(self._name))
        return value


def many(convert: Callable[[Any], T]) -> Callable[[Any], tuple[T, ...]]:
    return lambda values: tuple(map(convert, values or ()))


class Immutable:
    """Copying returns the same object. The default copy would go through pickling, which loses the native parts."""

    def __copy__(self: T) -> T:
        return self

    def __deepcopy__(self: T, memo: object) -> T:
        return self


class Record(Immutable):
    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(json.dumps(self._data))

    def __repr__(self) -> str:
        shown = (name for name, value in self._data.items() if value is not None and hasattr(type(self), name))
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


class Report(Record):
    """The answer of one command. It prints as the command does."""

    def __init__(self, native: _native.Report, title: bytes = b"") -> None:
        self._report: _native.Report | None = native
        self._title = title
        # The JSON text, for a result that was unpickled or amended in Python. It overrides the native report's.
        self._written: str | None = None

    @property
    def _json(self) -> str:
        return self._written or cast(_native.Report, self._report).json()

    @functools.cached_property
    def _data(self) -> dict[str, Any]:  # type: ignore[override]
        return dict(json.loads(self._json))

    def _native(self) -> _native.Report:
        if self._report is None:
            raise _native.Error("a result that was pickled has only its fields and its text")
        return self._report

    @functools.cached_property
    def _text(self) -> str:
        return self._native().text(False).rstrip("\n")

    def text(self, *, all: bool = False) -> str:
        """What the command prints; with `all`, what it prints under `--all`."""
        return self._native().text(True).rstrip("\n") if all else self._text

    def to_dict(self) -> dict[str, Any]:
        """What the command writes under `--format json`."""
        return dict(json.loads(self._json))

    def __repr__(self) -> str:
        return self._text

    def __getstate__(self) -> dict[str, Any]:
        return {"_written": self._json, "_text": repr(self), "_report": None}


class ByName(Sequence[T]):
    """A sequence that can also be indexed by name, or by a tensor's id: `outputs[0]` or `outputs["mask"]`."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items = tuple(items)

    @functools.cached_property
    def _index(self) -> dict[str | None, T]:
        first_last: Any = self._items[::-1]
        return {item.name: item for item in first_last} | {_id(item): item for item in first_last}

    @overload
    def __getitem__(self, key: int | str) -> T: ...
    @overload
    def __getitem__(self, key: slice) -> Sequence[T]: ...
    def __getitem__(self, key: int | str | slice) -> T | Sequence[T]:
        if not isinstance(key, str):
            return self._items[key]
        for name in key, f"{key}:0", key.removesuffix(":0"):
            if name in self._index:
                return self._index[name]
        raise KeyError(f"{key} is not among {_abridged(self.keys())}")

    def __contains__(self, key: object) -> bool:
        try:
            return self[key] is not None if isinstance(key, str) else key in self._items
        except KeyError:
            return False

    def keys(self) -> list[str]:
        """The names, or the ids of tensors."""
        return list(map(_id, self._items))

    def values(self) -> list[T]:
        return list(self._items)

    def items(self) -> list[tuple[str, T]]:
        return list(zip(self.keys(), self._items, strict=True))

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return self._items == tuple(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return _abridged(self._items, ",\n ")


def by_name(convert: Callable[[Any], T]) -> Callable[[Any], ByName[T]]:
    return lambda values: ByName(map(convert, values or ()))


def _id(item: Any) -> str:
    return str(item.id if hasattr(item, "id") else item.name)


def _abridged(items: Sequence[object], separator: str = ", ") -> str:
    more = [f"... and {len(items) - _MOST_SHOWN} more"] if len(items) > _MOST_SHOWN else []
    return f"[{separator.join([*map(repr, items[:_MOST_SHOWN]), *more])}]"
