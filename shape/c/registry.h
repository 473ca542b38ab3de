#ifndef SHAPE_C_REGISTRY_H_
#define SHAPE_C_REGISTRY_H_

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "shape/c/tshape.h"
#include "shape/infer/registry.h"

namespace tshape::c {

// Adds rules to a registry. One addition may be applied to several registries.
using Addition = std::function<absl::Status(Registry&)>;

// While it exists, rules that this thread adds to the default registry go to
// `to` instead. This catches the rules of a plugin's constructors, which know
// only the default registry.
class Diversion {
 public:
  explicit Diversion(tshape_registry& to);
  Diversion(const Diversion&) = delete;
  Diversion& operator=(const Diversion&) = delete;
  ~Diversion();

 private:
  tshape_registry* outer_;
};

// These two take null for the default registry.
std::shared_ptr<const Registry> RulesOf(const tshape_registry* registry);
// Applies `addition`. If that fails, the registry stays as it was.
absl::Status Extend(tshape_registry* registry, const Addition& addition);

}  // namespace tshape::c

struct tshape_registry {
  // An addition replaces this with a new copy, so that an inference can use the
  // old one without a lock. Null stands for the built-in rules.
  std::shared_ptr<const tshape::Registry> rules;
  // If not null, receives each addition.
  std::vector<tshape::c::Addition>* log = nullptr;
  mutable std::mutex mutex;
};

#endif  // SHAPE_C_REGISTRY_H_
