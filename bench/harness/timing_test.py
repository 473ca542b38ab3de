import json
import unittest

from bench.harness.timing import read_stages


def report(*runs):
    defaults = {"name": "Load", "run_type": "iteration", "time_unit": "ms", "real_time": 9, "cpu_time": 9}
    return json.dumps({"benchmarks": [defaults | run for run in runs]})


class TimingTest(unittest.TestCase):
    def test_the_least_repetition_counts(self):
        text = report({"real_time": 4}, {"cpu_time": 2}, {"run_type": "aggregate", "real_time": 0})
        self.assertEqual(read_stages(text, "wall"), {"Load": 0.004})
        self.assertEqual(read_stages(text, "cpu"), {"Load": 0.002})

    def test_a_failed_stage_has_no_time(self):
        with self.assertRaisesRegex(ValueError, "Load: refused"):
            read_stages(report({"error_occurred": True, "error_message": "refused"}), "wall")
