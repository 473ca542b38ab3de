# Concrete shapes and data types. Depends on Abseil alone.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//visibility:public"])

INTERNAL = ["//:__subpackages__"]

cc_unit(name = "checked")

cc_unit(
    name = "data_type",
    deps = ["//third_party:absl"],
)

cc_unit(name = "limits")

cc_unit(
    name = "pool",
    visibility = INTERNAL,
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "status_macros",
    visibility = INTERNAL,
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "sizes",
    deps = [
        ":checked",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "tensor_shape",
    deps = [
        ":checked",
        ":data_type",
        ":limits",
        ":sizes",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "wire",
    visibility = INTERNAL,
    deps = ["//third_party:absl"],
)
