# Results as text, JSON and CSV.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//visibility:public"])

INTERNAL = ["//shape/cli:__pkg__"]

cc_unit(
    name = "printable",
    deps = ["//third_party:absl", "//third_party:utf8_range"],
)

cc_unit(
    name = "page",
    visibility = INTERNAL,
    deps = ["//shape/core:data_type", "//third_party:absl", ":printable"],
)

cc_unit(
    name = "json_writer",
    visibility = INTERNAL,
    deps = ["//shape/core:data_type", "//third_party:absl", "//third_party:rapidjson", ":printable"],
)

cc_unit(
    name = "formulas",
    visibility = ["//visibility:private"],
    deps = ["//shape/infer:element", "//shape/infer:message", "//shape/infer:shape", "//shape/infer:value", "//shape/symbolic:condition", "//shape/symbolic:dim", "//shape/symbolic:facts", "//shape/symbolic:print", "//third_party:absl", ":json_writer"],
)

cc_unit(
    name = "tensor_filter",
    deps = ["//shape/infer:inference", "//third_party:absl"],
)

cc_unit(
    name = "inference_json",
    test_deps = ["//shape/infer:engine", "//shape/ops:registry", "//shape/testing:sketch"],
    deps = ["//shape/core:data_type", "//shape/infer:element", "//shape/infer:findings", "//shape/infer:inference", "//shape/infer:shape", "//shape/infer:value", "//shape/symbolic:dim", "//third_party:absl", ":formulas", ":json_writer", ":tensor_filter"],
)

cc_unit(
    name = "inference_text",
    deps = ["//shape/core:data_type", "//shape/graph:graph", "//shape/infer:element", "//shape/infer:findings", "//shape/infer:inference", "//shape/infer:shape", "//shape/infer:value", "//shape/symbolic:dim", "//third_party:absl", ":formulas", ":page", ":tensor_filter"],
)

cc_unit(
    name = "signatures",
    deps = ["//shape/core:data_type", "//shape/graph:signature_listing", "//third_party:absl", ":json_writer", ":page"],
)

cc_unit(
    name = "memory",
    deps = ["//shape/analysis:memory", "//shape/analysis:tensor_bytes", "//shape/analysis:timeline", "//shape/core:checked", "//shape/infer:inference", "//shape/infer:message", "//shape/infer:shape", "//shape/infer:value", "//shape/symbolic:dim", "//third_party:absl", ":formulas", ":inference_json", ":inference_text", ":json_writer", ":page", ":printable"],
)

cc_unit(
    name = "resize",
    deps = ["//shape/analysis/resize:plan", "//shape/graph:graph", "//third_party:absl", ":json_writer", ":page"],
)
