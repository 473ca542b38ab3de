# The real command on hostile input, under a cap on its memory and its time.

load("//tools:unit.bzl", "cc_unit")

package(default_testonly = True)

cc_unit(
    name = "capped",
    data = ["//shape/cli:tshape"],
    deps = [
        "//shape/cli:command",
        "//shape/names:printable",
        "//third_party:absl",
        "//third_party:gtest",
        "//third_party:rapidjson",
    ],
)

[cc_test(
    name = name + "_test",
    size = "medium",
    timeout = "long",
    srcs = [name + "_test.cc"],
    data = ["//examples"],
    deps = deps + [
        ":capped",
        "//shape/cli:command",
        "//shape/core:limits",
        "//third_party:absl",
        "//third_party:gtest",
    ],
) for name, deps in {
    "files": [
        "//shape/formats/tflite:json",
        "//shape/prototext:to_wire",
    ],
    "mlir": ["//shape/testing:mlir_text"],
    "onnx": ["//shape/testing:onnx_text"],
    "tensorflow": [
        "//shape/formats/tensorflow:test_support",
        "//shape/prototext:to_wire",
    ],
    "tflite": [
        "//shape/schema:tflite",
        "//third_party:flatbuffers",
    ],
}.items()]
