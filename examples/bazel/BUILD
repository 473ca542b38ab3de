# A workspace of its own that uses tshape. Here, run `bazel test //...`.

cc_test(
    name = "core_test",
    size = "small",
    srcs = ["core_test.cc"],
    deps = ["@tshape//shape/core"],
)

cc_library(
    name = "output_shape",
    srcs = ["output_shape.cc"],
    hdrs = ["output_shape.h"],
    deps = ["@tshape//shape"],
)

cc_test(
    name = "output_shape_test",
    size = "small",
    srcs = ["output_shape_test.cc"],
    deps = [":output_shape"],
)
