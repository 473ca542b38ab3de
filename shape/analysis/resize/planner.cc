#include "shape/analysis/resize/planner.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/resize/finish.h"
#include "shape/analysis/resize/paddings.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/preview.h"
#include "shape/analysis/resize/solver.h"
#include "shape/analysis/resize/step.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/graph/attribute.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/context.h"
#include "shape/infer/engine.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

absl::Status CheckSetting(const Graph& graph, const TraitsTable& table,
                          const Setting& setting) {
  const Place& place = setting.place;
  const Function& function = graph.function(place.function);
  const auto invalid = [&](const auto&... parts) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot set ", Label(graph, place), ": ", parts...));
  };
  if (place.node < 0 || place.node >= std::ssize(function.nodes))
    return invalid("the subgraph has ", function.nodes.size(), " operators");
  const Node& node = function.nodes[place.node];
  const absl::string_view op = graph.operators[node.op].name;
  if (place.option == kPaddingOption) {
    if (!IsConvolution(table.find(graph.operators[node.op])))
      return invalid("only the padding of a 2-D convolution can be set");
    return setting.values.size() == 4 && std::ranges::min(setting.values) >= 0
               ? absl::OkStatus()
               : invalid(
                     "it takes a top, bottom, left and right, none negative");
  }
  if (!place.option.empty()) {
    return IntegersOf(node, place.option).empty()
               ? invalid(op, " has no such integer option")
               : absl::OkStatus();
  }
  if (place.input < 0 || place.input >= std::ssize(node.inputs) ||
      node.inputs[place.input] == kOmittedTensor) {
    return invalid(op, " has no such input");
  }
  const Tensor& tensor = function.tensors[node.inputs[place.input]];
  const Dim count = ToShape(tensor.constant != nullptr
                                ? DeclaredShape{true, tensor.constant->shape}
                                : tensor.declared)
                        .NumElements();
  if ((tensor.dtype != DataType::kInt32 && tensor.dtype != DataType::kInt64) ||
      !Le(count, limits::kElements).is_true()) {
    return invalid("that input of ", op, " holds no sizes");
  }
  if (count != std::ssize(setting.values))
    return invalid("it takes ", count.value(), " integers");
  return absl::OkStatus();
}

// The shape that an input runs with unless it is resized; -1 where it has none.
Sizes StartingSizes(const Tensor& input, size_t rank) {
  if (!input.declared.ranked) return Sizes(rank, -1);
  const auto sizes = input.stored.empty() ? input.declared.sizes : input.stored;
  return {sizes.begin(), sizes.end()};
}

class Planner {
 public:
  Planner(const Graph& graph, const Registry& registry,
          const TraitsTable& table, const Request& request)
      : graph_(graph), registry_(registry), table_(table), request_(request) {}

  absl::StatusOr<Plan> Run() const {
    for (const Setting& setting : request_.settings)
      TSHAPE_RETURN_IF_ERROR(CheckSetting(graph_, table_, setting));
    Plan refusal = {.blockers = CheckInputs()};
    if (refusal.is_refused()) return refusal;

    for (const std::vector<Sizes>& sizes : Witnesses()) {
      TSHAPE_ASSIGN_OR_RETURN(Inference witness, InferAt(graph_, sizes));
      if (witness.has_errors() || !IsCredible(witness, sizes)) continue;
      TSHAPE_ASSIGN_OR_RETURN(Plan plan, PlanFrom(witness));
      if (!plan.is_refused()) return plan;
      if (!refusal.is_refused()) refusal = std::move(plan);
    }
    if (refusal.is_refused()) return refusal;

    const bool is_static = Witnesses().size() == 1;
    TSHAPE_ASSIGN_OR_RETURN(const Inference broken,
                            InferAt(graph_, Witnesses().front()));
    for (const Diagnostic& diagnostic : broken.findings.diagnostics) {
      if (diagnostic.severity != Severity::kError) continue;
      refusal.blockers.push_back(
          {diagnostic.node, diagnostic.op, diagnostic.message,
           is_static ? "the model does not run even at its own sizes"
                     : "choose other sizes"});
    }
    if (!refusal.is_refused()) {
      refusal.blockers.push_back(
          {.message = "the model runs neither at these sizes nor at its own",
           .remedy = std::string(kConvertAgain)});
    }
    return refusal;
  }

