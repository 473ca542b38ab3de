import json
import tempfile
import unittest
from pathlib import Path

from bench.harness import gate
from bench.harness.programs import ROOT

COUNTS = {"instructions": 1000, "allocations": 100, "with_glibc": 2000}


class GateTest(unittest.TestCase):
    def test_small_changes_pass(self):
        for change in [{}, {"instructions": 1029}, {"instructions": 920}, {"allocations": 104}, {"with_glibc": 1001}]:
            with self.subTest(change):
                self.assertEqual(gate.judge({"a": COUNTS}, {"a": COUNTS | change}), [])

    def test_large_changes_are_named(self):
        for change, message in [
            ({"instructions": 1031}, "Slower: b: instructions 1,000 -> 1,031 (+3.1%)"),
            ({"allocations": 106}, "Slower: b: allocations 100 -> 106 (+6.0%)"),
            ({"with_glibc": 4000}, "Slower: b: with_glibc 2,000 -> 4,000 (+100.0%)"),
            ({"instructions": 800}, "Faster: b: instructions 1,000 -> 800 (-20.0%)"),
        ]:
            with self.subTest(change):
                failure, advice = gate.judge({"a": COUNTS, "b": COUNTS}, {"a": COUNTS, "b": COUNTS | change})
                self.assertEqual(failure, message)
                self.assertIn("--update", advice)

    def test_a_new_case_needs_a_baseline(self):
        self.assertEqual(gate.judge({}, {"a": COUNTS})[0], "Not in the baseline: a")

    def test_the_baseline_holds_exactly_the_cases(self):
        baseline = json.loads((ROOT / "bench/baseline.json").read_text())
        self.assertCountEqual(baseline, [case.name for case in gate.cases("")])

    def test_a_written_baseline_is_json(self):
        counts = {'a "b"': COUNTS, "c": COUNTS}
        with tempfile.TemporaryDirectory() as folder:
            gate.write_baseline(Path(folder, "baseline"), counts)
            self.assertEqual(json.loads(Path(folder, "baseline").read_text()), counts)
