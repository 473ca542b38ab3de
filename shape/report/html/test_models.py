"""Small models, as text, for browser_test.py."""

import json
import re
from collections.abc import Sequence

FLOAT = 'attr { key: "T" value { type: DT_FLOAT } }'


def node(name: str, op: str = "Relu", inputs: Sequence[str] = ("x",), attributes: str = FLOAT) -> str:
    quoted = re.sub(rb"[^\w/]", lambda byte: b"\\%03o" % ord(byte[0]), name.encode()).decode()
    return f'node {{ name: "{quoted}" op: "{op}" input: {json.dumps(list(inputs))} {attributes} }}\n'


def placeholder(name: str) -> str:
    return node(name, "Placeholder", [], 'attr { key: "dtype" value { type: DT_FLOAT } }')


def pool(name: str, source: str, window: int) -> str:
    sides = f"list {{ i: [1, {window}, {window}, 1] }}"
    attributes = f'attr {{ key: "ksize" value {{ {sides} }} }} attr {{ key: "strides" value {{ {sides} }} }}'
    return node(name, "MaxPool", [source], attributes + ' attr { key: "padding" value { s: "VALID" } }')


def chain(length: int) -> str:
    return INPUT + "".join(node(f"n{i}", inputs=[f"n{i - 1}" if i > 1 else "x"]) for i in range(1, length))


def call(name: str, source: str) -> str:
    types = " ".join(f'attr {{ key: "{key}" value {{ list {{ type: DT_FLOAT }} }} }}' for key in ["Tin", "Tout"])
    return node(name, "PartitionedCall", [source], types + ' attr { key: "f" value { func { name: "halve" } } }')


INPUT = placeholder("x")
# As a DenseNet does, it runs at sizes that leave its last tensor empty.
POOLS = INPUT + node("first") + pool("early", "first", 4) + pool("late", "early", 8)
# Two calls of one function.
CALLS = f"""{INPUT} {call("one", "x")} {call("two", "one")}
library {{ function {{
  signature {{ name: "halve" input_arg {{ name: "a" type: DT_FLOAT }} output_arg {{ name: "b" type: DT_FLOAT }} }}
  {pool("pool", "a", 2).replace("node", "node_def", 1)}
  ret {{ key: "b" value: "pool:output:0" }}
}} }}"""
# A product of two inputs, whose sizes broadcast.
PRODUCT = INPUT + placeholder("y") + node("product", "Mul", ["x", "y"])
# An operator without a rule, after one that needs an even size.
CUSTOM = INPUT + node("whole", "SpaceToDepth", ["x"], FLOAT + ' attr { key: "block_size" value { i: 2 } }')
CUSTOM += node("mine", "Mine", ["whole"]) + node("last", inputs=["mine"])
# One product that grows with the length, and one that grows with its square.
ATTENTION = INPUT + placeholder("w") + node("keys", "MatMul", ["x", "w"])
ATTENTION += node("scores", "MatMul", ["x", "keys"], FLOAT + ' attr { key: "transpose_b" value { b: true } }')
# An ONNX model whose exporter gave two inputs' batches one name that says nothing.
SHARED_BATCH = "ir_version: 8 opset_import { version: 17 } graph {"
for name in "ab":
    SHARED_BATCH += f"""
      input {{ name: "{name}" type {{ tensor_type {{ elem_type: 1 shape {{
        dim {{ dim_param: "s15" }} dim {{ dim_value: 4 }} }} }} }} }}
      node {{ op_type: "Relu" input: "{name}" output: "relu_{name}" }}
      output {{ name: "relu_{name}" }}"""
SHARED_BATCH += "}"

# Above 1,000 elements these two square a matrix. Otherwise they give it back.
SIZE_BRANCH = """ir_version: 8 opset_import { version: 17 } graph {
  input { name: "x" type { tensor_type { elem_type: 1 shape { dim { dim_param: "n" } dim { dim_param: "m" } } } } }
  initializer { name: "limit" data_type: 7 int64_data: 1000 }
  node { op_type: "Size" input: "x" output: "size" }
  node { op_type: "Greater" input: ["size", "limit"] output: "large" }
  node { name: "if" op_type: "If" input: "large" output: "y"
    attribute { name: "then_branch" type: GRAPH g {
      node { name: "square" op_type: "MatMul" input: ["x", "x"] output: "square" } output { name: "square" } } }
    attribute { name: "else_branch" type: GRAPH g {
      node { name: "same" op_type: "Identity" input: "x" output: "same" } output { name: "same" } } } }
  output { name: "y" } }"""
INT32 = 'attr { key: "T" value { type: DT_INT32 } }'
LIMIT = 'attr { key: "value" value { tensor { dtype: DT_INT32 int_val: 1000 } } }'
SIZE_SWITCH = (
    INPUT
    + node("limit", "Const", [], LIMIT + ' attr { key: "dtype" value { type: DT_INT32 } }')
    + node("size", "Size")
    + node("large", "Greater", ["size", "limit"], INT32)
    + node("switch", "Switch", ["x", "large"])
    + node("square", "MatMul", ["switch:1", "switch:1"])
    + node("y", "Merge", ["switch", "square"], FLOAT + ' attr { key: "N" value { i: 2 } }')
)
