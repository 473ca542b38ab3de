"""Errors that say something about the model, and so carry the full report."""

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
    """The model cannot be resized as asked, and nothing was written. `diagnostics` lists the reasons."""

    def __init__(self, result: Resizing) -> None:
        super().__init__(result)
        self.result = result
        self.diagnostics = result.blockers
        self._message = str(result)

    def __str__(self) -> str:
        return self._message
