# The operators of MLIR's own dialects. A table for each dialect.

load("//tools:builtins.bzl", "family_list", "op_family")
load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

op_family(
    name = "arith",
    deps = [
        ":operands",
        "//shape/core:data_type",
        "//shape/graph:attribute",
        "//shape/infer:element",
        "//shape/rules:elementwise",
        "//shape/rules:operation",
    ],
)

op_family(
    name = "builtin",
    deps = [
        "//shape/core:data_type",
        "//shape/ops/common:node",
        "//shape/rules:elementwise",
    ],
)

op_family(
    name = "math",
    deps = [
        ":operands",
        "//shape/rules:elementwise",
        "//shape/rules:hlo_arithmetic",
        "//shape/rules:operation",
    ],
)

cc_unit(
    name = "operands",
    deps = [
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/ops/common:node",
        "//shape/rules:elementwise",
        "//shape/rules:operation",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "outcome",
    deps = [
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//third_party:absl",
    ],
)

op_family(
    name = "quant",
    deps = [
        "//shape/rules:elementwise",
        "//shape/rules:forward",
    ],
)

op_family(
    name = "shape",
    deps = [
        ":operands",
        ":outcome",
        "//shape/core:data_type",
        "//shape/graph:attribute",
        "//shape/infer:element",
        "//shape/rules:broadcast",
        "//shape/rules:elementwise",
        "//shape/rules:predicates",
        "//shape/rules:reshape",
        "//shape/rules:size_operands",
        "//shape/symbolic:transform",
    ],
)

op_family(
    name = "tensor",
    deps = [
        ":operands",
        "//shape/core:checked",
        "//shape/core:data_type",
        "//shape/ops/common:node",
        "//shape/rules:concat",
        "//shape/rules:elementwise",
        "//shape/rules:rearrange",
        "//shape/rules:repeat",
        "//shape/rules:reshape",
        "//shape/rules:size_operands",
        "//shape/rules:slice",
    ],
)

op_family(name = "tensorflow")

family_list(name = "families")
