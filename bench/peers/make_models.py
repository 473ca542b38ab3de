"""Makes real architectures with random weights, and no download.

"$(tools/prefix peers)/bin/python" -m bench.peers.make_models FOLDER/resnet50.pb FOLDER/bert_base.tflite ...
"""

import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import keras
import tensorflow as tf
import transformers
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2


def image_classifier(application: Callable[..., Any]) -> Any:
    # An application's own top insists on one image size.
    features = application(weights=None, input_shape=(None, None, 3), include_top=False, pooling="avg")
    model = keras.Model(features.input, keras.layers.Dense(1000, "softmax")(features.output))
    image = tf.TensorSpec((None, None, None, 3), name="image")
    return tf.function(lambda x: model(x, training=False), input_signature=[image])


def bert_base() -> Any:
    model = transformers.TFBertModel(transformers.BertConfig())
    inputs = [tf.TensorSpec((None, None), tf.int32, name) for name in ("input_ids", "attention_mask")]
    return tf.function(lambda ids, mask: model(input_ids=ids, attention_mask=mask).to_tuple(), input_signature=inputs)


FUNCTIONS: dict[str, Callable[[], Any]] = {
    "resnet50": partial(image_classifier, keras.applications.ResNet50),
    "densenet201": partial(image_classifier, keras.applications.DenseNet201),
    "mobilenet_v2": partial(image_classifier, keras.applications.MobileNetV2),
    "efficientnet_b0": partial(image_classifier, keras.applications.EfficientNetB0),
    "bert_base": bert_base,
}


@cache
def frozen(name: str) -> Any:
    owner_of_variables = FUNCTIONS[name]()
    function = owner_of_variables.get_concrete_function()
    # The converter would drop a bias of zeros, and merge equal weights, which no trained model has.
    for variable in function.variables:
        if variable.dtype.is_floating:
            variable.assign_add(tf.random.uniform(variable.shape, 0.001, 0.01, variable.dtype))
    return convert_variables_to_constants_v2(function)


def serialized(path: Path) -> bytes:
    function = frozen(path.stem)
    if path.suffix == ".tflite":
        return bytes(tf.lite.TFLiteConverter.from_concrete_functions([function], tf.Module()).convert())
    return bytes(function.graph.as_graph_def().SerializeToString())


if __name__ == "__main__":
    keras.utils.set_random_seed(0)
    for path in map(Path, sys.argv[1:]):
        print(f"Making {path}", file=sys.stderr)
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(serialized(path))
        unfinished.rename(path)
