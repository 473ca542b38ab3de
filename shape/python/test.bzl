"""Tests that run Python, where it can import tshape."""

load("//tools:optimized.bzl", "ONLY_OPTIMIZED")

def python_test(name, data, args = None):
    """Runs the unit tests in NAME.py.

    Args:
      name: the test.
      data: files that it reads.
      args: something else for the interpreter to do.
    """
    if not args:
        args = ["-m", "unittest", "$(rootpath %s.py)" % name]
        data = data + [name + ".py"]

    # buildifier: disable=native-sh-test
    native.sh_test(
        name = name,
        size = "small",
        timeout = "moderate",
        srcs = ["//shape/python:run_test.sh"],
        args = ["$(rootpath @python//:bin/target_python)"] + args,
        data = data + [
            "//shape/python:package",
            "@python//:bin/target_python",
        ],
        target_compatible_with = ONLY_OPTIMIZED,
    )
