#!/bin/bash
# Usage: pack.sh PYTHON WHEEL METADATA COMMAND MODULE... -- LICENCE...
set -euo pipefail
python=$1 wheel=$2 metadata=$3 command=$4
shift 4
IFS=- read -r name version tag <<<"$(basename "$wheel" .whl)"
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
info=$root/$name-$version.dist-info

install -D -t "$root/$name-$version.data/scripts" "$command"
while [[ $1 != -- ]]; do
  install -D -m 644 -t "$root/$name" "$1"
  shift
done
install -D -m 644 -t "$info/licenses" "${@:2}"
sed "s/@VERSION@/$version/" "$metadata" >"$info/METADATA"
printf 'Wheel-Version: 1.0\nGenerator: bazel\nRoot-Is-Purelib: false\nTag: %s\n' "$tag" >"$info/WHEEL"
SOURCE_DATE_EPOCH=315532800 "$python" -m wheel pack --dest-dir "$(dirname "$wheel")" "$root" >/dev/null
