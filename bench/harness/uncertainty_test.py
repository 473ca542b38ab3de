import unittest
from math import inf
from random import Random

from bench.harness.uncertainty import Estimate, estimate


class UncertaintyTest(unittest.TestCase):
    def test_the_interval_is_that_of_the_tables(self):
        for count, low, high in [(8, 1, 8), (12, 2, 11), (16, 3, 14), (30, 8, 23)]:
            with self.subTest(count):
                self.assertEqual(estimate(list(range(count, 0, -1))), Estimate(low, (count + 1) / 2, high))

    def test_too_few_rounds_prove_nothing(self):
        self.assertEqual(estimate([2] * 7), Estimate(0, 2, inf))

    def test_noise_is_seldom_taken_for_a_change(self):
        random = Random(0)
        estimates = [estimate([random.lognormvariate(0, 1) for _ in range(16)]) for _ in range(1000)]
        self.assertLessEqual(sum(not each.low <= 1 <= each.high for each in estimates), 10)
