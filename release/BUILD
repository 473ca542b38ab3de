# What is shipped.

TOOLCHAIN = ["@bazel_tools//tools/cpp:current_cc_toolchain"]

genrule(
    name = "command",
    srcs = ["//shape/cli:tshape"],
    outs = ["tshape"],
    cmd = "$(STRIP) --strip-all --remove-section=.comment -o $@ $<",
    executable = True,
    toolchains = TOOLCHAIN,
    visibility = ["//:__subpackages__"],
)
