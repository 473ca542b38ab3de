# Says why sizes are what they are. Knows of an operator only its rule and its
# traits.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = [
    "//fuzz:__subpackages__",
    "//shape:__pkg__",
    "//shape/cli:__pkg__",
    "//shape/python:__pkg__",
    "//shape/report:__pkg__",
])

cc_unit(
    name = "answers",
    deps = [
        "//shape/analysis:sizes",
        "//shape/infer:value",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "calls",
    deps = [
        ":answers",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:op_traits",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:resource",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "dynamic",
    deps = [
        ":answers",
        ":calls",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:op_traits",
        "//shape/graph:semantics",
    ],
)

cc_unit(
    name = "failure",
    deps = [
        ":answers",
        ":calls",
        ":trace",
        "//shape/analysis:sizes",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
    ],
)

cc_unit(
    name = "operands",
    deps = [
        ":answers",
        ":calls",
        ":trace",
        "//shape/core:checked",
        "//shape/graph",
        "//shape/infer:inference",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "trace",
    deps = [
        ":answers",
        ":calls",
        ":probe",
        ":symbols",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:lookup",
        "//shape/infer:message",
        "//shape/infer:schedule",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
    ],
)

cc_unit(
    name = "probe",
    visibility = ["//visibility:private"],
    deps = [
        ":calls",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:lookup",
        "//shape/infer:apply_rule",
        "//shape/infer:findings",
        "//shape/infer:resource",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "symbols",
    visibility = ["//visibility:private"],
    deps = [
        ":answers",
        ":calls",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "compiled",
    deps = [
        ":answers",
        ":calls",
        ":symbols",
        "//shape/core:checked",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:compiler_traits",
        "//shape/graph:lookup",
        "//shape/graph:op_traits",
        "//shape/infer:findings",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:schedule",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "open_lists",
    deps = [
        ":answers",
        ":calls",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:compiler_traits",
        "//shape/infer:inference",
        "//shape/infer:schedule",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "all_traces",
    deps = [
        ":answers",
        ":calls",
        ":outline",
        ":trace",
        "//shape/core:checkpoint",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/infer:value",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "outline",
    deps = [
        ":calls",
        "//shape/core:checkpoint",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/infer:frame",
        "//shape/infer:value",
        "//third_party:absl",
    ],
)
