# Small models to try tshape on. They have no real weights.

filegroup(
    name = "examples",
    srcs = [
        "classifier.tflite.json",
        "custom.pbtxt",
        "custom.rules",
        "filter.tflite.json",
        "patches.pbtxt",
        "unet.pbtxt",
    ],
    visibility = ["//:__subpackages__"],
)
