# The mathematics of operators, a file for each family. Knows no attribute name
# and no format; the tables in //shape/ops bind it and test it.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape/ops:__subpackages__"])

cc_unit(
    name = "audio",
    deps = [
        ":window",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "blocks",
    deps = [
        ":rearrange",
        ":size_operands",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "broadcast",
    visibility = [
        "//shape:__pkg__",
        "//shape/ops:__subpackages__",
    ],
    deps = [
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "concat",
    deps = [
        ":extremes",
        ":rearrange",
        ":size_operands",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "convolution",
    deps = [
        ":predicates",
        ":window",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "declared",
    deps = [
        "//shape/infer:context",
        "//shape/infer:resource",
        "//shape/infer:shape",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "einsum",
    deps = [
        ":broadcast",
        ":predicates",
        "//shape/core:limits",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "elementwise",
    deps = [
        ":broadcast",
        ":extremes",
        ":float_arithmetic",
        ":integer_arithmetic",
        ":list",
        ":operation",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "float_arithmetic",
    deps = [
        ":integer_arithmetic",
        ":operation",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
    ],
)

cc_unit(
    name = "gather",
    deps = [
        ":extremes",
        ":indices",
        ":predicates",
        ":rearrange",
        ":size_operands",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "hlo_arithmetic",
    deps = [
        ":broadcast",
        ":elementwise",
        ":extremes",
        ":operation",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "hlo_axes",
    deps = [
        ":hlo_clause",
        "//shape/core:limits",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "hlo_clause",
    deps = [
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "hlo_index",
    deps = [
        ":hlo_axes",
        ":hlo_clause",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "hlo_layout",
    deps = [
        ":broadcast",
        ":hlo_axes",
        ":hlo_clause",
        ":rearrange",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "hlo_window",
    deps = [
        ":hlo_axes",
        ":hlo_clause",
        ":window",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "image",
    deps = [
        ":size_operands",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "indices",
    deps = [
        ":extremes",
        ":predicates",
        ":size_operands",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "integer_arithmetic",
    deps = [
        ":operation",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
    ],
)

cc_unit(
    name = "list",
    deps = [
        ":predicates",
        ":size_operands",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
    ],
)

cc_unit(
    name = "matmul",
    deps = [
        ":broadcast",
        "//shape/infer:context",
        "//shape/infer:shape",
    ],
)

cc_unit(
    name = "operation",
)

cc_unit(
    name = "pad",
    deps = [
        ":predicates",
        ":rearrange",
        ":size_operands",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "permute",
    deps = [
        ":predicates",
        ":rearrange",
        ":size_operands",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "range",
    deps = [
        ":elementwise",
        ":float_arithmetic",
        ":operation",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "rearrange",
    deps = [
        ":extremes",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "reduce",
    deps = [
        ":elementwise",
        ":extremes",
        ":operation",
        ":predicates",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "repeat",
    deps = [
        ":broadcast",
        ":elementwise",
        ":rearrange",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "reshape",
    deps = [
        ":predicates",
        ":size_operands",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "scale",
    deps = [
        ":float_arithmetic",
        ":operation",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "scatter",
    deps = [
        ":indices",
        ":predicates",
        ":rearrange",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "search",
    deps = [
        ":extremes",
        ":indices",
        ":reduce",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:element",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "segment",
    deps = [
        ":indices",
        ":predicates",
        ":reduce",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "size_operands",
    deps = [
        "//shape/core:limits",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "slice",
    deps = [
        ":predicates",
        ":rearrange",
        ":size_operands",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "sparse",
    deps = [
        ":indices",
        ":size_operands",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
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

cc_unit(
    name = "predicates",
    deps = [
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "forward",
    deps = [
        "//shape/infer:context",
        "//shape/infer:value",
    ],
)

cc_unit(
    name = "extremes",
    deps = [
        ":integer_arithmetic",
        ":operation",
        "//shape/core:data_type",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "multiply_adds",
    deps = [
        ":hlo_window",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
    ],
)
