# Abstract interpretation of a graph. Knows no operator and no format.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = [
    "//bench:__subpackages__",
    "//fuzz:__subpackages__",
    "//shape:__pkg__",
    "//shape/analysis:__subpackages__",
    "//shape/binding:__pkg__",
    "//shape/c:__pkg__",
    "//shape/cli:__pkg__",
    "//shape/ops:__subpackages__",
    "//shape/python:__pkg__",
    "//shape/report:__pkg__",
    "//shape/rule_language:__pkg__",
    "//shape/rules:__pkg__",
    "//shape/testing:__pkg__",
])

PRIVATE = ["//visibility:private"]

cc_unit(
    name = "program",
    visibility = ["//shape/analysis:__pkg__"],
    deps = [
        ":registry",
        ":schedule",
        "//shape/core:limits",
        "//shape/graph",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "shape",
    deps = [
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "element",
    deps = [
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "value",
    deps = [
        ":element",
        ":shape",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/graph:constant",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "message",
    deps = [
        ":shape",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:print",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "findings",
    deps = [
        "//shape/core:limits",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "context",
    deps = [
        ":environment",
        ":findings",
        ":join",
        ":message",
        ":resource",
        ":shape",
        ":value",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "registry",
    deps = [
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:dialect",
        "//shape/graph:op_traits",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "inference",
    deps = [
        ":findings",
        ":frame",
        ":join",
        ":message",
        ":resource_table",
        ":shape",
        ":value",
        "//shape/core:checkpoint",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "engine",
    test_deps = [
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tflite:dialect",
        "//shape/symbolic:parse",
        "//shape/testing:sketch",
    ],
    deps = [
        ":context",
        ":findings",
        ":inference",
        ":interpreter",
        ":message",
        ":program",
        ":registry",
        ":resource_table",
        ":schedule",
        ":shape",
        ":ties",
        ":value",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:lookup",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:interval",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "ledger",
    visibility = PRIVATE,
    deps = [
        ":findings",
        ":message",
        "//shape/core:hash_table",
        "//shape/symbolic:cases",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "resource",
    deps = [":value"],
)

cc_unit(
    name = "join",
    visibility = PRIVATE,
    deps = [
        ":resource",
        ":value",
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:solve",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "resource_table",
    visibility = PRIVATE,
    deps = [
        ":join",
        ":resource",
        ":value",
        "//shape/core:hash_table",
        "//shape/core:pool",
        "//shape/symbolic:condition",
        "//shape/symbolic:facts",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "environment",
    visibility = PRIVATE,
    deps = [
        ":ledger",
        ":resource_table",
        ":value",
        "//shape/core:hash_table",
        "//shape/core:pool",
        "//shape/graph:attribute",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "schedule",
    visibility = ["//shape/analysis:__subpackages__"],
    deps = [
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:attribute",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "loop",
    visibility = PRIVATE,
    deps = [
        ":environment",
        ":frame",
        ":join",
        ":ledger",
        ":resource",
        ":value",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "frame",
    visibility = [
        "//fuzz:__pkg__",
        "//shape/analysis:__subpackages__",
    ],
    deps = [
        ":message",
        ":shape",
        ":value",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:lookup",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "interpreter",
    srcs = [
        "dataflow.cc",
        "regions.cc",
    ],
    visibility = PRIVATE,
    deps = [
        ":apply_rule",
        ":context",
        ":element",
        ":environment",
        ":frame",
        ":join",
        ":ledger",
        ":loop",
        ":program",
        ":registry",
        ":resource",
        ":resource_table",
        ":schedule",
        ":shape",
        ":starter_rule",
        ":value",
        "//shape/core:checkpoint",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:dialect",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:interval",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "apply_rule",
    deps = [
        ":context",
        ":findings",
        ":registry",
        ":resource_table",
        ":vacuum",
        ":value",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/rule_language:text_rule",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "starter_rule",
    deps = [
        "//shape/graph",
        "//shape/graph:attribute",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "ties",
    deps = [
        ":findings",
        ":inference",
        "//shape/core:hash_table",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "node_reader",
    deps = [
        ":context",
        ":frame",
        ":inference",
        ":resource_table",
        ":shape",
        ":vacuum",
        ":value",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:cost_traits",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "vacuum",
    deps = [
        ":environment",
        ":value",
        "//shape/graph:attribute",
        "//third_party:absl",
    ],
)
