# The registry of the tables below this folder, which bind operators to rules.

load("//tools:builtins.bzl", "table_list")
load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//:__subpackages__"])

table_list(name = "tables")

cc_unit(
    name = "resizing",
    deps = [
        "//shape/graph:resize_traits",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "registry",
    test_deps = [
        "//shape/core:pool",
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tensorflow:op_table",
        "//shape/graph:resize_traits",
        "//shape/rule_language:text_rule",
        "//third_party:absl",
    ],
    deps = [
        ":tables",
        "//shape/graph",
        "//shape/infer:registry",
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
        "//shape/formats/mlir:dialect",
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tflite:dialect",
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
    "completeness_test",
    "control_flow_test",
    "limits_test",
]]

cc_test(
    name = "hostile_test",
    size = "medium",
    srcs = ["hostile_test.cc"],
    data = ["//shape/schema:tflite.fbs"],
    deps = [
        ":registry",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/formats/mlir:dialect",
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tensorflow:op_table",
        "//shape/formats/tflite:dialect",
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

cc_unit(
    name = "costing",
    deps = [
        "//shape/graph:cost_traits",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/rules:einsum",
        "//shape/rules:multiply_adds",
        "//shape/symbolic:dim",
    ],
)
