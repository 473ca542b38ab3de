#!/bin/bash
# Usage: assemble.sh HTML CSS JS...
# Prints a C++ header that holds the page, with its style and scripts inside it.
# The page's policy names their hashes, so that a browser obeys no others.
set -euo pipefail
page=$(cat "$1")
style=$(cat "$2")
script=$(cat "${@:3}")

digest() {
  printf '%b' "$(printf '%s' "$1" | sha256sum | cut -c1-64 | sed 's/../\\x&/g')" | base64
}

# Puts $2 in the place of the marker $1.
fill() { page=${page%%"$1"*}$2${page#*"$1"}; }

fill '{{style hash}}' "$(digest "$style")"
fill '{{script hash}}' "$(digest "$script")"
fill '{{script}}' "$script"
fill '{{style}}' "$style"

cat <<HEADER
#pragma once
#include "absl/strings/string_view.h"
namespace tshape {
inline constexpr absl::string_view kHtmlPage = R"page($page
)page";
}
HEADER
