# What the tables of several formats read of a node.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

cc_unit(
    name = "node",
    deps = [
        "//shape/infer:context",
        "//shape/infer:shape",
        "//third_party:absl",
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
