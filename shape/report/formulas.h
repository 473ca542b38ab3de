#ifndef SHAPE_REPORT_FORMULAS_H_
#define SHAPE_REPORT_FORMULAS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/print.h"

namespace tshape {

// What is assumed of an input's symbol, or known of one that data decides.
struct SymbolBounds {
  absl::string_view name;
  bool is_input;
  // Unknown where there is none.
  Dim min;
  Dim max;
};

// Prints the formulas of one report, and notes the symbols that they use.
class Formulas {
 public:
  explicit Formulas(Facts& facts) : facts_(facts) {}

  // `?` if it is unknown. Valid for this object's life.
  absl::string_view Print(Dim dim);
  std::string Print(Condition condition);

  // Of the symbols printed so far, and those in their bounds.
  std::vector<SymbolBounds> Symbols();

 private:
  void NoteSymbols(Dim dim);

  Facts& facts_;
  Printer printer_;
  absl::flat_hash_map<Dim, absl::string_view> printed_;
  absl::flat_hash_set<Dim> searched_;
  std::vector<Dim> symbols_;
};

// The formula of an integer element, or of a float that was given as one.
Dim IntegerIn(Dim element);

// Of a tensor that is not live.
inline absl::string_view StateName(Value::State state) {
  return state == Value::State::kFailed ? "failed" : "never runs";
}

}  // namespace tshape

#endif  // SHAPE_REPORT_FORMULAS_H_
