# Answers that are derived from an inference. Knows no format and no operator.

load("//tools:unit.bzl", "cc_unit")

package(default_visibility = [
    "//bench:__subpackages__",
    "//fuzz:__subpackages__",
    "//shape:__pkg__",
    "//shape/cli:__pkg__",
    "//shape/report:__pkg__",
])

cc_unit(
    name = "constraints",
    test_deps = [
        "//shape/infer:engine",
        "//shape/infer:registry",
        "//shape/testing:sketch",
    ],
    deps = [
        "//shape/infer:findings",
        "//shape/infer:inference",
        "//shape/infer:message",
        "//shape/symbolic:condition",
        "//shape/symbolic:dim",
        "//shape/symbolic:facts",
        "//shape/symbolic:print",
        "//shape/symbolic:solve",
        "//third_party:absl",
    ],
)
