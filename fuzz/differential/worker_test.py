import os
import unittest

from .runtime import End, Outcome
from .worker import Worker


class Unreliable:
    def run(self, graph, model, feeds):
        for feed in feeds:
            if feed == "abort":
                os.abort()
            while feed == "spin":
                pass
            if feed == "raise":
                raise KeyError(feed)
            yield Outcome(End.RAN)


class WorkerTest(unittest.TestCase):
    def setUp(self):
        self.worker = Worker(Unreliable())
        self.addCleanup(self.worker.stop)

    def test_goes_on_after_a_crash_and_a_hang(self):
        for feeds, ends in [
            (["a", "abort", "b"], [End.RAN, End.CRASHED]),
            (["spin"], [End.CRASHED]),
            (["a", "b"], [End.RAN, End.RAN]),
        ]:
            self.assertEqual([outcome.end for outcome in self.worker.run(None, None, feeds)], ends)

    def test_a_fault_of_the_harness_is_no_crash(self):
        with self.assertRaisesRegex(RuntimeError, "KeyError"):
            self.worker.run(None, None, ["raise"])
