# TensorFlow's operators, a table for each family.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

cc_unit(
    name = "identity",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
    ],
)

cc_unit(
    name = "random",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        "//shape/infer:context",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/rules:broadcast",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)
