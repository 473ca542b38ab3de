#include "shape/analysis/resize/step.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/elements.h"
#include "shape/analysis/resize/operands.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/request.h"
#include "shape/analysis/resize/search.h"
#include "shape/analysis/resize/survey.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/frame.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape::resize {
namespace {

// Whether Einstein's `equation` sums over that axis of its first operand.
bool IsSummed(absl::string_view equation, int axis, int rank) {
  const std::string text =
      absl::StrReplaceAll(equation, {{" ", ""}, {"...", "."}});
  const std::string first = text.substr(0, text.find_first_of(",-"));
  const int dots = static_cast<int>(std::min(first.find('.'), first.size()));
  const int place =
      axis < dots
          ? axis
          : std::max(dots, axis + static_cast<int>(first.size()) - rank);
  if (place >= first.size() || first[place] == '.') return false;
  const size_t arrow = text.find('>');
  return arrow == std::string::npos
             ? std::ranges::count(text, first[place]) > 1
             : text.find(first[place], arrow) == std::string::npos;
}

}  // namespace

Remark RemarkOn(const Graph& graph, Site site, std::string message,
                absl::string_view remedy) {
  const Function& function = graph.function(site.first);
  if (site.second >= std::ssize(function.nodes))
    return {"", "", std::move(message), std::string(remedy)};
  return {NodeLabel(graph, function, site.second),
          std::string(graph.operators[function.nodes[site.second].op].name),
          std::move(message), std::string(remedy)};
}

Step::Step(Workspace& work, Scope& scope, NodeId id)
    : work_(work),
      scope_(scope),
      survey_(work.SurveyOf(scope)),
      id_(id),
      node_(function().nodes[id]),
      first_repair_(work.log->repairs.size()) {
  inputs_.reserve(node_.inputs.size());
  for (const TensorId tensor : node_.inputs)
    inputs_.push_back(TrackOf(tensor).value);
  for (const auto& [place, values, numbers] : work.request.settings) {
    if (place.function != scope.id || place.node != id) continue;
    has_given_ = true;
    if (!numbers.empty()) {
      Replace(place.input, ToDims(values), numbers, {});
    } else if (place.option.empty()) {
      Write({place.input}, {}, {});
    } else if (place.option != work.vocabulary.padding) {
      WriteOption(place.option, {}, {});
    }
  }
}

const Track& Step::TrackOf(TensorId tensor) const {
  static const Track& unknown = *new Track;
  return tensor == kOmittedTensor ? unknown : scope_.tracks[tensor];
}

Shape Step::In(int input) const {
  return TensorAt(input) == kOmittedTensor ? Shape::Unranked()
                                           : inputs_[input].shape();
}

std::vector<Value> Step::OldOutputs() const {
  std::vector<Value> outputs;
  outputs.reserve(node_.outputs.size());
  for (const TensorId output : node_.outputs)
    outputs.push_back(survey_.ValueOf(output));
  return outputs;
}

Dims Step::ElementsOf(const Value& value) const {
  const auto elements = tshape::ElementsOf(value, pool());
  return elements ? Dims(*elements) : Dims::Unranked();
}

Dims Step::Read(const Operand& operand) const {
  const int input = survey_.InputOf(node_, operand);
  return input == Operand::kNoInput
             ? ReadOld(operand)
             : ElementsOf(TrackOf(TensorAt(input)).value);
}

int64_t Step::Int(const Operand& operand) const {
  const Dim first = ReadOld(operand)[0];
  return first.is_constant() ? first.value() : 0;
}

const Constant* Step::ConstantOf(int input) const {
  return survey_.ConstantOf(TensorAt(input));
}

bool Step::Changes(int input) const {
  const Value& value = inputs_[input];
  const Value& old = OldInput(input);
  if (Identical(value, old)) return false;
  const Dims elements = ElementsOf(value);
  return axes().Changes(value.dims()) || axes().Changes(elements.dims()) ||
         ToSizes(axes().In(Terms::kOpen, elements)) != ToSizes(ElementsOf(old));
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
  return !options_.empty() || !decisions_.empty();
}

std::vector<int> Step::ActiveAxes() const {
  using enum ResizeTraits::Along;
  if (traits().along == kNone) return {};
  const int rank = Data().size();
  const Dims listed = Read(traits().axes);
  const auto is_listed = [&](int axis) {
    return !listed.is_constant() || std::ranges::count(listed, axis) != 0 ||
           std::ranges::count(listed, axis - rank) != 0;
  };
  const Dim indexed = OldIn(traits().begins.input)[-1] + Int(traits().axes);
  std::vector<int> active;
  const auto is_active = [&](int axis) {
    // clang-format off
    switch (traits().along) {
      case kNone: return false;
      case kFirst: return axis == 0;
      case kLast: return axis == rank - 1;
      case kLastTwo: return axis >= rank - 2;
      case kAllButFirst: return axis > 0;
      case kAllButTwo: return axis > 1;
      case kListed: return is_listed(axis);
      case kListedOrAll: return is_listed(axis) || listed.empty();
      case kFromListed: return is_listed(axis) || !active.empty();
      case kSummed: return IsSummed(WordOf(node_, traits().equation), axis, rank);
      case kIndexed: return !Ge(axis, indexed).is_true();
    }
    // clang-format on
    return true;
  };
  for (int axis = 0; axis < rank; ++axis) {
    if (is_active(axis)) active.push_back(axis);
  }
  return active;
}

