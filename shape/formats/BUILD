# What comes before any one format: finding a file, and telling what it is.

load("//tools:builtins.bzl", "format_list")
load("//tools:unit.bzl", "cc_unit")

package(default_visibility = [
    ":__subpackages__",
    "//shape:__pkg__",
])

cc_unit(
    name = "foreign",
    deps = [
        ":choose",
        ":format",
        "//shape/core:byte_order_mark",
        "//shape/core:wire",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "npy",
    visibility = ["//shape:__subpackages__"],
    deps = [
        "//shape/core:data_type",
        "//shape/core:invalid",
        "//shape/core:limits",
        "//shape/core:sizes",
        "//shape/core:status_macros",
        "//shape/graph:constant",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "format",
    visibility = ["//shape:__subpackages__"],
    deps = [
        "//shape/files:file_bytes",
        "//shape/files:source_file",
        "//shape/graph",
        "//shape/graph:dialect",
        "//shape/graph:edits",
        "//shape/graph:graph_reader",
        "//shape/graph:semantics",
        "//shape/graph:signature_listing",
        "//third_party:absl",
    ],
)

format_list(name = "formats")

cc_unit(
    name = "choose",
    deps = [
        ":format",
        ":formats",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "guarded_read",
    visibility = ["//shape:__subpackages__"],
    deps = [
        "//shape/core:guarded",
        "//shape/core:status_macros",
        "//shape/files:source_file",
        "//shape/graph",
    ],
)
