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

// Adds rules to a registry, and may do so to several.
using Addition = std::function<absl::Status(Registry&)>;

// While it lives, what its thread adds to the default registry comes here
// instead. That is where a plugin's constructors register.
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
// Adds all or, on an error, nothing.
absl::Status Extend(tshape_registry* registry, const Addition& addition);

}  // namespace tshape::c

struct tshape_registry {
  // Replaced, never changed, so that an inference holds no lock. Null for the
  // built-in rules.
  std::shared_ptr<const tshape::Registry> rules;
  // If not null, receives each addition.
  std::vector<tshape::c::Addition>* log = nullptr;
  mutable std::mutex mutex;
};

#endif  // SHAPE_C_REGISTRY_H_
