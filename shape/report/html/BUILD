# The part of the HTML report that is the same for every model.

genrule(
    name = "assemble",
    srcs = [
        "page.html",
        "page.css",
        "formula.js",
        "elements.js",
        "model.js",
        "judge.js",
        "links.js",
        "idle.js",
        "sizes.js",
        "findings.js",
        "graph.js",
        "details.js",
        "tensors.js",
        "memory.js",
        "cost.js",
        "page.js",
    ],
    outs = ["page.h"],
    cmd = "$(location assemble.sh) $(SRCS) >$@",
    tools = ["assemble.sh"],
)

cc_library(
    name = "page",
    hdrs = ["page.h"],
    visibility = ["//shape/report:__pkg__"],
    deps = ["//third_party:absl"],
)
