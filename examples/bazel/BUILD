# A workspace of its own that uses tshape. Here, run `bazel test //...`.

cc_test(
    name = "core_test",
    size = "small",
    srcs = ["core_test.cc"],
    deps = ["@tshape//shape/core"],
)

cc_test(
    name = "model_test",
    size = "small",
    srcs = ["model_test.cc"],
    deps = ["@tshape//shape"],
)
