#include "shape/analysis/resize/survey.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/fixed_values.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"
#include "shape/graph/resize_traits.h"
#include "shape/graph/resize_vocabulary.h"
#include "shape/infer/frame.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

using Role = ResizeTraits::Role;

constexpr ResizeTraits kPlain;
// How far a question looks, in tensors or in nodes.
constexpr int kReach = 32;

}  // namespace

Survey::Survey(const Frame& witness,
               absl::Span<const ResizeTraits* const> traits,
               const ResizeVocabulary& vocabulary, bool is_in_loop, Pool& pool)
    : witness_(witness),
      traits_(traits),
      channel_axis_(vocabulary.channel_axis),
      pool_(pool),
      constants_(FindFixedValues(witness, traits, is_in_loop, pool)),
      users_(function().tensors.size()) {
  for (NodeId id = 0; id < function().nodes.size(); ++id) {
    const Node& node = function().nodes[id];
    for (const TensorId input : node.inputs) {
      if (input != kOmittedTensor) users_[input].push_back(id);
    }
    IndexWindow(node);
  }
  FindSizeMakers();
}

void Survey::FindSizeMakers() {
  const Function& all = function();
  std::vector<bool> is_data = MaskOf(all.results, all);
  makes_sizes_.resize(all.nodes.size());
  for (size_t id = all.nodes.size(); id-- > 0;) {
    const Node& node = all.nodes[id];
    const ResizeTraits& traits = TraitsOf(node);
    const TensorId output = At(node.outputs, 0);
    makes_sizes_[id] = node.outputs.size() == 1 && output != kOmittedTensor &&
                       !is_data[output] && HasTraits(node) &&
                       ElementsOf(ValueOf(output), pool_).has_value();
    if (makes_sizes_[id] || traits.role == Role::kMeasure) continue;
    for (int input = 0; input < std::ssize(node.inputs); ++input) {
      const bool holds_sizes =
          input == traits.sizes.input || input == traits.pads.input ||
          (traits.role == Role::kSlice && input != traits.data);
      if (!holds_sizes && node.inputs[input] != kOmittedTensor)
        is_data[node.inputs[input]] = true;
    }
  }
}

void Survey::IndexSizes() const {
  for (const TensorId parameter : function().parameters) Index(parameter);
  for (const Node& node : function().nodes) {
    for (const TensorId output : node.outputs) {
      if (ConstantOf(output) == nullptr) Index(output);
    }
  }
}

void Survey::Index(TensorId tensor) const {
  const Value& value = ValueOf(tensor);
  for (int axis = 0; axis < value.rank; ++axis) {
    if (!value.sizes[axis].is_constant()) continue;
    const int64_t size = value.sizes[axis].value();
    by_size_[{size, axis, value.rank}].push_back(tensor);
    by_size_[{size, kAnyAxis, 0}].push_back(tensor);
  }
}

void Survey::IndexWindow(const Node& node) {
  const ResizeTraits& traits = TraitsOf(node);
  if (traits.role != Role::kConvolve && traits.role != Role::kPool) return;
  if (Read(node, traits.strides).NumElements() != 1) {
    const Node* producer = ProducerOf(At(node.inputs, traits.data));
    const bool is_padded =
        producer != nullptr && TraitsOf(*producer).role == Role::kPad;
    has_explicit_pads_ |= is_padded && traits.role == Role::kConvolve;
    const Node& padder = is_padded ? *producer : node;
    const Dims pairs = PairsOf(padder, Read(padder, TraitsOf(padder).pads));
    for (int i = 0; i < pairs.size(); i += 2)
      has_uneven_pads_ |= pairs[i] + 1 == pairs[i + 1];
  }
  int axis = traits.first_inner_axis();
  for (const Dim window : Read(node, traits.window)) {
    const Dim size = ValueOf(At(node.outputs, 0)).shape()[axis];
    Dim& known = pooled_.try_emplace({axis++, window}, size).first->second;
    if (known != size) known = Dim::Unknown();
  }
}

bool Survey::IsCommonWindow(int axis, int64_t window) const {
  const auto found = pooled_.find(std::pair<int, Dim>(axis, window));
  return found != pooled_.end() && found->second.is_unknown();
}

const Value& Survey::ValueOf(TensorId tensor) const {
  static constexpr Value kUnknown;
  return tensor == kOmittedTensor ? kUnknown : witness_.values[tensor];
}

bool Survey::HasTraits(const Node& node) const {
  return TraitsFor(node, traits_) != nullptr;
}

const ResizeTraits& Survey::TraitsOf(const Node& node) const {
  const ResizeTraits* traits = TraitsFor(node, traits_);
  return traits == nullptr ? kPlain : *traits;
}

int Survey::InputOf(const Node& node, const Operand& operand) const {
  const TensorId tensor = At(node.inputs, operand.input);
  const Value& value = ValueOf(tensor);
  const bool counts =
      operand.takes_int32
          ? value.dtype == DataType::kInt32 && value.rank == 1
          : tensor != kOmittedTensor ||
                (operand.options[0].empty() && !operand.is_list);
  return counts ? operand.input : Operand::kNoInput;
}

