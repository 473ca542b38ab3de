#ifndef SHAPE_CLI_USER_RULES_H_
#define SHAPE_CLI_USER_RULES_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/infer/registry.h"

namespace tshape::cli {

// The rules that flags add to the built-in ones.
class UserRules {
 public:
  // The result lives as long as this does.
  absl::StatusOr<const Registry*> Load();
  // As they were given, a word each.
  std::vector<std::string> Flags() const;

  std::vector<std::string> plugins;
  std::vector<std::string> files;

 private:
  std::optional<Registry> extended_;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_USER_RULES_H_
