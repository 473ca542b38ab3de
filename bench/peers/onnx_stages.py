"""How a user of ONNX gets a model's shapes: onnx.load and onnx.shape_inference, which leave external data unread.

    onnx_stages.py MODEL wall|cpu RUNS

Prints the least seconds of a run, and the private memory that the process has at its peak.
"""

import re
import sys
import time
import timeit
from pathlib import Path

import onnx


def status_bytes(key: str) -> int:
    return 1024 * int(re.findall(rf"{key}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def infer() -> None:
    onnx.shape_inference.infer_shapes(onnx.load(sys.argv[1], load_external_data=False))


timer = {"wall": time.perf_counter, "cpu": time.process_time}[sys.argv[2]]
infer()
private = status_bytes("VmHWM") - status_bytes("RssFile")
print(min(timeit.repeat(infer, timer=timer, repeat=int(sys.argv[3]), number=1)), private)
