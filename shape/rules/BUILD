# The mathematics of operators, a file for each family. Knows no attribute name
# and no format; the tables in //shape/ops bind it and test it.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

cc_unit(
    name = "broadcast",
    deps = [
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "convolution",
    deps = [
        ":image",
        ":window",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "image",
    deps = [
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "list",
    deps = [
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "rearrange",
    deps = [
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "window",
    deps = [
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)