 private:
  const Tensor& Input(size_t i) const {
    return graph_.entry().tensors[graph_.entry().parameters[i]];
  }

  std::vector<Remark> CheckInputs() const {
    std::vector<Remark> blockers;
    for (size_t i = 0; i < request_.inputs.size(); ++i) {
      const Sizes& sizes = request_.inputs[i];
      const Sizes old = StartingSizes(Input(i), sizes.size());
      const auto block = [&](absl::string_view why) {
        blockers.push_back(
            {.message = absl::StrCat("the input '", graph_.inputs[i].name,
                                     "' cannot go from ", Bracketed(old, "?"),
                                     " to ", Bracketed(sizes), ": ", why)});
      };
      if (old.size() != sizes.size()) {
        block("the number of axes must stay");
        continue;
      }
      for (int axis = 0; axis < old.size(); ++axis) {
        if (old[axis] == sizes[axis]) continue;
        if (old[axis] == 0 || sizes[axis] == 0) block("one of them is empty");
        if (Input(i).HasScalesAlong(axis))
          block("it has a quantization scale for each place along that axis");
      }
    }
    return blockers;
  }

  // The sizes to take for the old ones, the best first. A size that the file
  // leaves open was never folded, and the 1 that is stored for it may not even
  // run. But many files leave a batch open that their constants do fix.
  std::vector<std::vector<Sizes>> Witnesses() const {
    enum Open : uint8_t { kButBatch, kAll, kNone };
    std::vector<std::vector<Sizes>> all;
    for (const Open open : {kButBatch, kAll, kNone}) {
      std::vector<Sizes> inputs;
      for (size_t i = 0; i < request_.inputs.size(); ++i) {
        const Sizes& wanted = request_.inputs[i];
        Sizes& sizes =
            inputs.emplace_back(StartingSizes(Input(i), wanted.size()));
        for (size_t axis = 0; axis < sizes.size(); ++axis) {
          const bool is_taken =
              open == kAll ||
              (open == kButBatch && (axis > 0 || sizes.size() == 1));
          if (sizes[axis] < 0 ||
              (is_taken && Input(i).declared.sizes[axis] < 0))
            sizes[axis] = wanted[axis];
        }
      }
      if (std::ranges::count(all, inputs) == 0)
        all.push_back(std::move(inputs));
    }
    return all;
  }

  // Whether the file's own shapes allow for sizes that are not its stored ones.
  bool IsCredible(const Inference& witness,
                  const std::vector<Sizes>& sizes) const {
    bool is_stored = true;
    for (size_t i = 0; i < sizes.size(); ++i) {
      const Sizes start = StartingSizes(Input(i), sizes[i].size());
      for (size_t axis = 0; axis < start.size(); ++axis)
        is_stored &= start[axis] < 0 || start[axis] == sizes[i][axis];
    }
    if (is_stored) return true;
    const std::vector<Tensor>& tensors = graph_.entry().tensors;
    for (size_t id = 0; id < tensors.size(); ++id) {
      const Shape declared = ToShape(tensors[id].declared);
      const Shape actual = witness.entry->values[id].shape();
      for (int axis = 0; axis < declared.size(); ++axis) {
        if (declared[axis].is_constant() && declared[axis] != actual[axis])
          return false;
      }
    }
    return std::ranges::all_of(
        witness.findings.diagnostics,
        [](const Diagnostic& diagnostic) { return diagnostic.node.empty(); });
  }

  absl::StatusOr<Inference> InferAt(const Graph& graph,
                                    const std::vector<Sizes>& inputs) const {
    Question question;
    for (size_t i = 0; i < inputs.size(); ++i) {
      question.feeds.push_back(
          {graph.entry().parameters[i], "", ToShape({true, inputs[i]})});
    }
    return Infer(graph, registry_, std::move(question));
  }

