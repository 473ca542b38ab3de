#include "shape/analysis/places.h"

#include <cstdint>
#include <string>

#include "shape/graph/semantics.h"

namespace tshape {
namespace {

std::string PrefixOf(const Places& places, int32_t index) {
  if (index == 0 || places.graph->semantics.naming == Naming::kByNumber)
    return "";
  const Places::Scope& scope = places.scopes[index];
  return PrefixOf(places, scope.caller) +
         RegionPrefix(places.NodeOf({scope.caller, scope.node}), scope.region);
}

}  // namespace

std::string Places::NameOf(Step step) const {
  return PrefixOf(*this, step.scope) +
         NodeLabel(*graph, *scopes[step.scope].frame->function, step.node);
}

std::string Places::NameOfTensor(int32_t scope, TensorId tensor) const {
  return PrefixOf(*this, scope) +
         TensorLabel(*graph, *scopes[scope].frame->function, tensor);
}

}  // namespace tshape
