exports_files([
    ".clang-tidy",
    "LICENSE",
    "README.md",
])

alias(
    name = "tshape",
    actual = "//shape/cli:tshape",
)
