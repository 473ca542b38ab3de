#ifndef SHAPE_INFER_REGISTRY_H_
#define SHAPE_INFER_REGISTRY_H_

#include <concepts>
#include <cstdint>  // The assertions in Abseil's hash map forget it.
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/graph/graph.h"

namespace tshape {

class Context;

// How to infer an operator: a function, or a signature in the language of
// signature.h.
struct Rule {
  using Function = void (*)(Context&);

  constexpr Rule(std::convertible_to<Function> auto function)
      : function(function) {}
  constexpr Rule(const char* signature) : signature(signature) {}

  Function function = nullptr;
  const char* signature = nullptr;
};

// One row of an operator table.
struct OpBinding {
  // One or more names, separated by spaces.
  absl::string_view names;
  Rule rule;
};

using OpTable = absl::Span<const OpBinding>;

// Finds rules by name. Tables must outlive it.
class Registry {
 public:
  // A name that is added again takes the later rule.
  void Add(Dialect dialect, OpTable table);

  const Rule* Find(Dialect dialect, absl::string_view name) const;

  // Sorted.
  std::vector<absl::string_view> Names(Dialect dialect) const;

 private:
  absl::flat_hash_map<std::pair<Dialect, absl::string_view>, const Rule*>
      rules_;
};

}  // namespace tshape

#endif  // SHAPE_INFER_REGISTRY_H_
