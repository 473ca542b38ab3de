"""Every tensor's shape in a TensorFlow, TFLite, ONNX or StableHLO model, as a formula of the input sizes.

result = tshape.infer("unet.pb", "batch,h,w,3")
result.outputs["mask"].shape    # (batch, h, w, 2)
result.constraints              # h % 4 == 0, w % 4 == 0
"""

from tshape import results
from tshape._errors import Error, ResizeError, ShapeError
from tshape._formulas import Condition, Expr, Shape, Size, maximum, minimum
from tshape._model import (
    Model,
    annotate,
    check,
    convert,
    cost,
    explain,
    infer,
    load,
    memory,
    ops,
    resize,
    signatures,
    sizes,
)
from tshape._native import version as __version__
from tshape._rules import Node, Rules
from tshape.results import Diagnostic, Inference

__all__ = [
    "Condition",
    "Diagnostic",
    "Error",
    "Expr",
    "Inference",
    "Model",
    "Node",
    "ResizeError",
    "Rules",
    "Shape",
    "ShapeError",
    "Size",
    "__version__",
    "annotate",
    "check",
    "convert",
    "cost",
    "explain",
    "infer",
    "load",
    "maximum",
    "memory",
    "minimum",
    "ops",
    "resize",
    "results",
    "signatures",
    "sizes",
]

# Tracebacks and reprs then give the names that users know.
for _class in Condition, Expr, Model, Node, ResizeError, Rules, ShapeError:
    _class.__module__ = __name__