  void AddPadder(const Change& change, Edits& edits) const {
    const auto& [function, node, input, option] = change.place;
    const Sizes& sides = change.after;
    edits.insertions.push_back(
        {function,
         node,
         input,
         table_.pad,
         {0, 0, sides[0], sides[1], sides[2], sides[3], 0, 0},
         change.layout,
         {4, 2}});
    edits.options.push_back(
        {function, node, option, {}, std::string(kNoPadding)});
  }

  Edits ToEdits(const std::vector<Change>& changes) const {
    Edits edits;
    for (const Change& change : changes) {
      const auto& [function, node, input, option] = change.place;
      switch (change.kind) {
        case Change::Kind::kValues:
        case Change::Kind::kFolded:
          if (option.empty()) {
            edits.operands.push_back(
                {function, node, input, change.layout, change.after});
          } else {
            edits.options.push_back({function, node, option, change.after});
          }
          break;
        case Change::Kind::kConstant:
          edits.operands.push_back({function, node, input, change.after});
          break;
        case Change::Kind::kCount:
          edits.operands.push_back({function, node, input, change.layout,
                                    std::nullopt, change.number});
          break;
        case Change::Kind::kPadding:
          if (!change.layout.empty()) AddPadder(change, edits);
          break;
        case Change::Kind::kState:
          edits.shapes.push_back(
              {function, graph_.function(function).nodes[node].inputs[input],
               change.after});
          break;
        case Change::Kind::kReshape:
        case Change::Kind::kTranspose:
          edits.insertions.push_back({function, node, input,
                                      change.kind == Change::Kind::kReshape
                                          ? table_.reshape
                                          : table_.transpose,
                                      change.layout, change.after});
      }
    }
    return edits;
  }

  bool IsAtRequestedSizes() const {
    for (size_t i = 0; i < request_.inputs.size(); ++i) {
      if (ToShape(Input(i).declared) != ToShape({true, request_.inputs[i]}))
        return false;
    }
    return request_.settings.empty();
  }

  absl::StatusOr<Plan> PlanFrom(Inference& witness) const {
    Solution solution = Solve(graph_, registry_, table_, request_, witness);
    Plan plan = {.blockers = std::move(solution.blockers)};
    if (plan.is_refused()) return plan;
    Edits edits = ToEdits(solution.log.changes);
    const Graph preview = Preview(graph_, edits, solution.log.stale);
    TSHAPE_ASSIGN_OR_RETURN(const Inference resized,
                            InferAt(preview, request_.inputs));
    for (const Diagnostic& found : resized.findings.diagnostics) {
      const bool is_old = found.severity == Severity::kWarning &&
                          std::ranges::count(witness.findings.diagnostics,
                                             found.op, &Diagnostic::op) != 0;
      if (is_old) continue;
      plan.blockers.push_back({found.node.substr(found.node.rfind('/') + 1),
                               found.op, found.message, "choose other sizes"});
    }
    if (plan.is_refused()) return plan;

    plan.changes = std::move(solution.log.changes);
    plan.warnings = std::move(solution.log.warnings);
    plan.edits = std::move(edits);
    Finish(graph_, table_, resized, plan);
    if (IsAtRequestedSizes()) {
      plan.changes.clear();
      plan.edits = {};
    }
    return plan;
  }

  const Graph& graph_;
  const Registry& registry_;
  const TraitsTable& table_;
  const Request& request_;
};

}  // namespace

absl::StatusOr<Plan> MakePlan(const Graph& graph, const Registry& registry,
                              const TraitsTable& table,
                              const Request& request) {
  if (request.inputs.size() != graph.inputs.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat("the model has ", graph.inputs.size(), " inputs, not ",
                     request.inputs.size()));
  }
  return Planner(graph, registry, table, request).Run();
}

}  // namespace tshape::resize
