"""Checks many graphs in one runtime, and prints each kind of finding once."""

import re
from collections.abc import Collection

from .check import Case, Checker
from .compare import FAULTS, Kind, Verdict
from .exclusions import exclusion_of
from .generate import Generator
from .row import row
from .shrink import shrink
from .tally import Tally


class Campaign:
    def __init__(self, generator: Generator, checker: Checker, shown: Collection[Kind]) -> None:
        """`shown` are the verdicts to print beside faults."""
        self.tally = Tally()
        self._generator = generator
        self._checker = checker
        self._shown = (*FAULTS, *shown)
        self._printed: set[tuple[str, Kind, str]] = set()

    def check(self, subject: str, number: int) -> None:
        trial = self._generator.trial(subject, number)
        cases = self._checker.check(trial.graph, trial.bindings)
        if any(case.fault and not exclusion_of(case) for case in cases):
            # An earlier graph may have spoiled the worker's memory.
            self._checker.worker.stop()
            cases = self._checker.check(trial.graph, trial.bindings)
        self.tally.graphs += 1
        for case in cases:
            self.tally.add(case, exclusion_of(case) if case.fault else None)
            if (verdict := self._finding(case)) is not None:
                self._print(subject, number, case, verdict)

    def _finding(self, case: Case) -> Verdict | None:
        if case.fault is not None:
            return None if exclusion_of(case) else case.fault
        return case.concrete if case.concrete.kind in self._shown else None

    def _print(self, subject: str, number: int, case: Case, verdict: Verdict) -> None:
        key = (subject, verdict.kind, _gist(verdict))
        if key in self._printed:
            return
        self._printed.add(key)

        def keeps(smaller: Case) -> bool:
            found = self._finding(smaller)
            return found is not None and (subject, found.kind, _gist(found)) == key

        if verdict.kind in FAULTS:
            case = shrink(case, self._checker.check, keeps)
        detail = (self._finding(case) or verdict).detail.strip().partition("\n")[0]
        print(f"{verdict.kind} in {subject}/{number}: {detail}\n  {row(case)}", flush=True)


def _gist(verdict: Verdict) -> str:
    """The words of a finding without its sizes and names."""
    if verdict.kind is Kind.WRONG_CONSTRAINT:
        return ""
    return " ".join(re.findall(r"\b[A-Za-z_]{3,}\b", verdict.detail)[:8])
