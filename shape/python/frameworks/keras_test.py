"""Keras 3, on the backend that KERAS_BACKEND names. release/check_frameworks runs it."""

import pickle
import sys
import tempfile
import unittest
from unittest import mock

import keras
import numpy as np
import tshape
from keras import layers, ops


def setUpModule():
    # JAX would compile a program for each random weight, which takes longer than all else.
    for kind in keras.initializers.VarianceScaling, keras.initializers.RandomUniform:
        zeros = mock.patch.object(kind, "__call__", lambda self, shape, dtype=None: np.zeros(shape, dtype))
        unittest.enterModuleContext(zeros)


class Up(layers.Layer):
    def call(self, low, skip):
        return ops.concatenate([ops.repeat(ops.repeat(low, 2, axis=1), 2, axis=2), skip], axis=-1)

    def compute_output_shape(self, low_shape, skip_shape):
        return (*skip_shape[:-1], low_shape[-1] + skip_shape[-1])


def unet():
    image = keras.Input((None, None, 3), name="image")
    first = layers.Conv2D(8, 3, padding="same")(image)
    second = layers.Conv2D(16, 3, padding="same")(layers.MaxPooling2D()(first))
    bottom = layers.Dropout(0.5)(layers.BatchNormalization()(layers.MaxPooling2D()(second)))
    up = layers.Concatenate()([layers.Conv2DTranspose(8, 2, strides=2)(bottom), second])
    return keras.Model(image, layers.Conv2D(2, 1, name="mask")(Up()(up, first)))


class Pair(keras.Model):
    def __init__(self):
        super().__init__()
        self.dense = layers.Dense(5)

    def call(self, left, right):
        return self.dense(ops.concatenate([left, right], axis=1))


def shapes(ports):
    return [port.shape for port in ports]


