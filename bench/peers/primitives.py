"""Times each primitive beside TensorFlow's, and fails unless ours is twice as fast.

"$(tools/prefix tensorflow)/bin/python" -m bench.peers.primitives
"""

import sys
from collections import defaultdict
from pathlib import Path

from bench.harness.programs import build_ours, build_peer
from bench.harness.timing import run_stages

ROUNDS = 5
LEAST_RATIO = 2


def least_times(programs: list[Path]) -> list[dict[str, float]]:
    """CPU time in ns. The programs take turns, so that other load falls on both."""
    times: list[dict[str, float]] = [defaultdict(lambda: float("inf")) for _ in programs]
    for _ in range(ROUNDS):
        for program, least in zip(programs, times, strict=True):
            for name, seconds in run_stages("cpu", program, min_time="0.005s", repetitions=10).items():
                least[name] = min(least[name], seconds * 1e9)
    return times


def main() -> int:
    peer = build_peer("tensorflow_primitives", Path(sys.prefix))
    ours, theirs = least_times([build_ours("bench", "core_bench"), peer])
    print("| primitive | tshape | TensorFlow | ratio |\n| --- | --- | --- | --- |")
    for name, time in theirs.items():
        print(f"| {name} | {ours[name]:.1f} ns | {time:,.1f} ns | {time / ours[name]:.1f} |")
    return 0 if all(time >= LEAST_RATIO * ours[name] for name, time in theirs.items()) else 1


if __name__ == "__main__":
    sys.exit(main())
