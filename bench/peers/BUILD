# Comparisons with TensorFlow. Its side is built by programs.py.

package(default_testonly = True)

cc_binary(
    name = "tshape_answers",
    srcs = [
        "answers.h",
        "tshape_answers.cc",
    ],
    deps = [
        "//shape/core:data_type",
        "//shape/core:status_macros",
        "//shape/core:tensor_shape",
        "//shape/core:xla_shape",
        "//shape/notation:any_shape",
        "//shape/notation:convert",
        "//shape/notation:tf_proto",
        "//shape/notation:value_text",
        "//shape/notation:xla_text",
        "//shape/symbolic:dim",
        "//third_party:absl",
    ],
)
