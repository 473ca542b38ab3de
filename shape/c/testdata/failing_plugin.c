// A plugin that adds a rule, and then fails.

#include "shape/c/tshape.h"

void tshape_plugin_init(tshape_registry* registry, tshape_status* status) {
  if (tshape_registry_add_rules(registry, "Op: [n] -> [n,n]", status))
    tshape_status_set(status, TSHAPE_UNAVAILABLE, "no licence");
}
