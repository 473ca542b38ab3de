"""Gathers the formats and operator tables, so that no C++ file lists them."""

load("//shape:builtins.bzl", "FORMATS")
load(":unit.bzl", "cc_unit")

_FAMILY_DEPS = [
    "//shape/graph",
    "//shape/graph:op_traits",
    "//shape/infer:context",
    "//shape/infer:registry",
    "//shape/infer:shape",
    "//shape/infer:value",
    "//shape/symbolic:condition",
    "//shape/symbolic:dim",
    "//third_party:absl",
] + ["//shape/formats/%s:dialect" % folder for folder in FORMATS]

def _generated(name, lines, deps):
    native.genrule(
        name = name + "_source",
        outs = [name + ".inc"],
        cmd = "cat >$@ <<'END'\n%s\nEND" % "\n".join(lines),
    )
    native.cc_library(name = name, textual_hdrs = [name + ".inc"], deps = deps)

def format_list(name):
    """NAME.inc, which defines `kFormats`."""
    _generated(
        name,
        ['#include "shape/formats/%s/format.h"' % folder for folder in FORMATS] +
        ["static constexpr const tshape::Format* kFormats[] = {"] +
        ["&tshape::%s::kFormat," % folder for folder in FORMATS] +
        ["};"],
        ["//shape/formats/%s:format" % folder for folder in FORMATS],
    )

def op_family(name, deps = [], test_deps = []):
    """A cc_unit that defines `void NameOps(TableSink)`. The arguments list only what most families do not need."""
    cc_unit(
        name = name,
        tags = ["op_family"],
        test_tags = ["manual"],  # A wildcard runs the one test of family_list instead.
        deps = deps + _FAMILY_DEPS,
        test_deps = test_deps + ["//shape/ops:registry", "//shape/testing:rows"],
    )

def family_list(name):
    """NAME.inc, which defines `kFamilies` of the op_family targets above it, in the namespace FOLDER_ops.

    NAME_test has the tests of them all, as each family's own program takes longer to link than to run.

    Args:
      name: the library, and the stem of its file.
    """
    families = [rule["name"] for rule in native.existing_rules().values() if "op_family" in rule["tags"]]
    functions = [family.title().replace("_", "") + "Ops" for family in families]
    _generated(
        name,
        ["namespace tshape::%s_ops {" % native.package_name().rpartition("/")[2]] +
        ["void %s(TableSink add);" % function for function in functions] +
        ["constexpr void (*kFamilies[])(TableSink) = {%s};" % ", ".join(functions), "}"],
        families,
    )
    native.cc_test(
        name = name + "_test",
        size = "small",
        timeout = "moderate",
        deps = [family + "_cases" for family in families if native.existing_rule(family + "_cases")],
    )

def table_list(name):
    """NAME.inc, which defines `AddAllTables` from the family_list of each folder."""
    folders = [folder for folders in FORMATS.values() for folder in folders]
    _generated(
        name,
        ['#include "shape/ops/%s/families.inc"' % folder for folder in folders] +
        ["static void AddAllTables(tshape::TableSink add) {"] +
        ["for (auto family : tshape::%s_ops::kFamilies) family(add);" % folder for folder in folders] +
        ["}"],
        ["//shape/ops/%s:families" % folder for folder in folders],
    )
