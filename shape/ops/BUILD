# The tables that bind operators to rules, and the registry of them all.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//:__subpackages__"])

cc_unit(
    name = "registry",
    test_deps = [
        "//shape/core:pool",
        "//shape/formats/tensorflow:op_table",
        "//shape/infer:signature",
        "//third_party:absl",
    ],
    deps = [
        ":tables",
        "//shape/graph",
        "//shape/infer:registry",
    ],
)

cc_unit(
    name = "subscripts",
    deps = [
        "//shape/infer:context",
        "//shape/rules:size_operands",
        "//shape/rules:slice",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "tables",
    visibility = ["//visibility:private"],
    deps = [
        "//shape/graph",
        "//shape/infer:registry",
        "//shape/ops/hlo:distributed",
        "//shape/ops/hlo:elementwise",
        "//shape/ops/hlo:index",
        "//shape/ops/hlo:layout",
        "//shape/ops/hlo:linalg",
        "//shape/ops/hlo:program",
        "//shape/ops/hlo:window",
        "//shape/ops/mlir:arith",
        "//shape/ops/mlir:builtin",
        "//shape/ops/mlir:math",
        "//shape/ops/mlir:quant",
        "//shape/ops/mlir:shape",
        "//shape/ops/mlir:tensor",
        "//shape/ops/tf:array",
        "//shape/ops/tf:audio",
        "//shape/ops/tf:classical",
        "//shape/ops/tf:convolution",
        "//shape/ops/tf:count",
        "//shape/ops/tf:dataset",
        "//shape/ops/tf:detection",
        "//shape/ops/tf:diagonal",
        "//shape/ops/tf:distributed",
        "//shape/ops/tf:elementwise",
        "//shape/ops/tf:fft",
        "//shape/ops/tf:gather",
        "//shape/ops/tf:identity",
        "//shape/ops/tf:image",
        "//shape/ops/tf:io",
        "//shape/ops/tf:layout",
        "//shape/ops/tf:linalg",
        "//shape/ops/tf:list",
        "//shape/ops/tf:lookup",
        "//shape/ops/tf:matmul",
        "//shape/ops/tf:normalization",
        "//shape/ops/tf:parsing",
        "//shape/ops/tf:partition",
        "//shape/ops/tf:pooling",
        "//shape/ops/tf:quantization",
        "//shape/ops/tf:queue",
        "//shape/ops/tf:ragged",
        "//shape/ops/tf:random",
        "//shape/ops/tf:recurrent",
        "//shape/ops/tf:reduction",
        "//shape/ops/tf:runtime",
        "//shape/ops/tf:scatter",
        "//shape/ops/tf:search",
        "//shape/ops/tf:segment",
        "//shape/ops/tf:slice",
        "//shape/ops/tf:sparse",
        "//shape/ops/tf:sparse_math",
        "//shape/ops/tf:sparse_matrix",
        "//shape/ops/tf:strings",
        "//shape/ops/tf:tensor_array",
        "//shape/ops/tf:tpu",
        "//shape/ops/tf:training",
        "//shape/ops/tf:uniform_quantization",
        "//shape/ops/tf:variable",
        "//shape/ops/tf:xla",
        "//shape/ops/tf:xla_boundary",
        "//shape/ops/tflite:array",
        "//shape/ops/tflite:audio",
        "//shape/ops/tflite:convolution",
        "//shape/ops/tflite:elementwise",
        "//shape/ops/tflite:image",
        "//shape/ops/tflite:index",
        "//shape/ops/tflite:layout",
        "//shape/ops/tflite:linear",
        "//shape/ops/tflite:random",
        "//shape/ops/tflite:recurrent",
        "//shape/ops/tflite:reduction",
        "//shape/ops/tflite:resource",
        "//shape/ops/tflite:slice",
        "//shape/ops/tflite:stablehlo",
        "//third_party:absl",
    ],
)

[cc_test(
    name = name,
    size = "small",
    timeout = "moderate",
    srcs = [name + ".cc"],
    deps = [
        ":registry",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/infer:engine",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/testing:rows",
        "//shape/testing:sketch",
        "//third_party:absl",
        "//third_party:gtest",
    ],
) for name in [
    "control_flow_test",
    "limits_test",
]]

cc_unit(
    name = "storage",
    deps = [
        "//shape/graph",
        "//shape/graph:storage",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "size_traits",
    deps = [
        "//shape/graph",
        "//shape/graph:size_traits",
        "//third_party:absl",
    ],
)

cc_test(
    name = "hostile_test",
    size = "medium",
    srcs = ["hostile_test.cc"],
    data = ["//shape/schema:tflite.fbs"],
    deps = [
        ":registry",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/formats/tensorflow:op_table",
        "//shape/graph",
        "//shape/infer:engine",
        "//shape/infer:inference",
        "//shape/symbolic:dim",
        "//shape/testing:hostile",
        "//shape/testing:sketch",
        "//third_party:absl",
        "//third_party:gtest",
    ],
)
