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
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/explain/answers.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/planner.h"
#include "shape/analysis/resize/request.h"
#include "shape/binding/input_symbols.h"
#include "shape/binding/resize_settings.h"
#include "shape/core/guarded.h"
#include "shape/core/status_macros.h"
#include "shape/explain.h"
#include "shape/formats/choose.h"
#include "shape/formats/format.h"
#include "shape/formats/guarded_read.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"
#include "shape/graph/semantics.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/inputs.h"
#include "shape/save.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/tshape.h"

namespace tshape {
namespace {

using resize::Plan;

absl::StatusOr<resize::Request> ToRequest(const Model& model,
                                          const ResizeOptions& options,
                                          const Registry& registry) {
  const Graph& graph = model.graph();
  const Inputs inputs = {.shapes = options.inputs,
                         .bindings = options.bindings};
  TSHAPE_ASSIGN_OR_RETURN(Question question, BindShapes(graph, inputs));
  std::vector<Size> bound;
  TSHAPE_RETURN_IF_ERROR(BindConditions(inputs, question, bound));
  FixSizes(bound, question);
  const Function& entry = graph.entry();
  const std::vector<bool> is_input = MaskOf(entry.parameters, entry);
  // By tensor. BindShapes() gives each input a feed.
  std::vector<const Feed*> feeds(entry.tensors.size());
  for (const Feed& feed : question.feeds) {
    feeds[feed.tensor] = &feed;
    if (!is_input[feed.tensor]) {
      return absl::InvalidArgumentError(absl::StrCat(
          "'", feed.name, "' is no input, and only inputs can be resized"));
    }
  }
  resize::Request request = {
      .arena = std::move(question.arena),
      .guesses = options.guess,
      .cuts = !model.has_own_outputs(),
      .keeps_sizes = options.inputs.empty() && bound.empty()};
  for (size_t i = 0; i < graph.inputs.size(); ++i) {
    const Shape& shape =
        request.inputs.emplace_back(feeds[entry.parameters[i]]->shape);
    if (!shape.ranked()) {
      return absl::InvalidArgumentError(
          absl::StrCat("the input '", graph.inputs[i].name,
                       "' has no known rank; give it a shape with --input"));
    }
    if (std::ranges::any_of(shape, [](Dim size) {
          return RangeOf(size).min > std::numeric_limits<int32_t>::max();
        })) {
      return absl::InvalidArgumentError(absl::StrCat(
          "a size of the input '", graph.inputs[i].name, "' is past int32"));
    }
  }
  for (const std::string& text : options.settings)
    TSHAPE_RETURN_IF_ERROR(AddSetting(graph, registry, text, request));
  return request;
}

std::set<int32_t> EditedSubgraphs(const Graph& graph, const Edits& edits) {
  std::set<int32_t> numbers;
  const auto add = [&](const auto& list) {
    for (const auto& edit : list)
      numbers.insert(graph.function(edit.function).number);
  };
  add(edits.shapes);
  add(edits.inputs);
  add(edits.options);
  add(edits.insertions);
  add(edits.removals);
  return numbers;
}

// A second key for the same entry is resized with it.
absl::StatusOr<std::vector<resize::Remark>> FindSharers(const Graph& graph,
                                                        const Edits& edits) {
  std::vector<resize::Remark> blockers;
  const auto find_other_users = FormatOf(graph.source)->find_other_users;
  if (graph.signature.empty() || find_other_users == nullptr) return blockers;
  TSHAPE_ASSIGN_OR_RETURN(const auto users,
                          find_other_users(graph.source, graph.entry().number));
  const std::set<int32_t> edited = EditedSubgraphs(graph, edits);
  for (const auto& [subgraph, signature] : users) {
    if (!edited.contains(subgraph)) continue;
    blockers.push_back(
        {.message = absl::StrCat("subgraph ", subgraph,
                                 " must change, but the signature '", signature,
                                 "' runs it too"),
         .remedy = "convert that signature into a model of its own"});
  }
  return blockers;
}

std::string CannotResize(const Graph& graph) {
  std::vector<absl::string_view> kinds;
  for (const Format* format : AllFormats()) {
    if (format->semantics.resize != nullptr)
      kinds.push_back(format->kinds_of_file);
  }
  return absl::StrCat("only a ", absl::StrJoin(kinds, " or an "),
                      " can be resized, and this one's format is ",
                      graph.format);
}

// Also notes in `plan` what the runtime makes of open sizes.
absl::Status Verify(absl::string_view bytes, const Model& original,
                    const Registry& registry, Plan& plan) {
  TSHAPE_ASSIGN_OR_RETURN(
      const Model model,
      Model::Read(bytes, original.origin().ToReadAgain(
                             std::string(original.graph().signature))));
  TSHAPE_ASSIGN_OR_RETURN(const Inference inference,
                          model.Infer({.ties_sizes = false}, registry));
  const bool is_open = std::ranges::any_of(
      plan.inputs,
      [](const resize::TensorSizes& input) { return !input.formulas.empty(); });
  // The file does not hold the constraints, under which a formula may be an
  // integer.
  const auto as_planned = [&](const PortInfo& port,
                              const resize::TensorSizes& planned) {
    return !planned.ranked ||
           std::ranges::equal(port.shape, planned.sizes,
                              [&](Dim size, int64_t wanted) {
                                return wanted == -1 || size == wanted ||
                                       (is_open && !size.is_constant());
                              });
  };
  if (inference.has_errors() ||
      !std::ranges::equal(inference.inputs, plan.inputs, as_planned) ||
      !std::ranges::equal(inference.outputs, plan.outputs, as_planned)) {
    return absl::InternalError("the written model does not infer as planned");
  }
  if (!is_open || model.graph().semantics.recorded != Recorded::kSizes)
    return absl::OkStatus();
  TSHAPE_ASSIGN_OR_RETURN(const ModelExplanation explanation,
                          ExplainModel(inference, {}, registry));
  for (const DynamicTensor& late : explanation.dynamic)
    plan.allocated_late.push_back({late.tensor.id, late.tensor.name});
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Plan> PlanResize(const Model& model,
                                const ResizeOptions& options,
                                const Registry& registry) {
  return GuardedReadOfSource(model.graph(), [&]() -> absl::StatusOr<Plan> {
    const Graph& graph = model.graph();
    if (graph.semantics.resize == nullptr) {
      return absl::InvalidArgumentError(CannotResize(graph));
    }
    TSHAPE_ASSIGN_OR_RETURN(resize::Request request,
                            ToRequest(model, options, registry));
    TSHAPE_ASSIGN_OR_RETURN(
        Plan plan, resize::MakePlan(graph, registry, std::move(request)));
    if (plan.is_refused()) return plan;
    if (options.strict && !plan.warnings.empty())
      return Plan{.blockers = std::move(plan.warnings)};
    TSHAPE_ASSIGN_OR_RETURN(std::vector<resize::Remark> sharers,
                            FindSharers(graph, plan.edits));
    if (sharers.empty()) return plan;
    return Plan{.blockers = std::move(sharers)};
  });
}

absl::StatusOr<Plan> Resize(const Model& model, const ResizeOptions& options,
                            const std::string& path, const Registry& registry) {
  return Guarded([&]() -> absl::StatusOr<Plan> {
    TSHAPE_ASSIGN_OR_RETURN(Plan plan, PlanResize(model, options, registry));
    if (plan.is_refused()) return plan;
    std::vector<std::string> notes;
    const absl::Status status = SaveModel(
        model.graph(), plan.edits, path,
        [&](absl::string_view bytes) {
          return Verify(bytes, model, registry, plan);
        },
        notes, model.origin());
    if (absl::IsFailedPrecondition(status))
      return Plan{.blockers = {{.message = std::string(status.message())}}};
    TSHAPE_RETURN_IF_ERROR(status);
    for (std::string& note : notes)
      plan.warnings.push_back({.message = std::move(note)});
    return plan;
  });
}

}  // namespace tshape
