#ifndef SHAPE_INFER_REGISTRY_H_
#define SHAPE_INFER_REGISTRY_H_

#include <concepts>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/graph/dialect.h"
#include "shape/graph/graph.h"
#include "shape/graph/op_traits.h"

namespace tshape {

class Context;

// Whether a rule makes all the shape checks that its kernel makes. With kSome,
// each node of the operator is a Gap.
enum class Checks : bool { kSome, kAll };

// How to infer an operator: a function, a text in the language of
// docs/custom-operators.md, or a closure that was made at run time.
struct Rule {
  using Function = void (*)(Context&);
  // Threads may call one at the same time.
  using Closure = std::function<void(Context&)>;

  constexpr Rule(std::convertible_to<Function> auto function)
      : function(function) {}
  constexpr Rule(const char* text) : text(text) {}
  // A user's rule counts as making all checks, since nothing else specifies its
  // operator.
  constexpr explicit Rule(const Closure* closure)
      : closure(closure), checks(Checks::kAll) {}

  Function function = nullptr;
  const char* text = nullptr;
  const Closure* closure = nullptr;
  Checks checks = Checks::kSome;
};

// The first version of an operator to which a row applies.
struct Since {
  int version;
};

// All that is known of an operator. After its rule come, in any order, its
// Checks, its Since and those of its OpTraits that are not the default:
//
//   {"Reshape", Reshape, Checks::kAll, Storage::kView, SizesAt(1)}
struct OpRow {
  constexpr OpRow(absl::string_view names, Rule rule, auto... properties)
      : names(names), rule(rule) {
    (Set(properties), ...);
  }

  // One or more names, separated by spaces.
  absl::string_view names;
  Rule rule;
  int since = 0;
  OpTraits traits;

 private:
  constexpr void Set(Checks checks) { rule.checks = checks; }
  constexpr void Set(Since first) { since = first.version; }
  constexpr void Set(Storage storage) { traits.storage = storage; }
  constexpr void Set(Prepare prepare) { traits.prepare = prepare; }
  constexpr void Set(Supply supply) { traits.supply = supply; }
  constexpr void Set(SizeInputs inputs) { traits.size_inputs = inputs; }
  constexpr void Set(const ResizeTraits* resize) { traits.resize = resize; }
  constexpr void Set(const CompilerTraits* needs) { traits.compiler = needs; }
  constexpr void Set(const CostTraits* cost) { traits.cost = cost; }
};

using OpTable = absl::Span<const OpRow>;

// Receives the tables of a family of operators.
using TableSink = absl::FunctionRef<void(Dialect, OpTable)>;

// Finds an operator's row. Tables must outlive it. To add to the built-in
// rules, copy their registry.
class Registry {
 public:
  // A row replaces one with the same name and first version.
  void Add(Dialect dialect, OpTable table);
  // Replaces the rule of every version. The operator keeps its traits.
  void Add(Dialect dialect, std::string name, Rule::Closure closure,
           OutputList outputs = {});

  // Null if the operator has no row at its version.
  const Rule* Find(const Operator& op) const;
  // The defaults, if it has no row.
  OpTraits TraitsOf(const Operator& op) const;

  // Returns `options` with `outputs_of` set, so that a reader can ask which
  // outputs the added operators have. This registry must outlive the result.
  ReadOptions Inform(ReadOptions options) const;

  // The dialects that have a table or a rule here.
  absl::Span<const Dialect> dialects() const { return dialects_; }
  // Sorted.
  std::vector<absl::string_view> Names(Dialect dialect) const;

 private:
  struct Key {
    friend bool operator==(const Key&, const Key&) = default;
    template <typename H>
    friend H AbslHashValue(H state, const Key& key) {
      return H::combine(std::move(state), key.name);
    }

    Dialect dialect;
    int since;
    absl::string_view name;
  };

  struct AddedRule {
    std::string name;
    Rule::Closure closure;
    OutputList outputs;
    Rule rule{&closure};
  };

  void AddDialect(Dialect dialect);
  const OpRow* FindRow(const Operator& op) const;
  const AddedRule* FindAdded(const Operator& op) const;

  std::vector<Dialect> dialects_;
  HashMap<Key, const OpRow*> rows_;
  int newest_since_ = 0;
  HashMap<Key, const AddedRule*> added_;
  // Copies of the registry share these.
  std::vector<std::shared_ptr<const AddedRule>> owners_;
};

}  // namespace tshape

#endif  // SHAPE_INFER_REGISTRY_H_
