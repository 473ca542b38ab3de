#include "shape/analysis/resize/step.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/search.h"
#include "shape/core/data_type.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/context.h"
#include "shape/infer/frame.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

constexpr Traits kPlain;

bool RepeatsAlong(const Constant& constant, int axis) {
  const int64_t size = constant.shape[axis];
  if (constant.encoding != Constant::Encoding::kLittleEndian ||
      constant.data.empty()) {
    return false;
  }
  const Dim bytes = ToShape({true, constant.shape}).NumElements() *
                    (BitWidth(constant.dtype) / 8);
  if (bytes != std::ssize(constant.data)) {
    return size == 1 || constant.data.size() * 8 == BitWidth(constant.dtype);
  }
  size_t block = constant.data.size();
  for (const int64_t outer : constant.shape.first(axis)) block /= outer;
  const size_t slice = block / size;
  for (absl::string_view rest = constant.data; !rest.empty();
       rest.remove_prefix(block)) {
    if (rest.substr(0, block - slice) != rest.substr(slice, block - slice))
      return false;
  }
  return true;
}

}  // namespace

absl::Span<const int64_t> IntegersOf(const Node& node, absl::string_view name) {
  return ValuesOf<int64_t>(FindAttribute(node.attributes, name));
}

Remark RemarkOn(const Graph& graph, Site site, std::string message,
                std::string remedy) {
  const Function& function = graph.function(site.first);
  if (site.second >= std::ssize(function.nodes))
    return {"", "", std::move(message), std::move(remedy)};
  return {NodeLabel(graph, function, site.second),
          std::string(graph.operators[function.nodes[site.second].op].name),
          std::move(message), std::move(remedy)};
}

absl::Span<const NodeId> Workspace::UsersOf(FunctionId function,
                                            TensorId tensor) {
  if (tensor == kOmittedTensor) return {};
  std::vector<std::vector<NodeId>>& by_tensor = users[function];
  if (by_tensor.empty()) {
    const std::vector<Node>& nodes = graph.function(function).nodes;
    by_tensor.resize(graph.function(function).tensors.size());
    for (NodeId id = 0; id < nodes.size(); ++id) {
      for (const TensorId input : nodes[id].inputs) {
        if (input != kOmittedTensor) by_tensor[input].push_back(id);
      }
    }
  }
  return by_tensor[tensor];
}

Step::Step(Workspace& work, Scope& scope, NodeId id)
    : work_(work),
      scope_(scope),
      id_(id),
      node_(function().nodes[id]),
      first_change_(work.log->changes.size()) {
  for (const TensorId tensor : node_.inputs)
    inputs_.push_back(tensor == kOmittedTensor ? Value()
                                               : scope.tracks[tensor].value);
  for (const auto& [place, values] : work.request.settings) {
    if (place.function != scope.id || place.node != id) continue;
    has_given_ = true;
    if (place.option.empty()) {
      SetElements(place.input, Dims(), {});
    } else if (place.option != kPaddingOption) {
      ReplaceOption(place.option, values, {.is_given = true});
    }
  }
}

const Traits& Step::TraitsOf(const Node& node) const {
  const Traits* traits = work_.traits[node.op];
  return traits == nullptr ? kPlain : *traits;
}

TensorId Step::TensorAt(int input) const {
  return input >= 0 && input < input_count() ? node_.inputs[input]
                                             : kOmittedTensor;
}

Shape Step::In(int input) const {
  return TensorAt(input) == kOmittedTensor ? Shape::Unranked()
                                           : inputs_[input].shape();
}

const Value& Step::OldValue(TensorId tensor) const {
  static constexpr Value kUnknown;
  return tensor == kOmittedTensor ? kUnknown : scope_.witness.values[tensor];
}

Shape Step::OldOut() const {
  return OldValue(node_.outputs.empty() ? kOmittedTensor : node_.outputs[0])
      .shape();
}

std::vector<Value> Step::OldOutputs() const {
  std::vector<Value> outputs;
  outputs.reserve(node_.outputs.size());
  for (const TensorId output : node_.outputs)
    outputs.push_back(OldValue(output));
  return outputs;
}

Dims Step::ElementsOf(const Value& value) const {
  const auto elements = tshape::ElementsOf(value, pool());
  return elements ? Dims(*elements) : Dims::Unranked();
}

Dims Step::Elements(int input) const {
  const TensorId tensor = TensorAt(input);
  return tensor == kOmittedTensor ? Dims::Unranked()
                                  : ElementsOf(scope_.tracks[tensor].value);
}

bool Step::Changes(int input) const {
  const Value& value = inputs_[input];
  const Value& old = OldInput(input);
  if (Identical(value, old)) return false;
  if (axes().Changes(value.dims())) return true;
  const Dims elements = ElementsOf(value);
  return axes().Changes(elements.dims()) ||
         axes().After(elements.dims()) != ToSizes(ElementsOf(old).dims());
}

bool Step::AnyInputChanges() const {
  for (int input = 0; input < input_count(); ++input) {
    if (Changes(input)) return true;
  }
  return false;
}

