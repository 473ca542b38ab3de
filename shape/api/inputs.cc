#include "shape/inputs.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/sizes.h"
#include "shape/binding/find_tensor.h"
#include "shape/binding/input_symbols.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/invalid.h"
#include "shape/core/status_macros.h"
#include "shape/graph/graph.h"
#include "shape/infer/context.h"
#include "shape/infer/element.h"
#include "shape/infer/engine.h"
#include "shape/infer/shape.h"
#include "shape/notation/shape_text.h"
#include "shape/notation/value_text.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/parse.h"

namespace tshape {
namespace {

constexpr size_t kLongestEcho = 80;

// Says which argument `status` is about.
absl::Status About(absl::string_view kind, absl::string_view argument,
                   const absl::Status& status) {
  if (status.ok()) return status;
  return Invalid(kind, " '", argument.substr(0, kLongestEcho),
                 argument.size() > kLongestEcho ? "..." : "",
                 "': ", status.message());
}

struct Assignment {
  std::optional<absl::string_view> name;
  absl::string_view text;
};

// A name may hold anything, so this looks from the end, for an `=` that is
// neither a bound's nor inside brackets.
Assignment Split(absl::string_view argument) {
  // `<tf.Tensor shape=(2,) dtype=int32>` has keywords outside its brackets.
  const size_t keywords =
      argument.ends_with('>') ? argument.find(" shape=") : argument.size();
  int depth = 0;
  for (size_t i = std::min(keywords, argument.size()); i-- > 0;) {
    depth += (argument[i] == ')') - (argument[i] == '(');
    if (argument[i] != '=' || depth > 0) continue;
    const absl::string_view name = argument.substr(0, i);
    if (!name.ends_with('<') &&
        !absl::StripTrailingAsciiWhitespace(name).ends_with("<bounds") &&
        !name.ends_with("/*index"))
      return {name, argument.substr(i + 1)};
  }
  return {std::nullopt, argument};
}

// Whether `shape` is one of those that `pattern` allows.
bool Allows(const Shape& pattern, const Shape& shape) {
  return !pattern.ranked() ||
         std::ranges::equal(pattern, shape, [](Dim allowed, Dim size) {
           return allowed.is_unknown() || allowed == size;
         });
}

absl::StatusOr<Dim> IntegerElement(Dim integer, DataType dtype) {
  const int bits = BitWidth(dtype);
  const bool is_signed = IsSignedInteger(dtype);
  const int64_t most =
      bits == 64 ? kInt64Max : (int64_t{1} << (bits - is_signed)) - 1;
  const int64_t least = is_signed ? -most - 1 : 0;
  if (RangeOf(integer).min > most || RangeOf(integer).max < least)
    return Invalid("an element is out of range for ", DataTypeName(dtype));
  return integer;
}

// A narrower float is left unknown, which is never wrong.
Dim RoundedElement(double number, DataType dtype) {
  if (dtype == DataType::kFloat64) return FloatElement(number);
  if (dtype == DataType::kFloat32)
    return FloatElement(static_cast<float>(number));
  return Dim::Unknown();
}

absl::StatusOr<Dim> ToElement(const WrittenElement& written, DataType dtype) {
  const Dim* integer = std::get_if<Dim>(&written);
  const bool* truth = std::get_if<bool>(&written);
  const double* number = std::get_if<double>(&written);
  if (integer != nullptr && integer->is_unknown()) return *integer;
  if (dtype == DataType::kBool) {
    if (truth != nullptr) return Dim(*truth);
    if (integer != nullptr && (*integer == 0 || *integer == 1)) return *integer;
    return Invalid("a bool is true or false");
  }
  if (IsInteger(dtype) && integer != nullptr)
    return IntegerElement(*integer, dtype);
  if (IsFloat(dtype) && number != nullptr)
    return RoundedElement(*number, dtype);
  if (IsFloat(dtype) && integer != nullptr) {
    return integer->is_constant()
               ? RoundedElement(static_cast<double>(integer->value()), dtype)
               : FloatElement(Ratio{*integer, 1});
  }
  if (dtype == DataType::kUnknown)
    return Invalid("the tensor's type is unknown; give it with its shape");
  return Invalid("it is no value of type ", DataTypeName(dtype));
}

bool Mentions(const std::vector<std::string>& texts, absl::string_view name) {
  for (absl::string_view text : texts) {
    while (!text.empty()) {
      const absl::string_view word = LeadingName(text);
      if (!word.empty() && word == name) return true;
      text.remove_prefix(std::max<size_t>(word.size(), 1));
    }
  }
  return false;
}

class Binder {
 public:
  explicit Binder(const Graph& graph) : graph_(graph) {
    for (const TensorId id : graph.entry().parameters) ++key_counts_[id];
  }

