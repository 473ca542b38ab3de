# Fuzzers, which fuzz/run starts, and a test that replays their seeds.

load("//tools:unit.bzl", "cc_unit")

package(default_testonly = True)

cc_unit(
    name = "seeds",
    data = glob(["seeds/**"]),
    deps = [
        "//shape/core:status_macros",
        "//shape/formats/tflite:json",
        "//shape/notation:proto_text",
        "//third_party:absl",
    ],
)

cc_binary(
    name = "write_seeds",
    srcs = ["write_seeds.cc"],
    deps = [":seeds"],
)

cc_unit(
    name = "targets",
    test_deps = [":seeds"],
    deps = [
        "//shape:load",
        "//shape:tshape",
        "//shape/formats/tensorflow:reader",
        "//shape/formats/tflite:reader",
        "//shape/graph",
        "//shape/graph:signature_listing",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:rule_file",
        "//shape/notation:any_shape",
        "//shape/notation:convert",
        "//shape/ops:registry",
        "//shape/report:inference_json",
        "//shape/report:inference_text",
        "//shape/report:printable",
        "//shape/report:signatures",
        "//third_party:absl",
        "//third_party:rapidjson",
    ],
)

[cc_binary(
    name = target.lower() + "_fuzzer",
    srcs = ["fuzzer.cc"],
    local_defines = ["TSHAPE_FUZZ_TARGET=Run" + target],
    tags = ["manual"],
    deps = [
        ":targets",
        "//third_party:libfuzzer",
    ],
) for target in [
    "Convert",
    "Notation",
    "Rules",
    "TensorFlow",
    "TfLite",
]]
