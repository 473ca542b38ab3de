"""Exports real architectures from PyTorch, with random weights and no download.

"$(tools/prefix exporters)/bin/python" -m bench.peers.make_onnx_models FOLDER/resnet50.onnx FOLDER/bert_base.onnx

Beside each NAME.onnx it also writes NAME.apart.onnx, whose weights are in NAME.data.
"""

import sys
from pathlib import Path
from typing import Any

import onnx
import torch
import torchvision
import transformers


class Encoder(torch.nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.bert = transformers.BertModel(transformers.BertConfig())

    def forward(self, input_ids: Any, attention_mask: Any) -> Any:
        return self.bert(input_ids=input_ids, attention_mask=attention_mask).to_tuple()


def export(name: str, path: Path) -> None:
    if name == "resnet50":
        model, axes = torchvision.models.resnet50(), {0: "batch", 2: "height", 3: "width"}
        inputs = {"image": torch.ones(2, 3, 224, 224)}
    else:
        model, axes = Encoder(), {0: "batch", 1: "sequence"}
        inputs = {key: torch.ones(2, 128, dtype=torch.int64) for key in ("input_ids", "attention_mask")}
    # The exporter would merge equal weights, which no trained model has.
    for parameter in model.parameters():
        parameter.data += torch.rand_like(parameter) / 100
    torch.onnx.export(
        model.eval(),
        tuple(inputs.values()),
        path,
        input_names=list(inputs),
        dynamic_axes=dict.fromkeys(inputs, axes),
        opset_version=17,
        dynamo=False,
    )


if __name__ == "__main__":
    torch.manual_seed(0)
    for path in map(Path, sys.argv[1:]):
        print(f"Making {path}", file=sys.stderr)
        unfinished, data = path.with_suffix(".part"), path.with_suffix(".data")
        export(path.stem, unfinished)
        # onnx appends to it.
        data.unlink(missing_ok=True)
        apart = path.with_suffix(".apart.onnx")
        onnx.save(onnx.load(unfinished, "protobuf"), apart, save_as_external_data=True, location=data.name)
        unfinished.rename(path)
