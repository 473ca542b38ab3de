import operator
import pickle
import random
import unittest

import tshape
from tshape import Expr

h, w = Expr("h"), Expr("w")


class ExprTest(unittest.TestCase):
    def test_prints_as_the_reports_do(self):
        self.assertEqual(repr(((h + 1) // 2 + 1) // 2), "(h + 3)//4")
        self.assertEqual(str(Expr(" h*2 + h ")), "3*h")
        self.assertEqual(f"{h:>3} {w:d}", "  h w")
        self.assertEqual((h * w + 1).symbols, ("h", "w"))

    def test_a_constant_result_is_an_int(self):
        self.assertIs(type(h + 1 - h), int)
        self.assertEqual(tshape.minimum(h, 1), 1)

    def test_arithmetic_agrees_with_integers(self):
        chance = random.Random(1)
        steps = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]
        steps += [tshape.minimum, tshape.maximum, lambda a, b: abs(a - b), lambda a, b: sum(divmod(a, b)) + (a > b)]
        for _ in range(300):
            sizes = {"h": chance.randint(1, 50), "w": chance.randint(1, 50)}
            pairs = [(h, sizes["h"]), (w, sizes["w"]), *((n, n) for n in chance.sample(range(-9, 9), 2))]
            for step in chance.choices(steps, k=3):
                (a, x), (b, y) = chance.choices(pairs, k=2)
                if y != 0:
                    pairs.append((step(a, b), step(x, y)))
            formula, value = pairs[-1]
            self.assertEqual(formula.evaluate(**sizes) if isinstance(formula, Expr) else formula, value)

    def test_equality_is_of_formulas(self):
        self.assertEqual((h * w, 3), (w * h, 3))
        self.assertEqual((h + h, w), ("2*h", "w"))
        self.assertEqual(len({h * w, w * h, h}), 2)
        for other in w, 3, None, "h w", "\ud800", 1.0:
            self.assertNotEqual(h, other)
            self.assertFalse(h == other)

    def test_an_order_is_a_bool_only_if_it_always_holds(self):
        self.assertIs(h >= 1, True)
        self.assertIs(h + w < h, False)
        with self.assertRaisesRegex(TypeError, "depends on the sizes"):
            max(h, w)

    def test_conditions_combine_and_evaluate(self):
        condition = (h % 4 == 0) & ((h > 8) | (w == 1)) & True
        self.assertEqual(condition.symbols, ("h", "w"))
        self.assertEqual({h > 2, h >= 3}, {"h >= 3"})
        self.assertNotEqual(h > 2, h > 3)
        self.assertEqual([condition.evaluate(h=n, w=2) for n in (8, 12, 13)], [False, True, False])

    def test_what_has_no_value_is_an_error(self):
        for call, message in [
            (lambda: h.evaluate(w=1), "h needs a value"),
            (lambda: h.evaluate(h=0), "h is at least 1, not 0"),
            (lambda: (h // (w - 1)).evaluate(h=1, w=1), "divides by zero"),
            (lambda: (h * h).evaluate(h=2**40), "64 bits"),
            (lambda: h.evaluate(h=2**70), "64 bits"),
            (lambda: Expr("h w"), "unexpected `w`"),
            (lambda: Expr("if"), "if"),
        ]:
            with self.assertRaisesRegex(tshape.Error, message):
                call()
        for call in lambda: h / 2, lambda: range(h), lambda: h + 0.5, lambda: h.evaluate(h=1.5):
            self.assertRaises(TypeError, call)

    def test_a_size_that_data_decides_may_be_zero(self):
        self.assertEqual(tshape.maximum(Expr("_u0"), 1).evaluate(_u0=0), 1)

    def test_pickles(self):
        self.assertEqual(pickle.loads(pickle.dumps((h // 2, h > 2))), ("h//2", "h >= 3"))
