# TensorFlow's operators, a table for each family. A file's first line says what belongs there.

load("//tools:builtins.bzl", "family_list", "op_family")
load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

op_family(
    name = "array",
    deps = [
        ":compilers",
        ":operands",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/ops:costing",
        "//shape/rules:broadcast",
        "//shape/rules:list",
        "//shape/rules:repeat",
        "//shape/rules:reshape",
        "//shape/rules:size_operands",
    ],
)

op_family(
    name = "audio",
    deps = [
        "//shape/ops:costing",
        "//shape/rules:audio",
    ],
)

op_family(
    name = "classical",
    deps = ["//shape/ops:costing"],
)

op_family(
    name = "convolution",
    deps = [
        ":image_layout",
        "//shape/core:limits",
        "//shape/graph:cost_traits",
        "//shape/ops:costing",
        "//shape/ops/common:node",
        "//shape/rule_language:text_rule",
        "//shape/rules:convolution",
        "//shape/rules:image",
        "//shape/rules:multiply_adds",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
        "//shape/rules:window",
    ],
)

op_family(
    name = "count",
    deps = [
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:sparse",
    ],
)

op_family(
    name = "dataset",
    deps = [
        "//shape/core:data_type",
        "//shape/ops:costing",
        "//shape/rules:declared",
    ],
)

op_family(
    name = "detection",
    deps = [
        "//shape/core:data_type",
        "//shape/rule_language:text_rule",
    ],
)

op_family(
    name = "diagonal",
    deps = [":operands"],
)

op_family(
    name = "distributed",
    deps = [
        ":xla_message",
        "//shape/core:data_type",
        "//shape/rules:hlo_layout",
    ],
)

op_family(
    name = "elementwise",
    deps = [
        ":compilers",
        "//shape/core:data_type",
        "//shape/rules:broadcast",
        "//shape/rules:elementwise",
        "//shape/rules:operation",
    ],
)

op_family(
    name = "fft",
    deps = ["//shape/ops:costing"],
)

cc_test(
    name = "folding_test",
    size = "small",
    timeout = "moderate",
    srcs = ["folding_test.cc"],
    deps = [
        "//shape/infer:element",
        "//shape/infer:engine",
        "//shape/infer:inference",
        "//shape/infer:value",
        "//shape/ops:registry",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//shape/testing:sketch",
        "//third_party:absl",
        "//third_party:gtest",
    ],
)