std::optional<Clues> Step::CluesOn(int axis) const {
  return axes().Varies(Data()[axis]) ? CluesOn(traits().data, axis)
                                     : std::nullopt;
}

std::optional<Clues> Step::CluesOn(int input, int axis) const {
  const Dim size = In(input)[axis];
  const Dim before = OldIn(input)[axis];
  if (!before.is_constant() || before.value() < 1 ||
      !IsKnownFromInputs(axes().Lifted(size)))
    return std::nullopt;
  const TensorId output = At(node_.outputs, 0);
  return Clues{
      .n = axes().Lifted(size),
      .before = before.value(),
      .is_on_input = !TrackOf(TensorAt(input)).follows_weights,
      .has_uneven_pads = survey_.has_uneven_pads(),
      .name = work_.vocabulary.read_names(
          node_.name,
          output == kOmittedTensor ? "" : function().tensors[output].name)};
}

const Setting* Step::Given(const Place& place) const {
  const std::vector<Setting>& settings = work_.request.settings;
  const auto found = std::ranges::find(settings, place, &Setting::place);
  return found == settings.end() ? nullptr : &*found;
}

void Step::Record(Repair repair) {
  Change& change = repair.change;
  change.is_given = Given(change.place) != nullptr;
  if (change.is_given) change.conventions.clear();
  std::vector<Repair>& repairs = work_.log->repairs;
  for (auto earlier = repairs.begin() + first_repair_; earlier != repairs.end();
       ++earlier) {
    if (earlier->change.place != change.place) continue;
    // A constant that is made anew takes the new shape too.
    if (earlier->change.kind == Change::Kind::kCount &&
        change.kind == Change::Kind::kConstant) {
      earlier->operand = repair.after;
      return;
    }
    if (earlier->change.kind != change.kind) continue;
    repairs.erase(earlier);
    break;
  }
  if (axes().In(Terms::kOpen, repair.after) != ToDims(change.before) ||
      change.kind == Change::Kind::kTranspose ||
      change.kind == Change::Kind::kData ||
      (change.kind == Change::Kind::kPadding && !repair.operand.empty())) {
    repairs.push_back(std::move(repair));
  }
}

Dims Step::WithGiven(const Place& place, Dims values) const {
  const Setting* given = Given(place);
  if (given == nullptr) return values;
  // A formula that comes to the given value still says where an axis went.
  const Dims proposed = std::exchange(values, Dims());
  for (const int64_t value : given->values) {
    const Dim formula = proposed[values.size()];
    values.Append(axes().In(Terms::kOpen, formula) == value ? formula : value);
  }
  return values;
}

void Step::WriteOption(absl::string_view name, const Dims& values,
                       const Conventions& conventions) {
  const Dims after = WithGiven(PlaceOf(name), values);
  const auto before = ValuesOf<int64_t>(FindAttribute(node_.attributes, name));
  const Sizes sizes = ToSizes(axes().In(Terms::kOpen, after));
  options_.insert(
      options_.begin(),
      {pool().CopyText(name), absl::Span<const int64_t>(pool().Copy(sizes))});
  Record({{.place = PlaceOf(name),
           .before = {before.begin(), before.end()},
           .conventions = conventions},
          after});
}

