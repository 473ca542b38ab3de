# TFLite's operators, a table for each family.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

cc_unit(
    name = "convolution",
    deps = [
        "//shape/infer:context",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/rules:convolution",
        "//shape/rules:image",
        "//shape/rules:window",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "image",
    deps = [
        "//shape/infer:context",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:signature",
        "//shape/rules:image",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "random",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = ["//shape/infer:registry"],
)

cc_unit(
    name = "resource",
    test_deps = [
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/infer:context",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//third_party:absl",
    ],
)
