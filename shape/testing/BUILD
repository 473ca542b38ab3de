# What the tests of rules and of the engine share.

load("//tools:unit.bzl", "cc_unit")

package(
    default_testonly = True,
    default_visibility = ["//:__subpackages__"],
)

cc_unit(
    name = "mlir_bytecode",
    deps = [
        "//shape/core:data_type",
        "//shape/core:sizes",
        "//shape/formats/mlir:bytecode_tables",
        "//shape/formats/mlir:encodings",
        "//shape/formats/mlir:locations",
        "//shape/formats/mlir:op_layouts",
        "//shape/formats/mlir:parser",
        "//shape/formats/mlir:syntax",
        "//shape/formats/tflite:bytes",
        "//shape/graph:constant",
        "//shape/mlir_types:parser",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "mlir_rows",
    deps = [
        ":mlir_text",
        ":seed",
        "//shape:tshape",
        "//shape/graph",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/symbolic:print",
        "//third_party:absl",
        "//third_party:gtest",
    ],
)

cc_unit(
    name = "sketch",
    deps = [
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tensorflow:op_definition",
        "//shape/formats/tensorflow:op_table",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/infer:element",
        "//shape/infer:engine",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//shape/symbolic:parse",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "rows",
    deps = [
        ":agreement",
        ":sketch",
        "//shape/core:data_type",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/infer:element",
        "//shape/infer:engine",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:message",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
        "//third_party:gtest",
    ],
)

cc_unit(
    name = "mlir_text",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "agreement",
    deps = [
        "//shape/core:data_type",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "hostile",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "reference_protos",
    deps = [
        "//shape/schema:descriptors",
        "//third_party:protobuf",
    ],
)

cc_unit(
    name = "samples",
    deps = [
        "//shape/core:checked",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "seed",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "failing_allocations",
    linkopts = [
        "-Wl,--wrap=malloc,--wrap=realloc,--wrap=mmap",
        "-Wl,--wrap=upb_DefPool_New,--wrap=upb_DefPool_AddFile",
    ],
    deps = [
        "//third_party:absl",
        "//third_party:gtest",
    ],
    alwayslink = True,
)

cc_unit(
    name = "weighty_models",
    deps = [
        "//shape/core:limits",
        "//shape/formats/tensorflow:test_support",
        "//shape/prototext:to_wire",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "onnx_text",
    deps = [
        ":seed",
        "//shape/prototext:to_wire",
        "//third_party:absl",
    ],
)