bool Step::IsTouched() const {
  for (int input = 0; input < input_count(); ++input) {
    if (!Identical(inputs_[input], OldInput(input))) return true;
  }
  return !options_.empty();
}

int64_t Step::IntOf(const Node& node, int index) const {
  const auto values = IntegersOf(node, TraitsOf(node).options[index]);
  return values.empty() ? 0 : values[0];
}

std::vector<int> Step::ActiveAxes() const {
  const int rank = In(traits().data).size();
  Dims listed;
  std::pair<int64_t, int64_t> range = {0, 0};
  switch (traits().along) {
    case Traits::Along::kNone:
      break;
    case Traits::Along::kFirst:
      listed = {0};
      break;
    case Traits::Along::kLast:
      listed = {-1};
      break;
    case Traits::Along::kAllButFirst:
      range = {1, rank};
      break;
    case Traits::Along::kListed:
      listed = Elements(1);
      break;
    case Traits::Along::kOption:
      listed = {Int(0)};
      break;
    case Traits::Along::kIndexed:
      const Dim count = OldIn(traits().sizes)[-1];
      range = {0, count.is_constant() ? count.value() : rank};
  }
  std::vector<int> active;
  for (int axis = 0; axis < rank; ++axis) {
    if (!listed.is_constant() || (axis >= range.first && axis < range.second) ||
        std::ranges::count(listed, axis) != 0 ||
        std::ranges::count(listed, axis - rank) != 0) {
      active.push_back(axis);
    }
  }
  return active;
}

const Sizes* Step::Given(const Place& place) const {
  const std::vector<Setting>& settings = work_.request.settings;
  const auto found = std::ranges::find(settings, place, &Setting::place);
  return found == settings.end() ? nullptr : &found->values;
}

void Step::Record(Change change) {
  std::vector<Change>& changes = work_.log->changes;
  changes.erase(std::remove_if(changes.begin() + first_change_, changes.end(),
                               [&](const Change& earlier) {
                                 return earlier.place == change.place &&
                                        earlier.kind == change.kind;
                               }),
                changes.end());
  if (change.before != change.after ||
      change.kind == Change::Kind::kTranspose ||
      (change.kind == Change::Kind::kPadding && change.is_given))
    changes.push_back(std::move(change));
}

void Step::SetElements(int input, Dims elements, Conventions conventions) {
  const Sizes* given = Given(input);
  if (given != nullptr) {
    // A formula that comes to the given value still says where an axis went.
    const Dims proposed = std::exchange(elements, Dims());
    for (const int64_t value : *given) {
      const Dim formula = proposed[elements.size()];
      elements.Append(axes().After(formula) == value ? formula : value);
    }
    conventions.clear();
  }
  if (elements == Elements(input)) return;
  inputs_[input] = inputs_[input].WithoutElements();
  inputs_[input].elements = pool().Copy(elements).data();

  const Sizes after = axes().After(elements.dims());
  if (after == axes().After(Elements(input).dims())) return;
  if (!std::ranges::all_of(elements, [&](Dim element) {
        return axes().After(element).is_constant();
      })) {
    return Fail({},
                absl::StrCat("input ", input,
                             " mixes old sizes with what only a run decides"),
                std::string(kConvertAgain));
  }
  Record({.place = At(input),
          .before = ToSizes(OldElements(input).dims()),
          .after = after,
          .layout = ToSizes(OldIn(input).dims()),
          .conventions = std::move(conventions),
          .is_given = given != nullptr});
}

void Step::ReplaceOption(absl::string_view name, const Sizes& values,
                         Change why) {
  if (FindAttribute(options_, name) != nullptr) return;
  options_.push_back({name, absl::Span<const int64_t>(pool().Copy(values))});
  const absl::Span<const int64_t> before = IntegersOf(node_, name);
  why.place = At(name);
  why.before.assign(before.begin(), before.end());
  why.after = values;
  Record(std::move(why));
}

void Step::SetOption(absl::string_view name, const Sizes& values,
                     Conventions conventions) {
  ReplaceOption(name, values, {.conventions = std::move(conventions)});
}

Node Step::Repaired() const {
  Node node = node_;
  if (options_.empty()) return node;
  std::vector<Attribute> all = options_;
  all.insert(all.end(), node.attributes.begin(), node.attributes.end());
  node.attributes = pool().Copy(all);
  return node;
}

void Step::Rename(int input, const Shape& shape) {
  if (shape == In(input)) return;
  inputs_[input] = Value(inputs_[input].dtype, shape, pool());
}

std::optional<Place> Step::ConstantBehind(int input) const {
  const TensorId id = TensorAt(input);
  if (id == kOmittedTensor) return std::nullopt;
  const Tensor& tensor = function().tensors[id];
  const auto is_constant = [&](TensorId one) {
    return one != kOmittedTensor &&
           function().tensors[one].constant != nullptr &&
           function().tensors[one].constant == OldValue(one).constant;
  };
  if (is_constant(id)) return At(input);
  if (tensor.producer == kNoNode) return std::nullopt;
  const Node& producer = function().nodes[tensor.producer];
  const bool converts = work_.traits[producer.op] != nullptr &&
                        producer.inputs.size() == 1 &&
                        is_constant(producer.inputs[0]) &&
                        TraitsOf(producer).role == Traits::Role::kPlain &&
                        TraitsOf(producer).along == Traits::Along::kNone &&

                        OldValue(producer.inputs[0]).shape() == OldIn(input);
  if (!converts) return std::nullopt;
  return Place{scope_.id, tensor.producer, 0};
}

