#include "shape/resize.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/planner.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/file.h"
#include "shape/graph/attribute.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"
#include "shape/graph/signature_listing.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/inputs.h"
#include "shape/load.h"
#include "shape/ops/traits/resize.h"
#include "shape/save.h"
#include "shape/symbolic/dim.h"
#include "shape/tshape.h"

namespace tshape {
namespace {

using resize::Plan;
using resize::Sizes;

absl::StatusOr<std::vector<Sizes>> InputSizes(
    const Graph& graph, const std::vector<std::string>& shapes) {
  TSHAPE_ASSIGN_OR_RETURN(const Question question,
                          BindInputs(graph, {.shapes = shapes}));
  const Function& entry = graph.entry();
  const std::vector<bool> is_input = MaskOf(entry.parameters, entry);
  // Every input has one.
  std::vector<const Feed*> feeds(entry.tensors.size());
  for (const Feed& feed : question.feeds) {
    feeds[feed.tensor] = &feed;
    if (!is_input[feed.tensor]) {
      return absl::InvalidArgumentError(absl::StrCat(
          "'", feed.name, "' is no input, and only inputs can be resized"));
    }
  }
  std::vector<Sizes> all;
  for (size_t i = 0; i < graph.inputs.size(); ++i) {
    const Shape& shape = feeds[entry.parameters[i]]->shape;
    if (!shape.is_constant()) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the input '", graph.inputs[i].name, "' is ", ToString(shape),
          "; give it a shape of integers with --input"));
    }
    Sizes& sizes = all.emplace_back();
    for (const Dim size : shape) sizes.push_back(size.value());
    if (std::ranges::any_of(sizes, [](int64_t size) {
          return size > std::numeric_limits<int32_t>::max();
        })) {
      return absl::InvalidArgumentError(absl::StrCat(
          "a size of the input '", graph.inputs[i].name, "' is past int32"));
    }
  }
  return all;
}

absl::StatusOr<resize::Setting> ParseSetting(const Graph& graph,
                                             absl::string_view text) {
  const auto invalid = [&](const auto&... parts) {
    return absl::InvalidArgumentError(
        absl::StrCat("setting '", text, "': ", parts...));
  };
  const std::pair<absl::string_view, absl::string_view> sides =
      absl::StrSplit(text, absl::MaxSplits('=', 1));
  const std::vector<absl::string_view> parts = absl::StrSplit(sides.first, ':');
  resize::Setting setting;
  int32_t number = 0;
  if (parts.size() != 3 || !absl::SimpleAtoi(parts[0], &number) ||
      !absl::SimpleAtoi(parts[1], &setting.place.node) || parts[2].empty()) {
    return invalid(
        "expected SUBGRAPH:OPERATOR:INPUT=VALUES, as in 0:12:1=4,49,8");
  }
  if (!absl::SimpleAtoi(parts[2], &setting.place.input))
    setting.place = {
        .node = setting.place.node,
        .option = std::string(absl::StripAsciiWhitespace(parts[2]))};
  const auto function =
      std::ranges::find(graph.functions, number, &Function::number);
  if (function == graph.functions.end())
    return invalid("the signature does not run a subgraph ", number);
  setting.place.function =
      static_cast<FunctionId>(function - graph.functions.begin());
  for (const absl::string_view item : absl::StrSplit(
           sides.second, absl::ByAnyChar("[](){}, "), absl::SkipEmpty())) {
    int32_t value = 0;
    if (!absl::SimpleAtoi(item, &value))
      return invalid("'", item, "' is no int32");
    setting.values.push_back(value);
  }
  if (setting.values.empty()) return invalid("it has no values");
  return setting;
}

std::set<int32_t> EditedSubgraphs(const Graph& graph, const Edits& edits) {
  std::set<int32_t> numbers;
  const auto add = [&](const auto& list) {
    for (const auto& edit : list)
      numbers.insert(graph.function(edit.function).number);
  };
  add(edits.shapes);
  add(edits.operands);
  add(edits.options);
  add(edits.insertions);
  add(edits.removals);
  return numbers;
}

