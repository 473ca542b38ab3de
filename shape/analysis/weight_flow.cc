#include "shape/analysis/weight_flow.h"

#include <cstdint>
#include <iterator>
#include <utility>

#include "absl/types/span.h"
#include "shape/core/data_type.h"

namespace tshape {
namespace {

bool MayBeWeights(DataType dtype, bool computes_with_integers) {
  if (IsInteger(dtype)) return computes_with_integers || BitWidth(dtype) < 32;
  return dtype == DataType::kUnknown || IsFloat(dtype) || IsComplex(dtype) ||
         IsQuantized(dtype);
}

}  // namespace

auto WeightFlow::Stored(const void* identity, const Value& value,
                        bool computes_with_integers) -> Source {
  if (value.rank == 0 || !MayBeWeights(value.dtype, computes_with_integers))
    return kNoWeights;
  const auto [found, is_new] = stored_.try_emplace(identity, entries_.size());
  if (is_new) entries_.push_back({value.shape().NumElements()});
  return found->second;
}

auto WeightFlow::Combined(absl::Span<const Source> parts) -> Source {
  const auto begin = static_cast<int32_t>(parts_.size());
  for (const Source part : parts) {
    if (part >= 0) parts_.push_back(part);
  }
  const auto end = static_cast<int32_t>(parts_.size());
  if (end - begin <= 1) return begin == end ? kNoWeights : parts_.back();
  entries_.push_back({.begin = begin, .end = end});
  return static_cast<Source>(std::ssize(entries_) - 1);
}

Dim WeightFlow::Take(Source source) {
  Dim taken = 0;
  if (source >= 0) pending_.push_back(source);
  while (!pending_.empty()) {
    Entry& entry = entries_[pending_.back()];
    pending_.pop_back();
    if (std::exchange(entry.is_taken, true)) continue;
    taken += entry.elements;
    pending_.insert(pending_.end(), parts_.begin() + entry.begin,
                    parts_.begin() + entry.end);
  }
  return taken;
}

}  // namespace tshape
