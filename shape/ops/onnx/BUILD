# The operators of ONNX, as ONNX Runtime's CPU kernels compute them. A table for
# each family.

load("//tools:builtins.bzl", "family_list", "op_family")
load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

# Values and layout.

cc_unit(
    name = "arguments",
    deps = [
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/formats/onnx:element_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/rules:elementwise",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

op_family(
    name = "array",
    deps = [
        ":arguments",
        "//shape/core:checked",
        "//shape/core:data_type",
        "//shape/graph:constant",
        "//shape/graph:resize_traits",
        "//shape/infer:findings",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rules:broadcast",
        "//shape/rules:elementwise",
        "//shape/rules:extremes",
        "//shape/rules:permute",
        "//shape/rules:predicates",
        "//shape/rules:range",
        "//shape/rules:repeat",
        "//shape/rules:reshape",
        "//shape/rules:size_operands",
    ],
)

op_family(
    name = "elementwise",
    deps = [
        ":arguments",
        "//shape/core:data_type",
        "//shape/formats/onnx:element_type",
        "//shape/graph:attribute",
        "//shape/graph:cost_traits",
        "//shape/graph:resize_traits",
        "//shape/infer:element",
        "//shape/infer:findings",
        "//shape/ops:resizing",
        "//shape/rules:broadcast",
        "//shape/rules:elementwise",
        "//shape/rules:extremes",
        "//shape/rules:forward",
        "//shape/rules:operation",
        "//shape/rules:predicates",
        "//shape/rules:repeat",
    ],
)

op_family(
    name = "index",
    deps = [
        ":arguments",
        "//shape/core:data_type",
        "//shape/graph:resize_traits",
        "//shape/ops:resizing",
        "//shape/rules:gather",
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:scatter",
    ],
)

op_family(
    name = "layout",
    deps = [
        ":arguments",
        ":empty_parts",
        "//shape/core:data_type",
        "//shape/graph:resize_traits",
        "//shape/ops:resizing",
        "//shape/rules:blocks",
        "//shape/rules:concat",
        "//shape/rules:extremes",
        "//shape/rules:indices",
        "//shape/rules:pad",
        "//shape/rules:permute",
        "//shape/rules:predicates",
        "//shape/rules:repeat",
        "//shape/rules:size_operands",
        "//shape/symbolic:transform",
    ],
)

op_family(
    name = "random",
    deps = [
        ":arguments",
        "//shape/core:data_type",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rules:extremes",
    ],
)

op_family(
    name = "reduction",
    deps = [
        ":arguments",
        "//shape/core:data_type",
        "//shape/graph:resize_traits",
        "//shape/ops:resizing",
        "//shape/ops/common:node",
        "//shape/rules:extremes",
        "//shape/rules:indices",
        "//shape/rules:predicates",
        "//shape/rules:reduce",
    ],
)

op_family(
    name = "search",
    deps = [
        ":arguments",
        "//shape/core:data_type",
        "//shape/graph:resize_traits",
        "//shape/infer:element",
        "//shape/infer:findings",
        "//shape/ops:resizing",
        "//shape/rules:extremes",
        "//shape/rules:indices",
        "//shape/rules:permute",
        "//shape/rules:predicates",
        "//shape/rules:search",
    ],
)

op_family(
    name = "slice",
    deps = [
        ":arguments",
        "//shape/core:checked",
        "//shape/graph:resize_traits",
        "//shape/ops:resizing",
        "//shape/ops/common:node",
        "//shape/rules:permute",
        "//shape/rules:size_operands",
        "//shape/rules:slice",
    ],
)

# Layers.

cc_unit(
    name = "scales",
    deps = [
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/rules:broadcast",
        "//shape/rules:predicates",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "windows",
    deps = [
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/ops/common:node",
        "//shape/rules:predicates",
        "//shape/rules:window",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

op_family(
    name = "convolution",
    deps = [
        ":scales",
        ":windows",
        "//shape/core:data_type",
        "//shape/graph:cost_traits",
        "//shape/graph:resize_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/ops/common:node",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
        "//shape/rules:window",
    ],
)

op_family(
    name = "detection",
    deps = [
        ":windows",
        "//shape/core:data_type",
        "//shape/ops:resizing",
        "//shape/rules:indices",
    ],
)

op_family(
    name = "image",
    deps = [
        ":windows",
        "//shape/core:data_type",
    ],
)

op_family(
    name = "loss",
)

op_family(
    name = "matmul",
    deps = [
        ":arguments",
        ":scales",
        "//shape/core:data_type",
        "//shape/formats/onnx:element_type",
        "//shape/graph:cost_traits",
        "//shape/graph:resize_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rules:broadcast",
        "//shape/rules:einsum",
        "//shape/rules:matmul",
        "//shape/rules:multiply_adds",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
    ],
)

op_family(
    name = "normalization",
    deps = [
        "//shape/core:data_type",
        "//shape/formats/onnx:element_type",
        "//shape/graph:resize_traits",
        "//shape/ops:resizing",
        "//shape/rules:broadcast",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "pooling",
    deps = [
        ":arguments",
        ":scales",
        ":windows",
        "//shape/core:data_type",
        "//shape/graph:resize_traits",
        "//shape/ops:resizing",
        "//shape/rules:predicates",
        "//shape/rules:size_operands",
        "//shape/rules:window",
    ],
)

op_family(
    name = "quantization",
    deps = [
        ":scales",
        "//shape/core:data_type",
        "//shape/formats/onnx:element_type",
        "//shape/graph:resize_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rules:broadcast",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "recurrent",
    deps = [
        "//shape/graph:cost_traits",
        "//shape/graph:resize_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rules:extremes",
        "//shape/rules:indices",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "resampling",
    deps = [
        ":arguments",
        ":windows",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/graph:cost_traits",
        "//shape/graph:resize_traits",
        "//shape/infer:element",
        "//shape/ops:resizing",
        "//shape/ops/common:node",
        "//shape/rules:predicates",
        "//shape/rules:scale",
        "//shape/rules:size_operands",
    ],
)

op_family(
    name = "signal",
    deps = [
        "//shape/formats/onnx:element_type",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rules:audio",
        "//shape/rules:predicates",
        "//shape/symbolic:transform",
    ],
)

op_family(
    name = "transformer",
    deps = [
        "//shape/graph:cost_traits",
        "//shape/ops:resizing",
        "//shape/rules:broadcast",
        "//shape/rules:extremes",
        "//shape/rules:multiply_adds",
        "//shape/rules:predicates",
    ],
)

# Control flow and containers.

op_family(
    name = "control",
    deps = [
        ":sequence_value",
        "//shape/core:data_type",
        "//shape/formats/onnx:steps",
        "//shape/graph:cost_traits",
        "//shape/infer:element",
    ],
)

cc_unit(
    name = "empty_parts",
    deps = [
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/rules:concat",
        "//shape/rules:predicates",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "sequence_value",
    deps = [
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

op_family(
    name = "sequence",
    deps = [
        ":empty_parts",
        ":sequence_value",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/graph:attribute",
        "//shape/ops:costing",
        "//shape/rules:concat",
        "//shape/rules:list",
        "//shape/rules:predicates",
        "//shape/rules:rearrange",
        "//shape/symbolic:transform",
    ],
)

# Other domains, and strings.

op_family(
    name = "classical",
    deps = [
        ":arguments",
        "//shape/core:data_type",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/graph:cost_traits",
        "//shape/graph:resize_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rules:indices",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "fused",
    deps = [
        ":arguments",
        ":empty_parts",
        "//shape/core:data_type",
        "//shape/graph:cost_traits",
        "//shape/graph:resize_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rules:broadcast",
        "//shape/rules:concat",
        "//shape/rules:indices",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "fused_attention",
    deps = [
        ":arguments",
        "//shape/core:data_type",
        "//shape/graph:attribute",
        "//shape/graph:cost_traits",
        "//shape/ops:costing",
        "//shape/ops:resizing",
        "//shape/rules:broadcast",
        "//shape/rules:multiply_adds",
        "//shape/rules:predicates",
        "//shape/symbolic:transform",
    ],
)

op_family(
    name = "strings",
    deps = [
        ":arguments",
        "//shape/core:data_type",
        "//shape/graph:attribute",
        "//shape/rules:broadcast",
        "//shape/rules:predicates",
    ],
)

op_family(
    name = "training",
    deps = [
        "//shape/ops:costing",
        "//shape/rules:broadcast",
    ],
)

family_list(name = "families")
