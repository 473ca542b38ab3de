#include "fuzz/inference.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "fuzz/check.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/transform.h"
#include "shape/testing/agreement.h"
#include "shape/testing/hostile.h"

namespace tshape::fuzz {
namespace {

constexpr int kSearches = 8;
constexpr int64_t kSizes[] = {1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 8, 12, 33};

// A value for each symbol of the inputs.
class Point {
 public:
  Point(const Inference& inference, Hostile& random) {
    const std::optional<int64_t> common =
        random.OneIn(4) ? std::optional(random.Pick(kSizes)) : std::nullopt;
    for (const PortInfo& input : inference.inputs) {
      for (const Dims* dims : {&input.shape, &input.elements}) {
        for (const Dim dim : *dims) {
          for (const Dim one : SymbolsOf(dim)) {
            const Symbol& symbol = *one.expr().symbol;
            values_[symbol.name] =
                std::clamp(common.value_or(random.Pick(kSizes)),
                           symbol.range.min, symbol.range.max);
          }
        }
      }
    }
  }

  std::optional<int64_t> operator()(const Symbol& symbol) const {
    const auto value = values_.find(symbol.name);
    if (symbol.kind != SymbolKind::kInput || value == values_.end())
      return std::nullopt;
    return value->second;
  }

  bool Meets(const Findings& findings) const {
    return std::ranges::none_of(findings.constraints, [&](const Constraint& c) {
      return Evaluate(c.condition.indicator(), *this) == 0;
    });
  }

  // Nothing if a size is then negative, or overflows.
  std::optional<Question> Ask(const Inference& general) const {
    Question question;
    for (const PortInfo& input : general.inputs) {
      Feed feed = {input.tensor, input.name, At(input.shape),
                   At(input.elements), input.dtype};
      if (std::ranges::any_of(feed.shape, [](Dim size) {
            return !size.is_constant() || size.value() < 0;
          }))
        return std::nullopt;
      question.feeds.push_back(std::move(feed));
    }
    return question;
  }

  std::string ToString() const {
    return absl::StrJoin(values_, " ", absl::PairFormatter("="));
  }

 private:
  Dims At(Dims dims) const {
    for (int i = 0; i < dims.size(); ++i)
      dims.Set(i, Dim::OrUnknown(Evaluate(dims[i], *this)));
    return dims;
  }

