"""Times benchmark programs and whole processes, and measures their memory."""

import json
from pathlib import Path
from typing import Literal

from bench.harness.commands import Command
from bench.harness.programs import ROOT, build_ours, output_of

Clock = Literal["wall", "cpu"]
SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


def least_seconds(clock: Clock, runs: int, *command: str | Path, cwd: Path = ROOT) -> float:
    lines = output_of(build_ours("bench", "process_timer"), str(runs), *command, cwd=cwd, quiet=True).splitlines()
    return min(float(wall if clock == "wall" else cpu) for wall, cpu in map(str.split, lines))


def peak_private_bytes(*command: str | Path) -> int:
    """The most memory that the process has to itself. Pages that it shares with the file cache do not count."""
    return int(output_of(build_ours("bench", "private_memory"), *command, quiet=True))


def time_command(clock: Clock, runs: int, tshape: Path, command: Command) -> float:
    with command.prepared() as (folder, arguments):
        return least_seconds(clock, runs, tshape, *arguments, cwd=folder)


def read_stages(report: str, clock: Clock) -> dict[str, float]:
    """The least seconds of each benchmark in Google Benchmark's JSON."""
    times: dict[str, float] = {}
    for run in json.loads(report)["benchmarks"]:
        if run.get("error_occurred"):
            raise ValueError(f"{run['name']}: {run['error_message']}")
        if run["run_type"] == "iteration":
            seconds = run["real_time" if clock == "wall" else "cpu_time"] * SECONDS[run["time_unit"]]
            name = run["name"].removesuffix("/process_time")
            times[name] = min(seconds, times.get(name, seconds))
    return times


def run_stages(
    clock: Clock, *command: str | Path, only: str = ".", min_time: str = "0.02s", repetitions: int = 1
) -> dict[str, float]:
    flags = {"format": "json", "filter": only, "min_time": min_time, "repetitions": repetitions}
    return read_stages(output_of(*command, *(f"--benchmark_{name}={value}" for name, value in flags.items())), clock)
