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

cc_test(
    name = "limits_test",
    size = "small",
    srcs = ["limits_test.cc"],
    data = [
        "limits.md",
        "//shape/core:limits.h",
    ],
    deps = [
        "//third_party:absl",
        "//third_party:gtest",
    ],
)

filegroup(
    name = "pages",
    srcs = glob([
        "*.md",
        "*.png",
    ]),
    visibility = ["//release:__pkg__"],
)