  std::map<absl::string_view, int64_t> values_;
};

// The elements that inference has worked out, or none.
absl::Span<const Dim> Followed(const Value& value) {
  if (value.elements == nullptr) return {};
  return absl::MakeSpan(value.elements, value.SmallCount().value_or(0));
}

void CheckShapes(const Inference& inference) {
  for (const PortInfo& output : inference.outputs) {
    Check(output.shape.rank() <= limits::kRank, "no rank is past the limit");
    for (const Dim size : output.shape)
      Check(!size.is_constant() || size.value() >= 0, "no size is negative");
  }
}

// As docs/limits.md assumes of the integers that are computed from sizes.
bool IsModerate(const Value& value, const Point& point) {
  const auto fits = [&](Dim element) {
    const std::optional<int64_t> integer = Evaluate(
        element,
        [&](const Symbol& symbol) { return point(symbol).value_or(1); });
    return !element.is_formula() ||
           (integer && integer == static_cast<int32_t>(*integer));
  };
  return (!value.ranked() || !value.shape().NumElements().is_unknown()) &&
         (!IsInteger(value.dtype) ||
          std::ranges::all_of(Followed(value), fits));
}

// A huge constant may overflow a formula, and with it what the size requires.
bool MayHaveOverflowed(const Inference& general) {
  const auto is_lost = [](Dim size) {
    return size.is_formula() && size.expr().has_opaque_symbol;
  };
  const auto is_huge = [](Dim element) {
    return element.is_constant() &&
           element.value() != static_cast<int32_t>(element.value());
  };
  bool has_lost = false;
  bool has_huge = false;
  for (const Value& value : general.entry->values) {
    has_lost |= std::ranges::any_of(value.dims(), is_lost);
    has_huge |= std::ranges::any_of(value.dims(), is_huge);
    if (!IsInteger(value.dtype)) continue;
    if (const auto elements = ElementsOf(value, *general.pool))
      has_huge |= std::ranges::any_of(*elements, is_huge);
  }
  return has_lost && has_huge;
}

// Whether `concrete` knows elements or sizes that data decides in `general`.
// Constraints need not foresee what those break.
bool KnowsMoreData(const Inference& concrete, const Inference& general,
                   const Point& point) {
  const auto known = [](const Value& value) {
    return std::ranges::count_if(Followed(value),
                                 std::not_fn(&Dim::is_unknown));
  };
  const auto is_decided = [&](Dim size) {
    return Evaluate(size, point).has_value();
  };
  return !std::ranges::equal(
      concrete.entry->values, general.entry->values,
      [&](const Value& a, const Value& b) {
        return a.constant != nullptr ||
               (known(a) <= known(b) &&
                (!a.shape().is_constant() ||
                 std::ranges::all_of(b.dims(), is_decided)));
      });
}

bool HasOnlySizeErrors(const Inference& inference) {
  return std::ranges::all_of(inference.findings.diagnostics, IsAboutSizes);
}

// Of sizes that may not run, two inferences can rightly say different things.
bool CertainlyRuns(const Inference& concrete) {
  return !concrete.has_errors() && concrete.findings.complete &&
         concrete.findings.constraints.empty() &&
         std::ranges::all_of(concrete.outputs, [&](const PortInfo& output) {
           return concrete.entry->values[output.tensor].is_live() &&
                  std::ranges::none_of(output.shape, &Dim::is_unknown);
         });
}

// Knowing less of one input or constant may lose precision, and nothing else.
void CheckBlurred(const Inference& concrete, const Registry& registry,
                  Hostile& random) {
  const Function& entry = concrete.graph->entry();
  if (entry.tensors.empty()) return;
  const TensorId tensor = random.Below(entry.tensors.size());
  const Value& value = concrete.entry->values[tensor];
  if (entry.tensors[tensor].constant == nullptr &&
      std::ranges::count(entry.parameters, tensor) == 0)
    return;
  Question question = *Point(concrete, random).Ask(concrete);
  Feed feed = {tensor, "blurred", value.shape(), std::nullopt, value.dtype};
  // A size that is unknown is taken to be at least 1, and within its bound.
  if (random.OneIn(2) && std::ranges::count(feed.shape, 0) == 0 &&
      entry.tensors[tensor].bounds == nullptr) {
    feed.shape =
        random.OneIn(2) ? Shape::Unranked() : Shape::Filled(value.rank);
  }
  question.feeds.push_back(feed);
  const absl::StatusOr<Inference> blurred =
      Infer(*concrete.graph, registry, std::move(question));
  if (!blurred.ok() || !HasOnlySizeErrors(*blurred)) return;
  CheckShapes(*blurred);
  const std::string difference = Disagreement(
      *blurred, concrete, [](const Symbol&) { return std::nullopt; });
  if (!difference.empty())
    Fail("knowing less is not wrong, but with only ", ToString(feed.shape),
         " of tensor ", tensor, " ", difference);
}

void CheckAt(const Point& point, const Inference& general,
             const Registry& registry, Hostile& random) {
  std::optional<Question> question = point.Ask(general);
  if (!question) return;
  const absl::StatusOr<Inference> concrete =
      Infer(*general.graph, registry, *std::move(question));
  // Other sizes may take another branch, to a function that is malformed.
  if (!concrete.ok()) return;
  CheckShapes(*concrete);
  const bool runs = CertainlyRuns(*concrete);
  const bool must_be_foreseen =
      concrete->has_errors() && HasOnlySizeErrors(*concrete) &&
      !KnowsMoreData(*concrete, general, point) &&
      !MayHaveOverflowed(general) &&
      concrete->trusts_written_types == general.trusts_written_types;
  if (!(runs || must_be_foreseen) || !HasOnlySizeErrors(general) ||
      !std::ranges::all_of(general.entry->values, [&](const Value& value) {
        return IsModerate(value, point);
      }))
    return;
  if (const std::string difference = Disagreement(general, *concrete, point);
      !difference.empty())
    Fail("symbols agree with integers, but at ", point.ToString(), " ",
         difference);
  if (runs) CheckBlurred(*concrete, registry, random);
}

}  // namespace

bool IsAboutSizes(const Diagnostic& error) {
  return std::ranges::none_of(
      std::array{"must hold integers", "the attribute ", " is missing",
                 "2^63 elements"},
      [&](const char* part) { return absl::StrContains(error.message, part); });
}

void CheckInference(const Inference& general, const Registry& registry,
                    Hostile& random) {
  CheckShapes(general);
  const Point first(general, random);
  CheckAt(first, general, registry, random);
  if (general.has_errors()) return;
  const bool first_meets = first.Meets(general.findings);
  for (int i = 0; i < kSearches && !general.findings.constraints.empty(); ++i) {
    if (const Point other(general, random);
        other.Meets(general.findings) != first_meets)
      return CheckAt(other, general, registry, random);
  }
}

}  // namespace tshape::fuzz
