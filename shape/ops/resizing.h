#ifndef SHAPE_OPS_RESIZING_H_
#define SHAPE_OPS_RESIZING_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/graph/resize_traits.h"

// Shorthands for the ResizeTraits in a row.
namespace tshape {

using Role = ResizeTraits::Role;
using Along = ResizeTraits::Along;

constexpr Operand InInput(int position) { return {.input = position}; }
constexpr Operand InOptions(absl::string_view a, absl::string_view b = "",
                            absl::string_view c = "") {
  return {.options = {a, b, c}};
}
constexpr Operand InOptionOr(absl::string_view name, int8_t fallback) {
  return {.options = {name}, .fallback = fallback};
}
// For a list that a node may leave out.
constexpr Operand InList(absl::string_view option,
                         int input = Operand::kNoInput) {
  return {.input = input, .options = {option}, .is_list = true};
}

constexpr uint32_t InputsAt(auto... positions) {
  return ((uint32_t{1} << positions) | ...);
}

// NOLINTBEGIN(google-readability-casting): it takes these arguments for casts.
template <Role kRole, Along kAlong = Along::kNone>
inline constexpr ResizeTraits kResizing = {kRole, kAlong};

// For an operator whose input 1 lists the axes that it acts along.
template <Role kRole>
inline constexpr ResizeTraits kResizingOnAxes = {
    .role = kRole, .along = Along::kListed, .axes = InInput(1)};

// For one whose rule says all of how its inputs go together.
template <Along kAlong, int... kCompanions>
inline constexpr ResizeTraits kResizingWith = {
    .along = kAlong, .companions = InputsAt(kCompanions...)};
// NOLINTEND(google-readability-casting)

// For a fused attention, whose option `scale` may come from a size.
constexpr ResizeTraits AttendingWith(auto... companions) {
  return {.along = Along::kAllButFirst,
          .companions = InputsAt(companions...),
          .numbers = {"scale"}};
}

inline constexpr const ResizeTraits* kHoldsNoSize = &kResizing<Role::kPlain>;

// For one that makes a tensor of the shape in its input 0, perhaps of one
// number.
inline constexpr ResizeTraits kFillsShape = {.role = Role::kFill,
                                             .data = Operand::kNoInput,
                                             .sizes = InInput(0),
                                             .number = 1,
                                             .numbers = {"value"}};

}  // namespace tshape

#endif  // SHAPE_OPS_RESIZING_H_
