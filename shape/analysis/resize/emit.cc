#include "shape/analysis/resize/emit.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/builder.h"
#include "shape/analysis/resize/elements.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/sizes_in_arithmetic.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/survey.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/data_type.h"
#include "shape/graph/constant.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/graph/resize_vocabulary.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

using Kind = Change::Kind;
using Op = WantedNode::Op;

absl::Status NeedsIntegers(absl::string_view what) {
  return absl::FailedPreconditionError(
      absl::StrCat(what, " cannot follow a size that stays open"));
}

// Emits the repairs of one function, in the order of its nodes.
class Emitter {
 public:
  Emitter(const Workspace& work, FunctionId id, const Survey& survey,
          Edits& edits)
      : work_(work),
        survey_(survey),
        edits_(edits),
        builder_(work.graph, id, work.vocabulary, edits) {}

  void Offer(const Log::Result& result) {
    builder_.Offer(result.tensor,
                   shapes_[result.tensor] = Open(result.value.shape()));
  }

  absl::Status Emit(const Repair& repair) {
    const Place& place = repair.change.place;
    const Node& node = survey_.function().nodes[place.node];
    builder_.MoveTo(place.node,
                    shapes_[At(node.inputs, survey_.TraitsOf(node).data)]);
    absl::Status status = Edit(repair, node);
    status.Update(builder_.TakeStatus());
    return status;
  }

  void Finish() {
    for (const auto& [place, tensor] : inputs_)
      edits_.inputs.push_back(
          {place.function, place.node, place.input, tensor});
  }

 private:
  Dims Open(const Dims& dims) const {
    return work_.axes.In(Terms::kOpen, dims);
  }
  DataType TypeOf(TensorId tensor) const {
    return survey_.ValueOf(tensor).dtype;
  }
  TensorId AddVector(const Dims& values) {
    return builder_.AddIntegers(values, {values.size()});
  }

  absl::Status Edit(const Repair& repair, const Node& node) {
    const Place& place = repair.change.place;
    const Dims after = Open(repair.after);
    const TensorId old = At(node.inputs, place.input);
    switch (repair.change.kind) {
      case Kind::kValues:
        return SetValues(place, node, after);
      case Kind::kState:
        if (!after.is_constant())
          return NeedsIntegers("the shape of its state");
        edits_.shapes.push_back({place.function, old, ToSizes(after)});
        break;
      case Kind::kReshape:
        Prepend(place, old, {Op::kReshape, {AddVector(WithWildcard(after))}});
        break;
      case Kind::kTranspose:
        Prepend(place, old,
                {.op = Op::kTranspose, .axes = ToSizes(repair.operand)});
        break;
      case Kind::kPadding:
        SetPadding(repair, node);
        break;
      case Kind::kReduction:
        edits_.removals.push_back({place.function, place.node});
        builder_.Insert(
            {survey_.TraitsOf(node).reduction == ResizeTraits::Reduction::kMean
                 ? Op::kMean
                 : Op::kLargest,
             {old},
             TypeOf(old),
             ToSizes(after)},
            node.outputs[0]);
        break;
      case Kind::kRegrouping:
        edits_.removals.push_back({place.function, place.node});
        builder_.Insert(
            {Op::kReshape, {old, AddVector(WithWildcard(after))}, TypeOf(old)},
            node.outputs[0]);
        break;
      default:
        return SetConstant(repair, old);
    }
    return absl::OkStatus();
  }

  Dims WithWildcard(Dims shape) const {
    const Dim* open = std::ranges::find_if_not(shape, &Dim::is_constant);
    return shape.Set(open - shape.begin(), -1);
  }

  // Puts `node` before the input at `place`, which becomes its own first input.
  void Prepend(const Place& place, TensorId old, WantedNode node) {
    TensorId& input = inputs_.try_emplace(place, old).first->second;
    node.inputs.insert(node.inputs.begin(), input);
    node.dtype = TypeOf(old);
    input = builder_.AddNode(std::move(node), old);
  }

