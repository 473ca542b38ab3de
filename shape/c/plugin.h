#ifndef SHAPE_C_PLUGIN_H_
#define SHAPE_C_PLUGIN_H_

#include <string>

#include "absl/status/status.h"
#include "shape/infer/registry.h"

namespace tshape {

// As tshape_registry_load_plugin. The plugin calls the C interface, so the
// program must export the tshape_* functions. Errors start with `path`.
absl::Status LoadPlugin(const std::string& path, Registry& registry);

}  // namespace tshape

#endif  // SHAPE_C_PLUGIN_H_