std::vector<int64_t> Survey::PaddedAxes(const Node& node, int count) const {
  const ResizeTraits& traits = TraitsOf(node);
  const int rank = ValueOf(At(node.inputs, traits.data)).rank;
  const Dims listed = Read(node, traits.axes);
  std::vector<int64_t> axes;
  for (int i = 0; i < count && listed.is_constant(); ++i) {
    const int64_t axis = i < listed.size() ? listed[i].value() : i - count;
    if (axis < -rank || axis >= rank) break;
    axes.push_back(axis < 0 ? axis + rank : axis);
  }
  return axes;
}

Dims Survey::PairsOf(const Node& node, const Dims& pads) const {
  const ResizeTraits& traits = TraitsOf(node);
  if (!traits.lists_ends_last || !pads.ranked()) return pads;
  const int count = pads.size() / 2;
  const int rank = ValueOf(At(node.inputs, traits.data)).shape().size();
  Dims pairs = Dims::Filled(2 * rank, 0);
  int i = 0;
  for (const int64_t axis : PaddedAxes(node, count)) {
    pairs.Set(2 * axis, pads[i]).Set(2 * axis + 1, pads[count + i]);
    ++i;
  }
  return i == count ? pairs : Dims::Unranked();
}

Dims Survey::FromPairs(const Node& node, const Dims& pairs) const {
  const ResizeTraits& traits = TraitsOf(node);
  if (!traits.lists_ends_last) return pairs;
  const int count = traits.role == Role::kPad
                        ? Read(node, traits.pads).size() / 2
                        : pairs.size() / 2 - traits.first_inner_axis();
  Dims befores;
  Dims afters;
  for (const int64_t axis : PaddedAxes(node, count)) {
    befores.Append(pairs[2 * axis]);
    afters.Append(pairs[2 * axis + 1]);
  }
  return befores + afters;
}

Dims Survey::Read(const Node& node, const Operand& operand) const {
  if (const int input = InputOf(node, operand); input != Operand::kNoInput) {
    const auto elements = ElementsOf(ValueOf(At(node.inputs, input)), pool_);
    return elements ? Dims(*elements) : Dims::Unranked();
  }
  Dims values;
  for (const absl::string_view name : operand.options) {
    if (name.empty()) break;
    const auto integers =
        ValuesOf<int64_t>(FindAttribute(node.attributes, name));
    for (const int64_t integer : integers) values.Append(integer);
    if (integers.empty() && !operand.is_list) values.Append(operand.fallback);
  }
  return values;
}

const Node* Survey::ProducerOf(TensorId tensor) const {
  if (tensor == kOmittedTensor) return nullptr;
  const NodeId id = function().tensors[tensor].producer;
  return id == kNoNode ? nullptr : &function().nodes[id];
}

absl::Span<const NodeId> Survey::UsersOf(TensorId tensor) const {
  if (tensor == kOmittedTensor) return {};
  return users_[tensor];
}

const Constant* Survey::ConstantOf(TensorId tensor) const {
  return tensor == kOmittedTensor ? nullptr : constants_[tensor];
}

TensorId Survey::SourceOf(TensorId tensor) const {
  for (const Node* node = ProducerOf(tensor);
       node != nullptr && TraitsOf(*node).role == Role::kConvert;) {
    tensor = At(node->inputs, 0);
    const Node* before = ProducerOf(tensor);
    node = before < node ? before : nullptr;
  }
  return tensor;
}

bool Survey::Regroups(const Node& node) const {
  const Shape from = ValueOf(At(node.inputs, 0)).shape();
  const Shape to = ValueOf(At(node.outputs, 0)).shape();
  const Role role = TraitsOf(node).role;
  return role == Role::kReshape || role == Role::kFlatten ||
         role == Role::kConvert ||
         (from.NumElements() == to.NumElements() && from.is_constant() &&
          (role == Role::kSlice ||
           (role == Role::kPlain && (from != to || node.inputs.size() > 1))));
}

std::vector<const Node*> Survey::UsersOfResult(const Node& node) const {
  std::vector<const Node*> passed = {&node};
  std::vector<const Node*> users;
  for (size_t i = 0; i < passed.size(); ++i) {
    for (const NodeId id : UsersOf(At(passed[i]->outputs, 0))) {
      if (passed.size() + users.size() == kReach) return users;
      const Node& user = function().nodes[id];
      (Regroups(user) ? passed : users).push_back(&user);
    }
  }
  return users;
}

std::vector<TensorId> Survey::TensorsWith(int64_t size, NodeId node, int axis,
                                          int rank) const {
  if (!std::exchange(has_sizes_, true)) IndexSizes();
  const auto found = by_size_.find({size, axis, rank});
  if (found == by_size_.end()) return {};
  const std::vector<TensorId>& all = found->second;
  const auto count_before = [&](NodeId id) {
    return std::ranges::partition_point(
               all,
               [&](TensorId tensor) {
                 return function().tensors[tensor].producer < id;
               }) -
           all.begin();
  };
  const int64_t inputs = std::min<int64_t>(count_before(0), kReach);
  const int64_t end = std::max(count_before(node), inputs);
  std::vector<TensorId> tensors(all.begin(), all.begin() + inputs);
  tensors.insert(tensors.end(), all.begin() + std::max(inputs, end - kReach),
                 all.begin() + end);
  return tensors;
}

}  // namespace tshape::resize
