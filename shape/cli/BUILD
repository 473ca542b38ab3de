# The tshape command.

load("//tools:unit.bzl", "cc_unit")

cc_unit(
    name = "command",
)

cc_unit(
    name = "infer",
    deps = ["//shape/core:status_macros", "//shape/graph:graph", "//shape/infer:inference", "//shape/report:inference_json", "//shape/report:inference_text", "//shape/report:tensor_filter", "//shape:inputs", "//shape:tshape", "//third_party:absl", ":command"],
)

cc_unit(
    name = "signatures",
    deps = ["//shape/core:status_macros", "//shape/graph:signature_listing", "//shape/report:signatures", "//shape:load", "//third_party:absl", ":command"],
)

cc_unit(
    name = "ops",
    deps = ["//shape/ops:registry", "//shape/report:json_writer", "//shape/report:page", "//shape:coverage", "//third_party:absl", ":command"],
)

cc_unit(
    name = "run",
    test_data = ["//examples"],
    test_deps = ["//third_party:rapidjson"],
    deps = ["//shape/report:printable", "//shape:tshape", "//third_party:absl", "//third_party:cli11", ":command", ":infer", ":memory", ":ops", ":resize", ":signatures"],
)

config_setting(
    name = "optimized",
    values = {"compilation_mode": "opt"},
)

cc_binary(
    name = "tshape",
    srcs = ["main.cc"],
    linkopts = [
        "-static-libgcc",
        "-static-libstdc++",
    ] + select({
        # The static runtime brings megabytes of its own debug information.
        ":optimized": ["-Wl,--strip-debug"],
        "//conditions:default": [],
    }),
    visibility = ["//visibility:public"],
    deps = [
        ":run",
        "//third_party:absl",
    ],
)

# buildifier: disable=native-sh-test
sh_test(
    name = "main_test",
    size = "small",
    srcs = ["main_test.sh"],
    args = ["$(rootpath :tshape)"],
    data = [
        ":tshape",
        "//examples",
    ],
)

cc_unit(
    name = "memory",
    deps = ["//shape/analysis:memory", "//shape/core:status_macros", "//shape/infer:inference", "//shape/report:inference_json", "//shape/report:inference_text", "//shape/report:memory", "//shape:tshape", "//third_party:absl", ":command", ":infer"],
)

cc_unit(
    name = "resize",
    deps = ["//shape/analysis/resize:plan", "//shape/core:status_macros", "//shape/graph:graph", "//shape/report:resize", "//shape:resize", "//shape:tshape", "//third_party:absl", ":command"],
)
