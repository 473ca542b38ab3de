import unittest

from bench.harness.history import Record
from bench.harness.plot import page
from bench.harness.report import Figure


def record(value, machine="m", name="load"):
    return Record("now", "abc", machine, "peers", [Figure(name, value, "s")])


class PlotTest(unittest.TestCase):
    def test_runs_of_a_figure_form_one_line(self):
        html = page([record(0.002), record(0.001), record(0)], "")
        self.assertIn('points="6,6 160,45 314,84"', html)
        self.assertIn("1.00 ms at abc", html)

    def test_machines_are_drawn_apart(self):
        self.assertEqual(page([record(1), record(2, machine="other")], "").count("<svg"), 2)

    def test_figures_can_be_chosen(self):
        self.assertEqual(page([record(1), record(2, name="infer")], "inf").count("<svg"), 1)
        with self.assertRaisesRegex(ValueError, "no such figures"):
            page([record(1)], "inf")

    def test_names_stay_text(self):
        self.assertNotIn("<script>", page([record(1, machine="<script>", name="<script>")], ""))
