#include "shape/core/xla_layout.h"

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "shape/core/limits.h"
#include "shape/core/xla_type.h"

namespace tshape {
namespace {

bool ListsEachAxisOnce(const std::vector<int64_t>& axes, int rank) {
  if (rank > limits::kRank || std::ssize(axes) != rank) return false;
  std::bitset<limits::kRank> seen;
  for (const int64_t axis : axes) {
    if (axis < 0 || axis >= rank || seen[axis]) return false;
    seen[axis] = true;
  }
  return true;
}

bool IsTile(const std::vector<int64_t>& tile) {
  return !tile.empty() && tile.back() != XlaLayout::kCombine &&
         std::ranges::all_of(tile, [](int64_t size) {
           return size > 0 || size == XlaLayout::kCombine;
         });
}

bool IsIndexType(XlaType type) {
  return type == XlaType::kInvalid || XlaTypeName(type).starts_with('u');
}

}  // namespace

XlaLayout XlaLayout::RowMajor(int rank) {
  XlaLayout layout;
  for (int axis = rank; axis > 0; --axis)
    layout.minor_to_major.push_back(axis - 1);
  return layout;
}

absl::Status XlaLayout::Check(int rank) const {
  const auto invalid = [&](const auto&... problem) {
    return absl::InvalidArgumentError(
        absl::StrCat("the layout ", ToString(), " must ", problem...));
  };
  if (!ListsEachAxisOnce(minor_to_major, rank))
    return invalid("list each of ", rank, " axes once");
  if (!std::ranges::all_of(tiles, IsTile))
    return invalid("have tiles of positive sizes, with * only before a size");
  if (tail_alignment < 1) return invalid("have an L of at least 1");
  if (!IsIndexType(index_type) || !IsIndexType(pointer_type))
    return invalid("have unsigned integers for # and *");
  if (element_bits < 0 || memory_space < 0 || metadata_bytes < 0)
    return invalid("have no negative E, S or M");
  for (const auto& [axis, indices] : splits) {
    if (axis < 0 || axis >= rank || indices.empty() || indices[0] < 0 ||
        !std::ranges::is_sorted(indices)) {
      return invalid("split one of its axes, at ascending indices");
    }
  }
  return absl::OkStatus();
}

std::string XlaLayout::ToString() const {
  std::string parts = tiles.empty() ? "" : "T";
  const auto add = [&](absl::string_view letter, const auto&... content) {
    absl::StrAppend(&parts, letter, "(", content..., ")");
  };
  for (const std::vector<int64_t>& tile : tiles) {
    add("", absl::StrJoin(tile, ",", [](std::string* out, int64_t size) {
          absl::StrAppend(out, size == kCombine ? absl::AlphaNum("*") : size);
        }));
  }
  if (tail_alignment != 1) add("L", tail_alignment);
  if (index_type != XlaType::kInvalid) add("#", XlaTypeName(index_type));
  if (pointer_type != XlaType::kInvalid) add("*", XlaTypeName(pointer_type));
  if (element_bits != 0) add("E", element_bits);
  if (memory_space != 0) add("S", memory_space);
  if (!splits.empty()) parts += "SC";
  for (const auto& [axis, indices] : splits)
    add("", axis, ":", absl::StrJoin(indices, ","));
  if (metadata_bytes != 0) add("M", metadata_bytes);
  return absl::StrCat("{", absl::StrJoin(minor_to_major, ","),
                      parts.empty() ? "" : ":", parts, "}");
}

}  // namespace tshape
