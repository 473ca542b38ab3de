# What is shipped. docs/install.md describes the archive.

load("//:version.bzl", "ABI_VERSION", "VERSION")
load(":archive.bzl", "reproducible_archive")

exports_files(["strip.sh"])

SHARED_LIBRARY = "libtshape.so." + VERSION

SONAME = "libtshape.so." + ABI_VERSION

COMPLETIONS = {
    "bash": "bash/tshape",
    "fish": "fish/tshape.fish",
    "zsh": "zsh/_tshape",
}

CMAKE_FILES = [
    "cmake/tshape-config.cmake",
    "cmake/tshape-config-version.cmake",
]

PKG_CONFIG_FILES = [
    "pkgconfig/tshape.pc",
    "pkgconfig/tshape-static.pc",
    "pkgconfig/tshape-tf-compat.pc",
]

reproducible_archive(
    name = "archive",
    executables = ["bin/tshape"],
    folders = {
        "bin": [":command"],
        "include/shape/c": ["//shape/c:public_headers"],
        "include/shape/c/compat/tensorflow/c": ["//shape/c:compat_headers"],
        "lib": [
            ":shared_library",
            ":static_library",
        ],
        "lib/cmake/tshape": CMAKE_FILES,
        "lib/pkgconfig": PKG_CONFIG_FILES,
        "share/bash-completion/completions": [COMPLETIONS["bash"]],
        "share/fish/vendor_completions.d": [COMPLETIONS["fish"]],
        "share/tshape": [
            "//:CHANGELOG.md",
            "//:LICENSE",
            "//:README.md",
            "//:SECURITY.md",
        ],
        "share/tshape/docs": ["//docs:pages"],
        "share/tshape/examples": [
            "//examples",
            "//examples:c_sources",
            "//examples:CMakeLists.txt",
        ],
        "share/tshape/licenses": ["//third_party:licenses"],
        "share/zsh/site-functions": [COMPLETIONS["zsh"]],
    },
    links = {
        "lib/libtshape.so": SONAME,
        "lib/" + SONAME: SHARED_LIBRARY,
    },
    root = "tshape-%s-linux-x86_64" % VERSION,
)

[genrule(
    name = name,
    srcs = [source],
    outs = [file],
    cmd = "$(execpath strip.sh) $< $@ $(STRIP) " + flag,
    executable = name == "command",
    toolchains = ["@bazel_tools//tools/cpp:current_cc_toolchain"],
    tools = ["strip.sh"],
    visibility = ["//:__subpackages__"],
) for name, source, file, flag in [
    ("command", "//shape/cli:tshape", "tshape", "--strip-all"),
    ("shared_library", "//shape/c:libtshape.so", SHARED_LIBRARY, "--strip-all"),
    ("static_library", "//shape/c:libtshape.a", "libtshape.a", "--strip-unneeded"),
]]

[genrule(
    name = shell + "_completions",
    srcs = [":command"],  # As a tool, it would be built a second time.
    outs = [file],
    cmd = "$< completions %s >$@" % shell,
) for shell, file in COMPLETIONS.items()]

[genrule(
    name = file + "_with_version",
    srcs = [file + ".in"],
    outs = [file],
    cmd = "sed 's/@VERSION@/%s/; s/@ABI_VERSION@/%s/' $< >$@" % (VERSION, ABI_VERSION),
) for file in CMAKE_FILES + PKG_CONFIG_FILES]

# buildifier: disable=native-sh-test
sh_test(
    name = "archive_test",
    size = "small",
    srcs = ["archive_test.sh"],
    args = [
        "$(rootpath :archive)",
        VERSION,
        "$(rootpath @prefix//:bin/llvm-objdump)",
    ],
    data = [
        ":archive",
        "//tools:expect.sh",
        "@prefix//:bin/llvm-objdump",
    ],
)
