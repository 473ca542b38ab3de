# The module and the command, for pip.

load("@python//:abi.bzl", "TAG")
load("//:version.bzl", "VERSION")
load("//shape/python:test.bzl", "python_test")

genrule(
    name = "wheel",
    srcs = [
        "METADATA.in",
        "//:LICENSE",
        "//release:command",
        "//shape/python:package",
        "//third_party:licenses",
        "@python//:licenses",
    ],
    outs = ["tshape-%s-%s-manylinux_2_28_x86_64.whl" % (VERSION, TAG)],
    cmd = """
        $(execpath pack.sh) $(execpath @python//:bin/python) $@ $(execpath METADATA.in) $(execpath //release:command) \
            $(execpaths //shape/python:package) -- \
            $(execpath //:LICENSE) $(execpaths //third_party:licenses) $(execpaths @python//:licenses)
    """,
    tools = [
        "pack.sh",
        "@python//:bin/python",
    ],
    visibility = ["//:__subpackages__"],
)

python_test(
    name = "install_test",
    data = [
        ":wheel",
        "//examples",
        "@python//:bin/python",
    ],
)
