#include "shape/analysis/resize/plan_rows.h"

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "gtest/gtest.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/planner.h"
#include "shape/analysis/resize/request.h"
#include "shape/binding/resize_settings.h"
#include "shape/formats/format.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/shape.h"
#include "shape/ops/registry.h"
#include "shape/symbolic/dim.h"
#include "shape/testing/sketch.h"

namespace tshape::resize {
namespace {

std::string Summary(const Graph& graph, const Plan& plan) {
  std::string text = plan.is_refused() ? "refused: " : "";
  for (const Remark& blocker : plan.blockers) {
    if (!blocker.is_doubt)
      absl::StrAppend(&text, blocker.op, " ", blocker.message, "; ",
                      blocker.remedy, ". ");
  }
  for (const Doubt& doubt : plan.doubts) {
    absl::StrAppend(
        &text,
        doubt.nodes.size() > 1 ? absl::StrCat(doubt.nodes.size(), " ") : "",
        doubt.topic, "?");
    for (const Doubt::Answer& answer : doubt.answers)
      absl::StrAppend(&text, " ", answer.name, answer.gives.empty() ? "" : " ",
                      answer.gives);
    text += ". ";
  }
  for (const std::string& rule : plan.clear_sizes)
    absl::StrAppend(&text, rule.substr(rule.rfind(": ") + 2), ". ");
  for (const std::vector<TensorSizes>& inputs : plan.nearest)
    absl::StrAppend(&text, "near ", Bracketed(inputs[0].sizes), ". ");
  for (const TensorSizes& tensor : plan.cut)
    absl::StrAppend(&text, "cut ", tensor.id, ". ");
  for (const Change& change : plan.changes) {
    const Node& node =
        graph.function(change.place.function).nodes[change.place.node];
    absl::StrAppend(&text, graph.operators[node.op].name,
                    Bracketed(change.after, "-1", change.formulas));
    for (const Convention convention : change.conventions)
      absl::StrAppend(&text, " ", NameOf(convention));
    absl::StrAppend(&text, change.is_given ? " given" : "", "; ");
  }
  for (const Remark& warning : plan.warnings)
    absl::StrAppend(&text, "warning: ", warning.op, "; ");
  for (const TensorSizes& output : plan.outputs)
    absl::StrAppend(&text, Bracketed(output.sizes, "?", output.formulas));
  for (const Remark& constraint : plan.constraints)
    absl::StrAppend(&text, " if ", constraint.message);
  return text;
}

std::string Outcome(const Format& format, const Row& row) {
  absl::StatusOr<Sketch> sketch =
      ParseSketch(row.model, {.dialect = format.list_operators()[0].dialect});
  if (!sketch.ok()) return sketch.status().ToString();
  Graph& graph = sketch->graph;
  graph.semantics = format.semantics;
  for (Function& function : graph.functions) function.runs_every_node = true;
  Function& entry = graph.functions[0];
  if (!row.name.empty())
    entry.tensors[entry.nodes[0].outputs[0]].name = row.name;
  for (const Feed& feed : sketch->question.feeds) {
    Sizes declared;
    for (const Dim size : feed.shape)
      declared.push_back(size.is_constant() ? size.value() : -1);
    graph.functions[0].tensors[feed.tensor].declared = {
        true, graph.pool->Copy(declared)};
  }
  Request request;
  for (const Sizes& sizes : row.inputs) {
    Shape& shape = request.inputs.emplace_back();
    for (const int64_t size : sizes)
      shape.Append(size >= 0 ? size
                             : request.arena->Named(size == n   ? "n"
                                                    : size == h ? "h"
                                                                : "w"));
  }
  for (int32_t id = 0; id < graph.functions.size(); ++id)
    graph.functions[id].number = id;
  for (const absl::string_view text : row.settings) {
    request.guesses |= text == "guess";
    const absl::Status status =
        text == "guess" ? absl::OkStatus()
                        : AddSetting(graph, BuiltinRegistry(), text, request);
    if (!status.ok()) return status.ToString();
  }
  const absl::StatusOr<Plan> plan =
      MakePlan(graph, BuiltinRegistry(), std::move(request));
  return plan.ok() ? Summary(graph, *plan) : plan.status().ToString();
}

}  // namespace

void CheckRows(const Format& format, const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    const std::string outcome = Outcome(format, row);
    absl::string_view part = row.expected;
    if (absl::ConsumePrefix(&part, "refused: ")) {
      EXPECT_TRUE(absl::StartsWith(outcome, "refused: ") &&
                  absl::StrContains(outcome, part))
          << row.model << "\n"
          << outcome;
    } else {
      EXPECT_EQ(outcome, row.expected) << row.model;
    }
  }
}

}  // namespace tshape::resize
