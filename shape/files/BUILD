# Reading and replacing files safely. Knows no format.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = [
    "//shape:__pkg__",
    "//shape/binding:__pkg__",
    "//shape/formats:__subpackages__",
])

cc_unit(
    name = "beside",
    deps = [
        ":file_bytes",
        ":source_file",
        "//shape/core:invalid",
        "//shape/core:status_macros",
        "//shape/names:quoted",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "bus_errors",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "file_access",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "file_bytes",
    deps = [
        ":source_file",
        "//shape/core:checkpoint",
        "//shape/core:limits",
        "//shape/core:status_macros",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "folder_entries",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "held_signals",
    deps = [
        "//shape/core:checkpoint",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "output_file",
    deps = [
        ":file_access",
        ":file_bytes",
        ":held_signals",
        ":output_path",
        ":source_file",
        "//shape/core:status_macros",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "output_folder",
    deps = [
        ":file_access",
        ":folder_entries",
        ":held_signals",
        ":output_file",
        ":output_path",
        "//shape/core:status_macros",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "output_path",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "file_parts",
    deps = [
        "//shape/core:hash_table",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "source_file",
    deps = [
        ":bus_errors",
        "//shape/core:status_macros",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "copies_beside",
    deps = [
        ":beside",
        ":file_bytes",
        ":output_file",
        ":source_file",
        "//shape/core:status_macros",
        "//shape/names:quoted",
        "//third_party:absl",
    ],
)
