"""PyTorch's ONNXProgram, and Keras on its backend. release/check_frameworks runs it."""

import pickle
import unittest

import keras
import torch
import tshape


class TorchTest(unittest.TestCase):
    def test_takes_an_onnx_program_without_its_weights(self):
        module = torch.nn.Sequential(torch.nn.Conv1d(128, 128, 5), torch.nn.Flatten()).eval()
        self.assertRaisesRegex(TypeError, "torch.onnx.export", tshape.infer, module)
        sizes = ({0: "batch", 2: "t"},)
        program = torch.onnx.export(module, (torch.ones(2, 128, 9),), dynamo=True, dynamic_shapes=sizes, verbose=False)
        model, whole = tshape.load(program), tshape.load(program.model_proto)
        self.assertLess(len(pickle.dumps(model)), 50_000)
        self.assertEqual(model.infer().outputs[0].shape, ("batch", 128 * (tshape.Expr("t") - 4)))
        self.assertEqual((model.infer(), model.memory()), (whole.infer(), whole.memory()))

    def test_refuses_keras_on_this_backend(self):
        model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
        self.assertRaisesRegex(tshape.Error, "torch backend", tshape.infer, model)
