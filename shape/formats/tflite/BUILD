# Reads TFLite models into a Graph, and writes them back with Edits.
# Knows nothing of shape rules.

load("//tools:unit.bzl", "cc_unit")

cc_unit(
    name = "budget",
    test_deps = [
        ":reader",
        "//shape/schema:tflite",
        "//third_party:flatbuffers",
    ],
    visibility = ["//shape/formats/mlir:__pkg__"],
    deps = [
        "//shape/core:limits",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "builtin_options",
    test_deps = [
        ":reader",
        ":testing",
    ],
    deps = [
        ":budget",
        ":schema",
        ":table",
        ":tensor_type",
        ":views",
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/graph:attribute",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "bytes",
    visibility = ["//shape:__subpackages__"],
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "calls",
    visibility = ["//shape:__pkg__"],
    deps = [
        ":changes",
        ":file",
        ":schema",
        ":views",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "changes",
    deps = [
        ":versions",
        "//shape/graph",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "compact",
    deps = [
        ":bytes",
        ":objects",
        "//shape/files:file_bytes",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "custom_operator",
    visibility = ["//shape/formats/mlir:__pkg__"],
    deps = [
        ":budget",
        ":custom_options",
        ":dialect",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tensorflow:lone_node",
        "//shape/graph",
        "//shape/graph:attribute",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "custom_options",
    test_deps = [
        ":dialect",
        ":reader",
        ":testing",
        "//shape/formats/tensorflow:dialect",
    ],
    deps = [
        ":budget",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/graph:attribute",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "cut",
    test_deps = [
        ":json",
        ":reader",
        ":testing",
        ":writer",
        "//third_party:flatbuffers",
    ],
    deps = [
        ":changes",
        ":views",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/schema:tflite",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "outer_bytes",
    deps = [
        ":file",
        ":objects",
        ":schema",
        ":views",
        ":zip",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "file",
    test_deps = [
        ":reader",
        ":testing",
    ],
    visibility = ["//shape:__pkg__"],
    deps = [
        ":json",
        ":table",
        "//shape/core:status_macros",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "prepender",
    deps = [
        ":bytes",
        ":newer_fields",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "json",
    visibility = [
        "//fuzz:__pkg__",
        "//shape:__pkg__",
        "//shape/cli:__subpackages__",
    ],
    deps = [
        "//shape/core:byte_order_mark",
        "//shape/core:limits",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "layout",
    test_deps = [
        ":json",
        ":reader",
        ":writer",
    ],
    deps = [
        ":bytes",
        ":compact",
        ":file",
        ":objects",
        ":outer_bytes",
        ":zip",
        "//shape/core:status_macros",
        "//shape/files:file_bytes",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "listing",
    deps = [
        ":budget",
        ":buffers",
        ":file",
        ":signatures",
        ":table",
        ":tensors",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:signature_listing",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "metadata",
    deps = [
        ":buffers",
        ":changes",
        ":file",
        ":table",
        ":versions",
        ":views",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "newer_fields",
    test_deps = [
        ":reader",
        ":writer",
        "//shape/testing:seed",
    ],
    deps = [
        ":bytes",
        ":schema",
        ":views",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "objects",
    deps = [
        ":bytes",
        ":schema",
        "//shape/core:hash_table",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "operators",
    visibility = ["//shape:__pkg__"],
    deps = [
        ":budget",
        ":buffers",
        ":builtin_options",
        ":custom_operator",
        ":dialect",
        ":schema",
        ":table",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/schema:tflite",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "options_tables",
    test_deps = ["//third_party:flatbuffers"],
    deps = ["//shape/schema:tflite"],
)

cc_unit(
    name = "plan_changes",
    deps = [
        ":bytes",
        ":changes",
        ":schema",
        ":tensor_type",
        ":tensors",
        ":versions",
        ":views",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:sizes",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:edits",
        "//shape/schema:tflite",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "reader",
    test_deps = [
        ":dialect",
        ":testing",
    ],
    visibility = [
        "//bench:__subpackages__",
        "//fuzz:__subpackages__",
        "//shape:__pkg__",
        "//shape/ops/tflite:__pkg__",
    ],
    deps = [
        ":budget",
        ":buffers",
        ":file",
        ":json",
        ":listing",
        ":operators",
        ":signatures",
        ":table",
        ":tensors",
        "//shape/core:limits",
        "//shape/core:status_macros",
        "//shape/files:file_parts",
        "//shape/files:source_file",
        "//shape/graph",
        "//shape/graph:graph_reader",
        "//shape/graph:signature_listing",
        "//shape/schema:tflite",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "schema",
    visibility = ["//fuzz:__pkg__"],
    deps = [
        ":options_tables",
        "//shape/schema:tflite",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "signatures",
    test_deps = [
        ":reader",
        ":testing",
        "//shape/testing:seed",
    ],
    deps = [
        ":budget",
        ":table",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/names:quoted",
        "//shape/schema:tflite",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "tensor_type",
    test_deps = [
        "//shape/schema:tflite",
        "//third_party:absl",
    ],
    visibility = [
        "//fuzz:__pkg__",
    ],
    deps = ["//shape/core:data_type"],
)

cc_unit(
    name = "tensors",
    test_deps = [
        ":reader",
        ":testing",
    ],
    deps = [
        ":budget",
        ":buffers",
        ":table",
        ":tensor_type",
        ":views",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/core:sizes",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:constant",
        "//shape/notation:tflite_shape",
        "//shape/schema:tflite",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "unused",
    deps = [
        ":changes",
        ":views",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/schema:tflite",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "buffers",
    test_deps = [
        ":json",
        ":reader",
        ":schema",
        ":testing",
        "//shape/files:file_bytes",
        "//shape/graph",
    ],
    visibility = ["//shape:__pkg__"],
    deps = [
        ":table",
        "//shape/core:sizes",
        "//shape/core:stable_list",
        "//shape/files:file_parts",
        "//shape/files:source_file",
        "//shape/graph:constant",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "versions",
    deps = [
        "//shape/schema:tflite",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "views",
    deps = [
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "testing",
    testonly = True,
    deps = [
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/testing:seed",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "writer",
    test_deps = [
        ":dialect",
        ":reader",
        ":testing",
        "//shape/testing:seed",
    ],
    visibility = [
        "//fuzz:__subpackages__",
        "//shape:__pkg__",
    ],
    deps = [
        ":calls",
        ":changes",
        ":cut",
        ":file",
        ":json",
        ":layout",
        ":metadata",
        ":objects",
        ":plan_changes",
        ":prepender",
        ":schema",
        ":unused",
        ":views",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/files:file_bytes",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/schema:tflite",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "zip",
    test_deps = [
        ":json",
        ":testing",
        "//shape/testing:seed",
    ],
    deps = [
        ":bytes",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "dialect",
    visibility = ["//:__subpackages__"],
    deps = [
        "//shape/graph:dialect",
    ],
)

cc_unit(
    name = "format",
    visibility = ["//shape:__subpackages__"],
    deps = [
        ":buffers",
        ":calls",
        ":dialect",
        ":file",
        ":operators",
        ":reader",
        ":resize_vocabulary",
        ":table",
        ":writer",
        "//shape/formats:format",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/graph:semantics",
        "//shape/schema:tflite",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "resize_vocabulary",
    deps = [
        ":dialect",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:resize_vocabulary",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "table",
    deps = [
        "//shape/files:file_parts",
        "//third_party:absl",
    ],
)
