# Results as text and as JSON.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//visibility:public"])

cc_unit(
    name = "json_writer",
    visibility = ["//visibility:private"],
    deps = [
        "//shape/core:data_type",
        "//third_party:absl",
        "//third_party:rapidjson",
        "//third_party:utf8_range",
    ],
)

cc_unit(
    name = "inference_json",
    deps = [
        ":json_writer",
        "//shape/infer:inference",
        "//shape/symbolic:print",
    ],
)
