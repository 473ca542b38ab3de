exports_files([".clang-tidy"])

alias(
    name = "tshape",
    actual = "//shape/cli:tshape",
)