  // SAME takes the place of a list, or a new node that of SAME.
  void SetPadding(const Repair& repair, const Node& node) {
    const ResizeVocabulary& vocabulary = work_.vocabulary;
    const auto& [function, id, input, option] = repair.change.place;
    const auto choose = [&](absl::string_view word) {
      edits_.options.push_back({repair.change.place.function,
                                repair.change.place.node,
                                std::string(vocabulary.padding),
                                {},
                                std::string(word)});
    };
    if (option != vocabulary.padding) {
      edits_.options.push_back({function, id, option});
      choose(vocabulary.same_padding);
    } else if (!repair.operand.empty()) {
      choose(vocabulary.no_padding[0]);
      Prepend({function, id, input}, node.inputs[input],
              {Op::kPad,
               {builder_.AddIntegers(Open(repair.operand),
                                     {repair.operand.size() / 2, 2})}});
    }
  }

  absl::Status SetValues(const Place& place, const Node& node,
                         const Dims& values) {
    const ResizeTraits& traits = survey_.TraitsOf(node);
    const Operand& sizes = traits.sizes;
    if (place.option.empty()) {
      if (std::ranges::count(values, 0) != 0 &&
          std::ranges::count(survey_.Read(node, traits.keeps_zeros), 1) != 0 &&
          std::ranges::count(survey_.ValueOf(At(node.outputs, 0)).dims(), 0) ==
              0) {
        edits_.options.push_back({place.function,
                                  place.node,
                                  std::string(traits.keeps_zeros.options[0]),
                                  {0}});
      }
      const TensorId old = node.inputs[place.input];
      inputs_[place] = builder_.AddIntegers(
          values, ToSizes(survey_.ValueOf(old).shape()), TypeOf(old));
    } else if (values.is_constant()) {
      edits_.options.push_back({place.function, place.node, place.option,
                                ToSizes(values), "", /*is_list=*/true});
    } else if (place.option == sizes.options[0] && sizes.takes_int32) {
      inputs_[{place.function, place.node, sizes.input}] = AddVector(values);
    } else {
      return NeedsIntegers(place.option);
    }
    return absl::OkStatus();
  }

  // A vector of one element, or a scalar if `is_scalar`.
  TensorId ComputeNumber(const Number& number, DataType dtype, bool is_scalar) {
    const Sizes shape(is_scalar ? 0 : 1, 1);
    const auto add = [&](Op op, std::vector<TensorId> inputs) {
      return builder_.AddNode({op, std::move(inputs), dtype});
    };
    const auto term = [&](Dim size) {
      return builder_.AddIntegers(Open({size}), shape, dtype);
    };
    TensorId result = term(number.numerator);
    if (number.denominator != 1)
      result = add(Op::kDivide, {result, term(number.denominator)});
    if (number.function != Number::Function::kItself)
      result =
          add(number.function == Number::Function::kRoot ? Op::kRoot : Op::kLog,
              {result});
    if (number.factor == 1) return result;
    return add(
        Op::kMultiply,
        {result, builder_.AddConstant(
                     dtype, shape, Encode({number.factor}, {.dtype = dtype}))});
  }

  // Gives `constant` the nodes that convert the source of `old` into it.
  TensorId ConvertLike(TensorId old, TensorId constant) {
    std::vector<const Node*> steps;
    const TensorId source = survey_.SourceOf(old);
    for (TensorId tensor = old; tensor != source;
         tensor = steps.back()->inputs[0])
      steps.push_back(survey_.ProducerOf(tensor));
    for (const Node* step : std::views::reverse(steps)) {
      const TensorId like = step->outputs[0];
      constant = builder_.AddNode(
          {Op::kConvert, {constant}, TypeOf(like), {}, step}, like);
    }
    return constant;
  }

