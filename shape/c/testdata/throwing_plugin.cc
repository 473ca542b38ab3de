// A plugin whose shape function lets an exception out.

#include <stdexcept>

#include "shape/c/tshape.h"

void tshape_plugin_init(tshape_registry* registry, tshape_status* status) {
  tshape_registry_add_op(
      registry, TSHAPE_OP_TENSORFLOW, "MyConv2D", nullptr,
      [](tshape_ctx*, void*) { throw std::runtime_error("unforeseen"); },
      nullptr, nullptr, status);
}
