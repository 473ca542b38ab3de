# Fuzzers, which fuzz/run starts, and tests that replay their inputs. See docs/fuzzing.md.

load("//tools:unit.bzl", "cc_unit")
load(":target.bzl", "fuzz_target")

package(default_testonly = True)

fuzz_target(
    name = "algebra",
    deps = [
        ":check",
        ":target",
        "//shape/core:checked",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:interval",
        "//shape/symbolic:parse",
        "//shape/symbolic:print",
        "//shape/symbolic:solve",
        "//shape/symbolic:transform",
        "//shape/testing:hostile",
        "//shape/testing:samples",
        "//third_party:absl",
    ],
)

fuzz_target(
    name = "bytecode",
    deps = [
        ":check",
        ":model",
        ":target",
        ":text_mutator",
        "//shape:load",
        "//shape/formats/mlir:bytecode_tables",
        "//shape/prototext:to_wire",
        "//shape/testing:hostile",
        "//shape/testing:mlir_bytecode",
        "//third_party:absl",
    ],
)

filegroup(
    name = "bytecode_seeds",
    srcs = glob(["seeds/bytecode/*"]),
    visibility = ["//shape:__pkg__"],
)

fuzz_target(
    name = "c_api",
    deps = [
        ":c_calls",
        ":target",
        ":text_mutator",
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

fuzz_target(
    name = "graphs",
    deps = [
        ":inference",
        ":sketches",
        ":target",
        "//shape/analysis:constraints",
        "//shape/infer:engine",
        "//shape/infer:inference",
        "//shape/ops:registry",
        "//shape/testing:hostile",
        "//shape/testing:sketch",
        "//third_party:absl",
    ],
)

fuzz_target(
    name = "mlir",
    deps = [
        ":model",
        ":target",
        ":text_mutator",
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

fuzz_target(
    name = "notation",
    deps = [
        ":check",
        ":reports",
        ":target",
        ":text_mutator",
        "//shape:inputs",
        "//shape:tshape",
        "//shape/core:tensor_shape",
        "//shape/infer:inference",
        "//shape/notation:any_shape",
        "//shape/notation:convert",
        "//shape/notation:shape_text",
        "//shape/notation:value_text",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:parse",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

fuzz_target(
    name = "proto_text",
    deps = [
        ":check",
        ":target",
        ":text_mutator",
        "//shape/core:limits",
        "//shape/prototext:to_wire",
        "//shape/testing:hostile",
        "//shape/testing:reference_protos",
        "//third_party:absl",
        "//third_party:protobuf",
    ],
)

fuzz_target(
    name = "rules",
    deps = [
        ":check",
        ":inference",
        ":reports",
        ":target",
        ":text_mutator",
        "//shape:tshape",
        "//shape/graph",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/ops:registry",
        "//shape/prototext:to_wire",
        "//shape/rule_language:rule_file",
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

fuzz_target(
    name = "tensorflow",
    deps = [
        ":model",
        ":target",
        ":text_mutator",
        "//shape/prototext:to_wire",
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

fuzz_target(
    name = "onnx",
    deps = [
        ":model",
        ":target",
        ":text_mutator",
        "//shape/prototext:to_wire",
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

fuzz_target(
    name = "resize",
    deps = [
        ":flatbuffer",
        ":model",
        ":sketches",
        ":target",
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

fuzz_target(
    name = "tflite",
    deps = [
        ":check",
        ":flatbuffer",
        ":model",
        ":sketches",
        ":target",
        ":text_mutator",
        "//shape/formats/tflite:json",
        "//shape/formats/tflite:reader",
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "c_calls",
    deps = [
        ":c_session",
        ":check",
        ":flatbuffer",
        "//shape/c:header",
        "//shape/c:tshape",
        "//shape/prototext:to_wire",
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "c_session",
    deps = [
        ":check",
        "//shape/c:tshape",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "check",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "flatbuffer",
    deps = [
        ":flatbuffer_options",
        ":sketches",
        "//shape/core:data_type",
        "//shape/formats/tflite:schema",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/infer:engine",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:value",
        "//shape/ops:registry",
        "//shape/schema:tflite",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//shape/testing:sketch",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "flatbuffer_options",
    deps = [
        "//shape/core:data_type",
        "//shape/formats/tflite:schema",
        "//shape/formats/tflite:tensor_type",
        "//shape/graph:attribute",
        "//shape/schema:tflite",
        "//third_party:absl",
        "//third_party:flatbuffers",
    ],
)

cc_unit(
    name = "inference",
    deps = [
        ":check",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/infer:engine",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//shape/testing:agreement",
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "libfuzzer_main",
    deps = [
        ":target",
        "//shape/testing:hostile",
        "//third_party:absl",
        "//third_party:libfuzzer",
    ],
    alwayslink = True,
)

cc_unit(
    name = "model",
    deps = [
        ":check",
        ":inference",
        ":reports",
        "//shape:annotate",
        "//shape:explain",
        "//shape:inputs",
        "//shape:load",
        "//shape:resize",
        "//shape:save",
        "//shape:tshape",
        "//shape/analysis/resize:plan",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/graph:signature_listing",
        "//shape/infer:engine",
        "//shape/infer:findings",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/ops:registry",
        "//shape/report:cost",
        "//shape/report:explain",
        "//shape/report:html",
        "//shape/report:inference_json",
        "//shape/report:inference_text",
        "//shape/report:memory",
        "//shape/report:resize",
        "//shape/report:signatures",
        "//shape/report:sizes",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:parse",
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "replay",
    deps = [
        ":target",
        "//shape/testing:hostile",
        "//third_party:gtest",
    ],
    alwayslink = True,
)

cc_unit(
    name = "reports",
    deps = [
        ":check",
        "//shape/infer:inference",
        "//shape/names:printable",
        "//shape/report:inference_json",
        "//shape/report:inference_text",
        "//third_party:absl",
        "//third_party:rapidjson",
    ],
)

cc_unit(
    name = "sketches",
    deps = [
        ":flatbuffer_options",
        ":text_mutator",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tensorflow:op_table",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/infer:engine",
        "//shape/infer:shape",
        "//shape/ops:registry",
        "//shape/symbolic:dim",
        "//shape/testing:hostile",
        "//shape/testing:sketch",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "target",
    deps = [
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "text_mutator",
    deps = [
        "//shape/testing:hostile",
        "//third_party:absl",
    ],
)
