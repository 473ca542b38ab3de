#include "fuzz/model.h"

#include <unistd.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "fuzz/check.h"
#include "fuzz/inference.h"
#include "fuzz/reports.h"
#include "shape/analysis/resize/plan.h"
#include "shape/annotate.h"
#include "shape/core/data_type.h"
#include "shape/explain.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/signature_listing.h"
#include "shape/infer/engine.h"
#include "shape/infer/findings.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/inputs.h"
#include "shape/load.h"
#include "shape/ops/registry.h"
#include "shape/report/cost.h"
#include "shape/report/explain.h"
#include "shape/report/html.h"
#include "shape/report/inference_json.h"
#include "shape/report/inference_text.h"
#include "shape/report/memory.h"
#include "shape/report/resize.h"
#include "shape/report/signatures.h"
#include "shape/report/sizes.h"
#include "shape/resize.h"
#include "shape/save.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/parse.h"
#include "shape/testing/hostile.h"
#include "shape/tshape.h"

namespace tshape::fuzz {
namespace {

struct Subject {
  const Model& model;
  const ReadOptions& read;
  const Inputs& inputs;
  const Inference& inference;
  Hostile& random;
};

struct ScratchFile {
  ~ScratchFile() { unlink(path.c_str()); }

  const std::string path = std::filesystem::temp_directory_path() /
                           absl::StrCat("tshape_fuzz_", getpid());
};

// Each input keeps its rank. A size that is open, and one in `one_in` of the
// others, becomes one of `sizes`.
std::vector<std::string> OtherShapes(const Graph& graph, int one_in,
                                     const std::vector<const char*>& sizes,
                                     Hostile& random) {
  const absl::string_view common = random.Pick(sizes);
  std::vector<std::string> shapes;
  for (const TensorId input : graph.entry().parameters) {
    const auto write = [&](std::string* out, int64_t size) {
      if (size >= 0 && !random.OneIn(one_in)) return absl::StrAppend(out, size);
      absl::StrAppend(out, random.OneIn(2) ? common : random.Pick(sizes));
    };
    shapes.push_back(absl::StrCat(
        "[",
        absl::StrJoin(graph.entry().tensors[input].declared.sizes, ",", write),
        "]"));
  }
  return shapes;
}

void Report(const Subject& subject) { CheckReports(subject.inference); }

void Substitute(const Subject& subject) {
  // Model::Infer goes on to judge the file's own shapes, which the engine does
  // not.
  const Graph& graph = subject.model.graph();
  CheckInference(
      *Infer(graph, BuiltinRegistry(), *BindShapes(graph, subject.inputs)),
      BuiltinRegistry(), subject.random);
}

void FindSizes(const Subject& subject) {
  const auto answer = subject.model.Sizes(subject.inputs);
  if (!answer.ok()) return;
  CheckReports([&](auto& json, auto& text) {
    WriteJson(*answer, json);
    WriteText(*answer, text);
  });
}

void Explain(const Subject& subject) {
  const Inference& inference = subject.inference;
  const auto report = [&](const auto& explanation) {
    if (!explanation.ok()) return;
    CheckReports([&](auto& json, auto& text) {
      WriteJson(inference, *explanation, json);
      WriteText(inference, *explanation, text);
    });
  };
  if (inference.has_errors()) {
    const auto diagnosis = Diagnose(subject.model, inference, subject.inputs);
    if (!diagnosis.ok()) return;
    CheckReports([&](auto& json, auto& text) {
      WriteJson(inference, json, {}, &*diagnosis);
      WriteText(inference, text, {.diagnosis = &*diagnosis});
    });
  } else if (inference.outputs.empty() || subject.random.OneIn(2)) {
    report(ExplainModel(inference, subject.inputs));
  } else {
    report(
        ExplainTensor(inference, subject.random.Pick(inference.outputs).name));
  }
}

void Measure(const Subject& subject) {
  if (const auto cost = MeasureCost(subject.inference); cost.ok()) {
    CheckReports([&](auto& json, auto& text) {
      WriteJson(subject.inference, *cost, json);
      WriteText(subject.inference, *cost, text,
                {.all = subject.random.OneIn(2)});
      std::ostream nowhere(nullptr);
      WriteCsv(subject.inference, *cost, nowhere);
    });
  }
  const auto memory = MeasureMemory(subject.inference);
  if (!memory.ok()) return;
  CheckReports([&](auto& json, auto& text) {
    WriteJson(subject.inference, *memory, json);
    WriteText(subject.inference, *memory, text, {.all = true});
    std::ostream nowhere(nullptr);
    WriteCsv(subject.inference, *memory, nowhere);
    WriteHtml(subject.inference, BuiltinRegistry(), nowhere);
  });
}

void CheckReadsBack(const std::string& path, const ReadOptions& read,
                    bool must_run) {
  const absl::StatusOr<Model> model = Model::Load(path, read);
  Check(model.ok(), "what is written is read: ", model.status().message());
  const absl::StatusOr<Inference> inference = model->Infer();
  Check(inference.ok(),
        "what is written is inferred: ", inference.status().message());
  for (const Diagnostic& diagnostic : inference->findings.diagnostics) {
    Check(!must_run || diagnostic.severity != Severity::kError ||
              !IsAboutSizes(diagnostic),
          "what is written runs: ", diagnostic.message);
  }
}

void WriteAnnotated(const Subject& subject) {
  const ScratchFile file;
  const absl::Status status = Annotate(subject.inference, subject.inputs,
                                       file.path, {.read = subject.read})
                                  .status();
  Check(!absl::IsInternal(status), "annotate: ", status.message());
  // Recorded sizes can bring out an error that a constraint or a gap hid.
  const Findings& findings = subject.inference.findings;
  if (status.ok())
    CheckReadsBack(file.path, subject.read,
                   findings.complete && findings.constraints.empty());
}

// With `bound` for the symbols n and m, if that meets the plan's constraints.
void CheckOpenSizes(const Model& written, const resize::Plan& plan,
                    const std::array<int64_t, 2>& bound) {
  const auto resolve = [&](absl::string_view name) -> absl::StatusOr<Dim> {
    return bound[name == "m"];
  };
  for (const resize::Remark& constraint : plan.constraints) {
    const absl::StatusOr<Condition> holds =
        ParseCondition(constraint.message, resolve);
    if (!holds.ok() || !holds->is_true()) return;
  }
  // No constraint says what is needed of a branch, a loop or a size that the
  // data decides.
  if (written.graph().functions.size() > 1 || !plan.dynamic.empty()) {
    const absl::StatusOr<Inference> open = written.Infer({.ties_sizes = false});
    if (!open.ok() || !open->findings.complete) return;
  }
  Inputs inputs;
  for (const resize::TensorSizes& input : plan.inputs) {
    inputs.shapes.push_back(absl::StrReplaceAll(
        resize::Bracketed(input.sizes, "?", input.formulas),
        {{"n", absl::StrCat(bound[0])}, {"m", absl::StrCat(bound[1])}}));
  }
  const absl::StatusOr<Inference> inference = written.Infer(inputs);
  if (!inference.ok()) return;
  for (const Diagnostic& diagnostic : inference->findings.diagnostics) {
    Check(diagnostic.severity != Severity::kError || !IsAboutSizes(diagnostic),
          "what is written runs where its constraints hold: ",
          diagnostic.message);
  }
}

void CheckResize(const Model& model, ReadOptions read, Hostile& random) {
  static constexpr const char* kAnswers[] = {
      "data=continue", "data=spread", "data=cut",     "resize=follow",
      "slice=tail",    "slice=share", "pad=multiple", "pad=target",
      "same=constant", "pool=full",   "pool=bins",    "reshape=inner"};
  const Graph& graph = model.graph();
  const ScratchFile file;
  std::vector<const char*> sizes = {"1", "2", "3", "4", "8", "12", "16"};
  if (random.OneIn(3)) sizes.insert(sizes.end(), {"n", "n", "m", "m"});
  ResizeOptions options = {.inputs = OtherShapes(graph, 3, sizes, random),
                           .guess = !random.OneIn(4)};
  if (random.OneIn(2)) options.settings.emplace_back(random.Pick(kAnswers));
  const auto plan = Resize(model, options, file.path);
  Check(!absl::IsInternal(plan.status()), "resize: ", plan.status().message());
  if (!plan.ok()) return;
  CheckReports([&](auto& json, auto& text) {
    WriteJson(graph, *plan, "", json);
    WriteText(graph, *plan, "", text, /*color=*/false);
  });
  if (plan->is_refused()) return;
  read.outputs.clear();
  CheckReadsBack(file.path, read, /*must_run=*/true);
  static constexpr int64_t kValues[] = {1, 2, 4, 5, 8, 16, 24};
  CheckOpenSizes(*Model::Load(file.path, read), *plan,
                 {random.Pick(kValues), random.Pick(kValues)});
}

void WriteResized(const Subject& subject) {
  CheckResize(subject.model, subject.read, subject.random);
}

// Edits that no planner would make, but that leave every tensor defined.
Edits AnyEdits(const Graph& graph, Hostile& random) {
  Edits edits = {.drops_other_shapes = random.OneIn(2)};
  for (int32_t id = 0; id < graph.functions.size(); ++id) {
    const Function& function = graph.functions[id];
    const FunctionId in{id};
    auto next = static_cast<TensorId>(function.tensors.size());
    const auto constant = [&] {
      edits.tensors.push_back(
          {in, DataType::kInt32, kOmittedTensor, {1}, std::string(4, '\0')});
      return next++;
    };
    // A subgraph without shapes is taken for one that never runs.
    if (next > 0) edits.shapes.push_back({in, 0});
    for (NodeId at = 0; at < function.nodes.size(); ++at) {
      const Node& node = function.nodes[at];
      if (node.inputs.empty() || !random.OneIn(6)) continue;
      const int input = static_cast<int>(random.Below(node.inputs.size()));
      if (random.OneIn(2)) {
        edits.inputs.push_back({in, at, input, constant()});
      } else if (random.OneIn(2)) {
        edits.options.push_back({in, at, "axis", {1}});
      } else {
        edits.tensors.push_back({in, DataType::kInt32});
        const TensorId copy = next++;
        edits.insertions.push_back(
            {in, at, {.name = "Max"}, {node.inputs[input], constant()}, copy});
        edits.inputs.push_back({in, at, input, copy});
      }
    }
  }
  return edits;
}

// Takes one node for the output, and gives another a shape.
void CutAtAnyNode(absl::string_view bytes, const Graph& graph,
                  Hostile& random) {
  const auto any_name = [&] {
    const Function& entry = graph.entry();
    return std::string(graph.semantics.naming == Naming::kByNode
                           ? random.Pick(entry.nodes).name
                           : random.Pick(entry.tensors).name);
  };
  if (graph.entry().nodes.empty() || graph.entry().tensors.empty()) return;
  const absl::StatusOr<Model> part =
      Model::Read(bytes, {.outputs = {any_name()}});
  if (!part.ok()) return;
  const absl::StatusOr<Inference> inference =
      part->Infer({.shapes = {any_name() + "=n,2"}});
  if (inference.ok()) CheckReports(*inference);
}

// Checks the listing, and chooses from it.
ReadOptions ChooseSignature(absl::string_view bytes, Hostile& random) {
  const absl::StatusOr<SignatureListing> listing = ReadSignatures(bytes);
  if (!listing.ok()) return {};
  CheckReports([&](auto& json, auto& text) {
    WriteJson(*listing, json);
    WriteText(*listing, text, /*color=*/false);
  });
  const std::vector<ReadOptions> ways =
      WaysToRead(*listing).value_or(std::vector<ReadOptions>());
  return ways.empty() ? ReadOptions() : random.Pick(ways);
}

}  // namespace

bool RunEdits(absl::string_view bytes, Hostile& random) {
  const absl::StatusOr<Model> model = Model::Read(bytes);
  if (!model.ok()) return false;
  const ScratchFile file;
  std::vector<std::string> notes;
  const absl::Status status = SaveModel(
      model->graph(), AnyEdits(model->graph(), random), file.path,
      [](absl::string_view written) { return Model::Read(written).status(); },
      notes);
  Check(status.ok() || absl::IsFailedPrecondition(status),
        "edits are written or refused: ", status.message());
  return true;
}

bool RunResize(absl::string_view bytes, Hostile& random) {
  absl::StatusOr<Model> model = Model::Read(bytes);
  if (!model.ok()) return false;
  const Graph& graph = model->graph();
  const size_t count = graph.entry().tensors.size();
  if (count > 0 && random.OneIn(8)) {
    const auto id = static_cast<TensorId>(random.Below(count));
    model = Model::Read(bytes,
                        {.outputs = {TensorLabel(graph, graph.entry(), id)}});
  }
  if (model.ok()) CheckResize(*model, {}, random);
  return true;
}

bool RunModel(absl::string_view bytes, Hostile& random) {
  // Most changes to a model matter to its reader alone, so each run takes one.
  static constexpr void (*kUses[])(const Subject&) = {
      Report,  Substitute, Substitute,    FindSizes,
      Explain, Measure,    WriteAnnotated};
  const ReadOptions read =
      random.OneIn(4) ? ChooseSignature(bytes, random) : ReadOptions();
  const absl::StatusOr<Model> model = Model::Read(bytes, read);
  if (!model.ok()) return false;
  if (random.OneIn(16)) CutAtAnyNode(bytes, model->graph(), random);
  const Graph& graph = model->graph();
  Inputs inputs;
  if (random.OneIn(2))
    inputs.shapes =
        OtherShapes(graph, 2, {"?", "?", "n", "0", "2", "5"}, random);
  const absl::StatusOr<Inference> inference = model->Infer(inputs);
  if (!inference.ok()) return !inputs.shapes.empty() && model->Infer().ok();
  const bool resizes = graph.semantics.resize != nullptr && random.OneIn(4);
  (resizes ? WriteResized
           : random.Pick(kUses))({*model, read, inputs, *inference, random});
  return true;
}

}  // namespace tshape::fuzz
