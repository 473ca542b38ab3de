exports_files([
    ".clang-tidy",
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "SECURITY.md",
])

alias(
    name = "tshape",
    actual = "//shape/cli:tshape",
)
