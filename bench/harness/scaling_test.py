import unittest

from bench.harness.scaling import SIZES, Cost, growth_failures


class ScalingTest(unittest.TestCase):
    def test_a_fixed_cost_and_a_linear_one_pass(self):
        self.assertEqual(growth_failures("m", [Cost(n, 5000 + n, 10**6 + n) for n in SIZES]), [])

    def test_a_fixed_cost_does_not_hide_a_quadratic_one(self):
        [failure] = growth_failures("m", [Cost(n, 50_000 + n + n * n / 50_000, n) for n in SIZES])
        self.assertIn("m: the time for a node grows", failure)

    def test_memory_is_held_to_a_size_for_each_node(self):
        self.assertEqual(growth_failures("m", [Cost(n, n, 400 * n) for n in SIZES]), [])
        [failure] = growth_failures("m", [Cost(n, n, 401 * n) for n in SIZES])
        self.assertEqual(failure, "m: a node takes 401 B of private memory, and the goal is 400 B.")
