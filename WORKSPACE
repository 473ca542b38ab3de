workspace(name = "tshape")

load("//third_party/toolchain:prefix.bzl", "prefix_repository")

prefix_repository(name = "prefix")

register_toolchains("@prefix//:toolchain")
