#ifndef SHAPE_LOAD_RULES_H_
#define SHAPE_LOAD_RULES_H_

#include <string>

#include "absl/status/status.h"
#include "shape/infer/registry.h"

namespace tshape {

// As AddRules, for a file or a pipe. Errors start with `path`.
//
//   Registry registry = BuiltinRegistry();
//   absl::Status status = LoadRules("my.rules", registry);
absl::Status LoadRules(const std::string& path, Registry& registry);

}  // namespace tshape

#endif  // SHAPE_LOAD_RULES_H_
