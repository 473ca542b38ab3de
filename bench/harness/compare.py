"""Compares two revisions, by counts and by interleaved times."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench.harness import gate
from bench.harness.callgrind import count_all
from bench.harness.programs import ROOT, build_tshape, cache_folder, output_of
from bench.harness.report import Figure, Outcome, print_table
from bench.harness.timing import Clock, time_command
from bench.harness.uncertainty import CONFIDENCE, estimate

# Less than this is within what a different placement of code does.
LEAST_SLOWDOWN = 1.03


def program_of(revision: str | None) -> Path:
    """Of the working tree for None. A revision is built once, apart from the tree, and its program is kept."""
    if revision is None:
        return build_tshape()
    commit = output_of("git", "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    program = cache_folder("revisions") / commit
    if not program.exists():
        with tempfile.TemporaryDirectory() as scratch:
            tree, archive = Path(scratch, "tree"), Path(scratch, "tree.tar")
            output_of("git", "archive", f"--output={archive}", commit)
            shutil.unpack_archive(archive, tree, filter="tar")
            # Both sides get the user's own build flags.
            for flags in ROOT.glob("user.bazelrc"):
                shutil.copy(flags, tree)
            try:
                Path(shutil.copy(build_tshape(tree), program.with_suffix(".part"))).replace(program)
            finally:
                # Also ends the tree's Bazel server.
                subprocess.run([tree / "tools/bazelw", "clean", "--expunge"], cwd=tree, capture_output=True)
    return program


def paired_ratios(old: Callable[[], float], new: Callable[[], float], rounds: int) -> list[float]:
    """Each goes first in half of the rounds, so that neither gains by its place."""
    ratios = []
    for turn in range(rounds):
        times = {side: side() for side in ((old, new) if turn % 2 == 0 else (new, old))}
        ratios.append(times[new] / times[old])
    return ratios


def run(clock: Clock, rounds: int, only: str, old: str, new: str | None) -> Outcome:
    programs = program_of(old), program_of(new)
    cases = gate.cases(only)
    before, after = (count_all(program, cases) for program in programs)
    gate.print_counts(before, after)
    outcome = Outcome(failures=[str(change) for change in gate.changes(before, after) if change.is_worse])
    rows = []
    for case in cases:
        time_old, time_new = (partial(time_command, clock, 2, program, case) for program in programs)
        ratio = estimate(paired_ratios(time_old, time_new, rounds))
        interval = f"{ratio.low:.3f} to {ratio.high:.3f}"
        rows.append([case.name, f"{ratio.middle:.3f}", interval])
        outcome.figures.append(Figure(f"{case.name}, {new or 'the tree'} over {old}", ratio.middle, "times"))
        if ratio.low > LEAST_SLOWDOWN:
            outcome.failures.append(f"Slower: {case.name}: {clock} time is {interval} times what it was")
    print_table(["case", f"{clock} time, new over old", f"with {CONFIDENCE:.0%} confidence"], rows)
    return outcome
