#include "shape/core/nested_list.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "shape/core/limits.h"
#include "shape/core/tensor_shape.h"

namespace tshape {
namespace {

std::string Describe(std::optional<int64_t> length) {
  return length ? absl::StrCat("a list of ", *length) : "an element";
}

}  // namespace

absl::Status NestedListWalk::BeginList(int64_t length) {
  if (length < 0)
    return absl::InvalidArgumentError("a list's length is negative");
  return Visit(length);
}

absl::Status NestedListWalk::Element() { return Visit(std::nullopt); }

absl::Status NestedListWalk::Visit(std::optional<int64_t> length) {
  if (done_)
    return absl::InvalidArgumentError("an item follows the outermost list");
  const size_t depth = place_.size();
  const bool is_leaf = length.value_or(0) == 0;
  if (!has_rank_) {
    if (length && depth == limits::kRank) return internal::RankError(depth + 1);
    if (length) sizes_.push_back(*length);
    has_rank_ = is_leaf;
  }
  const std::optional<int64_t> expected =
      depth < sizes_.size() ? std::optional(sizes_[depth]) : std::nullopt;
  if (length != expected) {
    return absl::InvalidArgumentError(
        absl::StrCat("the list is ragged: [", absl::StrJoin(place_, "]["),
                     "] is ", Describe(length),
                     ", but the first at that depth is ", Describe(expected)));
  }
  if (!is_leaf) {
    place_.push_back(0);
    return absl::OkStatus();
  }
  while (!place_.empty() && ++place_.back() == sizes_[place_.size() - 1])
    place_.pop_back();
  done_ = place_.empty();
  return absl::OkStatus();
}

absl::StatusOr<TensorShape> NestedListWalk::Finish() const {
  if (!done_) return absl::InvalidArgumentError("a list lacks items");
  return TensorShape::Create(sizes_);
}

}  // namespace tshape
