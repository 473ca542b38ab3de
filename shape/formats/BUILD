# What comes before any one format: finding a file, and telling what it is.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//shape:__pkg__"])

cc_unit(
    name = "file_bytes",
    deps = [
        "//shape/core:limits",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "foreign",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "model_folder",
    deps = ["//third_party:absl"],
)
