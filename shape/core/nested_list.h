#ifndef SHAPE_CORE_NESTED_LIST_H_
#define SHAPE_CORE_NESTED_LIST_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <type_traits>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/tensor_shape.h"

namespace tshape {

// Finds the shape of nested lists of any representation, from a walk over them
// in reading order. [[1, 2], [3, 4]] is:
//
//   BeginList(2); BeginList(2); Element(); Element();
//                 BeginList(2); Element(); Element();
//
// Each call fails where the lists turn out to be ragged, and names the place.
class NestedListWalk {
 public:
  absl::Status BeginList(int64_t length);
  absl::Status Element();

  // An error if some list still lacks items.
  absl::StatusOr<TensorShape> Finish() const;

 private:
  // An element has no length.
  absl::Status Visit(std::optional<int64_t> length);

  // The lengths of the first list at each depth.
  std::vector<int64_t> sizes_;
  // The indices of the next item.
  std::vector<int64_t> place_;
  bool has_rank_ = false;
  bool done_ = false;
};

namespace internal {

template <typename Item>
absl::Status WalkNestedList(const Item& item, NestedListWalk& walk) {
  if constexpr (std::ranges::sized_range<Item> &&
                !std::is_convertible_v<Item, absl::string_view>) {
    absl::Status status = walk.BeginList(std::ranges::size(item));
    for (const auto& inner : item) {
      if (!status.ok()) break;
      status = WalkNestedList(inner, walk);
    }
    return status;
  } else {
    return walk.Element();
  }
}

}  // namespace internal

// The shape of containers in containers, as NumPy would find it. A string
// is an element, and an empty list is the last axis.
template <typename List>
absl::StatusOr<TensorShape> ShapeOfNestedList(const List& list) {
  NestedListWalk walk;
  absl::Status status = internal::WalkNestedList(list, walk);
  if (!status.ok()) return status;
  return walk.Finish();
}

}  // namespace tshape

#endif  // SHAPE_CORE_NESTED_LIST_H_
