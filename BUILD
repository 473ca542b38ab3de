exports_files([
    ".clang-tidy",
    "README.md",
])

alias(
    name = "tshape",
    actual = "//shape/cli:tshape",
)