  absl::Status AddShape(const Assignment& assignment) {
    TSHAPE_ASSIGN_OR_RETURN(
        const NamedTensor tensor,
        assignment.name ? FindTensor(graph_, *assignment.name) : NextInput());
    if (!assignment.name) placed_.emplace_back(tensor, assignment.text);
    return AddShape(tensor, assignment.text);
  }

  absl::Status AddShapeToAll(absl::string_view text) {
    TSHAPE_ASSIGN_OR_RETURN(const WrittenShape written,
                            ParseShape(text, *question_.arena));
    const size_t before = question_.feeds.size();
    const size_t first_bound = bounds_.size();
    for (size_t i = 0; i < graph_.inputs.size(); ++i) {
      if (written.sizes && IsLeftWithRank(i, written.sizes->size()))
        TSHAPE_RETURN_IF_ERROR(AddShape(InputAt(graph_, i), text));
    }
    for (size_t i = first_bound; i < bounds_.size(); ++i)
      bounds_[i].shared_with = before;
    if (question_.feeds.size() > before) return absl::OkStatus();
    return Invalid("no input of that rank is left; ", DescribeInputs(graph_));
  }

  absl::Status AddShape(const NamedTensor& tensor, absl::string_view text) {
    // Several keys of a signature may stand for one tensor.
    const int keys = key_counts_[tensor.id];
    const Feed* earlier = FindFeed(tensor.id);
    if (earlier != nullptr && keys < 2)
      return Invalid("'", tensor.name, "' already has a shape");
    TSHAPE_ASSIGN_OR_RETURN(const WrittenShape written,
                            ParseShape(text, *question_.arena));
    const DataType dtype = TypeOf(tensor.id);
    if (written.dtype && dtype != DataType::kUnknown &&
        dtype != written.dtype) {
      return Invalid("'", tensor.name, "' is ", DataTypeName(dtype), ", not ",
                     DataTypeName(*written.dtype));
    }
    Shape shape = written.sizes ? Shape() : Shape::Unranked();
    for (const WrittenSize& size :
         written.sizes.value_or(std::vector<WrittenSize>())) {
      if (size.at_most && earlier == nullptr)
        bounds_.push_back(
            {question_.feeds.size(), shape.size(), *size.at_most});
      if (size.size.is_formula() && RangeOf(size.size).min < 0)
        question_.assumptions.push_back(Ge(size.size, 0));
      shape.Append(size.size);
    }
    if (earlier != nullptr) {
      if (earlier->shape == shape) return absl::OkStatus();
      return Invalid("it is the same tensor as '", tensor.name,
                     "', which has the shape ", ToString(earlier->shape));
    }
    feed_positions_[tensor.id] = question_.feeds.size();
    question_.feeds.push_back({.tensor = tensor.id,
                               .name = tensor.name,
                               .shape = shape,
                               .dtype = written.dtype.value_or(dtype)});
    return absl::OkStatus();
  }

  // After every shape.
  absl::Status AddValue(const Assignment& assignment) {
    if (!assignment.name) return Invalid("expected NAME=VALUE");
    TSHAPE_ASSIGN_OR_RETURN(const NamedTensor tensor,
                            FindTensor(graph_, *assignment.name));
    TSHAPE_ASSIGN_OR_RETURN(const WrittenValue written,
                            ParseValue(assignment.text, *question_.arena));
    Feed* feed = FindFeed(tensor.id);
    Shape shape = ToShape({true, written.shape});
    // A lone number also suits a tensor such as [1].
    const Shape expected =
        feed != nullptr ? feed->shape : DeclaredShapeOf(graph_, tensor.id);
    if (shape.empty() && expected.NumElements() == 1) shape = expected;
    if (feed == nullptr) {
      feed_positions_[tensor.id] = question_.feeds.size();
      feed = &question_.feeds.emplace_back(Feed{.tensor = tensor.id,
                                                .name = tensor.name,
                                                .dtype = TypeOf(tensor.id)});
    } else if (feed->elements) {
      return Invalid("'", tensor.name, "' already has a value");
    } else if (!Allows(expected, shape)) {
      return Invalid("its shape is ", ToString(shape), ", but '", tensor.name,
                     "' was given ", ToString(expected));
    }
    feed->shape = shape;
    feed->elements.emplace();
    for (const WrittenElement& element : written.elements) {
      TSHAPE_ASSIGN_OR_RETURN(const Dim dim, ToElement(element, feed->dtype));
      feed->elements->Append(dim);
    }
    return absl::OkStatus();
  }

