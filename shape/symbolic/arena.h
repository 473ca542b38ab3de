#ifndef SHAPE_SYMBOLIC_ARENA_H_
#define SHAPE_SYMBOLIC_ARENA_H_

#include <cstddef>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/core/pool.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"

namespace tshape {

// Owns symbols and the formulas over them. Arithmetic on a formula adds to its
// arena, so one thread at a time may use it; two arenas' formulas never mix.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  // The input symbol called `name`. Its first use fixes its range.
  Dim Named(absl::string_view name, Interval range = Interval::AtLeast(1));
  bool HasName(absl::string_view name) const {
    const auto found = named_.find(name);
    return found != named_.end() && found->second.is_formula();
  }

  // Renames an input symbol, which frees its old name. No other symbol may have
  // `name`.
  void Rename(Dim symbol, absl::string_view name);

  // A new symbol that is at most `at_most`, if that is known.
  Dim Fresh(SymbolKind kind, Interval range = Interval::AtLeast(0),
            Dim at_most = Dim::Unknown());

  // The symbol's name. A fresh symbol gets one on the first call: _u0, then
  // _u1, and so on.
  absl::string_view NameOf(Symbol& symbol);

  // The index that the next symbol will have.
  int32_t symbol_count() const { return symbol_count_; }

  // Returns the arena's only copy of `expr`, and computes its derived fields.
  // `expr` must already be in canonical form, so code outside this package
  // should build formulas with dim.h and condition.h.
  Dim Intern(Expr expr);

 private:
  struct Hash {
    size_t operator()(const Expr* expr) const { return expr->hash; }
  };
  struct Equal {
    bool operator()(const Expr* a, const Expr* b) const;
  };

  Dim AddSymbol(Symbol symbol);

  Pool pool_;
  HashSet<const Expr*, Hash, Equal> exprs_;
  // Unknown for a name that was freed.
  HashMap<absl::string_view, Dim> named_;
  int32_t symbol_count_ = 0;
  int32_t fresh_names_ = 0;
};

// Interns a node other than a sum or a symbol. One operand must be a formula.
Dim MakeExpr(ExprKind kind, absl::Span<const Dim> operands);

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_ARENA_H_
