#!/bin/bash
# Usage: strip.sh INPUT OUTPUT STRIP [FLAG]...
# Strips a binary, and blanks the folder that conda-forge built Abseil in, which
# is in the names of its source files. Code points into those, so the filler,
# `././`, is as long.
set -euo pipefail
export LC_ALL=C
"${@:3}" --remove-section=.comment -o "$2" "$1"
for folder in $(grep -aoE '/home/conda/feedstock_root/build_artifacts/[^/]+/work/' "$2" | sort -u); do
  filler=$(sed 's,.,/,g; s,//,./,g' <<<"$folder")
  sed -i "s,$folder,$filler,g" "$2"
done
