load("//shape/python:test.bzl", "python_test")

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

python_test(
    name = "pages_test",
    data = glob(["*.md"]) + [
        "//:CHANGELOG.md",
        "//:README.md",
        "//:SECURITY.md",
        "//examples",
        "//examples:shapes.cc",
    ],
)

python_test(
    name = "operators_test",
    args = [
        "$(rootpath //tools:list_operators.py)",
        "$(rootpath //shape/cli:tshape)",
        "--check",
    ],
    data = [
        "operators.md",
        "//shape/cli:tshape",
        "//tools:list_operators.py",
    ],
)