void Step::Write(const Operand& operand, const Dims& values,
                 const Conventions& conventions,
                 const std::optional<Dims>& written) {
  const int input = survey_.InputOf(node_, operand);
  if (input == Operand::kNoInput) {
    if (operand.options[0].empty() ||
        (values == ReadOld(operand) && !has_given_))
      return;
    if (operand.options[1].empty())
      return WriteOption(operand.options[0], written.value_or(values),
                         conventions);
    for (int i = 0; i < values.size(); ++i)
      WriteOption(operand.options[i], {values[i]}, conventions);
    return;
  }
  const Setting* given = Given(PlaceOf(input));
  if (TensorAt(input) == kOmittedTensor ||
      (given != nullptr && !given->numbers.empty())) {
    return;
  }
  if (given != nullptr &&
      OldIn(input).NumElements() != std::ssize(given->values)) {
    return Fail({},
                absl::StrCat("input ", input, " has the shape ",
                             axes().Show(OldIn(input)), ", but is given ",
                             given->values.size(), " integers"),
                "");
  }
  const Dims elements = WithGiven(PlaceOf(input), values);
  const Dims computed = Read({input});
  if (elements == computed) return;
  inputs_[input] = inputs_[input].WithoutElements();
  inputs_[input].elements = pool().Copy(elements).data();
  if (axes().In(Terms::kOpen, elements) == axes().In(Terms::kOpen, computed))
    return;
  if (!std::ranges::all_of(elements, IsKnownFromInputs)) {
    return Fail({},
                absl::StrCat("input ", input,
                             " mixes old sizes with what only a run decides"),
                kConvertAgain);
  }
  const Dims after = given != nullptr ? elements : written.value_or(elements);
  Record({{.place = PlaceOf(input),
           .before = ToSizes(ReadOld({input})),
           .conventions = conventions},
          after});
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

bool Step::IsUniform(int input, int axis) const {
  const Constant* constant = ConstantOf(input);
  if (constant == nullptr || Given(PlaceOf(input)) != nullptr) return false;
  // A node can repeat an axis of 1, even if the elements cannot be read.
  return (OldIn(input)[axis] == 1 && BitWidth(OldInput(input).dtype) >= 8) ||
         RepeatsAlong(*constant, axis);
}

void Step::Stretch(int input, const Shape& shape, Conventions conventions) {
  Rename(input, shape);
  conventions.insert(Convention::kUniform);
  if (axes().BatchAxis(shape.dims())) conventions.insert(Convention::kBatch);
  Record({{.kind = Change::Kind::kConstant,
           .place = PlaceOf(input),
           .before = ToSizes(OldIn(input)),
           .conventions = std::move(conventions)},
          shape});
}

void Step::Replace(int input, const Shape& shape,
                   absl::Span<const double> numbers, Conventions conventions) {
  Constant constant = *ConstantOf(input);
  const absl::StatusOr<std::string> bytes = Encode(numbers, constant);
  inputs_[input] = Value(inputs_[input].dtype, shape, pool());
  if (!bytes.ok()) {
    return Object(
        {}, absl::StrCat("in input ", input, ", ", bytes.status().message()),
        kConvertAgain);
  }
  constant.shape = pool().Copy(ToSizes(axes().In(Terms::kOpen, shape)));
  constant.encoding = Constant::Encoding::kLittleEndian;
  constant.fetch = nullptr;
  constant.data = pool().CopyText(*bytes);
  if (shape.is_constant() && constant.dtype == inputs_[input].dtype)
    inputs_[input].constant = pool().New(constant);
  Record({.change = {.kind = Change::Kind::kData,
                     .place = PlaceOf(input),
                     .before = ToSizes(OldIn(input)),
                     .conventions = std::move(conventions)},
          .after = shape,
          .bytes = constant.data});
}

void Step::Reshape(Change::Kind kind, int input, const Shape& shape,
                   const Dims& order) {
  if (order.empty() &&
      axes().In(Terms::kOpen, shape) == axes().In(Terms::kOpen, In(input)))
    return Rename(input, shape);
  const bool is_state = kind == Change::Kind::kState;
  Record({{.kind = kind,
           .place = PlaceOf(input),
           .before = ToSizes(axes().In(Terms::kOpen, In(input))),
           .conventions =
               is_state ? Conventions() : Conventions{Convention::kBatch}},
          shape,
          order});
  Rename(input, shape);
}

void Step::Decide(int axis, Dim size, const Blame& blame) {
  if (!has_given_) decisions_[axis] = {size, blame};
}

const Step::Decision* Step::DecisionOn(int axis) const {
  const auto found = decisions_.find(axis);
  return found == decisions_.end() ? nullptr : &found->second;
}

const Answer* Step::AnswerFor(absl::string_view topic, int axis,
                              absl::string_view reading) const {
  const std::vector<Answer>& answers = work_.request.answers;
  const auto found = std::ranges::find_if(answers, [&](const Answer& answer) {
    return answer.reading == reading &&
           (answer.topic == topic || answer.sites.contains({site(), axis}) ||
            answer.sites.contains({site(), Answer::kEveryAxis}));
  });
  return found == answers.end() ? nullptr : &*found;
}

// An answer is only tried first among the readings of its tier: it is not meant
// for the holes that the model itself settles.
void Step::ApplyAnswers(Hole& hole) const {
  std::vector<Reading>& readings = hole.readings;
  if (work_.request.answers.empty()) return;
  readings[0].suits_weights = true;
  for (Reading& reading : readings) {
    if (reading.can_be_written())
      reading.answer = AnswerFor(NameOf(hole.topic), hole.axis, reading.name);
  }
  const auto is_forced = [&](const Reading& reading) {
    return reading.answer != nullptr && hole.axis != Hole::kNoAxis &&
           reading.answer->sites.contains({site(), hole.axis});
  };
  if (std::ranges::any_of(readings, is_forced))
    std::erase_if(readings, std::not_fn(is_forced));
  std::ranges::stable_sort(readings, {}, [](const Reading& reading) {
    return std::tuple(
        reading.tier, reading.answer == nullptr,
        reading.answer != nullptr && reading.answer->sites.empty());
  });
}

std::optional<Taken> Step::Choose(Hole hole, const Blame& premises) {
  std::vector<Reading> offered = std::exchange(hole.readings, {});
  std::map<Convention, int> counts;
  const bool keeps_all = hole.topic == Topic::kReshape;
  for (int i = 0; i < offered.size(); ++i) {
    Reading& reading = offered[i];
    reading.number = i;
    const auto twin =
        std::ranges::find_if(hole.readings, [&](const Reading& one) {
          return (keeps_all || one.convention == reading.convention) &&
                 Agree(one, reading, axes()).is_true();
        });
    if (twin != hole.readings.end() && !keeps_all) continue;
    const int count =
        twin == hole.readings.end() ? ++counts[reading.convention] : 0;
    reading.name = count == 0
                       ? twin->name
                       : absl::StrCat(NameOf(reading.convention),
                                      count > 1 ? absl::StrCat(count) : "");
    hole.readings.push_back(std::move(reading));
  }
  if (hole.readings.empty()) return std::nullopt;
  ApplyAnswers(hole);
  work_.used_answers.insert(hole.readings[0].answer);
  if (has_given_ || work_.waived.contains(site()))
    return Taken{hole.readings[0]};
  // A conflict further on may name another size that this one should follow.
  if (hole.readings.size() == 1 && hole.topic != Topic::kExtent &&
      hole.topic != Topic::kResize) {
    return Taken{hole.readings[0], premises};
  }
  const int number = work_.search.next();
  const Reading* reading =
      work_.search.Choose(site(), std::move(hole), premises, axes());
  if (reading == nullptr) return std::nullopt;
  work_.used_answers.insert(reading->answer);
  return Taken{*reading, {number}};
}

Remark Step::Say(std::string message, absl::string_view remedy) const {
  return RemarkOn(work_.graph, site(), std::move(message), remedy);
}

void Step::Report(Conflict conflict, std::string message,
                  absl::string_view remedy, absl::Span<const Dim> hints) {
  if (work_.search.conflict() || work_.waived.contains(site())) return;
  work_.trouble = {site(), Say(std::move(message), remedy)};
  work_.search.Fail(std::move(conflict), hints);
}

void Step::Object(Blame blame, std::string message, absl::string_view remedy,
                  absl::Span<const Dim> hints) {
  Report({std::move(blame), true}, std::move(message), remedy, hints);
}

void Step::Fail(Blame blame, std::string message, absl::string_view remedy,
                absl::Span<const Dim> hints) {
  has_failed_ = true;
  Report({std::move(blame)}, std::move(message), remedy, hints);
}

void Step::FailOnBatch(absl::string_view what) {
  Blame blame;
  for (const Value& input : inputs_)
    blame.merge(axes().BatchBlame(input.dims()));
  Fail(std::move(blame), absl::StrCat("it would ", what), kKeepOneRow);
}

void Step::Require(Condition condition, const Blame& blame,
                   absl::FunctionRef<std::string()> message,
                   absl::string_view remedy, absl::Span<const Dim> hints) {
  const Condition lifted = axes().In(Terms::kLifted, condition);
  if (lifted.is_true() || !IsKnownFromInputs(lifted.indicator())) return;
  const Condition requested = axes().In(Terms::kRequested, lifted);
  // A rival needs no more than to work at the sizes asked for.
  if (!axes().IsPlausible(lifted) &&
      !(work_.challenged && requested.is_true()) &&
      !(work_.IsRivalFree() && axes().RelatesInputs(lifted)))
    return Fail(blame, message(), remedy, hints);
  work_.log->needs.push_back({lifted, site()});
  if (requested.is_false() && !work_.log->misfit)
    work_.log->misfit = Say(message(), kOtherSizes);
}

void Step::Warn(std::string message) {
  work_.log->warnings.push_back(Say(std::move(message), ""));
}

std::string Step::Transition(int input) const {
  return absl::StrCat("from ", axes().Show(OldIn(input)), " to ",
                      axes().Show(TrackOf(TensorAt(input)).value.shape()));
}

std::string Step::SetFlag(const Operand& operand,
                          absl::string_view value) const {
  const int input = survey_.InputOf(node_, operand);
  return absl::StrCat("--set ",
                      Label(work_.graph, input == Operand::kNoInput
                                             ? PlaceOf(operand.options[0])
                                             : PlaceOf(input)),
                      "=", value);
}

}  // namespace tshape::resize
