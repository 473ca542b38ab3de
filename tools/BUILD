package(default_visibility = ["//:__subpackages__"])

exports_files([
    "expect.sh",
    "list_operators.py",
])

config_setting(
    name = "optimized",
    values = {"compilation_mode": "opt"},
)

# No platform has it. That of @platforms needs a download.
constraint_setting(name = "possibility")

constraint_value(
    name = "never",
    constraint_setting = ":possibility",
)