const Constant* Step::ConstantOf(int input) const {
  const std::optional<Place> place = ConstantBehind(input);
  if (!place) return nullptr;
  const TensorId tensor = function().nodes[place->node].inputs[place->input];
  return function().tensors[tensor].constant;
}

bool Step::IsUniform(int input, int axis) const {
  const Constant* constant = ConstantOf(input);
  return constant != nullptr && RepeatsAlong(*constant, axis);
}

void Step::Stretch(int input, const Shape& shape, Conventions conventions) {
  const std::optional<Place> place = ConstantBehind(input);
  if (!place) return;
  Rename(input, shape);
  conventions.insert(Convention::kUniform);
  if (axes().BatchAxis(shape.dims())) conventions.insert(Convention::kBatch);
  const Sizes after = axes().After(shape.dims());
  Record({.kind = Change::Kind::kConstant,
          .place = *place,
          .before = ToSizes(OldIn(input).dims()),
          .after = after,
          .layout = after,
          .conventions = std::move(conventions),
          .is_converted = place->node != id_});
}

void Step::Reshape(Change::Kind kind, int input, const Shape& shape,
                   Sizes layout) {
  Record({kind, At(input), axes().After(In(input).dims()),
          axes().After(shape.dims()), std::move(layout),
          kind == Change::Kind::kState ? Conventions()
                                       : Conventions{Convention::kBatch}});
  Rename(input, shape);
}

void Step::SetCount(int input, int64_t before, int64_t after, float number) {
  Record({.kind = Change::Kind::kCount,
          .place = At(input),
          .before = {before},
          .after = {after},
          .layout = ToSizes(OldIn(input).dims()),
          .conventions = {Convention::kMean},
          .number = number});
}

void Step::NotePadding(Sizes before, Sizes after) {
  const bool is_given = Given(kPaddingOption) != nullptr;
  Record(
      {.kind = Change::Kind::kPadding,
       .place = At(kPaddingOption),
       .before = std::move(before),
       .after = std::move(after),
       .conventions = is_given ? Conventions() : Conventions{Convention::kSame},
       .is_given = is_given});
}

void Step::PadFirst(Sizes before, const Shape& shape) {
  options_.push_back({kPaddingOption, absl::MakeConstSpan(&kNoPadding, 1)});
  Rename(0, shape);
  Record({.kind = Change::Kind::kPadding,
          .place = At(kPaddingOption),
          .before = std::move(before),
          .after = *Given(kPaddingOption),
          .layout = axes().After(shape.dims()),
          .is_given = true});
}

std::optional<std::pair<size_t, Blame>> Step::Choose(
    absl::Span<const Option> options, const Blame& premises) {
  if (has_given_ || work_.waived.contains({scope_.id, id_}))
    return std::pair(0, Blame());
  const int number = work_.search.next();
  const std::optional<size_t> index =
      work_.search.Choose({scope_.id, id_}, options, premises);
  if (!index) return std::nullopt;
  return std::pair(*index, Blame{number});
}

Remark Step::Say(std::string message, std::string remedy) const {
  return RemarkOn(work_.graph, {scope_.id, id_}, std::move(message),
                  std::move(remedy));
}

void Step::Object(Blame blame, std::string message, std::string remedy,
                  absl::Span<const Dim> hints) {
  const Site site = {scope_.id, id_};
  if (work_.search.failed() || work_.waived.contains(site)) return;
  work_.trouble = {site, Say(std::move(message), std::move(remedy))};
  work_.search.Fail(std::move(blame), hints);
}

void Step::Fail(Blame blame, std::string message, std::string remedy,
                absl::Span<const Dim> hints) {
  has_failed_ = true;
  Object(std::move(blame), std::move(message), std::move(remedy), hints);
}

void Step::FailOnBatch(absl::string_view what) {
  Blame blame;
  for (const Value& input : inputs_)
    blame.merge(axes().BatchBlame(input.dims()));
  Fail(std::move(blame), absl::StrCat("it would ", what),
       std::string(kKeepOneRow));
}

void Step::Warn(std::string message) {
  work_.log->warnings.push_back(Say(std::move(message), ""));
}

std::string Step::Transition(int input) const {
  return absl::StrCat("from ", Bracketed(ToSizes(OldIn(input).dims()), "?"),
                      " to ", Bracketed(axes().After(In(input).dims()), "?"));
}

std::string Step::SetFlag(const Place& place) const {
  return absl::StrCat("--set ", Label(work_.graph, place), "=...");
}

std::string Step::SetFlag(const Place& place, const Sizes& values) const {
  return absl::StrCat("--set ", Label(work_.graph, place), "=",
                      absl::StrJoin(values, ","));
}

}  // namespace tshape::resize
