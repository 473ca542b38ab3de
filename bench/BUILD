# Benchmarks on generated models.

package(default_testonly = True)

cc_binary(
    name = "core_bench",
    testonly = True,
    srcs = ["core_bench.cc"],
    deps = [
        "//shape/core:tensor_shape",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)
