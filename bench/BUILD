# Benchmarks on generated models.

package(default_testonly = True)

cc_binary(
    name = "core_bench",
    srcs = [
        "core_bench.cc",
        "core_inputs.h",
    ],
    deps = [
        "//shape/core:tensor_shape",
        "//shape/notation:tf_proto",
        "//shape/notation:xla_text",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)

cc_binary(
    name = "tensorflow_reader_bench",
    srcs = ["tensorflow_reader_bench.cc"],
    deps = [
        "//shape/formats/tensorflow:reader",
        "//shape/notation:proto_text",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)

cc_binary(
    name = "tflite_reader_bench",
    srcs = ["tflite_reader_bench.cc"],
    deps = [
        "//shape/formats/tflite:reader",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:benchmark",
        "//third_party:flatbuffers",
    ],
)

cc_binary(
    name = "symbolic_bench",
    srcs = ["symbolic_bench.cc"],
    deps = [
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:parse",
        "//shape/symbolic:print",
        "//third_party:benchmark",
    ],
)

cc_binary(
    name = "engine_bench",
    srcs = ["engine_bench.cc"],
    deps = [
        "//shape:tshape",
        "//shape/infer:inference",
        "//shape/report:inference_json",
        "//shape/report:inference_text",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)

cc_binary(
    name = "c_api_bench",
    srcs = ["c_api_bench.cc"],
    data = ["//examples"],
    deps = [
        "//shape:evaluator",
        "//shape:inputs",
        "//shape:tshape",
        "//shape/c:tshape",
        "//shape/infer:inference",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)

cc_binary(
    name = "model_bench",
    srcs = ["model_bench.cc"],
    deps = [
        "//shape:inputs",
        "//shape:tshape",
        "//shape/infer:inference",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)
