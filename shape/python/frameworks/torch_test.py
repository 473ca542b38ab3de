"""PyTorch's ONNXProgram, and Keras on its backend. release/check_frameworks runs it."""

import pickle
import unittest

import keras
import torch
import tshape
from torch.utils.flop_counter import FlopCounterMode


class Mixed(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.down = torch.nn.Conv1d(4, 8, 3, stride=2, groups=2)
        self.up = torch.nn.ConvTranspose1d(8, 6, 4, stride=3, groups=2)
        self.project = torch.nn.Linear(6, 10)

    def forward(self, x):
        tokens = self.project(self.up(self.down(x)).mT)
        return torch.einsum("bqd,bkd->bqk", tokens, tokens).softmax(-1) @ tokens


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

    def test_cost_agrees_with_the_counter_of_pytorch(self):
        module = Mixed().eval()
        sizes = ({0: "batch", 2: "t"},)
        program = torch.onnx.export(module, (torch.ones(2, 4, 9),), dynamo=True, dynamic_shapes=sizes, verbose=False)
        formula = tshape.cost(program).macs
        for batch, t in (1, 7), (3, 20):
            with FlopCounterMode(display=False) as counter:
                module(torch.ones(batch, 4, t))
            cost = tshape.cost(program, (batch, 4, t))
            self.assertEqual(2 * cost.macs, counter.get_total_flops())
            self.assertEqual(eval(str(formula), {"batch": batch, "t": t}), cost.macs)
            self.assertEqual(cost.parameters, sum(weights.numel() for weights in module.parameters()))

    def test_refuses_keras_on_this_backend(self):
        model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
        self.assertRaisesRegex(tshape.Error, "torch backend", tshape.infer, model)
