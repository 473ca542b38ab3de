# TFLite's operators, a table for each family.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

cc_unit(
    name = "random",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = ["//shape/infer:registry"],
)
