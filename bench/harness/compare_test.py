import unittest

from bench.harness.compare import paired_ratios


class CompareTest(unittest.TestCase):
    def test_the_sides_take_turns_to_go_first(self):
        order = []
        ratios = paired_ratios(lambda: order.append("o") or 2, lambda: order.append("n") or 3, 4)
        self.assertEqual("".join(order), "onnoonno")
        self.assertEqual(ratios, [1.5] * 4)
