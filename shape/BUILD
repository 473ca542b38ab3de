# The public C++ interface.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//visibility:public"])

cc_unit(
    name = "load",
    deps = [
        "//shape/core:status_macros",
        "//shape/formats:file_bytes",
        "//shape/formats:foreign",
        "//shape/formats:model_folder",
        "//shape/formats/tensorflow:reader",
        "//shape/formats/tflite:reader",
        "//shape/graph",
        "//shape/graph:signature_listing",
        "//third_party:absl",
    ],
)
