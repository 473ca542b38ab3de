# Plans the edits that make a model right at other input sizes. Knows no bytes,
# and of an operator only its rule and its traits.

load("//tools:unit.bzl", "cc_unit")

FACES = [
    "//fuzz:__subpackages__",
    "//shape:__pkg__",
    "//shape/cli:__pkg__",
    "//shape/report:__pkg__",
]

cc_unit(
    name = "plan",
    visibility = FACES,
    deps = ["//shape/graph:edits", "//shape/graph:graph", "//third_party:absl"],
)

cc_unit(
    name = "search",
    deps = ["//shape/graph:graph", "//shape/symbolic:dim", "//third_party:absl"],
)

cc_unit(
    name = "axes",
    deps = ["//shape/symbolic:dim", "//shape/symbolic:interval", "//shape/symbolic:transform", "//third_party:absl", ":plan", ":search"],
)

cc_unit(
    name = "step",
    deps = ["//shape/core:data_type", "//shape/core:pool", "//shape/graph:attribute", "//shape/graph:constant", "//shape/graph:graph", "//shape/graph:traits", "//shape/infer:context", "//shape/infer:frame", "//shape/infer:inference", "//shape/infer:registry", "//shape/infer:shape", "//shape/infer:value", "//shape/symbolic:dim", "//third_party:absl", ":axes", ":plan", ":search"],
)

cc_unit(
    name = "layouts",
    deps = ["//shape/symbolic:dim", ":axes", ":plan", ":search"],
)

cc_unit(
    name = "regroup",
    deps = ["//shape/core:data_type", "//shape/graph:traits", "//shape/infer:shape", "//shape/infer:value", "//shape/symbolic:dim", "//third_party:absl", ":axes", ":layouts", ":plan", ":search", ":step"],
)

cc_unit(
    name = "follow",
    deps = ["//shape/graph:graph", "//shape/infer:shape", "//shape/infer:value", "//shape/symbolic:dim", "//third_party:absl", ":axes", ":plan", ":search", ":step"],
)

cc_unit(
    name = "align",
    deps = ["//shape/graph:traits", "//shape/infer:shape", "//shape/symbolic:dim", "//third_party:absl", ":axes", ":follow", ":plan", ":search", ":step"],
)

cc_unit(
    name = "extents",
    deps = ["//shape/graph:graph", "//shape/graph:traits", "//shape/infer:shape", "//shape/symbolic:condition", "//shape/symbolic:dim", "//third_party:absl", ":axes", ":follow", ":plan", ":step"],
)

cc_unit(
    name = "parts",
    deps = ["//shape/graph:graph", "//shape/infer:shape", "//shape/symbolic:condition", "//shape/symbolic:dim", "//third_party:absl", ":axes", ":plan", ":search", ":step"],
)

cc_unit(
    name = "counts",
    deps = ["//shape/core:data_type", "//shape/graph:constant", "//shape/graph:graph", "//shape/graph:traits", "//shape/infer:value", "//shape/symbolic:dim", "//third_party:absl", ":axes", ":plan", ":step"],
)

cc_unit(
    name = "operator",
    deps = ["//shape/core:data_type", "//shape/graph:graph", "//shape/graph:traits", "//shape/infer:apply_rule", "//shape/infer:findings", "//shape/infer:registry", "//shape/infer:shape", "//shape/infer:value", "//shape/symbolic:dim", "//third_party:absl", ":align", ":axes", ":counts", ":extents", ":parts", ":plan", ":regroup", ":search", ":step"],
)

cc_unit(
    name = "walk",
    deps = ["//shape/core:limits", "//shape/graph:attribute", "//shape/graph:graph", "//shape/infer:frame", "//shape/infer:shape", "//shape/infer:value", "//shape/symbolic:dim", "//third_party:absl", ":axes", ":counts", ":follow", ":operator", ":plan", ":search", ":step"],
)

cc_unit(
    name = "solver",
    deps = ["//shape/core:limits", "//shape/graph:attribute", "//shape/graph:graph", "//shape/graph:traits", "//shape/infer:inference", "//shape/infer:registry", "//shape/infer:shape", "//shape/infer:value", "//third_party:absl", ":plan", ":search", ":step", ":walk"],
)

cc_unit(
    name = "preview",
    deps = ["//shape/core:data_type", "//shape/core:pool", "//shape/graph:attribute", "//shape/graph:constant", "//shape/graph:edits", "//shape/graph:graph", "//shape/infer:frame", "//third_party:absl"],
)

cc_unit(
    name = "finish",
    deps = ["//shape/core:data_type", "//shape/core:pool", "//shape/graph:attribute", "//shape/graph:edits", "//shape/graph:graph", "//shape/graph:traits", "//shape/infer:frame", "//shape/infer:inference", "//shape/infer:shape", "//shape/infer:value", "//third_party:absl", ":axes", ":plan"],
)

cc_unit(
    name = "planner",
    visibility = FACES,
    test_deps = ["//shape/ops/tflite:traits", "//shape/ops:registry", "//shape/testing:sketch"],
    deps = ["//shape/core:data_type", "//shape/core:limits", "//shape/core:status_macros", "//shape/graph:attribute", "//shape/graph:edits", "//shape/graph:graph", "//shape/graph:traits", "//shape/infer:context", "//shape/infer:engine", "//shape/infer:findings", "//shape/infer:inference", "//shape/infer:registry", "//shape/infer:shape", "//shape/symbolic:condition", "//shape/symbolic:dim", "//third_party:absl", ":finish", ":plan", ":preview", ":solver", ":step"],
)
