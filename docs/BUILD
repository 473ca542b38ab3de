cc_test(
    name = "manual_test",
    size = "small",
    srcs = ["manual_test.cc"],
    data = glob(["*.md"]) + [
        "//:README.md",
        "//examples",
    ],
    deps = [
        "//shape/cli:run",
        "//third_party:absl",
        "//third_party:gtest",
    ],
)
