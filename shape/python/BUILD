# The Python module. It has no shape logic of its own.

load("@python//:abi.bzl", "EXTENSION")
load("//tools:unit.bzl", "cc_unit")
load(":test.bzl", "python_test")

exports_files(["run_test.sh"])

cc_unit(
    name = "boundary",
    linkstatic = True,
    deps = [
        "//shape/core:data_type",
        "//shape/core:guarded",
        "//shape/core:stack",
        "//shape/names:printable",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//third_party:absl",
        "//third_party:nanobind",
    ],
)

cc_unit(
    name = "gil",
    linkstatic = True,
    deps = [
        "//shape/core:checkpoint",
        "//third_party:nanobind",
    ],
)

cc_unit(
    name = "formulas",
    linkstatic = True,
    deps = [
        ":boundary",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
        "//shape/symbolic:parse",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
        "//third_party:nanobind",
    ],
)

cc_unit(
    name = "rule_node",
    linkstatic = True,
    deps = [
        ":boundary",
        ":formulas",
        "//shape:custom_op",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:parse",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
        "//third_party:nanobind",
    ],
)

cc_unit(
    name = "rules",
    linkstatic = True,
    deps = [
        ":boundary",
        ":gil",
        ":rule_node",
        "//shape:custom_op",
        "//shape:load_rules",
        "//shape/graph",
        "//shape/infer:registry",
        "//shape/notation:shape_text",
        "//shape/ops:registry",
        "//shape/rule_language:rule_file",
        "//third_party:absl",
        "//third_party:nanobind",
    ],
)

cc_unit(
    name = "reports",
    linkstatic = True,
    deps = [
        ":boundary",
        ":gil",
        "//shape:ask",
        "//shape:evaluator",
        "//shape:write",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:tensor_shape",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/report:formulas",
        "//shape/report:inference_json",
        "//shape/report:written",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//third_party:absl",
        "//third_party:nanobind",
    ],
)

cc_unit(
    name = "models",
    linkstatic = True,
    deps = [
        ":boundary",
        ":gil",
        ":reports",
        "//shape:ask",
        "//shape:coverage",
        "//shape:inputs",
        "//shape:load",
        "//shape:tshape",
        "//shape/formats:guarded_read",
        "//shape/graph",
        "//shape/graph:signature_listing",
        "//shape/infer:registry",
        "//third_party:absl",
        "//third_party:nanobind",
    ],
)

cc_binary(
    name = "unstripped.so",
    srcs = ["module.cc"],
    additional_linker_inputs = ["exports.lds"],
    linkopts = [
        "-Wl,--version-script=$(location exports.lds)",
    ],
    linkshared = True,
    deps = [
        ":boundary",
        ":formulas",
        ":models",
        ":reports",
        ":rules",
        "//shape:version",
        "//shape/core:data_type",
        "//shape/core:unwinder",
        "//shape/notation:any_shape",
        "//shape/notation:convert",
        "//shape/notation:shape_text",
        "//shape/symbolic:print",
        "//third_party:absl",
        "//third_party:nanobind",
        "//third_party:standalone",
    ],
)

genrule(
    name = "native",
    srcs = [":unstripped.so"],
    outs = ["tshape/_native" + EXTENSION],
    cmd = "$(execpath //release:strip.sh) $< $@ $(STRIP) --strip-all",
    toolchains = ["@bazel_tools//tools/cpp:current_cc_toolchain"],
    tools = ["//release:strip.sh"],
)

filegroup(
    name = "package",
    srcs = glob(["tshape/*"]) + [":native"],
    visibility = ["//:__subpackages__"],
)

[python_test(
    name = name,
    data = [
        "//examples",
        "//shape/c:libtshape.so",
        "//shape/cli:tshape",
    ],
) for name in [
    "formulas_test",
    "interfaces_test",
    "model_test",
    "rules_test",
]]
