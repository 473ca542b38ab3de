# Generated models of any size, in every format.

load("//tools:unit.bzl", "cc_unit")

package(
    default_testonly = True,
    default_visibility = ["//bench:__subpackages__"],
)

cc_unit(
    name = "network",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "model_file",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "node_count",
    deps = ["//shape/graph"],
)

cc_unit(
    name = "formats",
    srcs = [
        "graph_def.cc",
        "onnx.cc",
        "stablehlo.cc",
        "tflite.cc",
    ],
    test_deps = [
        ":node_count",
        "//shape:tshape",
        "//shape/infer:inference",
        "//shape/infer:shape",
    ],
    deps = [
        ":model_file",
        ":network",
        "//shape/core:wire",
        "//shape/formats/tensorflow:fields",
        "//shape/prototext:to_wire",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_binary(
    name = "generate",
    srcs = ["generate.cc"],
    deps = [
        ":formats",
        ":network",
        ":node_count",
        "//shape:load",
        "//shape/graph",
        "//third_party:absl",
    ],
)
