# The public C++ interface.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//visibility:public"])

cc_unit(
    name = "load",
    deps = ["//shape/core:status_macros", "//shape/formats/tensorflow:listing", "//shape/formats/tensorflow:reader", "//shape/formats/tflite:reader", "//shape/formats:file_bytes", "//shape/formats:foreign", "//shape/formats:model_folder", "//shape/graph:graph", "//shape/graph:signature_listing", "//third_party:absl"],
)

cc_unit(
    name = "save",
    test_deps = [":load"],
    deps = ["//shape/core:status_macros", "//shape/formats/tflite:file", "//shape/formats/tflite:writer", "//shape/formats:file_bytes", "//shape/formats:output_file", "//shape/graph:edits", "//shape/graph:graph", "//third_party:absl"],
)

cc_unit(
    name = "find_tensor",
    visibility = ["//visibility:private"],
    deps = ["//shape/formats/tensorflow:near_names", "//shape/graph:graph", "//third_party:absl"],
)

cc_unit(
    name = "inputs",
    test_deps = ["//shape/infer:inference", "//shape/symbolic:interval", "//shape/symbolic:print", ":tshape"],
    deps = ["//shape/core:data_type", "//shape/core:status_macros", "//shape/graph:graph", "//shape/infer:context", "//shape/infer:element", "//shape/infer:engine", "//shape/infer:shape", "//shape/notation:shape_text", "//shape/notation:value_text", "//shape/symbolic:condition", "//shape/symbolic:dim", "//third_party:absl", ":find_tensor"],
)

cc_unit(
    name = "tshape",
    test_data = ["//examples"],
    test_deps = ["//shape/infer:shape"],
    deps = ["//shape/analysis:constraints", "//shape/analysis:memory", "//shape/analysis:stored_shapes", "//shape/core:status_macros", "//shape/graph:graph", "//shape/infer:engine", "//shape/infer:inference", "//shape/infer:registry", "//shape/ops:registry", "//shape/ops:storage", "//third_party:absl", ":inputs", ":load"],
)

cc_unit(
    name = "coverage",
    deps = ["//shape/formats/tensorflow:op_catalog", "//shape/formats/tensorflow:op_table", "//shape/formats/tflite:operators", "//shape/graph:graph", "//shape/infer:registry", "//shape/schema:tflite", "//third_party:absl"],
)

cc_unit(
    name = "resize",
    deps = ["//shape/analysis/resize:plan", "//shape/analysis/resize:planner", "//shape/core:status_macros", "//shape/formats/tflite:file", "//shape/graph:attribute", "//shape/graph:edits", "//shape/graph:graph", "//shape/graph:signature_listing", "//shape/infer:context", "//shape/infer:engine", "//shape/infer:inference", "//shape/infer:shape", "//shape/ops/tflite:traits", "//shape/ops:registry", "//shape/symbolic:dim", "//third_party:absl", ":inputs", ":load", ":save", ":tshape"],
)
