#!/bin/bash
# The libraries and the command as they ship, with the system's own compiler.
set -u
nm=$1
tshape=shape/cli/tshape
source tools/expect.sh

defined() { "$nm" --defined-only --extern-only --format=just-symbols "$@" | grep -v -e '^$' -e ':$' | sort; }

declared=$(grep -v '^ *//' shape/c/tshape.h | grep -oE '\btshape_\w+\(' | tr -d '(' | grep -vx tshape_plugin_init | sort)
expect "what the shared library exports" "$(defined -D shape/c/libtshape.so)" "$declared"
expect "what the static library exports" "$(defined shape/c/libtshape.a)" "$declared"
expect "what the command exports" "$(defined -D $tshape | grep ^tshape_)" "$declared"

model=examples/convolution.pbtxt
for command in infer sizes explain memory check "annotate -o $TEST_TMPDIR/out.pb"; do
  expect "$command without the plugin" "$($tshape $command $model --strict >/dev/null 2>&1; echo $?)" 1
  expect "$command with it" "$($tshape $command $model --strict --plugin examples/convolution.so >/dev/null; echo $?)" 0
done
expect "a bare name" "$(LD_LIBRARY_PATH=examples $tshape infer $model --plugin convolution.so 2>&1; echo $?)" \
  $'tshape: convolution.so: cannot open shared object file: No such file or directory\n2'

if ! command -v g++ >/dev/null; then
  echo "Skipped the rest: g++ is not on PATH."
  exit $((failures > 0))
fi
compile() { gcc -std=c99 -pedantic -Wall -Wextra -Werror -I. "$@"; }
program=$TEST_TMPDIR/output_sizes
for library in "shape/c/libtshape.a -pthread -ldl -lm" "-Lshape/c -ltshape -Wl,-rpath,$PWD/shape/c"; do
  compile examples/output_sizes.c examples/convolution.c $library -o "$program"
  expect "a program with $library" "$("$program" $model n,h,w,3 2 224 9)" \
    "features float32 [n, (h - 3)//2, (w - 3)//2, 16]
needs h >= 5
needs w >= 5
sizes 2 110 3 16"
  rm -f "$program"
done

plugin=$TEST_TMPDIR/plugin.so
for language in "c -std=c99" "c++ -std=c++11"; do
  gcc -pedantic -Wall -Wextra -Werror -I. -Ishape/c/compat -x $language -shared -fPIC shape/c/testdata/bitcast_op.c -o "$plugin"
  expect "a plugin in $language" "$($tshape ops --supported --plugin "$plugin" | grep -ow Reinterpret | sort -u)" Reinterpret
  rm -f "$plugin"
done

# The plugin's C++ runtime is not the command's.
g++ -I. -shared -fPIC shape/c/testdata/throwing_plugin.cc -o "$plugin"
expect "an exception" "$($tshape infer $model --plugin "$plugin" | grep -o 'threw an exception')" "threw an exception"

exit $((failures > 0))
