#!/bin/bash
# What the unpacked archive holds and needs. check_c builds programs against it.
set -u
source tools/expect.sh
archive=$PWD/$1 version=$2 objdump=$PWD/$3
checkout=$(dirname "$(dirname "$(realpath tools/expect.sh)")")
tar -xzf "$archive" -C "$TEST_TMPDIR" && cd "$TEST_TMPDIR/tshape-$version-linux-x86_64" || exit

expect "the version" "$(bin/tshape --version)" "tshape $version"
expect "an example" "$(bin/tshape infer share/tshape/examples/unet.pbtxt -i n,h,w,3 | grep mask)" \
  "  mask    float32  [n, h, w, 2]"
expect "a command of at most 9 MB" $(($(stat -c %s bin/tshape) <= 9000000)) 1

header() { "$objdump" -p "$1" | awk -v field="$2" '$1 ~ field { print $2 }'; }
for binary in bin/tshape lib/libtshape.so; do
  expect "what $binary needs besides glibc" \
    "$(header $binary 'NEEDED|R(UN)?PATH' | grep -vE '^(libdl|libm|libpthread|librt|ld-linux-x86-64)\.so')" libc.so.6
  newest=$("$objdump" -p $binary | grep -oE '\bGLIBC_\S+' | sort -V | tail -1)
  expect "the glibc of $binary" "$(sort -V <<<"${newest:-unknown}"$'\nGLIBC_2.28' | tail -1)" GLIBC_2.28
  expect "what is left to strip in $binary" "$("$objdump" -h $binary | grep -oE '\.(text|symtab|debug\w*)')" .text
done
expect "the file that the soname leads to" \
  "$(basename "$(realpath "lib/$(header lib/libtshape.so SONAME)")")" "libtshape.so.$version"

# Bazel runs this inside the cache that has the toolchain and the outputs.
expect "files with a builder's path" \
  "$(grep -rlF -e/home/ -e/root/ -e/execroot/ -ebazel-out/ -e"$checkout/shape/" -e"${TEST_SRCDIR%/output/*}" .)" ""
expect "files that are empty, or links to nothing" "$(find . -empty -o -xtype l)" ""
expect "templates that are not filled in" "$(grep -rlIE '@[A-Z_]+@' .)" ""
expect "owners and times" "$(TZ=UTC tar -tvzf "$archive" | awk '{ print $2, $4 }' | sort -u)" "0/0 2020-01-01"

exit $((failures > 0))
