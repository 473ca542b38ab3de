"""Compares tshape with TensorFlow, TFLite or ONNX Runtime on random graphs. Exits with 1 if it finds a fault."""

import argparse
import fnmatch
import os
import random
import sys
import tempfile
from pathlib import Path

from .answer import Tshape
from .campaign import Campaign
from .check import Checker
from .compare import Kind
from .generate import MANY, Generator
from .runtime import Runtime
from .tally import Tally

# A round has so many graphs of each operator, and so many of many operators.
_ROUND = {"tensorflow": (1, 100), "tflite": (2, 50), "onnx": (2, 100)}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="fuzz/differential/run", description=__doc__)
    parser.add_argument("--server", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--runtime", choices=_ROUND, help="by default tensorflow and tflite")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=1, help="each tries every operator, and graphs of many")
    parser.add_argument("--only", nargs="+", default=["*"], metavar="GLOB", help=f"operators, or '{MANY}'")
    parser.add_argument("--graph", metavar="SUBJECT/NUMBER", help="repeat the one graph that a finding names")
    parser.add_argument("--show", nargs="+", default=[], type=Kind, choices=(Kind.MISSED, Kind.OPEN, Kind.UNJUDGED))
    parser.add_argument("--write-doubts", type=Path, metavar="FILE", help="survey TensorFlow's importer instead")
    return parser.parse_args()


def _graphs(runtime: Runtime, subjects: list[str], options: argparse.Namespace) -> list[tuple[str, int]]:
    if options.graph:
        subject, _, number = options.graph.partition("/")
        return [(subject, int(number))] if subject in subjects else []
    singles, many = _ROUND[runtime.name]
    chosen = [subject for subject in subjects if any(fnmatch.fnmatchcase(subject, glob) for glob in options.only)]
    return [
        (subject, random.Random(f"{options.seed}/{subject}/{round_}/{index}").getrandbits(32))
        for round_ in range(options.rounds)
        for subject in chosen
        for index in range(many if subject == MANY else singles)
    ]


def _compare(runtime: Runtime, options: argparse.Namespace, tshape: Tshape, folder: Path) -> Tally:
    generator = Generator(runtime)
    checker = Checker(runtime, tshape)
    campaign = Campaign(generator, checker, options.show)
    graphs = _graphs(runtime, [*generator.subjects(), MANY], options)
    try:
        for subject, number in graphs:
            campaign.check(subject, number)
    except KeyboardInterrupt:
        print(f"Interrupted after {campaign.tally.graphs} of {len(graphs)} graphs.")
        tshape.stop()
    checker.worker.stop()
    if graphs:
        print(f"{runtime.name}\n{campaign.tally}", flush=True)
        if idle := sorted({subject for subject, _ in graphs} - campaign.tally.operators - {MANY}):
            print(f"  never ran: {' '.join(idle)}")
    if runtime.name == "tensorflow":
        from .loading import check_loading

        campaign.tally.unloadable = check_loading(options.server, folder, graphs[: campaign.tally.graphs])
    return campaign.tally


def _runtimes(name: str | None) -> list[Runtime]:
    """Imports only those, as ONNX Runtime and TensorFlow are installed apart."""
    if name == "onnx":
        from .onnx_runtime import OnnxRuntime

        return [OnnxRuntime()]
    from .tensorflow_runtime import TensorFlow
    from .tflite_runtime import TfLite

    return [runtime for runtime in (TfLite(), TensorFlow()) if name in (None, runtime.name)]


def main() -> int:
    options = _arguments()
    with tempfile.TemporaryDirectory() as folder:
        tshape = Tshape(options.server, Path(folder) / "model")
        if options.write_doubts:
            from .doubts import generate_doubts

            options.write_doubts.write_text(generate_doubts(tshape, options.seed, options.rounds))
            tshape.stop()
            return 0
        tallies = [_compare(runtime, options, tshape, Path(folder)) for runtime in _runtimes(options.runtime)]
        tshape.stop()
    if not any(tally.graphs for tally in tallies):
        sys.exit("No operator has that name.")
    print(f"{sum(tally.faults for tally in tallies)} faults, in {sum(os.times()[:4]):.0f} s of processor time")
    return int(any(tally.faults for tally in tallies))


if __name__ == "__main__":
    sys.exit(main())
