"""Precompiles the project's own headers that take longest to parse.

A target is compiled with the first of them that it names in its `deps`. So it
is rebuilt no more often than it would be without.
"""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "CPP_COMPILE_ACTION_NAME")
load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")

# The slowest to parse comes first. Each costs up to a second to precompile.
_LIBRARIES = [Label(label) for label in [
    "//shape/cli:command",
    "//shape:ask",
    "//shape/analysis/resize:step",
    "//shape/analysis/resize:workspace",
    "//shape:tshape",
    "//shape/infer:engine",
    "//shape/infer:inference",
    "//shape/infer:context",
    "//shape/schema:tflite",
    "//shape/formats/mlir:builder",
    "//shape/infer:registry",
    "//shape/graph",
    "//shape/symbolic:dim",
]]

def _precompiled_header(ctx):
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain, requested_features = ctx.features)
    library = ctx.attr.library[CcInfo].compilation_context
    output = ctx.actions.declare_file(ctx.label.name + ".pch")
    flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts
    flags += ["-w", "-xc++-header", "-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"]
    if ctx.files.bases:
        flags += ["-include-pch", ctx.files.bases[0].path]
    ctx.actions.run(
        executable = cc_common.get_tool_for_action(feature_configuration = features, action_name = CPP_COMPILE_ACTION_NAME),
        arguments = cc_common.get_memory_inefficient_command_line(
            feature_configuration = features,
            action_name = CPP_COMPILE_ACTION_NAME,
            variables = cc_common.create_compile_variables(
                cc_toolchain = toolchain,
                feature_configuration = features,
                source_file = library.direct_public_headers[0].path,
                output_file = output.path,
                user_compile_flags = flags,
                quote_include_directories = library.quote_includes,
                system_include_directories = library.system_includes,
                preprocessor_defines = library.defines,
                use_pic = True,
            ),
        ),
        inputs = depset(ctx.files.bases + ctx.files._outside, transitive = [library.headers]),
        outputs = [output],
        # Clang records absolute paths. These hold in any sandbox and checkout.
        env = {"PWD": "/proc/self/cwd"},
        mnemonic = "CppPrecompile",
        progress_message = "Precompiling %{label}",
    )
    return [
        DefaultInfo(files = depset([output] + ctx.files.bases)),
        platform_common.TemplateVariableInfo({"PRECOMPILED": output.path}),
    ]

_precompiled = rule(
    _precompiled_header,
    attrs = {
        "bases": attr.label(doc = "The precompiled header that this one continues, and those that it does."),
        "library": attr.label(providers = [CcInfo]),
        "_outside": attr.label(default = "@prefix//:precompiled_header"),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)

def _choose(deps):
    """The precompiled header for a target with those `deps`, or None."""
    if native.repository_name() != "@":
        return None  # Another workspace has its own compiler.
    labels = [native.package_relative_label(dep) for dep in deps]
    for library in _LIBRARIES:
        if library in labels:
            return "%s_precompiled" % library
    return None

def precompile_if_slow(name, deps = [], visibility = None):
    """NAME_precompiled, if the library NAME is one of those above.

    Args:
      name: a library of this package.
      deps: the library's.
      visibility: the library's.
    """
    if native.repository_name() == "@" and native.package_relative_label(name) in _LIBRARIES:
        _precompiled(name = name + "_precompiled", library = name, bases = _choose(deps), tags = ["manual"], visibility = visibility)

# buildifier: disable=unnamed-macro
def precompiled_attributes(deps):
    """The attributes with which a cc_library uses a precompiled header.

    Args:
      deps: the library's.

    Returns:
      Its keyword arguments.
    """
    header = _choose(deps)
    if not header:
        return {}
    return {
        attribute: select({"@prefix//:precompiled": value, "//conditions:default": []})
        for attribute, value in {
            "additional_compiler_inputs": [header],
            "copts": ["-include-pch", "$(PRECOMPILED)"],
        }.items()
    } | {"toolchains": [header]}
