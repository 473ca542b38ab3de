"""The project's unit of code: a header, its source and its test."""

load(":precompiled.bzl", "precompile_if_slow", "precompiled_attributes")

def cc_unit(name, deps = [], test_deps = [], test_data = [], test_tags = [], srcs = [], hdrs = [], sources = "", linkstatic = True, **kwargs):
    """A library from NAME.h and NAME.cc, and a test from NAME_test.cc, where each exists.

    Args:
      name: the library, and the stem of its files.
      deps: what the library needs.
      test_deps: what the test needs besides the library, `deps` and GoogleTest.
      test_data: files that the test reads.
      test_tags: the test's tags.
      srcs: further sources.
      hdrs: further headers.
      sources: the folder of NAME.cc and NAME_test.cc, with a slash, if that is another.
      linkstatic: else Bazel gives tests the unit as a shared library by default,
        and one of those cannot call upb, whose symbols are hidden.
      **kwargs: passed to cc_library.
    """

    # Another workspace's choice of warnings, or its -Werror, is for its own code.
    compilation = precompiled_attributes(deps) if native.repository_name() == "@" else {"copts": ["-w"]}
    native.cc_library(
        name = name,
        srcs = native.glob([sources + name + ".cc"], allow_empty = True) + srcs,
        hdrs = native.glob([name + ".h"], allow_empty = True) + hdrs,
        linkstatic = linkstatic,
        deps = deps,
        **(compilation | kwargs)
    )
    precompile_if_slow(name, deps, kwargs.get("visibility"))
    tests = native.glob([sources + name + "_test.cc"], allow_empty = True)
    if tests:
        # A cc_test cannot take a precompiled header as an input.
        native.cc_library(
            name = name + "_cases",
            testonly = True,
            srcs = tests,
            alwayslink = True,
            linkstatic = True,
            visibility = ["//visibility:private"],
            deps = [name, "//third_party:gtest"] + deps + test_deps,
            **precompiled_attributes([name] + deps + test_deps)
        )
        native.cc_test(
            name = name + "_test",
            size = "small",
            timeout = "moderate",
            data = test_data,
            tags = test_tags,
            deps = [name + "_cases"],
        )
