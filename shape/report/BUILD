# Results as text, JSON, CSV and HTML.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = ["//visibility:public"])

PRIVATE = ["//visibility:private"]

cc_unit(
    name = "page",
    visibility = PRIVATE,
    deps = [
        "//shape/core:data_type",
        "//shape/names:printable",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "json_writer",
    visibility = PRIVATE,
    deps = [
        "//shape/core:data_type",
        "//shape/names:printable",
        "//third_party:absl",
        "//third_party:rapidjson",
    ],
)

cc_unit(
    name = "formulas",
    visibility = ["//shape/python:__pkg__"],
    deps = [
        ":json_writer",
        "//shape/core:hash_table",
        "//shape/infer:element",
        "//shape/infer:message",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:interval",
        "//shape/symbolic:print",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "sizes",
    deps = [
        ":diagnosis",
        ":formulas",
        ":inference_json",
        ":inference_text",
        ":json_writer",
        ":page",
        ":phrases",
        "//shape/analysis:sizes",
        "//shape/graph",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "tensor_filter",
    deps = [
        "//shape/infer:inference",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "inference_json",
    test_deps = [
        "//shape/infer:engine",
        "//shape/ops:registry",
        "//shape/testing:sketch",
    ],
    deps = [
        ":diagnosis",
        ":formulas",
        ":json_writer",
        ":phrases",
        ":tensor_filter",
        "//shape/core:data_type",
        "//shape/infer:element",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "inference_text",
    deps = [
        ":diagnosis",
        ":formulas",
        ":page",
        ":phrases",
        ":pipeline_hint",
        ":port_series",
        ":tensor_filter",
        ":valid_sizes",
        "//shape/analysis:ordinary",
        "//shape/analysis:simpler_inputs",
        "//shape/core:data_type",
        "//shape/graph",
        "//shape/infer:element",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "signatures",
    deps = [
        ":json_writer",
        ":page",
        "//shape/core:data_type",
        "//shape/graph:signature_listing",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "memory",
    deps = [
        ":csv",
        ":formulas",
        ":inference_json",
        ":inference_text",
        ":json_writer",
        ":page",
        ":phrases",
        "//shape/analysis:memory",
        "//shape/analysis:tensor_bytes",
        "//shape/analysis:timeline",
        "//shape/core:checked",
        "//shape/infer:inference",
        "//shape/infer:message",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "resize",
    deps = [
        ":json_writer",
        ":page",
        "//shape/analysis/resize:plan",
        "//shape/graph",
        "//shape/graph:semantics",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "explain",
    deps = [
        ":formulas",
        ":inference_json",
        ":inference_text",
        ":json_writer",
        ":origins",
        ":page",
        ":phrases",
        "//shape/analysis/explain:answers",
        "//shape/graph",
        "//shape/infer:inference",
        "//shape/infer:message",
        "//shape/infer:value",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "diagnosis",
    visibility = PRIVATE,
    deps = [
        ":formulas",
        ":json_writer",
        ":origins",
        ":page",
        ":phrases",
        "//shape/analysis:sizes",
        "//shape/analysis/explain:answers",
        "//shape/graph",
        "//shape/graph:lookup",
        "//shape/infer:context",
        "//shape/infer:shape",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "origins",
    visibility = PRIVATE,
    deps = [
        ":formulas",
        ":json_writer",
        ":phrases",
        "//shape/analysis/explain:answers",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "phrases",
    visibility = PRIVATE,
    deps = [
        ":json_writer",
        "//shape/analysis:short_path",
        "//shape/analysis:sizes",
        "//shape/graph",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/symbolic:condition",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "html",
    test_deps = [
        "//shape:tshape",
        "//shape/ops:registry",
        "//third_party:rapidjson",
    ],
    deps = [
        ":formulas",
        ":html_graph",
        ":html_sizes",
        ":inference_json",
        ":json_writer",
        ":origins",
        ":phrases",
        ":tensor_filter",
        "//shape/analysis:open_sizes",
        "//shape/analysis:sizes",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/infer:value",
        "//shape/report/html:page",
        "//shape/symbolic:dim",
        "//shape/symbolic:interval",
        "//shape/symbolic:print",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "annotate",
    deps = [
        ":inference_json",
        ":inference_text",
        ":json_writer",
        ":page",
        "//shape/infer:inference",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "check",
    deps = [
        ":inference_json",
        ":json_writer",
        ":page",
        "//shape/analysis:model_check",
        "//shape/infer:findings",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "coverage",
    deps = [
        ":json_writer",
        ":page",
        "//shape/analysis:operator_coverage",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "written",
    deps = ["//shape/core:stack"],
)

cc_unit(
    name = "port_series",
    deps = [
        "//shape/infer:inference",
        "//shape/infer:value",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "valid_sizes",
    deps = [
        ":formulas",
        ":page",
        ":phrases",
        "//shape/analysis:constraints",
        "//shape/analysis:open_sizes",
        "//shape/analysis:ordinary",
        "//shape/core:checked",
        "//shape/core:hash_table",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/symbolic:dim",
        "//shape/symbolic:solve",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "pipeline_hint",
    test_deps = [
        "//shape/infer:engine",
        "//shape/ops:registry",
        "//shape/testing:sketch",
    ],
    visibility = PRIVATE,
    deps = [
        ":page",
        ":phrases",
        "//shape/analysis:pipeline_inputs",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/infer:shape",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "cost",
    deps = [
        ":csv",
        ":formulas",
        ":inference_json",
        ":inference_text",
        ":json_writer",
        ":page",
        ":phrases",
        "//shape/analysis:cost",
        "//shape/core:hash_table",
        "//shape/infer:inference",
        "//shape/symbolic:dim",
        "//shape/symbolic:transform",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "csv",
    deps = [
        ":formulas",
        "//shape/names:printable",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "html_graph",
    deps = [
        ":cost",
        ":formulas",
        ":json_writer",
        ":tensor_filter",
        "//shape/analysis:cost",
        "//shape/analysis:memory",
        "//shape/analysis:places",
        "//shape/analysis:size_choice",
        "//shape/analysis:timeline",
        "//shape/analysis/explain:all_traces",
        "//shape/analysis/explain:answers",
        "//shape/analysis/explain:calls",
        "//shape/analysis/explain:outline",
        "//shape/core:data_type",
        "//shape/core:hash_table",
        "//shape/graph",
        "//shape/infer:inference",
        "//shape/infer:message",
        "//shape/infer:registry",
        "//shape/infer:value",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)

cc_unit(
    name = "html_sizes",
    deps = [
        ":formulas",
        ":inference_json",
        ":json_writer",
        ":phrases",
        ":valid_sizes",
        "//shape/analysis:mixed_rows",
        "//shape/analysis:size_values",
        "//shape/analysis:sizes",
        "//shape/analysis:solved_sizes",
        "//shape/core:checked",
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:registry",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:solve",
    ],
)
