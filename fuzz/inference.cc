#include "fuzz/inference.h"

#include <algorithm>
#include <array>
#include <cstdint>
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

  bool empty() const { return values_.empty(); }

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

void CheckShapes(const Inference& inference) {
  for (const PortInfo& output : inference.outputs) {
    Check(output.shape.rank() <= limits::kRank, "no rank is past the limit");
    for (const Dim size : output.shape)
      Check(!size.is_constant() || size.value() >= 0, "no size is negative");
  }
}

// As docs/limits.md assumes of the integers that are computed from sizes.
bool IsModerate(const Point& point, const Inference& general) {
  return std::ranges::all_of(general.entry->values, [&](const Value& value) {
    if (value.elements == nullptr || !IsInteger(value.dtype)) return true;
    return std::ranges::all_of(
        absl::MakeSpan(value.elements, value.SmallCount().value_or(0)),
        [&](Dim element) {
          const int64_t integer = Evaluate(element, point).value_or(0);
          return element.is_constant() ||
                 integer == static_cast<int32_t>(integer);
        });
  });
}

// Whether `concrete` knows integers that are mere data to `general`.
// Constraints are on sizes, so they need not foresee what those integers break.
bool KnowsMoreData(const Inference& concrete, const Inference& general) {
  const auto known = [](const Value& value) {
    return value.elements == nullptr
               ? 0
               : value.SmallCount().value_or(0) -
                     std::count(value.elements,
                                value.elements + value.SmallCount().value_or(0),
                                Dim::Unknown());
  };
  return !std::ranges::equal(concrete.entry->values, general.entry->values,
                             [&](const Value& a, const Value& b) {
                               return !IsInteger(a.dtype) ||
                                      a.constant != nullptr ||
                                      known(a) <= known(b);
                             });
}

// Whether it tells that the sizes run, or that they are why the model does not.
// Of sizes that may not run, two inferences can say different things.
bool IsConclusive(const Inference& concrete) {
  if (concrete.has_errors())
    return std::ranges::all_of(concrete.findings.diagnostics, IsAboutSizes);
  return concrete.findings.complete && concrete.findings.constraints.empty() &&
         std::ranges::none_of(concrete.outputs, [&](const PortInfo& output) {
           return !concrete.entry->values[output.tensor].is_live() ||
                  std::ranges::any_of(output.shape, &Dim::is_unknown);
         });
}

void CheckAt(const Point& point, const Inference& general,
             const Registry& registry) {
  std::optional<Question> question = point.Ask(general);
  if (!question) return;
  const absl::StatusOr<Inference> concrete =
      Infer(*general.graph, registry, *std::move(question));
  // Other sizes may take another branch, to a function that is malformed.
  if (!concrete.ok()) return;
  CheckShapes(*concrete);
  if (!IsConclusive(*concrete) || !IsModerate(point, general) ||
      (concrete->has_errors() && KnowsMoreData(*concrete, general)))
    return;
  if (const std::string difference = Disagreement(general, *concrete, point);
      !difference.empty())
    Fail("symbols agree with integers, but at ", point.ToString(), " ",
         difference);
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
  if (first.empty()) return;
  CheckAt(first, general, registry);
  if (general.has_errors()) return;
  const bool first_meets = first.Meets(general.findings);
  for (int i = 0; i < kSearches && !general.findings.constraints.empty(); ++i) {
    if (const Point other(general, random);
        other.Meets(general.findings) != first_meets)
      return CheckAt(other, general, registry);
  }
}

}  // namespace tshape::fuzz
