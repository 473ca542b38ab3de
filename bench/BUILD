# Benchmarks on generated models.

package(default_testonly = True)

cc_binary(
    name = "core_bench",
    srcs = [
        "core_bench.cc",
        "core_inputs.h",
    ],
    deps = [
        ":allocations",
        "//shape/core:tensor_shape",
        "//shape/notation:tf_proto",
        "//shape/notation:xla_text",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)

cc_binary(
    name = "symbolic_bench",
    srcs = ["symbolic_bench.cc"],
    deps = [
        ":allocations",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:parse",
        "//shape/symbolic:print",
        "//third_party:benchmark",
    ],
)

cc_binary(
    name = "reader_bench",
    srcs = ["reader_bench.cc"],
    deps = [
        ":allocations",
        ":per_node",
        "//bench/models:formats",
        "//bench/models:network",
        "//shape:load",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)

cc_binary(
    name = "engine_bench",
    srcs = ["engine_bench.cc"],
    deps = [
        ":allocations",
        ":per_node",
        "//bench/models:formats",
        "//bench/models:network",
        "//shape:inputs",
        "//shape:tshape",
        "//shape/infer:inference",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)

cc_binary(
    name = "c_api_bench",
    srcs = ["c_api_bench.cc"],
    data = ["//examples"],
    deps = [
        "//shape:evaluator",
        "//shape:inputs",
        "//shape:tshape",
        "//shape/c:tshape",
        "//shape/infer:inference",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)

cc_binary(
    name = "model_bench",
    srcs = ["model_bench.cc"],
    deps = [
        ":allocations",
        "//shape:annotate",
        "//shape:check",
        "//shape:evaluator",
        "//shape:explain",
        "//shape:inputs",
        "//shape:resize",
        "//shape:tshape",
        "//shape/c:tshape",
        "//shape/infer:inference",
        "//shape/report:html",
        "//shape/report:inference_json",
        "//shape/report:inference_text",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)

[
    cc_binary(
        name = name,
        srcs = [name + ".cc"],
        linkopts = [
            "-static-libgcc",
            "-static-libstdc++",
        ],
    )
    for name in [
        "private_memory",
        "process_timer",
    ]
]

cc_library(
    name = "allocations",
    srcs = ["allocations.cc"],
    hdrs = ["allocations.h"],
    deps = ["//third_party:benchmark"],
    alwayslink = True,
)

cc_library(
    name = "per_node",
    hdrs = ["per_node.h"],
    deps = [
        "//bench/models:node_count",
        "//shape/graph",
        "//third_party:benchmark",
    ],
)
