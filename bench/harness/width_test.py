import io
import unittest
from contextlib import redirect_stdout

from bench.harness.width import Cell, judge_writers


class WidthTest(unittest.TestCase):
    def test_only_a_binary_file_is_held_to_four_times_infer(self):
        seconds = {"`infer`": 1.0, "`annotate -o out`": 4.0, "`resize -i INTEGERS -o out`": 5.0, "`memory`": 9.0}
        cells = [Cell(work, model, time, 10) for work, time in seconds.items() for model in ("a.tflite", "a.json")]
        with redirect_stdout(io.StringIO()):
            outcome = judge_writers(cells)
        self.assertEqual(
            outcome.failures, ["`resize -i INTEGERS -o out` of a.tflite takes 5.00 times as long as `infer`."]
        )
