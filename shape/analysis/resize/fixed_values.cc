#include "shape/analysis/resize/fixed_values.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/elements.h"
#include "shape/analysis/resize/operands.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/core/sizes.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/frame.h"
#include "shape/infer/value.h"

namespace tshape::resize {
namespace {

using Role = ResizeTraits::Role;

// Empty unless `constant` is one number.
std::vector<double> OnlyNumber(const Constant* constant) {
  if (constant == nullptr || CheckedProduct(constant->shape) != 1) return {};
  return NumbersOf(*constant, 1);
}

// Null unless all its elements are known.
const Constant* ToConstant(const Value& value, Pool& pool) {
  const absl::StatusOr<std::string> bytes = EncodeElements(value, pool);
  if (!bytes.ok()) return nullptr;
  return pool.New(Constant{.dtype = value.dtype,
                           .encoding = Constant::Encoding::kLittleEndian,
                           .shape = pool.Copy(ToSizes(value.shape())),
                           .data = pool.CopyText(*bytes)});
}

// A node that is told a size is repaired in its own right.
bool TakesSize(Role role) {
  return role == Role::kMeasure ||
         (role >= Role::kFill && role <= Role::kFromBatch);
}

}  // namespace

Constant Dequantized(Constant integers, const Constant* scale,
                     const Constant* zero_point, bool has_zero_point) {
  const std::vector<double> factor = OnlyNumber(scale);
  const std::vector<double> zero =
      has_zero_point ? OnlyNumber(zero_point) : std::vector<double>{0};
  if (factor.empty() || zero.empty() || !IsInteger(integers.dtype) ||
      !(factor[0] > 0) || std::abs(zero[0]) > INT16_MAX)
    return {.shape = integers.shape};
  integers.scale = static_cast<float>(factor[0]);
  integers.zero_point = static_cast<int16_t>(zero[0]);
  return integers;
}

std::vector<const Constant*> FindFixedValues(
    const Frame& frame, absl::Span<const ResizeTraits* const> traits,
    bool is_in_loop, Pool& pool) {
  const Function& function = *frame.function;
  std::vector<const Constant*> all(function.tensors.size());
  for (size_t id = 0; id < all.size(); ++id) {
    if (frame.values[id].constant == function.tensors[id].constant)
      all[id] = function.tensors[id].constant;
  }
  // A region may be passed a number. In a loop, that is only one trip's.
  for (const TensorId id : function.parameters) {
    const Value& value = frame.values[id];
    if (!is_in_loop && IsFloat(value.dtype) && value.SmallCount() == 1)
      all[id] = ToConstant(value, pool);
  }
  for (const Node& node : function.nodes) {
    const ResizeTraits* its = TraitsFor(node, traits);
    const TensorId output = At(node.outputs, 0);
    const auto input = [&](int position) {
      const TensorId tensor = At(node.inputs, position);
      return tensor == kOmittedTensor ? nullptr : all[tensor];
    };
    if (its == nullptr || output == kOmittedTensor || input(0) == nullptr)
      continue;
    const Value& value = frame.values[output];
    if (its->role == Role::kConvert) {
      const bool dequantizes =
          its->scale != Operand::kNoInput &&
          (!IsFloat(input(0)->dtype) || BitWidth(input(0)->dtype) <= 8);
      all[output] =
          !dequantizes || input(0)->scale != 0
              ? input(0)
              : pool.New(Dequantized(
                    *input(0), input(its->scale), input(its->scale + 1),
                    At(node.inputs, its->scale + 1) != kOmittedTensor));
    } else if (!TakesSize(its->role) &&
               std::ranges::all_of(node.inputs, [&](TensorId tensor) {
                 return tensor == kOmittedTensor || all[tensor] != nullptr;
               })) {
      all[output] = ToConstant(value, pool);
    }
  }
  return all;
}

}  // namespace tshape::resize
