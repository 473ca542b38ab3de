"""Errors that are answers, and so carry a report."""

from __future__ import annotations

from tshape._native import Error
from tshape.results import Inference, Resizing

__all__ = ["Error", "ResizeError", "ShapeError"]


class ShapeError(Error):
    """The model cannot run with these inputs. `result` has all that was inferred."""

    def __init__(self, result: Inference) -> None:
        super().__init__(result)
        self.result = result
        self.diagnostics = result.diagnostics
        self._message = f"the model cannot run with these inputs\n\n{result}"

    def __str__(self) -> str:
        return self._message


class ResizeError(Error):
    """The model cannot be resized so, and nothing was written. Each diagnostic is a blocker."""

    def __init__(self, result: Resizing) -> None:
        super().__init__(result)
        self.result = result
        self.diagnostics = result.blockers
        self._message = str(result)

    def __str__(self) -> str:
        return self._message
