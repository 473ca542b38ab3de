# Reads MLIR's text and bytecode, and refines the types in text.

load("//tools:unit.bzl", "cc_unit")

USERS = [
    "//bench:__subpackages__",
    "//fuzz:__subpackages__",
    "//shape:__subpackages__",
]

WRITERS_IN_TESTS = [
    "//fuzz:__pkg__",
    "//shape/testing:__pkg__",
]

cc_unit(
    name = "attribute_parser",
    deps = [
        ":syntax",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/mlir_types:parser",
        "//shape/mlir_types:scanner",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "attributes",
    deps = [
        ":builder",
        ":syntax",
        ":tensor_types",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/core:sizes",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "builder",
    deps = [
        ":dialect",
        ":locations",
        ":symbols",
        ":syntax",
        ":tensor_types",
        "//shape/core:checkpoint",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tensorflow:importer_faults",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "core_dialects",
    test_deps = ["//shape/testing:mlir_rows"],
    deps = [
        ":attributes",
        ":builder",
        ":dialect",
        ":lowerings",
        ":shardings",
        ":syntax",
        ":tensor_types",
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:captures",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "derived_attributes",
    deps = [
        ":attributes",
        ":builder",
        ":syntax",
        ":tensor_types",
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/formats/tensorflow:op_definition",
        "//shape/graph:attribute",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "choose_lowering",
    deps = [
        ":builder",
        ":core_dialects",
        ":executor_dialect",
        ":hlo_dialect",
        ":tensorflow_dialect",
        ":tflite_dialect",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "embedded",
    visibility = USERS,
    deps = [
        ":attributes",
        ":builder",
        ":choose_lowering",
        ":dialect",
        ":file",
        ":lowerings",
        ":opening",
        ":tensor_types",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/formats/tensorflow:dialect",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "entry",
    deps = [
        ":attributes",
        ":builder",
        ":dialect",
        ":jax_export",
        ":symbols",
        ":syntax",
        ":tensor_types",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/formats/tensorflow:dialect",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "executor_dialect",
    deps = [
        ":attributes",
        ":builder",
        ":syntax",
        ":tensor_types",
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tensorflow:op_catalog",
        "//shape/graph",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "file",
    deps = [
        ":bytecode",
        ":parser",
        ":serialized_export",
        ":symbols",
        ":syntax",
        "//shape/core:status_macros",
        "//shape/mlir_types:scanner",
        "//shape/names:quoted",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "hlo_dialect",
    deps = [
        ":attributes",
        ":builder",
        ":dialect",
        ":lowerings",
        ":symbols",
        ":syntax",
        ":tensor_types",
        "//shape/graph",
        "//shape/graph:attribute",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "lowerings",
    deps = [
        ":attributes",
        ":builder",
        ":syntax",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:captures",
        "//shape/graph:constant",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "op_formats",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "opening",
    visibility = USERS,
    deps = [
        ":serialized_export",
        "//shape/mlir_types:scanner",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "parser",
    srcs = [
        "custom_syntax.cc",
        "format_steps.cc",
    ],
    test_deps = ["//shape/testing:seed"],
    visibility = WRITERS_IN_TESTS,
    deps = [
        ":attribute_parser",
        ":locations",
        ":op_formats",
        ":syntax",
        ":value_scopes",
        "//shape/core:checkpoint",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/mlir_types:parser",
        "//shape/mlir_types:scanner",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "reader",
    visibility = USERS,
    deps = [
        ":builder",
        ":choose_lowering",
        ":entry",
        ":file",
        ":tensor_types",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:graph_reader",
        "//shape/graph:signature_listing",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "symbols",
    deps = [
        ":locations",
        ":syntax",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:stable_list",
        "//shape/core:status_macros",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "syntax",
    visibility = WRITERS_IN_TESTS,
    deps = [
        "//shape/core:hash_table",
        "//shape/core:pool",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "tensor_types",
    deps = [
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "tensorflow_dialect",
    deps = [
        ":attributes",
        ":builder",
        ":derived_attributes",
        ":lowerings",
        ":symbols",
        ":syntax",
        ":tensor_types",
        "//shape/core:data_type",
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tensorflow:op_catalog",
        "//shape/formats/tensorflow:op_definition",
        "//shape/formats/tensorflow:op_table",
        "//shape/graph",
        "//shape/graph:attribute",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "tflite_dialect",
    test_deps = ["//shape/testing:mlir_rows"],
    deps = [
        ":attributes",
        ":builder",
        ":lowerings",
        ":syntax",
        "//shape/core:pool",
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tensorflow:op_table",
        "//shape/formats/tflite:budget",
        "//shape/formats/tflite:custom_operator",
        "//shape/formats/tflite:dialect",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/mlir_types:scanner",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "value_scopes",
    deps = [
        ":syntax",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/mlir_types:parser",
        "//shape/mlir_types:scanner",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "type_classes",
    deps = [
        ":builder",
        ":file",
        ":symbols",
        ":syntax",
        "//shape/core:hash_table",
        "//shape/formats/tensorflow:dialect",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "writer",
    visibility = USERS,
    deps = [
        ":builder",
        ":choose_lowering",
        ":entry",
        ":file",
        ":serialized_export",
        ":syntax",
        ":type_classes",
        "//shape/core:data_type",
        "//shape/core:status_macros",
        "//shape/files:file_bytes",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:edits",
        "//shape/mlir_types:parser",
        "//shape/mlir_types:printer",
        "//shape/mlir_types:scanner",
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
        ":embedded",
        ":opening",
        ":reader",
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
    name = "locations",
    visibility = WRITERS_IN_TESTS,
    deps = [
        ":bytecode_tables",
        ":syntax",
        "//shape/mlir_types:scanner",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "jax_export",
    deps = [
        ":symbols",
        ":syntax",
        "//shape/core:hash_table",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "byte_reader",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "bytecode",
    deps = [
        ":byte_reader",
        ":bytecode_tables",
        ":decoder",
        ":op_layouts",
        ":syntax",
        ":value_names",
        "//shape/core:checkpoint",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/core:status_macros",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "bytecode_tables",
    visibility = WRITERS_IN_TESTS,
    deps = [
        ":byte_reader",
        "//shape/core:status_macros",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "decoder",
    srcs = ["decoder_types.cc"],
    deps = [
        ":attribute_parser",
        ":byte_reader",
        ":bytecode_tables",
        ":encodings",
        ":locations",
        ":syntax",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/core:sizes",
        "//shape/graph:constant",
        "//shape/mlir_types:parser",
        "//shape/mlir_types:scanner",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "encodings",
    visibility = WRITERS_IN_TESTS,
    deps = [
        "//shape/core:data_type",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "op_layouts",
    visibility = WRITERS_IN_TESTS,
    deps = [
        ":op_formats",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "serialized_export",
    deps = [
        ":bytecode_tables",
        ":syntax",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/formats/tflite:bytes",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "shardings",
    deps = [
        ":builder",
        ":syntax",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:sizes",
        "//shape/graph:attribute",
        "//shape/mlir_types:scanner",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "value_names",
    deps = [
        ":syntax",
        "//shape/core:data_type",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "weights",
    deps = [
        ":bytecode_tables",
        ":decoder",
        ":serialized_export",
        "//shape/files:source_file",
        "//third_party:absl",
    ],
)