class KerasTest(unittest.TestCase):
    def assert_agrees_with_runs(self, model, runs):
        loaded = tshape.load(model)
        for shape in runs:
            try:
                expected = [tuple(model(np.zeros(shape, "float32")).shape)]
            except Exception:
                expected = None
            with self.subTest(shape):
                if expected:
                    self.assertEqual(shapes(loaded.infer(shape).outputs), expected)
                else:
                    self.assertRaises(tshape.ShapeError, loaded.infer, shape)

    def test_says_which_sizes_a_unet_takes(self):
        model = unet()
        answer = tshape.sizes(model)
        self.assertEqual(answer.inputs["image"].shape, ("batch", "height", "width", 3))
        self.assertEqual(shapes(answer.outputs), [("batch", "height", "width", 2)])
        self.assertEqual({str(one.expr) for one in answer.ordinary}, {"height % 4 == 0", "width % 4 == 0"})
        self.assertEqual((answer.complete, answer.diagnostics), (True, ()))
        answer = tshape.sizes(model, (1, 250, 256, 3))
        self.assertEqual((answer.valid, answer.nearest_above), (False, {"height": 252}))
        self.assert_agrees_with_runs(model, [(2, 8, 4, 3), (2, 6, 4, 3)])

    def test_a_sum_broadcasts_a_size_of_1(self):
        x = keras.Input((None, 2))
        model = keras.Model(x, layers.MaxPooling1D()(x) + layers.MaxPooling1D(padding="same")(x))
        self.assert_agrees_with_runs(model, [(1, length, 2) for length in (2, 3, 4, 5)])

    def test_many_windows_stay_quick(self):
        windows = [layers.Conv1D(1, 3, strides=1 + i % 2) for i in range(14)]
        answer = tshape.sizes(keras.Sequential([keras.Input((None, 1)), *windows]), (1, 509, 1))
        self.assertEqual((answer.valid, max(answer.smallest.values())), (True, 509))

    def test_inputs_and_outputs_keep_their_order(self):
        z, a, unused = (keras.Input((size,), name=name) for size, name in [(2, "z"), (3, "a"), (4, "unused")])
        model = keras.Model([z, unused, a], [layers.Dense(7, name="y")(z), layers.Dense(6, name="b")(a), unused])
        result = tshape.infer(model, (5, 2), (5, 4), {"a": (5, 3)})
        self.assertEqual(result.inputs.keys(), ["z", "unused", "a"])
        self.assertEqual(shapes(result.outputs), [(5, 7), (5, 6), (5, 4)])

    def test_a_sequential_takes_other_sizes_than_those_of_its_first_call(self):
        model = keras.Sequential([layers.UpSampling1D(), layers.Flatten()])
        model(np.zeros((3, 4, 2)))
        self.assertEqual(shapes(tshape.infer(model).outputs), [(3, 16)])
        self.assertEqual(shapes(tshape.infer(model, (5, 6, 2)).outputs), [model(np.zeros((5, 6, 2))).shape])

    def test_takes_a_dict_of_inputs(self):
        ids, scale = keras.Input((None,), dtype="int32", name="ids"), keras.Input((1, 1), name="a-scale")
        model = keras.Model({"ids": ids, "a-scale": scale}, layers.Embedding(50, 4)(ids) * scale)
        result = tshape.infer(model, "b,1,1", {"ids": "b,n"})
        self.assertEqual((result.inputs["ids"].dtype, shapes(result.outputs)), ("int32", [("b", "n", 4)]))

    def test_leaves_the_weights_out_and_counts_them(self):
        model = tshape.load(keras.Sequential([keras.Input((500,)), layers.Dense(500), layers.Dense(500)]))
        self.assertLess(len(pickle.dumps(model)), 50_000)
        memory = pickle.loads(pickle.dumps(model)).memory((1, 500))
        self.assertAlmostEqual(memory.weights.bytes + memory.variables.bytes, 2 * 4 * 501 * 500, delta=100)
        with tempfile.TemporaryDirectory() as folder:
            self.assertRaisesRegex(tshape.Error, "without its weights", model.annotate, out=f"{folder}/out")

    def test_traces_a_subclass_at_the_given_shapes(self):
        model = Pair()
        self.assertRaisesRegex(tshape.Error, "not built", tshape.infer, model, "b,n,3", "b,m,3")
        model(ops.ones((1, 2, 3)), ops.ones((1, 2, 3)))
        self.assertRaisesRegex(tshape.Error, "declares no inputs", tshape.infer, model)
        for given in ["b,n,3", "b,m,3"], {"right": "b,m,3", "left": "b,n,3"}:
            self.assertEqual(shapes(tshape.infer(model, inputs=given).outputs), [("b", "m + n", 5)])
        self.assertEqual(shapes(tshape.load(model, inputs=["b,n,3"] * 2).infer("1,2,3", "1,2,3").outputs), [(1, 4, 5)])

    def test_the_line_that_a_keras_file_gives_works(self):
        with tempfile.TemporaryDirectory() as folder:
            for path in f"{folder}/model.keras", f"{folder}/model.h5":
                keras.Sequential([keras.Input((None, 2)), layers.Conv1D(1, 5)]).save(path)
                line = r"tshape\.sizes\(keras\.models\.load_model\(path\)\)"
                self.assertRaisesRegex(tshape.Error, line, tshape.sizes, path)
                self.assertEqual(tshape.sizes(keras.models.load_model(path)).outputs[0].shape[2], 1)

    def test_imports_no_other_framework(self):
        model = keras.Sequential([keras.Input((2,)), layers.Dense(1)])
        before = set(sys.modules)
        tshape.infer(model)
        self.assertEqual({"jax", "onnx", "tensorflow", "tf_keras", "torch"} & (sys.modules.keys() - before), set())

    def test_a_table_of_positions_limits_the_length(self):
        class Positions(layers.Layer):
            def build(self, shape):
                self.table = self.add_weight(shape=(64, 2))

            def call(self, x):
                return x + self.table[: ops.shape(x)[1]]

            def compute_output_shape(self, shape):
                return shape

        model = tshape.load(keras.Sequential([keras.Input((None, 2)), Positions()]))
        self.assertEqual([model.sizes((1, length, 2)).valid for length in (64, 65)], [True, False])

    def test_falls_back_on_the_given_shapes(self):
        class Halves(layers.Layer):
            def call(self, x):
                return x[:, : int(x.shape[1] * 0.5)]

            def compute_output_shape(self, shape):
                return shape

        model = keras.Sequential([keras.Input((None, 2)), Halves()])
        self.assertRaisesRegex(tshape.Error, "Give shapes at which it can", tshape.infer, model)
        self.assertEqual(shapes(tshape.infer(model, "b,8,2").outputs), [("b", 4, 2)])

    def test_a_loaded_model_answers_only_about_what_it_can_trace(self):
        model = keras.Sequential([layers.MaxPooling1D(padding="same"), layers.Flatten()])
        model(np.zeros((1, 8, 1)))
        loaded = tshape.load(model)
        self.assertEqual(shapes(loaded.infer((2, 9, 1)).outputs), [(2, 5)])
        self.assertIs(pickle.loads(pickle.dumps(loaded.sizes((2, 9, 1)))).valid, True)
        self.assertRaisesRegex(tshape.Error, "was traced as", loaded.infer, "1,n,1")
        self.assertRaisesRegex(tshape.Error, "was traced as", pickle.loads(pickle.dumps(loaded)).infer, (1, 9, 1))

    def test_a_size_that_keras_refuses_is_an_error(self):
        x = keras.Input((8, 1))
        self.assertRaises(tshape.Error, tshape.infer, keras.Model(x, layers.MaxPooling1D(padding="same")(x)), (1, 9, 1))
        model = keras.Sequential([keras.Input((None, 1)), layers.Cropping1D(2)])
        self.assertRaisesRegex(tshape.Error, r"refuses the shapes \[1,4,1\]", tshape.infer, model, (1, 4, 1))

    def test_follows_a_layer_that_branches_on_shapes(self):
        class Fit(layers.Layer):
            def call(self, a, b):
                return ops.concatenate([a if a.shape[1] == b.shape[1] else a[:, :1], b], axis=1)

            def compute_output_shape(self, a_shape, b_shape):
                return a_shape

        a, b = keras.Input((None,)), keras.Input((None,))
        model = tshape.load(keras.Model([a, b], Fit()(a, b)))
        self.assertEqual([model.infer((1, 3), (1, n)).outputs[0].shape for n in (3, 2)], [(1, 6), (1, 3)])
        self.assertRaisesRegex(tshape.Error, "an integer for every size", model.infer, "b,n", "b,m")
        self.assertRaisesRegex(tshape.Error, "an integer for every size", pickle.dumps, model)

    def test_a_center_crop_enlarges_a_small_image(self):
        model = keras.Sequential([keras.Input((None, None, 1)), layers.CenterCrop(4, 4)])
        self.assertEqual(shapes(tshape.infer(model, (1, 3, 3, 1)).outputs), [(1, 4, 4, 1)])
        self.assertRaises(tshape.Error, tshape.infer, model)

    def test_each_input_has_its_own_batch(self):
        a, b = keras.Input((4,)), keras.Input((4,))
        model = tshape.load(keras.Model([a, b], ops.matmul(a, ops.transpose(b))))
        self.assertEqual(shapes(model.infer("n,4", "m,4").outputs), [("n", "m")])
        self.assertIs(model.sizes((2, 4), (3, 4)).valid, True)

    def test_adds_inputs_with_their_own_open_sizes(self):
        a, b = keras.Input((None, 2)), keras.Input((None, 2))
        model = tshape.load(keras.Model([a, b], layers.Add()([a, b])))
        self.assertEqual([model.sizes((1, n, 2), (1, 3, 2)).valid for n in (1, 2, 3)], [True, False, True])

    def test_a_shape_goes_to_the_input_at_its_position(self):
        a, b = keras.Input((4,), batch_size=2), keras.Input((4,), batch_size=2)
        model = keras.Model([a, b], [layers.Reshape((2, 2))(a), layers.Reshape((2, 2))(b)])
        for given in {1: "n,4"}, "@1=n,4":
            self.assertEqual(shapes(tshape.infer(model, given).outputs), [(2, 2, 2), ("n", 2, 2)])
        pair = Pair()
        pair(ops.ones((1, 2, 3)), ops.ones((1, 2, 3)))
        self.assertEqual(shapes(tshape.infer(pair, {1: "b,n,3", 0: "b,2,3"}).outputs), [("b", "n + 2", 5)])
        self.assertRaisesRegex(tshape.Error, "input @0", tshape.infer, pair, {1: "b,n,3"})

    @unittest.skipUnless(keras.backend.backend() == "jax", "of the JAX backend")
    def test_a_layer_may_use_the_methods_of_a_ufunc(self):
        largest = layers.Lambda(lambda x: sys.modules["jax"].numpy.maximum.reduce(x, axis=2), output_shape=(None,))
        model = keras.Sequential([keras.Input((None, 2)), largest])
        self.assertEqual(shapes(tshape.infer(model, "b,n,2").outputs), [("b", "n")])

    @unittest.skipUnless(keras.backend.backend() == "jax", "of the JAX backend")
    def test_attention_between_inputs_logs_nothing(self):
        a, b = keras.Input((None, 2)), keras.Input((None, 2))
        model = keras.Model([a, b], layers.MultiHeadAttention(1, 2)(a, b))
        with self.assertNoLogs("absl", "ERROR"):
            self.assertEqual(shapes(tshape.infer(model, "b,n,2", "b,m,2").outputs), [("b", "n", 2)])

    @unittest.skipUnless(keras.backend.backend() == "jax", "of the JAX backend")
    def test_leaves_jax_as_it_was(self):
        jax = sys.modules["jax"]
        before = dict(vars(jax.numpy)), dict(vars(jax.core.Tracer))
        tshape.infer(keras.Sequential([keras.Input((2,)), layers.Dense(1)]))
        self.assertEqual((dict(vars(jax.numpy)), dict(vars(jax.core.Tracer))), before)

    def test_counts_the_cost_of_resnet_50(self):
        model = keras.applications.ResNet50(weights=None)
        cost = tshape.cost(model, (1, 224, 224, 3))
        self.assertEqual((cost.macs, cost.parameters, cost.unknown), (3_857_973_248, model.count_params(), ()))

    def test_the_cost_of_a_recurrent_layer_counts_its_steps(self):
        model = keras.Sequential([keras.Input((None, 2)), layers.LSTM(3)])
        self.assertEqual(tshape.cost(model, (5, 7, 2)).macs, 5 * 7 * 4 * 3 * (2 + 3))
