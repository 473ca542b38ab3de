# Plans the edits that make a model right at other input sizes. Knows no bytes,
# and of an operator only its rule and its traits.

load("//tools:unit.bzl", "cc_unit")

FACES = [
    "//fuzz:__subpackages__",
    "//shape:__pkg__",
    "//shape/binding:__pkg__",
    "//shape/c:__pkg__",
    "//shape/cli:__pkg__",
    "//shape/python:__pkg__",
    "//shape/report:__pkg__",
]

cc_unit(
    name = "plan",
    visibility = FACES,
    deps = [
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/infer:frame",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "search",
    deps = [
        ":axes",
        ":readings",
        ":request",
        "//shape/graph",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "axes",
    deps = [
        ":plan",
        "//shape/core:hash_table",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "step",
    deps = [
        ":axes",
        ":elements",
        ":operands",
        ":plan",
        ":readings",
        ":request",
        ":search",
        ":survey",
        ":workspace",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/graph:resize_traits",
        "//shape/infer:frame",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "layouts",
    deps = [
        ":axes",
        ":plan",
        "//shape/core:limits",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "regroup",
    deps = [
        ":axes",
        ":layouts",
        ":plan",
        ":readings",
        ":request",
        ":step",
        "//shape/graph",
        "//shape/graph:resize_traits",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "borrowed_sizes",
    deps = [
        ":axes",
        ":plan",
        ":readings",
        ":step",
        ":survey",
        "//shape/graph",
        "//shape/graph:resize_traits",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "align",
    deps = [
        ":axes",
        ":axis_data",
        ":borrowed_sizes",
        ":plan",
        ":step",
        "//shape/graph",
        "//shape/graph:resize_traits",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "given_sizes",
    deps = [
        ":axes",
        ":borrowed_sizes",
        ":elements",
        ":plan",
        ":readings",
        ":step",
        "//shape/graph",
        "//shape/graph:constant",
        "//shape/graph:resize_traits",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "operator",
    deps = [
        ":align",
        ":axes",
        ":companions",
        ":given_sizes",
        ":plan",
        ":readings",
        ":regroup",
        ":settle",
        ":sizes_in_arithmetic",
        ":slices",
        ":step",
        ":survey",
        ":windows",
        ":workspace",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:op_traits",
        "//shape/graph:resize_traits",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "walk",
    deps = [
        ":axes",
        ":borrowed_sizes",
        ":elements",
        ":operator",
        ":request",
        ":sizes_in_arithmetic",
        ":step",
        ":survey",
        ":workspace",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/infer:frame",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "solver",
    deps = [
        ":axes",
        ":doubts",
        ":plan",
        ":readings",
        ":search",
        ":step",
        ":walk",
        ":workspace",
        "//shape/core:checked",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "preview",
    deps = [
        ":request",
        ":workspace",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/graph:edits",
        "//shape/infer:frame",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "finish",
    deps = [
        ":axes",
        ":fold",
        ":frames",
        ":plan",
        ":restate",
        ":survey",
        ":workspace",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:edits",
        "//shape/graph:lookup",
        "//shape/graph:semantics",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "planner",
    visibility = FACES,
    deps = [
        ":axes",
        ":cut",
        ":doubts",
        ":emit",
        ":finish",
        ":nearest",
        ":plan",
        ":preview",
        ":request",
        ":solver",
        ":step",
        ":witnesses",
        ":workspace",
        "//shape/analysis:constraints",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:edits",
        "//shape/graph:resize_traits",
        "//shape/graph:resize_vocabulary",
        "//shape/graph:semantics",
        "//shape/infer:context",
        "//shape/infer:engine",
        "//shape/infer:findings",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "builder",
    deps = [
        ":axes",
        ":elements",
        ":plan",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/graph:resize_traits",
        "//shape/graph:resize_vocabulary",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "cut",
    deps = [
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:lookup",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "axis_data",
    visibility = [
        "//shape:__pkg__",
        "//shape/binding:__pkg__",
    ],
    deps = [
        ":axes",
        ":elements",
        ":plan",
        ":request",
        ":step",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:sizes",
        "//shape/graph:constant",
        "//shape/graph:resize_traits",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "doubts",
    deps = [
        ":axes",
        ":plan",
        ":readings",
        ":request",
        ":step",
        ":workspace",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "elements",
    deps = [
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/core:pool",
        "//shape/core:sizes",
        "//shape/graph:constant",
        "//shape/infer:element",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "emit",
    deps = [
        ":axes",
        ":builder",
        ":elements",
        ":plan",
        ":sizes_in_arithmetic",
        ":step",
        ":survey",
        ":workspace",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:constant",
        "//shape/graph:edits",
        "//shape/graph:resize_traits",
        "//shape/graph:resize_vocabulary",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "nearest",
    deps = [
        ":axes",
        ":workspace",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "sizes_in_arithmetic",
    deps = [
        ":axes",
        ":elements",
        ":fixed_values",
        ":plan",
        ":readings",
        ":step",
        ":survey",
        ":workspace",
        "//shape/core:data_type",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/graph:resize_traits",
        "//shape/infer:element",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "readings",
    visibility = [
        "//shape:__pkg__",
        "//shape/binding:__pkg__",
    ],
    deps = [
        ":axes",
        ":plan",
        ":request",
        "//shape/graph:resize_traits",
        "//shape/graph:resize_vocabulary",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "request",
    visibility = [
        "//shape:__pkg__",
        "//shape/binding:__pkg__",
    ],
    deps = [
        ":plan",
        "//shape/graph",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "settle",
    deps = [
        ":axes",
        ":step",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:resize_traits",
        "//shape/infer:apply_rule",
        "//shape/infer:findings",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "slices",
    deps = [
        ":axes",
        ":axis_data",
        ":borrowed_sizes",
        ":elements",
        ":plan",
        ":readings",
        ":regroup",
        ":step",
        ":windows",
        "//shape/graph",
        "//shape/graph:constant",
        "//shape/graph:resize_traits",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "survey",
    deps = [
        ":fixed_values",
        ":operands",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/graph:lookup",
        "//shape/graph:resize_traits",
        "//shape/graph:resize_vocabulary",
        "//shape/infer:frame",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "windows",
    deps = [
        ":axes",
        ":borrowed_sizes",
        ":operands",
        ":plan",
        ":readings",
        ":request",
        ":step",
        ":survey",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:resize_traits",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "workspace",
    deps = [
        ":axes",
        ":plan",
        ":readings",
        ":request",
        ":search",
        ":survey",
        "//shape/graph",
        "//shape/graph:resize_traits",
        "//shape/graph:resize_vocabulary",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "companions",
    deps = [
        ":axes",
        ":borrowed_sizes",
        ":step",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:resize_traits",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "fixed_values",
    deps = [
        ":axes",
        ":elements",
        ":operands",
        "//shape/core:data_type",
        "//shape/core:pool",
        "//shape/core:sizes",
        "//shape/graph",
        "//shape/graph:constant",
        "//shape/graph:resize_traits",
        "//shape/infer:frame",
        "//shape/infer:value",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "fold",
    deps = [
        ":axes",
        ":builder",
        ":elements",
        ":frames",
        ":operands",
        ":plan",
        ":workspace",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:pool",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/graph:lookup",
        "//shape/graph:resize_traits",
        "//shape/infer:element",
        "//shape/infer:frame",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "operands",
    deps = [
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:resize_traits",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "witnesses",
    deps = [
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/infer:context",
        "//shape/infer:findings",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:transform",
    ],
)

cc_test(
    name = "planner_test",
    size = "small",
    timeout = "moderate",
    srcs = [
        "plan_rows.cc",
        "plan_rows.h",
        "planner_doubts_test.cc",
        "planner_edits_test.cc",
        "planner_onnx_test.cc",
    ],
    deps = [
        ":plan",
        ":planner",
        ":request",
        "//shape/binding:resize_settings",
        "//shape/formats:format",
        "//shape/formats/onnx:format",
        "//shape/formats/tflite:format",
        "//shape/graph",
        "//shape/infer:engine",
        "//shape/infer:shape",
        "//shape/ops:registry",
        "//shape/symbolic:dim",
        "//shape/testing:sketch",
        "//third_party:absl",
        "//third_party:gtest",
    ],
)

cc_unit(
    name = "frames",
    deps = [
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "restate",
    deps = [
        ":axes",
        ":frames",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)