  // The constant is made anew, or repeated by a node if it cannot be read.
  absl::Status SetConstant(const Repair& repair, TensorId old) {
    const TensorId source = survey_.SourceOf(old);
    const Constant& constant = *survey_.ConstantOf(old);
    const Kind kind = repair.change.kind;
    const Dims shape =
        Open(kind == Kind::kCount ? repair.operand : repair.after);
    Sizes stored = ToSizes(shape);
    std::ranges::replace(stored, -1, 1);
    Number number = repair.number;
    const Dims terms = Open({number.numerator, number.denominator});
    TensorId tensor = kOmittedTensor;
    const bool is_repeated = kind == Kind::kConstant && !IsAtHand(constant);
    if (is_repeated) {
      tensor = old;
    } else if (!terms.is_constant()) {
      if (constant.scale != 0 && !IsFloat(TypeOf(old)))
        return NeedsIntegers("a quantized number");
      tensor = ComputeNumber(number, TypeOf(old), shape.empty());
    } else {
      absl::StatusOr<std::string> bytes = std::string(repair.bytes);
      if (kind == Kind::kConstant) bytes = Repeat(constant, stored);
      if (kind == Kind::kCount) {
        number.numerator = terms[0];
        number.denominator = terms[1];
        bytes = EncodeNumber(ValueOf(number), constant, stored);
      }
      tensor = ConvertLike(old, builder_.AddConstant(constant.dtype, stored,
                                                     std::move(bytes), source));
    }
    if (is_repeated || !shape.is_constant() ||
        (!terms.is_constant() &&
         (shape.size() > 1 || shape.NumElements() != 1))) {
      tensor = builder_.AddNode(
          {Op::kBroadcast, {tensor, AddVector(shape)}, TypeOf(old)}, old);
    }
    inputs_[repair.change.place] = tensor;
    return absl::OkStatus();
  }

  static absl::StatusOr<std::string> EncodeNumber(double value, Constant like,
                                                  const Sizes& shape) {
    // With few steps left, a quantized number is another number.
    constexpr double kLeastSteps = 32;
    if (!std::isfinite(value) || std::abs(value) < kLeastSteps * like.scale)
      return absl::FailedPreconditionError(
          absl::StrCat("its constant cannot hold ", value));
    absl::StatusOr<std::string> one = Encode({value}, like);
    if (!one.ok()) return one;
    like.data = *one;
    like.fetch = nullptr;
    like.encoding = Constant::Encoding::kLittleEndian;
    const Sizes ones(shape.size(), 1);
    like.shape = ones;
    return Repeat(like, shape);
  }

  const Workspace& work_;
  const Survey& survey_;
  Edits& edits_;
  Builder builder_;
  std::map<TensorId, Shape> shapes_;
  std::map<Place, TensorId> inputs_;
};

}  // namespace

void Emit(const Workspace& work, const Log& log, Plan& plan) {
  std::map<const Function*, const Survey*> surveys;
  for (const auto& [frame, survey] : work.surveys)
    surveys[frame->function] = &survey;
  std::map<FunctionId, Emitter> emitters;
  for (const Repair& repair : log.repairs) {
    const FunctionId id = repair.change.place.function;
    emitters.try_emplace(id, work, id, *surveys[&work.graph.function(id)],
                         plan.edits);
  }
  for (const Log::Result& result : log.results) {
    if (const auto found = emitters.find(result.function);
        found != emitters.end())
      found->second.Offer(result);
  }
  for (const Repair& repair : log.repairs) {
    const Place& place = repair.change.place;
    const absl::Status status = emitters.at(place.function).Emit(repair);
    if (!status.ok()) {
      const bool is_open =
          !work.axes.In(Terms::kOpen, repair.after).is_constant();
      auto blocker =
          RemarkOn(work.graph, {place.function, place.node},
                   std::string(status.message()),
                   is_open ? "give that size an integer" : kConvertAgain);
      if (plan.blockers.empty() || plan.blockers.back().node != blocker.node)
        plan.blockers.push_back(std::move(blocker));
    }
    Change& change = plan.changes.emplace_back(repair.change);
    const Dims after = work.axes.In(Terms::kRequested, repair.after);
    change.after = ToSizes(after);
    change.formulas = ToFormulas(after);
  }
  for (auto& [id, emitter] : emitters) emitter.Finish();
}

}  // namespace tshape::resize
