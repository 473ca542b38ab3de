# The operators of MLIR's own dialects. A table for each dialect.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

cc_unit(
    name = "arith",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        ":operands",
        "//shape/core:data_type",
        "//shape/graph:attribute",
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/rules:elementwise",
        "//shape/rules:operation",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "builtin",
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
        "//shape/rules:elementwise",
        "//shape/symbolic:condition",
    ],
)

cc_unit(
    name = "math",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        ":operands",
        "//shape/infer:context",
        "//shape/infer:registry",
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

cc_unit(
    name = "quant",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        "//shape/infer:registry",
        "//shape/rules:elementwise",
        "//shape/rules:forward",
    ],
)

cc_unit(
    name = "shape",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        ":operands",
        ":outcome",
        "//shape/core:data_type",
        "//shape/graph:attribute",
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/rules:broadcast",
        "//shape/rules:elementwise",
        "//shape/rules:predicates",
        "//shape/rules:reshape",
        "//shape/rules:size_operands",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "tensor",
    test_deps = [
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:rows",
    ],
    deps = [
        ":operands",
        "//shape/core:checked",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/ops/common:node",
        "//shape/rules:concat",
        "//shape/rules:elementwise",
        "//shape/rules:rearrange",
        "//shape/rules:repeat",
        "//shape/rules:reshape",
        "//shape/rules:size_operands",
        "//shape/rules:slice",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)
