# The operators of StableHLO and MHLO, and those that their programs hold: CHLO,
# Shardy and custom calls. A table for each family.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

cc_unit(
    name = "distributed",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        "//shape/infer:context",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/ops/common:node",
        "//shape/rules:declared",
        "//shape/rules:forward",
        "//shape/rules:hlo_axes",
        "//shape/rules:hlo_clause",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "elementwise",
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
        "//shape/ops/common:node",
        "//shape/rules:broadcast",
        "//shape/rules:elementwise",
        "//shape/rules:hlo_arithmetic",
        "//shape/rules:hlo_axes",
        "//shape/rules:hlo_clause",
        "//shape/rules:hlo_layout",
        "//shape/rules:operation",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "index",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/ops/common:node",
        "//shape/rules:gather",
        "//shape/rules:hlo_clause",
        "//shape/rules:hlo_index",
        "//shape/rules:hlo_layout",
        "//shape/rules:rearrange",
        "//shape/rules:search",
        "//shape/rules:slice",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "layout",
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
        "//shape/ops/common:node",
        "//shape/rules:concat",
        "//shape/rules:declared",
        "//shape/rules:elementwise",
        "//shape/rules:hlo_axes",
        "//shape/rules:hlo_clause",
        "//shape/rules:hlo_layout",
        "//shape/rules:hlo_window",
        "//shape/rules:pad",
        "//shape/rules:permute",
        "//shape/rules:rearrange",
        "//shape/rules:size_operands",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "linalg",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        "//shape/infer:context",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/ops/common:node",
        "//shape/rules:einsum",
        "//shape/rules:hlo_axes",
        "//shape/rules:hlo_clause",
        "//shape/rules:hlo_layout",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "program",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/ops/common:node",
        "//shape/rules:declared",
        "//shape/rules:forward",
        "//shape/rules:hlo_clause",
        "//shape/rules:size_operands",
        "//shape/symbolic:condition",
        "//shape/symbolic:print",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "window",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        "//shape/core:checked",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/ops/common:node",
        "//shape/rules:hlo_arithmetic",
        "//shape/rules:hlo_axes",
        "//shape/rules:hlo_clause",
        "//shape/rules:hlo_layout",
        "//shape/rules:hlo_window",
        "//shape/rules:operation",
        "//shape/rules:reduce",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)
