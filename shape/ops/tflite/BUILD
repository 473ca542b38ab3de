# TFLite's operators, a table for each family.

load("//tools:builtins.bzl", "family_list", "op_family")
load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

op_family(
    name = "array",
    deps = [
        ":versions",
        "//shape/core:data_type",
        "//shape/graph:resize_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/ops/common:node",
        "//shape/rules:predicates",
        "//shape/rules:repeat",
        "//shape/rules:reshape",
        "//shape/rules:size_operands",
        "//shape/symbolic:transform",
    ],
)

op_family(
    name = "audio",
    deps = [
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rules:audio",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "convolution",
    deps = [
        "//shape/core:data_type",
        "//shape/graph:resize_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rules:convolution",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
        "//shape/rules:window",
    ],
)

op_family(
    name = "elementwise",
    deps = [
        ":quantized",
        "//shape/core:data_type",
        "//shape/ops:resizing",
        "//shape/rules:broadcast",
        "//shape/rules:elementwise",
        "//shape/rules:operation",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "image",
    deps = [
        ":versions",
        "//shape/graph:resize_traits",
        "//shape/ops:resizing",
        "//shape/ops/common:node",
        "//shape/rule_language:text_rule",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
    ],
)

op_family(
    name = "index",
    deps = [
        ":versions",
        "//shape/core:data_type",
        "//shape/graph:resize_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rule_language:text_rule",
        "//shape/rules:gather",
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:reduce",
        "//shape/rules:scatter",
        "//shape/rules:search",
        "//shape/rules:segment",
        "//shape/rules:size_operands",
        "//shape/symbolic:transform",
    ],
)

op_family(
    name = "layout",
    deps = [
        ":versions",
        "//shape/core:data_type",
        "//shape/graph:resize_traits",
        "//shape/ops:resizing",
        "//shape/rules:blocks",
        "//shape/rules:pad",
        "//shape/rules:permute",
        "//shape/rules:predicates",
        "//shape/rules:repeat",
        "//shape/rules:size_operands",
    ],
)

op_family(
    name = "linear",
    deps = [
        "//shape/graph:resize_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/ops/common:node",
        "//shape/rules:matmul",
        "//shape/rules:predicates",
    ],
)

cc_unit(
    name = "quantized",
    deps = [
        "//shape/core:data_type",
        "//shape/infer:value",
    ],
)

op_family(
    name = "random",
    deps = ["//shape/ops:resizing"],
)

op_family(
    name = "recurrent",
    deps = [
        "//shape/graph:cost_traits",
        "//shape/graph:resize_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rule_language:text_rule",
        "//shape/rules:multiply_adds",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "reduction",
    deps = [
        ":quantized",
        "//shape/core:data_type",
        "//shape/ops:resizing",
        "//shape/rules:predicates",
        "//shape/rules:range",
        "//shape/rules:reduce",
        "//shape/rules:search",
    ],
)

op_family(
    name = "resource",
    deps = [
        "//shape/core:data_type",
        "//shape/ops/common:node",
        "//shape/rule_language:text_rule",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "slice",
    deps = [
        ":versions",
        "//shape/graph:resize_traits",
        "//shape/ops:resizing",
        "//shape/ops/common:node",
        "//shape/ops/common:subscripts",
        "//shape/rules:concat",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
        "//shape/rules:slice",
        "//shape/symbolic:transform",
    ],
)

op_family(
    name = "stablehlo",
    deps = [
        "//shape/ops:costing",
        "//shape/ops/common:node",
        "//shape/ops/hlo:elementwise",
        "//shape/ops/hlo:index",
        "//shape/ops/hlo:layout",
        "//shape/ops/hlo:linalg",
        "//shape/ops/hlo:window",
        "//shape/rules:declared",
        "//shape/rules:elementwise",
        "//shape/rules:hlo_index",
        "//shape/rules:hlo_window",
        "//shape/rules:operation",
        "//shape/rules:predicates",
    ],
)

cc_unit(
    name = "versions",
    deps = [
        "//shape/infer:context",
        "//shape/symbolic:condition",
        "//third_party:absl",
    ],
)

family_list(name = "families")
