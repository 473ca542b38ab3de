# Reads GraphDefs, MetaGraphDefs and SavedModels, binary and text.

load("//tools:unit.bzl", "cc_unit")

USERS = [
    "//bench:__subpackages__",
    "//fuzz:__subpackages__",
    "//shape:__subpackages__",
]

cc_unit(
    name = "attribute_reader",
    deps = [
        ":fields",
        ":message",
        ":tensor_proto",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:invalid",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/names:quoted",
        "//shape/schema:tensorflow",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "body_reader",
    deps = [
        ":attribute_reader",
        ":function_library",
        ":message",
        ":model_scope",
        ":name_index",
        ":node_def",
        ":op_catalog",
        ":op_definition",
        "//shape/core:checkpoint",
        "//shape/core:data_type",
        "//shape/core:invalid",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/names:printable",
        "//shape/names:quoted",
        "//third_party:absl",
        "//third_party:upb",
    ],
)

cc_unit(
    name = "budget",
    visibility = ["//shape/formats:__subpackages__"],
    deps = [
        "//shape/core:limits",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "detect",
    deps = [
        ":fields",
        "//shape/core:wire",
        "//shape/prototext:to_wire",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "entry_ports",
    test_deps = [":test_support"],
    deps = [
        ":body_reader",
        ":likely_outputs",
        ":model_scope",
        ":name_index",
        ":op_catalog",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:invalid",
        "//shape/core:near_names",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:signature_listing",
        "//shape/names:quoted",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "function_library",
    deps = [
        ":attribute_reader",
        ":budget",
        ":fields",
        ":message",
        ":op_def",
        "//shape/core:hash_table",
        "//shape/core:invalid",
        "//shape/core:limits",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/names:quoted",
        "//shape/schema:tensorflow",
        "//third_party:absl",
        "//third_party:upb",
    ],
)

cc_unit(
    name = "function_reader",
    test_deps = [":test_support"],
    deps = [
        ":body_reader",
        ":function_library",
        ":message",
        ":model_scope",
        ":name_index",
        ":op_definition",
        "//shape/core:hash_table",
        "//shape/core:invalid",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/names:quoted",
        "//shape/schema:tensorflow",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "likely_outputs",
    test_deps = [":test_support"],
    deps = [
        ":op_catalog",
        ":op_definition",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "listing",
    visibility = USERS,
    deps = [
        ":model_file",
        ":object_graph",
        ":signature_def",
        "//shape/core:status_macros",
        "//shape/graph:signature_listing",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "lone_node",
    test_deps = [
        ":test_support",
        "//shape/prototext:to_wire",
    ],
    visibility = ["//shape/formats/tflite:__pkg__"],
    deps = [
        ":attribute_reader",
        ":dialect",
        ":message",
        ":node_def",
        ":op_definition",
        ":op_table",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:attribute",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "message",
    deps = [
        "//shape/core:invalid",
        "//shape/core:limits",
        "//third_party:absl",
        "//third_party:upb",
    ],
)

cc_unit(
    name = "model_file",
    test_deps = [":test_support"],
    deps = [
        ":detect",
        ":message",
        "//shape/core:invalid",
        "//shape/core:limits",
        "//shape/core:status_macros",
        "//shape/names:quoted",
        "//shape/prototext:to_wire",
        "//shape/schema:tensorflow",
        "//third_party:absl",
        "//third_party:upb",
    ],
)

cc_unit(
    name = "model_scope",
    deps = [
        ":attribute_reader",
        ":budget",
        ":function_library",
        ":op_catalog",
        "//shape/graph",
        "//third_party:absl",
        "//third_party:upb",
    ],
)

cc_unit(
    name = "name_index",
    deps = [
        ":dialect",
        ":model_scope",
        ":op_definition",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:invalid",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/names:quoted",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "node_def",
    deps = [
        ":attribute_reader",
        ":fields",
        "//shape/core:wire",
        "//third_party:absl",
        "//third_party:utf8_range",
    ],
)

cc_unit(
    name = "object_graph",
    deps = [
        ":budget",
        ":message",
        ":structured_value",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/graph:signature_listing",
        "//shape/schema:tensorflow",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "op_catalog",
    visibility = [
        "//shape:__pkg__",
        "//shape/formats/mlir:__pkg__",
    ],
    deps = [
        ":dialect",
        ":fields",
        ":function_library",
        ":message",
        ":op_def",
        ":op_definition",
        ":op_table",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/graph",
        "//third_party:absl",
        "//third_party:upb",
    ],
)

cc_unit(
    name = "op_def",
    deps = [
        ":attribute_reader",
        ":message",
        ":op_definition",
        ":tensor_proto",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/schema:tensorflow",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "op_definition",
    visibility = USERS,
    deps = [
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/graph:attribute",
        "//shape/names:printable",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "op_table",
    srcs = ["op_table.inc"],
    test_deps = [":test_support"],
    visibility = USERS,
    deps = [
        ":op_definition",
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/graph:attribute",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "reader",
    test_deps = [
        ":test_support",
        "//shape/prototext:to_wire",
    ],
    visibility = USERS,
    deps = [
        ":body_reader",
        ":budget",
        ":detect",
        ":entry_ports",
        ":fields",
        ":function_library",
        ":function_reader",
        ":message",
        ":model_file",
        ":model_scope",
        ":needed_nodes",
        ":signature_def",
        ":skeleton",
        "//shape/core:limits",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/files:source_file",
        "//shape/graph",
        "//shape/graph:graph_reader",
        "//shape/graph:signature_listing",
        "//shape/schema:tensorflow",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "signature_def",
    deps = [
        ":message",
        ":model_file",
        ":tensor_proto",
        "//shape/core:data_type",
        "//shape/core:invalid",
        "//shape/core:status_macros",
        "//shape/graph:signature_listing",
        "//shape/names:quoted",
        "//shape/notation:tf_proto",
        "//shape/schema:tensorflow",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "structured_value",
    deps = [
        ":message",
        ":signature_def",
        ":tensor_proto",
        "//shape/core:checked",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/graph:constant",
        "//shape/graph:signature_listing",
        "//shape/names:quoted",
        "//shape/schema:tensorflow",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "tensor_proto",
    test_deps = [
        ":test_support",
        "//shape/core:limits",
        "//shape/prototext:to_wire",
    ],
    deps = [
        ":fields",
        ":message",
        ":skeleton",
        "//shape/core:checked",
        "//shape/core:data_type",
        "//shape/core:invalid",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/notation:tf_proto",
        "//shape/schema:tensorflow",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "test_support",
    testonly = True,
    visibility = USERS,
    deps = [
        ":reader",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/testing:seed",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "callers",
    deps = [
        ":attribute_reader",
        ":fields",
        ":function_library",
        ":model_file",
        ":node_def",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:wire",
        "//shape/graph",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "fields",
    visibility = ["//bench/models:__pkg__"],
    deps = [
        "//shape/core:wire",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "importer_faults",
    srcs = ["doubts.inc"],
    visibility = ["//shape/formats/mlir:__pkg__"],
    deps = [
        ":signs",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:attribute",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "splicer",
    visibility = ["//shape/formats:__subpackages__"],
    deps = [
        ":fields",
        "//shape/core:wire",
        "//shape/files:file_bytes",
        "//shape/prototext:to_wire",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "writer",
    test_deps = [
        ":reader",
        ":test_support",
        "//shape/testing:seed",
    ],
    visibility = USERS,
    deps = [
        ":callers",
        ":detect",
        ":fields",
        ":importer_faults",
        ":model_file",
        ":splicer",
        "//shape/core:hash_table",
        "//shape/core:invalid",
        "//shape/core:status_macros",
        "//shape/core:wire",
        "//shape/files:file_bytes",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/graph:lookup",
        "//shape/names:quoted",
        "//shape/notation:tf_proto",
        "//shape/prototext:to_wire",
        "//shape/schema:tensorflow",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "op_specs",
    test_deps = [":test_support"],
    visibility = ["//shape:__pkg__"],
    deps = [
        ":attribute_reader",
        ":op_definition",
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/graph:attribute",
        "//shape/notation:tf_type",
        "//shape/prototext:to_wire",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "needed_nodes",
    deps = [
        ":message",
        ":node_def",
        "//shape/core:hash_table",
        "//shape/graph:signature_listing",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "signs",
    deps = [
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:attribute",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "weights",
    visibility = ["//shape:__pkg__"],
    deps = [
        "//shape/core:wire",
        "//shape/files:source_file",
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
        ":dialect",
        ":listing",
        ":op_catalog",
        ":op_table",
        ":reader",
        ":saved_model_folder",
        ":weights",
        ":writer",
        "//shape/formats:format",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/graph:semantics",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "saved_model_folder",
    deps = [
        "//shape/files:folder_entries",
        "//shape/graph",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "skeleton",
    deps = [
        ":fields",
        "//shape/core:checkpoint",
        "//shape/core:wire",
        "//third_party:absl",
    ],
)
