"""Asks tshape, TensorFlow and XLA the same questions about generated shapes, and fails if they differ.

"$(tools/prefix tensorflow)/bin/python" -m bench.peers.agreement [--seed N] [--count N]
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow.core.framework.tensor_shape_pb2 import TensorShapeProto
from tensorflow.lite.python import schema_py_generated

from bench.harness.programs import build_ours, build_peer
from bench.peers import generate
from bench.peers.generate import Sizes

Question = Sequence[str | bytes]
# None for an error.
Answer = str | bytes | None
# A topic, what tshape is asked, and what it must answer.
Case = tuple[str, Question, Answer]


def encoded(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def ask(program: Path, questions: Sequence[Question]) -> list[Answer]:
    lines = "".join(" ".join(encoded(word).hex() for word in question) + "\n" for question in questions)
    output = subprocess.run([program], input=lines, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [None if line == "!" else bytes.fromhex(line) for line in output.splitlines()]


def proto(sizes: Sizes) -> bytes:
    dims = [TensorShapeProto.Dim(size=-1 if size is None else size) for size in sizes or []]
    return bytes(TensorShapeProto(dim=dims, unknown_rank=sizes is None).SerializeToString())


def convert(text: str | bytes, to: str, source: str = "", dtype: str = "") -> Question:
    return ["convert", text, source, to, dtype]


def debug_string(operation: Callable[..., Any], *arguments: object) -> Answer:
    try:
        shape = operation(*arguments)
    except (ValueError, tf.errors.InvalidArgumentError):
        return None
    return "<unknown>" if shape.rank is None else f"[{','.join('?' if n is None else str(n) for n in shape)}]"


def cpp_cases(random: Random, count: int, peer: Path) -> Iterator[Case]:
    questions: list[Question] = []
    for _ in range(count):
        questions += [[verb, proto(generate.extreme_sizes(random))] for verb in ("debug", "count")]
        a, b = generate.pair(random)
        questions += [[verb, proto(a), proto(b)] for verb in ("compatible", "identical", "merge", "concatenate")]
    for question, answer in zip(questions, ask(peer, questions), strict=True):
        yield f"C++ {question[0]!s}", question, answer


def python_cases(random: Random, count: int) -> Iterator[Case]:
    for _ in range(count):
        a, b = generate.pair(random)
        shape, other = tf.TensorShape(a), tf.TensorShape(b)
        for notation, text in ("python", str(shape)), ("python-repr", repr(shape)), ("pbtxt", str(shape.as_proto())):
            yield f"print {notation}", convert(proto(a), notation, "pb"), text
            yield (
                f"read {notation}",
                convert(text, "pb", "" if text else notation),
                shape.as_proto().SerializeToString(),
            )
        pair = proto(a), proto(b)
        yield "common shape", ["common", *pair], debug_string(shape.most_specific_compatible_shape, other)
        # Python forgets that only 0 and 1 broadcast with 0, and says "unknown".
        if not (None in (a or []) + (b or []) and 0 in (a or []) + (b or [])):
            yield "broadcast", ["broadcast", *pair], debug_string(tf.broadcast_static_shape, shape, other)
        old, new = generate.reshape(random)
        reshaped = debug_string(lambda x, y: tf.reshape(tf.zeros(x), tf.constant(y, tf.int64)).shape, old, new)
        yield "reshape kernel", ["reshape", proto(old), proto(new)], reshaped
        nested = generate.nested_list(random)
        yield "nested list", ["nested", str(nested)], debug_string(lambda x: tf.TensorShape(np.array(x).shape), nested)


def xla_cases(random: Random, count: int, peer: Path) -> Iterator[Case]:
    texts = [generate.xla_shape(random, layouts=random.random() < 0.7) for _ in range(count)]
    for notation in "xla", "xla-pb", "xla-pbtxt":
        answers = ask(peer, [[notation, text] for text in texts])
        for text, answer, plain in zip(texts, answers, ask(peer, [["xla", text] for text in texts]), strict=True):
            yield f"print {notation}", convert(text, notation, "xla"), answer
            if answer is not None:
                yield f"read {notation}", convert(answer, "xla", notation), plain
    # XLA aborts, or computes with a sentinel, on `?` and on a tile's `*`.
    questions = [["bytes", text] for text in texts if "?" not in text]
    questions += [
        ["tiled", text] for text in texts if re.fullmatch(r"[^(?]*\{.*", text) and not re.search(r"\*,", text)
    ]
    for question, answer in zip(questions, ask(peer, questions), strict=True):
        yield f"XLA {question[0]}", question, answer


def mlir_cases(random: Random, count: int) -> Iterator[Case]:
    """TensorFlow imports a placeholder, and prints its shape attribute and its type."""
    for _ in range(count):
        sizes, dtype = generate.sizes(random), random.choice(generate.DTYPES)
        with tf.Graph().as_default() as graph:
            tf.raw_ops.Placeholder(dtype=tf.as_dtype(dtype), shape=tf.TensorShape(sizes))
        module = tf.mlir.experimental.convert_graph_def(graph.as_graph_def(), "")
        [(attribute, tensor)] = re.findall(r'"tf.Placeholder".*(#tf_type.shape<.*?>).* -> (.*)', module)
        for notation, text in ("mlir", tensor), ("mlir-attr", attribute):
            yield f"print {notation}", convert(proto(sizes), notation, "pb", dtype), text
            yield f"read {notation}", convert(text, "pb"), proto(sizes)


def mlir_of_xla_cases(random: Random, count: int, ours: Path) -> Iterator[Case]:
    """What we print for XLA's types and bounds, MLIR must read and print alike."""
    questions = [convert(generate.xla_shape(random, layouts=False), "mlir", "xla") for _ in range(count)]
    types = [encoded(answer or "none").decode() for answer in ask(ours, questions)]
    module = "".join(f"func.func private @f{i}({text})\n" for i, text in enumerate(types))
    printed = re.findall(r"@f\d+\((.*)\)", tf.mlir.experimental.run_pass_pipeline(module, ""))
    for question, text in zip(questions, printed, strict=True):
        yield "MLIR of XLA", question, text


