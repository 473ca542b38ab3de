#!/bin/bash
# What only the real process shows: exit statuses, pipes and devices.
set -u
tshape=$1
model=examples/unet.pbtxt
source tools/expect.sh

expect "valid sizes" "$("$tshape" infer $model -i 1,8,8,3 >/dev/null; echo $?)" 0
expect "invalid sizes" "$("$tshape" infer $model -i 1,9,8,3 >/dev/null; echo $?)" 1
expect "wrong usage" "$("$tshape" infer 2>/dev/null; echo $?)" 2
expect "a model in a pipe" "$("$tshape" infer <(cat $model))" "$("$tshape" infer $model)"
expect "colour in a pipe" "$("$tshape" infer $model | grep -c $'\e')" 0
expect "a full disk" "$("$tshape" infer $model 2>&1 >/dev/full; echo $?)" \
  $'tshape: cannot write the output: No space left on device\n2'

exec {closed}> >(:)
wait $!
expect "a closed pipe" "$("$tshape" infer $model 2>&1 >&"$closed"; echo $?)" 2

exit $((failures > 0))
