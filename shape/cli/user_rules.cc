#include "shape/cli/user_rules.h"

#include <string>

#include "absl/status/statusor.h"
#include "shape/c/plugin.h"
#include "shape/core/status_macros.h"
#include "shape/infer/registry.h"
#include "shape/load_rules.h"
#include "shape/ops/registry.h"

namespace tshape::cli {

absl::StatusOr<const Registry*> UserRules::Load() {
  if (plugins.empty() && files.empty()) return &BuiltinRegistry();
  Registry& registry = extended_.emplace(BuiltinRegistry());
  for (const std::string& path : plugins)
    TSHAPE_RETURN_IF_ERROR(LoadPlugin(path, registry));
  for (const std::string& path : files)
    TSHAPE_RETURN_IF_ERROR(LoadRules(path, registry));
  return &registry;
}

std::vector<std::string> UserRules::Flags() const {
  std::vector<std::string> words;
  words.reserve(files.size() + plugins.size());
  for (const std::string& file : files) words.push_back("--rules=" + file);
  for (const std::string& file : plugins) words.push_back("--plugin=" + file);
  return words;
}

}  // namespace tshape::cli
