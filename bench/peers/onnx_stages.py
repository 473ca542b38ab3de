"""How a user of ONNX gets a model's shapes: onnx.load and onnx.shape_inference, which leave external data unread.

    onnx_stages.py MODEL wall|cpu RUNS

Prints the least seconds of a run.
"""

import sys
import time
import timeit

import onnx


def infer() -> None:
    onnx.shape_inference.infer_shapes(onnx.load(sys.argv[1], load_external_data=False))


timer = {"wall": time.perf_counter, "cpu": time.process_time}[sys.argv[2]]
infer()
print(min(timeit.repeat(infer, timer=timer, repeat=int(sys.argv[3]), number=1)))
