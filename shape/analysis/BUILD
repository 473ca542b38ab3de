# Answers that are derived from an inference. Knows no format and no operator.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = [
    "//bench:__subpackages__",
    "//fuzz:__subpackages__",
    "//shape:__pkg__",
    "//shape/analysis:__subpackages__",
    "//shape/binding:__pkg__",
    "//shape/cli:__pkg__",
    "//shape/python:__pkg__",
    "//shape/report:__pkg__",
])

cc_unit(
    name = "constraints",
    test_deps = [
        "//shape/formats/tensorflow:dialect",
        "//shape/testing:sketch",
    ],
    deps = [
        ":size_values",
        "//shape/core:limits",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/infer:engine",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:message",
        "//shape/infer:registry",
        "//shape/symbolic:cases",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:interval",
        "//shape/symbolic:print",
        "//shape/symbolic:solve",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "sizes",
    test_deps = [
        "//shape/formats/tensorflow:dialect",
        "//shape/graph",
        "//shape/infer:engine",
        "//shape/infer:registry",
        "//shape/symbolic:print",
        "//shape/testing:sketch",
    ],
    deps = [
        ":constraints",
        ":emptiness",
        ":mixed_rows",
        ":open_sizes",
        ":ordinary",
        ":size_search",
        ":size_values",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "size_values",
    deps = [
        "//shape/infer:findings",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "size_search",
    deps = [
        ":size_values",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/infer:findings",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:interval",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "open_sizes",
    deps = [
        ":size_values",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:lookup",
        "//shape/infer:context",
        "//shape/infer:engine",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "batch_reshapes",
    deps = [
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/core:stable_list",
        "//shape/graph",
        "//shape/graph:lookup",
        "//shape/graph:op_traits",
        "//shape/graph:resize_traits",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:message",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "mixed_rows",
    test_deps = [
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tflite:dialect",
        "//shape/graph",
        "//shape/ops:registry",
        "//shape/testing:sketch",
    ],
    deps = [
        ":batch_reshapes",
        ":open_sizes",
        ":size_values",
        "//shape/core:hash_table",
        "//shape/infer:engine",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:interval",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "memory",
    test_deps = [
        "//shape/formats/tensorflow:dialect",
        "//shape/infer:engine",
        "//shape/infer:message",
        "//shape/symbolic:print",
        "//shape/testing:sketch",
    ],
    deps = [
        ":peak",
        ":stored_values",
        ":tensor_bytes",
        ":timeline",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:sizes",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:constant",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:resource",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "peak",
    deps = [
        "//shape/core:checked",
        "//shape/core:hash_table",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:interval",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "pinned_sizes",
    deps = [
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:constant",
        "//shape/infer:context",
        "//shape/infer:findings",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "stored_shapes",
    deps = [
        ":pinned_sizes",
        "//shape/graph",
        "//shape/infer:context",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:message",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "tensor_bytes",
    deps = [
        ":data_bounds",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "timeline",
    deps = [
        ":places",
        ":run_walk",
        "//shape/core:data_type",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:constant",
        "//shape/graph:op_traits",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:schedule",
        "//shape/infer:value",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "annotation",
    deps = [
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:edits",
        "//shape/graph:lookup",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:message",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "verify_types",
    deps = [
        ":written_types",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/infer:engine",
        "//shape/infer:findings",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "written_types",
    deps = [
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/infer:context",
        "//shape/infer:findings",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "model_check",
    deps = [
        "//shape/infer:findings",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "operator_coverage",
    deps = ["//third_party:absl"],
)

cc_unit(
    name = "folded_axis",
    deps = [
        "//shape/graph",
        "//shape/graph:resize_traits",
        "//shape/infer:inference",
        "//shape/infer:message",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
    ],
)

cc_unit(
    name = "unrunnable",
    deps = [
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/infer:engine",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "emptiness",
    deps = [
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/graph:lookup",
        "//shape/infer:findings",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:transform",
    ],
)

cc_unit(
    name = "ordinary",
    deps = [
        ":constraints",
        ":emptiness",
        "//shape/core:hash_table",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:solve",
        "//shape/symbolic:transform",
    ],
)

cc_unit(
    name = "short_path",
    test_deps = [
        "//shape/infer:engine",
        "//shape/infer:registry",
        "//shape/testing:sketch",
    ],
    deps = [
        "//shape/core:limits",
        "//shape/graph",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "simpler_inputs",
    deps = [
        "//shape/core:hash_table",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
    ],
)

cc_unit(
    name = "pipeline_inputs",
    deps = [
        "//shape/graph",
        "//shape/graph:op_traits",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:message",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
    ],
)

cc_unit(
    name = "cost",
    test_deps = [
        "//shape/formats/mlir:dialect",
        "//shape/formats/onnx:dialect",
        "//shape/formats/tensorflow:dialect",
        "//shape/formats/tflite:dialect",
        "//shape/graph:dialect",
        "//shape/infer:context",
        "//shape/infer:engine",
        "//shape/ops:registry",
        "//shape/symbolic:print",
        "//shape/testing:sketch",
    ],
    deps = [
        ":mac_tally",
        ":places",
        ":run_walk",
        ":stored_values",
        ":weight_flow",
        "//shape/core:hash_table",
        "//shape/core:status_macros",
        "//shape/graph",
        "//shape/graph:cost_traits",
        "//shape/graph:op_traits",
        "//shape/graph:semantics",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:node_reader",
        "//shape/infer:registry",
        "//shape/infer:resource",
        "//shape/infer:schedule",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "data_bounds",
    deps = [
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:interval",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "mac_tally",
    deps = [
        ":data_bounds",
        ":trip_sum",
        "//shape/core:hash_table",
        "//shape/infer:frame",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "places",
    deps = [
        "//shape/graph",
        "//shape/graph:semantics",
        "//shape/infer:frame",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "run_walk",
    deps = [
        ":places",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:lookup",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:program",
        "//shape/infer:registry",
        "//shape/infer:schedule",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "stored_values",
    deps = [
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/graph:attribute",
        "//shape/graph:constant",
        "//shape/infer:resource",
        "//shape/infer:value",
    ],
)

cc_unit(
    name = "trip_sum",
    deps = [
        "//shape/infer:frame",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
    ],
)

cc_unit(
    name = "weight_flow",
    deps = [
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "solved_sizes",
    deps = [
        ":constraints",
        ":open_sizes",
        ":size_search",
        ":size_values",
        ":sizes",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/core:limits",
        "//shape/infer:findings",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
        "//shape/symbolic:solve",
        "//shape/symbolic:transform",
    ],
)

cc_unit(
    name = "size_choice",
    deps = [
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/infer:frame",
        "//shape/infer:inference",
        "//shape/infer:schedule",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
    ],
)
