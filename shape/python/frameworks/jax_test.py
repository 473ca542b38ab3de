"""JAX's exported and lowered functions. release/check_frameworks runs it."""

import collections
import pickle
import unittest

import jax
import numpy as np
import tshape

WEIGHTS = np.arange(512 * 512, dtype="float32").reshape(512, 512)


@jax.jit
def scores(tokens):
    return jax.nn.softmax(tokens @ WEIGHTS @ tokens.mT)


class JaxTest(unittest.TestCase):
    def test_an_exported_function_keeps_its_symbols(self):
        exported = jax.export.export(scores)(jax.ShapeDtypeStruct(jax.export.symbolic_shape("b,t,512"), "float32"))
        for given in exported, jax.export.deserialize(exported.serialize()):
            result = tshape.infer(given)
            self.assertEqual(
                (result.inputs["tokens"].shape, result.outputs[0].shape), (("b", "t", 512), ("b", "t", "t"))
            )

    def test_an_export_has_the_arguments_of_its_function(self):
        unused, x = jax.ShapeDtypeStruct((3,), "float32"), jax.ShapeDtypeStruct((2, 5), "float32")
        for platforms in ["cpu"], ["cpu", "tpu"]:
            result = tshape.infer(jax.export.export(jax.jit(lambda unused, x: x.T), platforms=platforms)(unused, x))
            self.assertEqual([port.shape for port in (*result.inputs, *result.outputs)], [(3,), (2, 5), (5, 2)])

    def test_a_lowered_function_has_no_weights(self):
        model = tshape.load(scores.lower(jax.ShapeDtypeStruct((2, 7, 512), "float32")))
        self.assertLess(len(pickle.dumps(model)), 50_000)
        self.assertEqual(model.infer({"tokens": (2, 7, 512)}).outputs[0].shape, (2, 7, 7))
        self.assertAlmostEqual(model.memory().weights.bytes, WEIGHTS.nbytes, delta=100)

    def test_the_token_of_an_ordered_effect_is_no_input(self):
        def logged(x):
            jax.debug.print("{}", x, ordered=True)
            return x.T

        lowered = jax.jit(logged).lower(jax.ShapeDtypeStruct((4, 6), "float32"))
        before = lowered.as_text()
        result = tshape.infer(lowered, (4, 6))
        self.assertEqual((result.inputs.keys(), [port.shape for port in result.outputs]), (["x"], [(6, 4)]))
        self.assertEqual(lowered.as_text(), before)

    def test_an_export_that_jax_cannot_serialize_is_an_error(self):
        x = jax.ShapeDtypeStruct((3,), "float32")
        exported = jax.export.export(jax.jit(lambda pair: pair.a * 2))(collections.namedtuple("Pair", "a b")(x, x))
        self.assertRaisesRegex(tshape.Error, "serialize", tshape.infer, exported)

    def test_says_what_to_do_with_a_jitted_function(self):
        self.assertRaisesRegex(TypeError, "jax.export.export", tshape.infer, scores)
