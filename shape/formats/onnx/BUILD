# Reads ONNX models into a Graph. Knows nothing of shape rules.

load("//tools:unit.bzl", "cc_unit")

cc_unit(
    name = "dialect",
    visibility = ["//:__subpackages__"],
    deps = ["//shape/graph:dialect"],
)

cc_unit(
    name = "element_type",
    visibility = ["//shape:__subpackages__"],
    deps = [
        "//shape/core:data_type",
        "//shape/notation:onnx_type",
    ],
)

cc_unit(
    name = "format",
    visibility = [
        "//fuzz:__subpackages__",
        "//shape:__subpackages__",
    ],
    deps = [
        ":dialect",
        ":model_file",
        ":operator_names",
        ":reader",
        ":resize_vocabulary",
        ":weights",
        ":writer",
        "//shape/formats:format",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "attribute_reader",
    deps = [
        ":external_data",
        ":fields",
        ":tensor_proto",
        ":value_info",
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "builder",
    srcs = [
        "calls.cc",
        "control_flow.cc",
    ],
    deps = [
        ":attribute_reader",
        ":dialect",
        ":external_data",
        ":fields",
        ":model_file",
        ":operator_names",
        ":steps",
        ":tensor_proto",
        ":value_info",
        "//shape/core:checkpoint",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:invalid",
        "//shape/core:limits",
        "//shape/core:near_names",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/formats/tensorflow:budget",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:captures",
        "//shape/names:quoted",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "external_data",
    deps = [
        ":fields",
        "//shape/core:limits",
        "//shape/core:stable_list",
        "//shape/core:wire",
        "//shape/graph",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "fields",
    deps = [
        "//shape/core:invalid",
        "//shape/core:wire",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "model_file",
    deps = [
        ":fields",
        "//shape/core:hash_table",
        "//shape/core:invalid",
        "//shape/core:limits",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/prototext:to_wire",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "operator_names",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "reader",
    deps = [
        ":attribute_reader",
        ":builder",
        ":external_data",
        ":model_file",
        "//shape/core:invalid",
        "//shape/core:status_macros",
        "//shape/formats/tensorflow:budget",
        "//shape/graph",
        "//shape/graph:signature_listing",
        "//shape/names:quoted",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "steps",
    visibility = ["//shape:__subpackages__"],
    deps = [
        "//third_party:absl",
    ],
)

cc_unit(
    name = "tensor_proto",
    deps = [
        ":element_type",
        ":external_data",
        ":fields",
        "//shape/core:checked",
        "//shape/core:data_type",
        "//shape/core:invalid",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/graph:constant",
        "//shape/names:quoted",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "value_info",
    deps = [
        ":element_type",
        ":fields",
        "//shape/core:data_type",
        "//shape/core:invalid",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/graph:attribute",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "weights",
    deps = [
        ":fields",
        ":model_file",
        "//shape/core:limits",
        "//shape/core:wire",
        "//shape/files:source_file",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "doubts",
    deps = [
        ":steps",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:stable_list",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:edits",
        "//shape/graph:lookup",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "encode",
    deps = [
        ":fields",
        "//shape/core:data_type",
        "//shape/core:wire",
        "//shape/graph:edits",
        "//shape/notation:onnx_type",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "node_edits",
    deps = [
        ":encode",
        ":fields",
        ":model_file",
        ":outline",
        ":steps",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/names:quoted",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "outline",
    deps = [
        ":encode",
        ":fields",
        ":model_file",
        ":operator_names",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:stable_list",
        "//shape/core:status_macros",
        "//shape/formats/tensorflow:splicer",
        "//shape/graph:edits",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "recorded_types",
    deps = [
        ":encode",
        ":fields",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:wire",
        "//shape/graph:edits",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "writer",
    deps = [
        ":doubts",
        ":encode",
        ":fields",
        ":model_file",
        ":node_edits",
        ":outline",
        ":recorded_types",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:status_macros",
        "//shape/files:file_bytes",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/names:quoted",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "resize_vocabulary",
    deps = [
        ":dialect",
        ":encode",
        ":steps",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:resize_vocabulary",
        "//third_party:absl",
    ],
)
