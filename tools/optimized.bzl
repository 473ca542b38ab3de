"""For targets that a sanitized build cannot make or run."""

# A value for `target_compatible_with`.
ONLY_OPTIMIZED = select({
    Label("//tools:optimized"): [],
    "//conditions:default": [Label("//tools:never")],
})
