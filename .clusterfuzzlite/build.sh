#!/bin/bash
# Builds the fuzzers into $OUT. The pinned toolchain does that, not the image's
# $CXX, whose libc++ cannot link with the prebuilt Abseil.
set -euo pipefail
if [[ $SANITIZER != address || $FUZZING_ENGINE != libfuzzer ]]; then
  echo "Only libfuzzer and the sanitizer address are supported; that build has UBSan too." >&2
  exit 1
fi
cd "$SRC/tshape"
trap 'tools/bazelw shutdown' EXIT
fuzz/run --export "$OUT"
