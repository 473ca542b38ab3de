# The format-neutral graph. Knows nothing of formats or of inference.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = [
    "//bench:__subpackages__",
    "//fuzz:__subpackages__",
    "//shape:__pkg__",
    "//shape/analysis:__subpackages__",
    "//shape/binding:__pkg__",
    "//shape/c:__pkg__",
    "//shape/cli:__pkg__",
    "//shape/formats:__subpackages__",
    "//shape/infer:__pkg__",
    "//shape/ops:__subpackages__",
    "//shape/python:__pkg__",
    "//shape/report:__pkg__",
    "//shape/rule_language:__pkg__",
    "//shape/testing:__pkg__",
])

cc_unit(
    name = "attribute",
    deps = [
        ":constant",
        "//shape/core:data_type",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "constant",
    deps = [
        "//shape/core:data_type",
        "//shape/core:wire",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "edits",
    deps = [
        ":graph",
        "//shape/core:data_type",
    ],
)

cc_unit(
    name = "graph",
    deps = [
        ":attribute",
        ":constant",
        ":dialect",
        ":semantics",
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/core:stable_list",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "signature_listing",
    deps = ["//shape/core:data_type"],
)

cc_unit(
    name = "lookup",
    deps = [
        ":graph",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "graph_reader",
    deps = [
        ":graph",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "op_traits",
    deps = [
        ":graph",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "resize_traits",
    deps = [
        "//third_party:absl",
    ],
)

cc_unit(
    name = "dialect",
    deps = [
        "//third_party:absl",
    ],
)

cc_unit(
    name = "semantics",
)

cc_unit(
    name = "captures",
    deps = [
        ":graph",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "compiler_traits",
    deps = [
        "//third_party:absl",
    ],
)

cc_unit(
    name = "resize_vocabulary",
    deps = [
        ":graph",
        "//shape/core:data_type",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "cost_traits",
    deps = [
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)
