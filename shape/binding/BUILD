# From what a user types to a graph's tensors, symbols and operands.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = [
    "//shape:__pkg__",
    "//shape/analysis/resize:__pkg__",
])

cc_unit(
    name = "find_tensor",
    deps = [
        "//shape/core:near_names",
        "//shape/graph",
        "//shape/names:quoted",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "input_symbols",
    deps = [
        ":declared_names",
        ":hinted_names",
        ":size_names",
        "//shape/analysis:sizes",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:lookup",
        "//shape/infer:context",
        "//shape/infer:engine",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
        "//shape/symbolic:parse",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "resize_settings",
    deps = [
        "//shape/analysis/resize:axis_data",
        "//shape/analysis/resize:plan",
        "//shape/analysis/resize:readings",
        "//shape/analysis/resize:request",
        "//shape/core:data_type",
        "//shape/core:invalid",
        "//shape/core:limits",
        "//shape/core:sizes",
        "//shape/core:status_macros",
        "//shape/files:file_bytes",
        "//shape/formats:npy",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/graph:resize_traits",
        "//shape/graph:resize_vocabulary",
        "//shape/graph:semantics",
        "//shape/infer:registry",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "size_names",
    deps = [
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/infer:engine",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "declared_names",
    deps = [
        "//shape/analysis:sizes",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/infer:engine",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//shape/symbolic:parse",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "hinted_names",
    deps = [
        ":declared_names",
        "//shape/analysis:sizes",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/infer:engine",
        "//shape/infer:findings",
        "//shape/symbolic:dim",
        "//shape/symbolic:parse",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "written_names",
    deps = [
        ":hinted_names",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/infer:engine",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)
