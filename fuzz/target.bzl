"""A fuzz target: one source, its fuzzer, and the test that replays its inputs."""

def fuzz_target(name, deps):
    """NAME_fuzzer and NAME_test, from targets/NAME.cc.

    Args:
      name: also that of its folders in seeds/ and regressions/.
      deps: what the source needs.
    """
    native.cc_library(
        name = name,
        srcs = ["targets/%s.cc" % name],
        deps = deps,
    )
    native.cc_binary(
        name = name + "_fuzzer",
        tags = ["manual"],
        deps = [name, ":libfuzzer_main"],
    )
    native.cc_test(
        name = name + "_test",
        size = "small",
        timeout = "moderate",
        data = native.glob(["seeds/%s/*" % name, "regressions/%s/*" % name], allow_empty = True),
        env = {"TSHAPE_FUZZ_TARGET": name},
        deps = [name, ":replay"],
    )