// A second key for the same entry is resized with it.
absl::StatusOr<std::vector<resize::Remark>> FindSharers(const Graph& graph,
                                                        const Edits& edits) {
  std::vector<resize::Remark> blockers;
  if (graph.signature.empty()) return blockers;
  const std::set<int32_t> edited = EditedSubgraphs(graph, edits);
  TSHAPE_ASSIGN_OR_RETURN(const SignatureListing listing,
                          ReadSignatures(graph.source));
  TSHAPE_ASSIGN_OR_RETURN(const std::vector<ReadOptions> ways,
                          WaysToRead(listing));
  for (const ReadOptions& way : ways) {
    if (way.signature == graph.signature) continue;
    TSHAPE_ASSIGN_OR_RETURN(
        const Graph other,
        ReadModel(graph.source, {.signature = way.signature}));
    if (other.entry().number == graph.entry().number) continue;
    for (const Function& function : other.functions) {
      if (!edited.contains(function.number)) continue;
      blockers.push_back(
          {.message = absl::StrCat("subgraph ", function.number,
                                   " must change, but the signature '",
                                   way.signature, "' runs it too"),
           .remedy = "convert that signature into a model of its own"});
    }
  }
  return blockers;
}

absl::Status Verify(absl::string_view bytes, const Graph& original,
                    const Plan& plan, const Registry& registry) {
  TSHAPE_ASSIGN_OR_RETURN(
      const Model model,
      Model::Read(bytes, {.signature = std::string(original.signature)}));
  TSHAPE_ASSIGN_OR_RETURN(const Inference inference, model.Infer({}, registry));
  const auto as_planned = [](const PortInfo& port,
                             const resize::TensorSizes& planned) {
    return !planned.ranked || std::ranges::equal(port.shape, planned.sizes,
                                                 [](Dim size, int64_t wanted) {
                                                   return wanted == -1 ||
                                                          size == wanted;
                                                 });
  };
  if (inference.has_errors() ||
      !std::ranges::equal(inference.inputs, plan.inputs, as_planned) ||
      !std::ranges::equal(inference.outputs, plan.outputs, as_planned)) {
    return absl::InternalError("the written model does not infer as planned");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Plan> PlanResize(const Model& model,
                                const ResizeOptions& options,
                                const Registry& registry) {
  const Graph& graph = model.graph();
  if (graph.format != tflite::kFormatName) {
    return absl::InvalidArgumentError(absl::StrCat(
        "only a TFLite model can be resized, and this one's format is ",
        graph.format));
  }
  // What only the file's own outputs need would be removed as idle.
  if (!model.has_own_outputs()) {
    return absl::InvalidArgumentError(
        "a model can be resized only with its own outputs");
  }
  resize::Request request;
  TSHAPE_ASSIGN_OR_RETURN(request.inputs, InputSizes(graph, options.inputs));
  for (const std::string& text : options.settings) {
    TSHAPE_ASSIGN_OR_RETURN(resize::Setting setting, ParseSetting(graph, text));
    if (std::ranges::count(request.settings, setting.place,
                           &resize::Setting::place) != 0) {
      return absl::InvalidArgumentError(
          absl::StrCat(Label(graph, setting.place), " is set twice"));
    }
    request.settings.push_back(std::move(setting));
  }
  TSHAPE_ASSIGN_OR_RETURN(
      Plan plan,
      resize::MakePlan(graph, registry, TfLiteResizeTraits(), request));
  if (options.strict && !plan.warnings.empty())
    return Plan{.blockers = std::move(plan.warnings)};
  TSHAPE_ASSIGN_OR_RETURN(std::vector<resize::Remark> sharers,
                          FindSharers(graph, plan.edits));
  if (sharers.empty()) return plan;
  return Plan{.blockers = std::move(sharers)};
}

absl::StatusOr<Plan> Resize(const Model& model, const ResizeOptions& options,
                            const std::string& path, const Registry& registry) {
  TSHAPE_ASSIGN_OR_RETURN(Plan plan, PlanResize(model, options, registry));
  if (plan.is_refused()) return plan;
  std::vector<std::string> notes;
  const absl::Status status = SaveModel(
      model.graph(), plan.edits, path,
      [&](absl::string_view bytes) {
        return Verify(bytes, model.graph(), plan, registry);
      },
      notes);
  if (absl::IsFailedPrecondition(status))
    return Plan{.blockers = {{.message = std::string(status.message())}}};
  TSHAPE_RETURN_IF_ERROR(status);
  for (std::string& note : notes)
    plan.warnings.push_back({.message = std::move(note)});
  return plan;
}

}  // namespace tshape
