#include "shape/testing/agreement.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

std::string FirstError(const Inference& inference) {
  for (const Diagnostic& diagnostic : inference.findings.diagnostics) {
    if (diagnostic.severity == Severity::kError) return diagnostic.message;
  }
  return "";
}

std::string Difference(const Dims& formulas, const Dims& integers,
                       Binding sizes) {
  bool differs = formulas.ranked() && integers.ranked() &&
                 formulas.rank() != integers.rank();
  for (int i = 0; i < formulas.size(); ++i) {
    if (!integers[i].is_constant()) continue;
    const int64_t integer = integers[i].value();
    differs |= Evaluate(formulas[i], sizes).value_or(integer) != integer ||
               !RangeOf(formulas[i]).Contains(integer);
  }
  return differs
             ? absl::StrCat(ToString(formulas), " against ", ToString(integers))
             : "";
}

Dims IntegerElements(const Inference& inference, const PortInfo& port) {
  const Value& value = inference.entry->values[port.tensor];
  if (IsFloat(value.dtype)) return Dims::Unranked();
  const auto elements = ElementsOf(value, *inference.pool);
  return elements ? Dims(*elements) : Dims::Unranked();
}

}  // namespace

std::string Disagreement(const Inference& general, const Inference& concrete,
                         Binding sizes) {
  std::string exclusion = FirstError(general);
  bool is_decided = general.findings.complete;
  for (const Constraint& constraint : general.findings.constraints) {
    const std::optional<int64_t> holds =
        Evaluate(constraint.condition.indicator(), sizes);
    if (holds == 0) exclusion = ToString(constraint.condition);
    is_decided &= holds.has_value();
  }
  if (concrete.has_errors()) {
    return exclusion.empty() && is_decided
               ? "no constraint foresees: " + FirstError(concrete)
               : "";
  }
  if (!exclusion.empty()) {
    return concrete.findings.complete && concrete.findings.constraints.empty()
               ? "the sizes run, but are excluded by: " + exclusion
               : "";
  }
  for (size_t port = 0; port < general.outputs.size(); ++port) {
    const PortInfo& formulas = general.outputs[port];
    const PortInfo& integers = concrete.outputs[port];
    if (const std::string text =
            Difference(formulas.shape, integers.shape, sizes);
        !text.empty())
      return absl::StrCat("output ", port, " has the shape ", text);
    if (const std::string text =
            Difference(IntegerElements(general, formulas),
                       IntegerElements(concrete, integers), sizes);
        !text.empty())
      return absl::StrCat("output ", port, " has the elements ", text);
  }
  return "";
}

}  // namespace tshape