op_family(
    name = "gather",
    deps = [
        ":compilers",
        ":operands",
        "//shape/rules:gather",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "identity",
    deps = [
        "//shape/infer:element",
        "//shape/rules:forward",
    ],
)

op_family(
    name = "image",
    deps = [
        ":compilers",
        "//shape/core:data_type",
        "//shape/rule_language:text_rule",
        "//shape/rules:image",
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
    ],
)

cc_unit(
    name = "image_layout",
    deps = [
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/ops/common:node",
        "//shape/rules:window",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "operands",
    deps = [
        "//shape/core:data_type",
        "//shape/graph:attribute",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/rules:indices",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

op_family(
    name = "io",
    deps = [
        ":operands",
        "//shape/rule_language:text_rule",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "layout",
    deps = [
        ":compilers",
        ":operands",
        "//shape/rules:blocks",
        "//shape/rules:extremes",
        "//shape/rules:pad",
        "//shape/rules:permute",
        "//shape/rules:predicates",
        "//shape/rules:rearrange",
        "//shape/rules:repeat",
        "//shape/rules:size_operands",
    ],
)

op_family(
    name = "linalg",
    deps = [
        "//shape/ops:costing",
        "//shape/rule_language:text_rule",
        "//shape/rules:matmul",
    ],
)

op_family(
    name = "list",
    deps = [
        ":compilers",
        ":operands",
        "//shape/core:data_type",
        "//shape/rules:forward",
        "//shape/rules:indices",
        "//shape/rules:list",
        "//shape/symbolic:transform",
    ],
)

op_family(
    name = "lookup",
    deps = [
        ":operands",
        "//shape/core:data_type",
        "//shape/rule_language:text_rule",
        "//shape/rules:extremes",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "matmul",
    deps = [
        "//shape/ops:costing",
        "//shape/rules:einsum",
        "//shape/rules:matmul",
    ],
)

op_family(
    name = "normalization",
    deps = [
        ":image_layout",
        "//shape/core:data_type",
        "//shape/rules:image",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "parsing",
    deps = [
        "//shape/core:data_type",
        "//shape/graph:attribute",
        "//shape/rules:declared",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "partition",
    deps = [
        "//shape/core:data_type",
        "//shape/rules:extremes",
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:rearrange",
        "//shape/rules:scatter",
    ],
)

op_family(
    name = "pooling",
    deps = [
        ":image_layout",
        ":operands",
        "//shape/core:limits",
        "//shape/rule_language:text_rule",
        "//shape/rules:image",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
        "//shape/rules:window",
    ],
)

op_family(
    name = "quantization",
    deps = [
        ":operands",
        "//shape/ops:costing",
        "//shape/rule_language:text_rule",
        "//shape/rules:broadcast",
        "//shape/rules:concat",
        "//shape/rules:matmul",
        "//shape/rules:reshape",
    ],
)

op_family(
    name = "queue",
    deps = [
        ":operands",
        "//shape/core:data_type",
        "//shape/rules:declared",
    ],
)

op_family(
    name = "ragged",
    deps = [
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:sparse",
    ],
)

op_family(
    name = "random",
    deps = [
        ":compilers",
        ":operands",
        "//shape/rules:broadcast",
        "//shape/rules:elementwise",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "recurrent",
    deps = [
        "//shape/core:data_type",
        "//shape/graph:cost_traits",
        "//shape/ops:costing",
        "//shape/rule_language:text_rule",
        "//shape/rules:multiply_adds",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "reduction",
    deps = [
        ":compilers",
        ":operands",
        "//shape/rules:broadcast",
        "//shape/rules:indices",
        "//shape/rules:range",
        "//shape/rules:reduce",
        "//shape/rules:search",
    ],
)

op_family(
    name = "runtime",
    deps = [
        ":operands",
        "//shape/core:data_type",
        "//shape/graph:attribute",
        "//shape/graph:cost_traits",
        "//shape/ops:costing",
        "//shape/rules:declared",
    ],
)

op_family(
    name = "scatter",
    deps = [
        ":compilers",
        ":operands",
        "//shape/core:data_type",
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:scatter",
        "//shape/rules:size_operands",
    ],
)

op_family(
    name = "search",
    deps = [
        ":compilers",
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:search",
    ],
)

op_family(
    name = "segment",
    deps = [
        ":compilers",
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:reduce",
        "//shape/rules:segment",
    ],
)

op_family(
    name = "slice",
    deps = [
        ":compilers",
        ":operands",
        "//shape/core:data_type",
        "//shape/ops/common:subscripts",
        "//shape/rules:concat",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
        "//shape/rules:slice",
    ],
)

op_family(
    name = "sparse",
    deps = [
        "//shape/core:data_type",
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
        "//shape/rules:sparse",
    ],
)

op_family(
    name = "sparse_math",
    deps = [
        "//shape/core:data_type",
        "//shape/graph:cost_traits",
        "//shape/rules:broadcast",
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:reduce",
        "//shape/rules:sparse",
    ],
)

op_family(
    name = "sparse_matrix",
    deps = [
        "//shape/core:data_type",
        "//shape/ops:costing",
        "//shape/rules:broadcast",
        "//shape/rules:indices",
        "//shape/rules:size_operands",
        "//shape/rules:sparse",
    ],
)

op_family(
    name = "strings",
    deps = [
        ":operands",
        "//shape/rules:broadcast",
        "//shape/rules:extremes",
        "//shape/rules:predicates",
        "//shape/rules:reduce",
        "//shape/rules:sparse",
    ],
)

op_family(
    name = "tensor_array",
    deps = [
        ":operands",
        "//shape/core:data_type",
        "//shape/rules:indices",
        "//shape/rules:list",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "tpu",
    deps = [
        "//shape/ops:costing",
        "//shape/rule_language:text_rule",
        "//shape/rules:declared",
    ],
)

op_family(
    name = "training",
    deps = [
        ":operands",
        "//shape/rules:indices",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "uniform_quantization",
    deps = [
        ":xla_message",
        "//shape/graph:cost_traits",
        "//shape/ops:costing",
        "//shape/rules:broadcast",
        "//shape/rules:hlo_window",
        "//shape/rules:matmul",
        "//shape/rules:multiply_adds",
        "//shape/rules:predicates",
        "//shape/rules:window",
    ],
)

op_family(
    name = "variable",
    deps = [
        ":operands",
        "//shape/core:data_type",
        "//shape/infer:resource",
        "//shape/ops:costing",
        "//shape/rules:reshape",
    ],
)

op_family(
    name = "xla",
    deps = [
        ":xla_message",
        "//shape/graph:cost_traits",
        "//shape/ops:costing",
        "//shape/rules:einsum",
        "//shape/rules:hlo_axes",
        "//shape/rules:hlo_index",
        "//shape/rules:hlo_layout",
        "//shape/rules:hlo_window",
        "//shape/rules:multiply_adds",
    ],
)

op_family(
    name = "xla_boundary",
    deps = [
        ":operands",
        "//shape/core:data_type",
        "//shape/graph:attribute",
        "//shape/ops:costing",
        "//shape/rules:declared",
        "//shape/rules:hlo_axes",
        "//shape/rules:size_operands",
        "//shape/symbolic:transform",
    ],
)

cc_unit(
    name = "xla_message",
    deps = [
        "//shape/core:wire",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

family_list(name = "families")

cc_unit(
    name = "compilers",
    deps = [
        "//shape/graph:compiler_traits",
    ],
)
