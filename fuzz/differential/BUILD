# The side of the differential tests that is tshape's. See docs/differential.md.

cc_binary(
    name = "serve",
    testonly = True,
    srcs = ["serve.cc"],
    deps = [
        "//shape/cli:run",
        "//third_party:absl",
    ],
)
