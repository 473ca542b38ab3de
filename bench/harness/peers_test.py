import io
import unittest
from contextlib import redirect_stdout

from bench.harness.peers import Row, summarise


class PeersTest(unittest.TestCase):
    def test_the_ratio_is_of_each_side_at_its_best(self):
        rounds = {"a": [Row("w", 0.002, 0.03, 10), Row("w", 0.004, 0.024, 10)], "b": [Row("w", 2e7, 4e8, 30, "B")]}
        with redirect_stdout(io.StringIO()) as table:
            outcome = summarise(rounds)
        self.assertIn("| a | 2.00 ms | 24.0 ms | 12.0 | 6.00 to 15.0 | 10 |", table.getvalue())
        self.assertIn("| b | 20.0 MB | 400 MB | 20.0 | 20.0 to 20.0 | 30, **missed** |", table.getvalue())
        self.assertEqual(outcome.failures, ["b is at 20.0 times, and its goal is 30."])
