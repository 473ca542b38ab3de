workspace(name = "tshape")

load("//third_party:dependencies.bzl", "DEPENDENCIES", "tshape_dependencies")
load("//third_party/toolchain:prefix.bzl", "prefix_repository")
load("//third_party/toolchain:python.bzl", "python_repository")

prefix_repository(name = "prefix")

python_repository(name = "python")

register_toolchains("@prefix//:toolchain")

tshape_dependencies(labels = {name: "@prefix//:" + name for name in DEPENDENCIES})
