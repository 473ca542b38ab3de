#!/bin/bash
set -euo pipefail
examples/shapes examples/unet.pbtxt batch,h,w,3 | diff - <(
  cat <<'EXPECTED'
[?,224,224,3] and [8,?,?,?] are [8,224,224,3]
float32[8,224,224,3] takes 4816896 bytes, not 1000
tensor<8x?xf32, #stablehlo.bounds<?, 96>>
mask [batch,h,w,2]
tokens [batch,(h//4)*(w//4),64]
EXPECTED
)
