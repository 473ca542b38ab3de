# Shapes and values as people write them. Knows nothing of graphs.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//:__subpackages__"])

cc_unit(
    name = "brackets",
    visibility = ["//visibility:private"],
    deps = [
        "//shape/core:limits",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "mlir_scanner",
    deps = [
        "//shape/core:limits",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "mlir_type",
    deps = [
        ":mlir_scanner",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:pool",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "shape_text",
    test_deps = ["//shape/symbolic:print"],
    deps = [
        ":brackets",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:status_macros",
        "//shape/symbolic:dim",
        "//shape/symbolic:parse",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "value_text",
    test_deps = ["//shape/symbolic:print"],
    deps = [
        ":brackets",
        "//shape/core:limits",
        "//shape/core:status_macros",
        "//shape/symbolic:dim",
        "//shape/symbolic:parse",
        "//third_party:absl",
    ],
)