def tflite_cases(random: Random, count: int) -> Iterator[Case]:
    shapes = [generate.sizes(random) for _ in range(count)]
    specs = [tf.TensorSpec(sizes, name=f"x{i}") for i, sizes in enumerate(shapes)]
    function = tf.function(lambda *inputs: [-x for x in inputs], autograph=False).get_concrete_function(*specs)
    model = schema_py_generated.ModelT.InitFromPackedBuf(
        tf.lite.TFLiteConverter.from_concrete_functions([function]).convert(), 0
    )
    tensors = {tensor.name.decode(): tensor for tensor in model.subgraphs[0].tensors}
    for i, sizes in enumerate(shapes):
        tensor = tensors[f"x{i}"]
        fields = {"shape": tensor.shape, "shape_signature": tensor.shapeSignature}
        lists = {key: [int(n) for n in value] for key, value in fields.items() if value is not None}
        text = json.dumps(lists | {"has_rank": tensor.hasRank})
        yield "print tflite", convert(proto(sizes), "tflite", "pb"), text
        yield "read tflite", convert(text, "pb"), proto(sizes)


def report(cases: list[Case], ours: Path) -> bool:
    tallies: dict[str, list[int]] = {}
    for (topic, question, expected), answer in zip(cases, ask(ours, [case[1] for case in cases]), strict=True):
        tally = tallies.setdefault(topic, [0, 0, 0])
        differs = answer != (None if expected is None else encoded(expected))
        tally[:] = tally[0] + 1, tally[1] + (expected is None), tally[2] + differs
        if differs and tally[2] <= 3:
            print(f"{topic}: {question} gave {answer!r}, not {expected!r}")
    print(f"{'topic':20}{'cases':>8}{'errors':>8}{'differ':>8}")
    tallies["all"] = [sum(column) for column in zip(*tallies.values(), strict=True)]
    for topic, tally in tallies.items():
        print(f"{topic:20}" + "".join(f"{n:8}" for n in tally))
    return tallies["all"][2] == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=5000, help="shapes for each topic; a tenth for converters")
    flags = parser.parse_args()
    random = Random(flags.seed)
    ours = build_ours("bench/peers", "tshape_answers")
    peer = build_peer("tensorflow_answers", Path(sys.prefix))
    cases = [*cpp_cases(random, flags.count, peer), *xla_cases(random, flags.count, peer)]
    cases += python_cases(random, flags.count)
    cases += mlir_of_xla_cases(random, flags.count, ours)
    cases += mlir_cases(random, flags.count // 10)
    cases += tflite_cases(random, flags.count // 10)
    return 0 if report(cases, ours) else 1


if __name__ == "__main__":
    sys.exit(main())
