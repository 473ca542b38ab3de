"""TensorFlow's functions and SavedModels, and tf-keras. release/check_frameworks runs it."""

import pickle
import tempfile
import unittest

import tensorflow as tf
import tf_keras
import tshape


def shapes(ports):
    return {name: port.shape for name, port in ports.items()}


class Scorer(tf.Module):
    def __init__(self):
        self.kernel = tf.Variable(tf.ones((3, 4)))
        self.table = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(["a"], [1]), 0)

    @tf.function(input_signature=[tf.TensorSpec((None, 3), name="Features")])
    def score(self, x):
        return {"scores": x @ self.kernel, "best": tf.argmax(x, 1)}

    @tf.function(input_signature=[tf.TensorSpec((None, None), tf.string)])
    def look_up(self, words):
        return {"ids": self.table.lookup(words)}


class FunctionTest(unittest.TestCase):
    def test_takes_a_function_with_a_signature_or_a_concrete_one(self):
        scorer = Scorer()
        for function in scorer.score, scorer.score.get_concrete_function():
            result = tshape.infer(function)
            self.assertEqual(shapes(result.inputs), {"Features": ("batch", 3)})
            self.assertEqual(shapes(result.outputs), {"best": ("batch",), "scores": ("batch", 4)})
            self.assertTrue(result.complete)

    def test_traces_any_other_at_the_given_shapes(self):
        @tf.function
        def pairs(z, a, twice=True):
            return tf.reshape(z, (-1, 2)), None, tf.gather(z, a)

        self.assertRaisesRegex(tshape.Error, "declares no inputs", tshape.infer, pairs)
        for given in ["[n]", "i32[k]"], ["[n]", {"a": "i32[k]"}]:
            self.assertEqual(shapes(tshape.infer(pairs, *given).outputs), {"output_0": ("n//2", 2), "output_1": ("k",)})
        self.assertEqual(tshape.infer(pairs, tf.ones(6), tf.constant([1])).outputs[0].shape, (3, 2))
        self.assertEqual(tshape.infer(tf.function(lambda: tf.ones((2, 3)))).outputs[0].shape, (2, 3))

    def test_an_output_keeps_a_name_that_a_node_has_too(self):
        function = tf.function(lambda x: {"both": tf.concat([x, x], 0, name="both")[1:]})
        self.assertEqual(shapes(tshape.infer(function, "x=[n]").outputs), {"both": ("2*n - 1",)})

    def test_keeps_the_captured_tensors_that_may_be_sizes(self):
        target, weights = tf.constant([-1, 600]), tf.ones((600, 600))
        model = tshape.load(tf.function(lambda x: tf.reshape(x, target) @ weights), inputs="[n]")
        self.assertEqual(shapes(model.infer("[n]").outputs), {"output_0": ("n//600", 600)})
        self.assertLess(len(pickle.dumps(model)), 5000)

    def test_a_variable_is_not_taken_for_a_constant(self):
        size, growing = tf.Variable(3), tf.Variable([1.0], shape=[None])
        result = tshape.infer(tf.function(lambda: (tf.range(size), growing + 1)))
        self.assertEqual([isinstance(port.shape[0], int) for port in result.outputs], [False, False])

    def test_keeps_an_assertion_and_an_unused_input(self):
        @tf.function
        def short(unused, x):
            tf.debugging.assert_less(tf.shape(x)[0], 9)

        self.assertEqual(tshape.sizes(short, "[k]", "[n]").constraints[0].expr, "n <= 8")

    def test_knows_that_a_function_must_be_compiled(self):
        def count(x, *, scale):
            return scale * tf.range(tf.random.uniform((), 1, 9, tf.int32)), x

        for must, warnings in (False, 0), (True, 1):
            result = tshape.infer(tf.function(count, jit_compile=must), "[n]", {"scale": "i32[]"})
            self.assertEqual((len(result.diagnostics), result.inputs.keys()), (warnings, ["x", "scale"]))
        self.assertRaises(tf.errors.InvalidArgumentError, tf.function(count, jit_compile=True), tf.ones(2), scale=1)

    def test_takes_a_loaded_saved_model(self):
        scorer = Scorer()
        with tempfile.TemporaryDirectory() as folder:
            tf.saved_model.save(scorer, folder, {"serving_default": scorer.score, "words": scorer.look_up})
            loaded = tf.saved_model.load(folder)
            for key in None, "words":
                live, saved = tshape.load(loaded, signature=key), tshape.load(folder, signature=key)
                self.assertEqual(live.signature, saved.signature)
                self.assertEqual(
                    (live.infer().inputs, live.infer().outputs), (saved.infer().inputs, saved.infer().outputs)
                )
        self.assertEqual(tshape.infer(loaded.score).outputs["scores"].shape, ("batch", 4))
        self.assertRaisesRegex(tshape.Error, "words", tshape.load, loaded, signature="other")
        self.assertRaisesRegex(TypeError, "only a file", tshape.signatures, loaded)
        self.assertRaisesRegex(TypeError, "one of its methods", tshape.infer, scorer)

    def test_a_function_is_known_only_at_the_integers_that_it_was_traced_at(self):
        function = tf.function(lambda a, b: (tf.zeros(a.shape[0]), b))
        model = tshape.load(function, inputs={1: "n,2", 0: (3,)})
        self.assertEqual([port.shape for port in model.infer({1: (5, 2)}).outputs], [(3,), (5, 2)])
        self.assertRaisesRegex(tshape.Error, "was traced as", model.infer, (4,))


class TfKerasTest(unittest.TestCase):
    def test_says_which_sizes_a_model_takes(self):
        layers = tf_keras.layers
        image, ragged = tf_keras.Input((None, None, 3), name="image"), tf_keras.Input((None,), ragged=True)
        up = layers.UpSampling2D()(layers.Conv2D(4, 3, strides=2, padding="same")(image))
        mask = layers.Concatenate(name="mask")([up, image])
        answer = tshape.sizes(tf_keras.Model(image, mask))
        self.assertEqual(shapes(answer.outputs), {"mask": ("batch", "height", "width", 7)})
        self.assertEqual({str(one.expr) for one in answer.constraints}, {"height % 2 == 0", "width % 2 == 0"})
        self.assertEqual(len(tshape.infer(tf_keras.Model(ragged, ragged.to_tensor())).outputs[0].shape), 2)

    def test_takes_a_sequential_model(self):
        model = tf_keras.Sequential([tf_keras.layers.LSTM(4, return_sequences=True, input_shape=(None, 3))])
        self.assertEqual(tshape.infer(model, "b,t,3").outputs[0].shape, ("b", "t", 4))
