# The tshape command.

cc_binary(
    name = "tshape",
    srcs = ["main.cc"],
    linkopts = [
        "-static-libstdc++",
        "-static-libgcc",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//shape:tshape",
        "//shape/report:inference_json",
        "//third_party:cli11",
    ],
)
