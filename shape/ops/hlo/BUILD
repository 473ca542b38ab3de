# The operators of StableHLO and MHLO, and those that their programs hold: CHLO,
# Shardy and custom calls. A table for each family.

load("//tools:builtins.bzl", "family_list", "op_family")

package(default_visibility = ["//shape/ops:__subpackages__"])

op_family(
    name = "distributed",
    deps = [
        "//shape/ops/common:node",
        "//shape/rules:declared",
        "//shape/rules:forward",
        "//shape/rules:hlo_axes",
        "//shape/rules:hlo_clause",
    ],
)

op_family(
    name = "elementwise",
    deps = [
        "//shape/ops/common:node",
        "//shape/rules:broadcast",
        "//shape/rules:elementwise",
        "//shape/rules:hlo_arithmetic",
        "//shape/rules:hlo_axes",
        "//shape/rules:hlo_clause",
        "//shape/rules:hlo_layout",
        "//shape/rules:operation",
    ],
)

op_family(
    name = "index",
    deps = [
        "//shape/core:data_type",
        "//shape/ops/common:node",
        "//shape/rules:gather",
        "//shape/rules:hlo_clause",
        "//shape/rules:hlo_index",
        "//shape/rules:hlo_layout",
        "//shape/rules:rearrange",
        "//shape/rules:search",
        "//shape/rules:slice",
    ],
)

op_family(
    name = "layout",
    deps = [
        "//shape/core:data_type",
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
        "//shape/symbolic:transform",
    ],
)

op_family(
    name = "linalg",
    deps = [
        "//shape/graph:cost_traits",
        "//shape/ops:costing",
        "//shape/ops/common:node",
        "//shape/rules:einsum",
        "//shape/rules:hlo_axes",
        "//shape/rules:hlo_clause",
        "//shape/rules:hlo_layout",
        "//shape/rules:multiply_adds",
    ],
)

op_family(
    name = "program",
    deps = [
        "//shape/core:data_type",
        "//shape/infer:element",
        "//shape/ops:costing",
        "//shape/ops/common:node",
        "//shape/rules:declared",
        "//shape/rules:forward",
        "//shape/rules:hlo_clause",
        "//shape/rules:size_operands",
        "//shape/symbolic:print",
    ],
)

op_family(
    name = "regions",
    deps = [
        "//shape/graph:cost_traits",
        "//shape/rules:hlo_clause",
    ],
)

op_family(
    name = "window",
    deps = [
        "//shape/core:checked",
        "//shape/core:data_type",
        "//shape/graph:cost_traits",
        "//shape/ops/common:node",
        "//shape/rules:hlo_arithmetic",
        "//shape/rules:hlo_axes",
        "//shape/rules:hlo_clause",
        "//shape/rules:hlo_layout",
        "//shape/rules:hlo_window",
        "//shape/rules:multiply_adds",
        "//shape/rules:operation",
        "//shape/rules:reduce",
    ],
)

family_list(name = "families")