  // Bounds get their symbols last, so that none takes a name that a user chose.
  absl::StatusOr<Question> Finish() && {
    for (const auto& [tensor, text] : placed_) NoteWhereItWent(tensor, text);
    for (const Bound& bound : bounds_) {
      Feed& feed = question_.feeds[bound.feed];
      if (feed.elements)
        return Invalid("'", feed.name,
                       "' has a value, so its sizes take no bounds");
      if (const size_t first = bound.shared_with.value_or(bound.feed);
          first != bound.feed) {
        feed.shape.Set(bound.axis, question_.feeds[first].shape[bound.axis]);
        continue;
      }
      feed.shape.Set(bound.axis,
                     bound.at_most <= 1
                         ? Dim(bound.at_most)
                         : SymbolForSize(feed.name, absl::StrCat(bound.axis),
                                         *question_.arena, {1, bound.at_most}));
    }
    return std::move(question_);
  }

 private:
  struct Bound {
    size_t feed;
    int axis;
    int64_t at_most;
    // The first feed that got the same shape, which has the symbol for all.
    std::optional<size_t> shared_with;
  };

  DataType TypeOf(TensorId id) const {
    return graph_.entry().tensors[id].dtype;
  }

  Feed* FindFeed(TensorId id) {
    const auto found = feed_positions_.find(id);
    return found == feed_positions_.end() ? nullptr
                                          : &question_.feeds[found->second];
  }

  // Whether an input has no shape yet, and is declared with that rank.
  bool IsLeftWithRank(size_t input, size_t rank) {
    const TensorId id = graph_.entry().parameters[input];
    const DeclaredShape& declared = graph_.entry().tensors[id].declared;
    return FindFeed(id) == nullptr &&
           (!declared.ranked || declared.sizes.size() == rank);
  }

  // Says so if a shape without a name could as well be meant for other inputs.
  void NoteWhereItWent(const NamedTensor& tensor, absl::string_view text) {
    const size_t rank = FindFeed(tensor.id)->shape.size();
    for (size_t i = next_input_; i < graph_.inputs.size(); ++i) {
      if (rank == 0 || !question_.notes.empty()) return;
      const Tensor& other =
          graph_.entry().tensors[graph_.entry().parameters[i]];
      if (!other.declared.ranked || !IsLeftWithRank(i, rank)) continue;
      question_.notes.push_back(
          absl::StrCat("The shape ", text, " went to ", tensor.name,
                       ". For every input of its rank: -i '*=", text, "'"));
    }
  }

  absl::StatusOr<NamedTensor> NextInput() {
    for (; next_input_ < graph_.inputs.size(); ++next_input_) {
      if (FindFeed(graph_.entry().parameters[next_input_]) == nullptr)
        return InputAt(graph_, next_input_);
    }
    return Invalid("there are more shapes than inputs; ",
                   DescribeInputs(graph_));
  }

  const Graph& graph_;
  Question question_;
  std::vector<Bound> bounds_;
  // The shapes that came without a name, and where they went.
  std::vector<std::pair<NamedTensor, absl::string_view>> placed_;
  HashMap<TensorId, int> key_counts_;
  HashMap<TensorId, size_t> feed_positions_;
  // Each input before this one has a shape.
  size_t next_input_ = 0;
};

}  // namespace

absl::StatusOr<Question> BindShapes(const Graph& graph, const Inputs& inputs,
                                    std::vector<Size>* given) {
  Binder binder(graph);
  // Each kind of shape goes to the inputs that the kinds before it left.
  enum Target { kNamed, kNext, kAll };
  for (const Target target : {kNamed, kNext, kAll}) {
    for (const std::string& argument : inputs.shapes) {
      const Assignment assignment = Split(argument);
      const bool is_for_all =
          assignment.name == "*" && !FindTensor(graph, "*").ok();
      if (target != (is_for_all ? kAll : assignment.name ? kNamed : kNext))
        continue;
      TSHAPE_RETURN_IF_ERROR(About("input", argument,
                                   is_for_all
                                       ? binder.AddShapeToAll(assignment.text)
                                       : binder.AddShape(assignment)));
    }
  }
  for (const std::string& argument : inputs.values) {
    TSHAPE_RETURN_IF_ERROR(
        About("value", argument, binder.AddValue(Split(argument))));
  }
  TSHAPE_ASSIGN_OR_RETURN(Question question, std::move(binder).Finish());
  // Even without ties, a name covers all its axes if the user speaks of it.
  const auto must_share = [&](absl::string_view name) {
    return inputs.ties_sizes || Mentions(inputs.bindings, name) ||
           Mentions(inputs.assumptions, name);
  };
  NameSizes(graph, must_share, question, given);
  return question;
}

absl::Status BindConditions(const Inputs& inputs, Question& question,
                            std::vector<Size>& bound) {
  for (const std::string& argument : inputs.assumptions) {
    TSHAPE_RETURN_IF_ERROR(
        About("assumption", argument, Assume(argument, question)));
  }
  for (const std::string& argument : inputs.bindings) {
    TSHAPE_RETURN_IF_ERROR(
        About("binding", argument, ParseSizes(argument, question, bound)));
  }
  return absl::OkStatus();
}

}  // namespace tshape
