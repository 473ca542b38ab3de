# Plans the edits that make a model right at other input sizes. Knows no bytes,
# and of an operator only its rule and its traits.

load("//tools:unit.bzl", "cc_unit")

FACES = [
    "//fuzz:__subpackages__",
    "//shape:__pkg__",
    "//shape/c:__pkg__",
    "//shape/cli:__pkg__",
    "//shape/python:__pkg__",
    "//shape/report:__pkg__",
]

cc_unit(
    name = "plan",
    visibility = FACES,
    deps = [
        "//shape/graph",
        "//shape/graph:edits",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "search",
    deps = [
        "//shape/graph",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "axes",
    deps = [
        ":plan",
        ":search",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "step",
    deps = [
        ":axes",
        ":plan",
        ":search",
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/graph:traits",
        "//shape/infer:context",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "layouts",
    deps = [
        ":axes",
        ":plan",
        ":search",
        "//shape/core:limits",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "regroup",
    deps = [
        ":axes",
        ":layouts",
        ":plan",
        ":search",
        ":step",
        "//shape/core:data_type",
        "//shape/graph:traits",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "follow",
    deps = [
        ":axes",
        ":plan",
        ":search",
        ":step",
        "//shape/graph",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "align",
    deps = [
        ":axes",
        ":follow",
        ":plan",
        ":search",
        ":step",
        "//shape/graph",
        "//shape/graph:traits",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "extents",
    deps = [
        ":axes",
        ":follow",
        ":paddings",
        ":plan",
        ":step",
        "//shape/graph",
        "//shape/graph:traits",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "paddings",
    deps = [
        ":axes",
        ":plan",
        ":step",
        "//shape/graph",
        "//shape/graph:traits",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "parts",
    deps = [
        ":axes",
        ":plan",
        ":search",
        ":step",
        "//shape/graph",
        "//shape/graph:traits",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "counts",
    deps = [
        ":axes",
        ":plan",
        ":step",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:constant",
        "//shape/graph:traits",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "operator",
    deps = [
        ":align",
        ":axes",
        ":counts",
        ":extents",
        ":paddings",
        ":parts",
        ":plan",
        ":regroup",
        ":search",
        ":step",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:traits",
        "//shape/infer:apply_rule",
        "//shape/infer:findings",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "walk",
    deps = [
        ":axes",
        ":counts",
        ":follow",
        ":operator",
        ":plan",
        ":search",
        ":step",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/infer:frame",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "solver",
    deps = [
        ":plan",
        ":search",
        ":step",
        ":walk",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:traits",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "preview",
    deps = [
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/graph:edits",
        "//shape/infer:frame",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "finish",
    deps = [
        ":axes",
        ":plan",
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:edits",
        "//shape/graph:lookup",
        "//shape/graph:traits",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "planner",
    test_deps = [
        "//shape/ops:registry",
        "//shape/ops/traits:resize",
        "//shape/testing:sketch",
    ],
    visibility = FACES,
    deps = [
        ":finish",
        ":paddings",
        ":plan",
        ":preview",
        ":solver",
        ":step",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:edits",
        "//shape/graph:traits",
        "//shape/infer:context",
        "//shape/infer:engine",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)
