"""How a user of TensorFlow gets the shapes in a frozen graph."""

import sys
from pathlib import Path

import tensorflow as tf

with tf.Graph().as_default() as graph:
    tf.import_graph_def(tf.compat.v1.GraphDef.FromString(Path(sys.argv[1]).read_bytes()), name="")
for operation in graph.get_operations():
    for tensor in operation.outputs:
        print(tensor.name, tensor.shape)
