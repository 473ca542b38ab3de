"""Times TFLite's interpreter, without delegates, in the clock that the argument names: wall or cpu.

Each line of input is [path, sizes, other sizes] as JSON, and is answered with the seconds of each stage. So TensorFlow
is imported once, while the rounds take turns with ours.
"""

import json
import sys
import time
import warnings
from typing import Any

import numpy as np
import tensorflow as tf

REPETITIONS = 20
now = {"wall": time.perf_counter, "cpu": time.thread_time}[sys.argv[1]]


def load(path: str) -> Any:
    resolver = tf.lite.experimental.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    return tf.lite.Interpreter(model_path=path, experimental_op_resolver_type=resolver)


def measure(path: str, *shapes: list[int]) -> dict[str, float]:
    inputs = [details["index"] for details in load(path).get_input_details()]
    first, second = (np.array(shape, np.int32) for shape in shapes)

    def resize(interpreter: Any, sizes: Any) -> float:
        for index in inputs:
            interpreter.resize_tensor_input(index, sizes)
        interpreter.allocate_tensors()
        return now()

    loading = resizing = 0.0
    for _ in range(REPETITIONS):
        start = now()
        interpreter = load(path)
        loaded = resize(interpreter, first)
        resizing += resize(interpreter, second) - loaded
        loading += loaded - start
        del interpreter
    return {"LoadResizeAllocate": loading / REPETITIONS, "ResizeAllocate": resizing / REPETITIONS}


warnings.simplefilter("ignore")
for line in sys.stdin:
    print(json.dumps(measure(*json.loads(line))), flush=True)
