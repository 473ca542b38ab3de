// The shape rule of a custom convolution, MyConv2D. Link it into a program, or
// make a plugin of it (with the release archive, -I names its include folder):
//
//   gcc -shared -fPIC -I. examples/convolution.c -o convolution.so
//   tshape infer examples/convolution.pbtxt --plugin convolution.so

#include <string.h>

#include "shape/c/tshape.h"

// How many places the filter takes along the height (0) or the width (1).
static tshape_dim CountWindows(tshape_ctx* c, tshape_dims image,
                               tshape_dims filter, int axis) {
  const tshape_dim one = tshape_dim_of(c, 1);
  const tshape_dim size = tshape_dims_at(c, image, 1 + axis);
  const tshape_dim stride =
      tshape_dim_of(c, tshape_attr_int(c, "strides", axis));
  tshape_ctx_require(c, tshape_dim_le(c, one, stride),
                     "a stride must be positive");

  const char* padding = tshape_attr_string(c, "padding", 0, NULL);
  if (strcmp(padding, "SAME") == 0) return tshape_dim_ceil_div(c, size, stride);
  if (strcmp(padding, "VALID") != 0)
    tshape_ctx_fail(c, "the padding must be SAME or VALID");

  // With a symbolic size, this becomes one of the model's constraints.
  const tshape_dim window = tshape_dims_at(c, filter, axis);
  tshape_ctx_require(c, tshape_dim_le(c, window, size),
                     "the filter is larger than the image");
  const tshape_dim room = tshape_dim_sub(c, size, window);
  return tshape_dim_add(c, tshape_dim_floor_div(c, room, stride), one);
}

// [batch, height, width, in], [rows, columns, in, out] -> [batch, ?, ?, out]
static void InferConvolution(tshape_ctx* c, void* user_data) {
  (void)user_data;
  const tshape_dims image =
      tshape_dims_with_rank(c, tshape_ctx_input_shape(c, 0), 4);
  const tshape_dims filter =
      tshape_dims_with_rank(c, tshape_ctx_input_shape(c, 1), 4);
  tshape_dim_merge(c, tshape_dims_at(c, image, 3),
                   tshape_dims_at(c, filter, 2));

  tshape_dim output[4];
  output[0] = tshape_dims_at(c, image, 0);
  output[1] = CountWindows(c, image, filter, 0);
  output[2] = CountWindows(c, image, filter, 1);
  output[3] = tshape_dims_at(c, filter, 3);
  tshape_ctx_set_output(c, 0, tshape_dims_of(c, output, 4));
}

void tshape_plugin_init(tshape_registry* registry, tshape_status* status) {
  tshape_op_def* def = tshape_op_def_new(status);
  if (def != NULL && tshape_op_def_add_input(def, "image: T", status) &&
      tshape_op_def_add_input(def, "filter: T", status) &&
      tshape_op_def_add_output(def, "output: T", status) &&
      tshape_op_def_add_attr(def, "T: type", status) &&
      tshape_op_def_add_attr(def, "strides: list(int) = [1, 1]", status) &&
      tshape_op_def_add_attr(def, "padding: string = 'VALID'", status)) {
    tshape_registry_add_op(
        registry, TSHAPE_OP_TENSORFLOW | TSHAPE_OP_TFLITE_CUSTOM, "MyConv2D",
        def, InferConvolution, NULL, NULL, status);
  }
  tshape_op_def_delete(def);
}
