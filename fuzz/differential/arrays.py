"""Data as NumPy holds it."""

from typing import Any

import numpy as np
import tensorflow as tf

from .graph import Data


def to_array(data: Data) -> Any:
    dtype = tf.as_dtype(data.dtype)
    if dtype == tf.string:
        return np.array(data.elements, dtype=object).reshape(data.shape)
    return np.array(data.elements).astype(dtype.as_numpy_dtype).reshape(data.shape)


def type_name(dtype: Any) -> str:
    return str(tf.as_dtype(np.dtype(dtype)).name)
