#include "shape/annotate.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/annotation.h"
#include "shape/analysis/constraints.h"
#include "shape/analysis/folded_axis.h"
#include "shape/analysis/unrunnable.h"
#include "shape/analysis/verify_types.h"
#include "shape/binding/written_names.h"
#include "shape/core/data_type.h"
#include "shape/core/status_macros.h"
#include "shape/formats/choose.h"
#include "shape/formats/format.h"
#include "shape/formats/guarded_read.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/graph_reader.h"
#include "shape/graph/lookup.h"
#include "shape/graph/signature_listing.h"
#include "shape/infer/context.h"
#include "shape/infer/engine.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/message.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer_inputs.h"
#include "shape/inputs.h"
#include "shape/load.h"
#include "shape/save.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"

namespace tshape {
namespace {

// An input, as the written file declares it.
struct Declaration {
  DeclaredShape shape() const {
    return sizes ? DeclaredShape{true, *sizes} : DeclaredShape();
  }

  const PortInfo* port;
  const Tensor* tensor;
  std::optional<std::vector<int64_t>> sizes;
};
using Declarations = std::vector<Declaration>;

template <typename... Parts>
absl::Status Refusal(const Parts&... parts) {
  return absl::FailedPreconditionError(absl::StrCat(parts...));
}

bool LacksRule(const Graph& graph, const Registry& registry, NodeId id) {
  if (id == kNoNode) return false;
  const Node& node = graph.entry().nodes[id];
  const Operator& op = graph.operators[node.op];
  return node.kind == NodeKind::kOperator && registry.Find(op) == nullptr;
}

std::vector<int64_t> Integers(const Shape& shape) {
  std::vector<int64_t> sizes;
  for (const Dim size : shape)
    sizes.push_back(size.is_constant() ? size.value() : -1);
  return sizes;
}

absl::StatusOr<Declarations> Declare(const Inference& inference,
                                     const Registry& registry) {
  const Graph& graph = *inference.graph;
  const Function& entry = graph.entry();
  const std::vector<bool> is_input = MaskOf(entry.parameters, entry);
  Declarations inputs;
  for (const PortInfo& port : inference.inputs) {
    const Tensor& tensor = entry.tensors[port.tensor];
    if (!is_input[port.tensor] &&
        !LacksRule(graph, registry, tensor.producer)) {
      return Refusal("cannot record the shape given for ", port.name,
                     ": it is no input, nor the output of an operator without "
                     "a rule");
    }
    Declaration& input = inputs.emplace_back(Declaration{&port, &tensor});
    if (port.shape.ranked())
      input.sizes = Integers(Shown(port.shape, *inference.facts));
  }
  return inputs;
}

// Whether it admits a shape that the file did not.
bool Widens(const Declaration& input) {
  const DeclaredShape old = input.tensor->declared;
  const auto narrows = [](int64_t before, int64_t now) {
    return before < 0 || before == now;
  };
  return old.ranked &&
         !(input.sizes && std::ranges::equal(old.sizes, *input.sizes, narrows));
}

// A file holds no value, assumption, bound or relation between sizes, so the
// shapes in it must follow from its inputs' integers alone.
bool SaysMoreThanAFile(const Inference& inference, const Inputs& given) {
  std::set<const Symbol*> seen;
  const auto is_plain = [&](Dim size) {
    if (!size.is_formula()) return true;
    const Symbol* symbol = size.expr().symbol;
    return size.expr().kind == ExprKind::kSymbol &&
           symbol->range == Interval::AtLeast(1) && seen.insert(symbol).second;
  };
  return !given.values.empty() || !given.assumptions.empty() ||
         !given.bindings.empty() ||
         !std::ranges::all_of(inference.inputs, [&](const PortInfo& input) {
           return std::ranges::all_of(input.shape, is_plain);
         });
}

Question QuestionFor(const Declarations& inputs) {
  Question question;
  for (const Declaration& input : inputs) {
    question.feeds.push_back({.tensor = input.port->tensor,
                              .name = input.port->name,
                              .shape = ToShape(input.shape()),
                              .dtype = input.port->dtype});
  }
  return question;
}

absl::StatusOr<Inference> InferFor(const Graph& graph, const Registry& registry,
                                   const Declarations& inputs) {
  return InferAndSolve(graph, registry, QuestionFor(inputs));
}

// `inputs` with the file's stored sizes for those that are dynamic.
Declarations AtStoredSizes(Declarations inputs) {
  for (Declaration& input : inputs) {
    const auto stored = input.tensor->stored;
    for (size_t axis = 0; input.sizes && axis < input.sizes->size(); ++axis) {
      int64_t& size = (*input.sizes)[axis];
      if (size < 0)
        size = stored.size() == input.sizes->size() ? stored[axis] : 1;
    }
  }
  return inputs;
}

absl::Status AddInstance(const Graph& graph, const Registry& registry,
                         Declarations inputs, Annotation& annotation) {
  const Declarations instance = AtStoredSizes(inputs);
  if (std::ranges::equal(inputs, instance, {}, &Declaration::sizes,
                         &Declaration::sizes)) {
    return absl::OkStatus();
  }
  TSHAPE_ASSIGN_OR_RETURN(const Inference run,
                          InferFor(graph, registry, instance));
  if (!run.has_errors()) {
    annotation.SetInstance(run);
    return absl::OkStatus();
  }
  // Converters store 1 for a dynamic size, whether or not that runs.
  for (Declaration& input : inputs) {
    if (input.tensor->declared.ranked)
      input.sizes.emplace(input.tensor->declared.sizes.size(), -1);
  }
  TSHAPE_ASSIGN_OR_RETURN(const Inference before,
                          InferFor(graph, registry, AtStoredSizes(inputs)));
  if (before.has_errors()) return absl::OkStatus();
  return Refusal(
      "the sizes that the file stores for the dynamic axes do not run with "
      "these inputs; give those sizes too");
}

absl::Status CheckNothingFolds(const Inference& inference,
                               const Registry& registry, Declarations inputs) {
  const Graph& graph = *inference.graph;
  for (Declaration& input : inputs) {
    const DeclaredShape old = input.tensor->declared;
    if (old.ranked) input.sizes.emplace(old.sizes.begin(), old.sizes.end());
  }
  TSHAPE_ASSIGN_OR_RETURN(const Inference before,
                          InferFor(graph, registry, AtStoredSizes(inputs)));
  const std::optional<FoldedAxis> fold =
      FindFoldedAxis(before, inference, registry);
  if (!fold) return absl::OkStatus();
  return absl::AbortedError(absl::StrCat(
      "operator ", fold->node, " (",
      graph.operators[graph.entry().nodes[fold->node].op].name,
      ") has the old size in a constant, and would fold axis ", fold->axis,
      " of ", ToString(fold->input), " into ", ToString(fold->result),
      "; `tshape resize` with the same --input changes the constants too"));
}

// The signatures that run on the same nodes as a graph, or may.
struct OtherSignatures {
  std::set<std::string> keys;
  GraphReader read;
};

absl::StatusOr<OtherSignatures> FindOthers(const Graph& graph,
                                           const Provenance& origin) {
  OtherSignatures others;
  // Where shapes are types, the writer itself spares the functions that others
  // call.
  if (graph.semantics.recorded == Recorded::kTypes) return others;
  // One graph that was read whole, with no signature, has none.
  if (graph.semantics.signatures_share_nodes && graph.signature.empty())
    return others;
  TSHAPE_ASSIGN_OR_RETURN(const SignatureListing listing,
                          ReadSignatures(graph.source));
  TSHAPE_ASSIGN_OR_RETURN(const std::vector<ReadOptions> ways,
                          WaysToRead(listing));
  for (const ReadOptions& way : ways) {
    if (way.signature.empty() || way.signature == graph.signature) continue;
    if (!others.read) {
      TSHAPE_ASSIGN_OR_RETURN(others.read, OpenForEachSignature(graph.source));
    }
    if (listing.tag_sets.size() == 1 ||
        others.read(origin.ToReadAgain(way.signature)).ok()) {
      others.keys.insert(way.signature);
    }
  }
  return others;
}

absl::Status ShareWith(const Graph& other, const Graph& graph,
                       const Registry& registry, const Declarations& inputs,
                       Annotation& annotation) {
  // A second key for the same entry function is annotated along with the first.
  if (!graph.semantics.signatures_share_nodes &&
      other.entry().number == graph.entry().number) {
    return absl::OkStatus();
  }
  TSHAPE_ASSIGN_OR_RETURN(const Inference inference,
                          InferFor(other, registry, {}));
  annotation.ShareWith(inference);
  for (const Declaration& input : inputs) {
    const std::vector<int64_t> asked = Integers(input.port->shape);
    if (std::ranges::equal(asked, input.tensor->declared.sizes) ||
        std::ranges::count(asked, -1) == std::ssize(asked) ||
        annotation.Holds(input.port->tensor, asked)) {
      continue;
    }
    return Refusal("cannot record the shape given for ", input.port->name,
                   ": the signature ", other.signature,
                   " takes other sizes of that tensor");
  }
  return absl::OkStatus();
}

// Adds what the branches that `inference` never takes would compute.
absl::Status AddUntakenBranches(const Inference& inference,
                                const Registry& registry, Edits& edits) {
  const Graph& graph = *inference.graph;
  std::vector<bool> is_untaken(graph.functions.size(), true);
  for (const Edits::StoredShape& shape : edits.shapes)
    is_untaken[static_cast<size_t>(shape.function)] = false;
  for (size_t id = 1; id < is_untaken.size(); ++id) {
    if (is_untaken[id]) edits.untaken.push_back(static_cast<FunctionId>(id));
  }
  if (edits.untaken.empty()) return absl::OkStatus();
  Question question = QuestionAt(inference, {});
  question.infers_untaken_branches = true;
  TSHAPE_ASSIGN_OR_RETURN(const Inference all,
                          Infer(graph, registry, std::move(question)));
  Edits more = Annotation(all).ToEditsWithFormulas(
      /*stale=*/false, [](Dim) { return std::string(); });
  for (Edits::StoredShape& shape : more.shapes) {
    if (is_untaken[static_cast<size_t>(shape.function)])
      edits.shapes.push_back(std::move(shape));
  }
  for (const Diagnostic& warning : all.findings.diagnostics)
    edits.warned.push_back(warning.node);
  return absl::OkStatus();
}

// For a file that holds formulas, which must follow from its own inputs.
absl::StatusOr<Edits> EditsWithFormulas(const Inference& inference,
                                        const Registry& registry,
                                        const Declarations& inputs,
                                        bool is_stale) {
  for (const Declaration& input : inputs) {
    if (input.tensor->dtype == DataType::kVariant && Widens(input)) {
      return Refusal("cannot record the shape given for ", input.port->name,
                     ": it is no tensor");
    }
  }
  // Axes of one name keep it, unless they cannot all be equal.
  for (const bool keeps_shared_names : {true, false}) {
    Question question = QuestionFor(inputs);
    WrittenNames names(inference, keeps_shared_names, question);
    TSHAPE_ASSIGN_OR_RETURN(
        const Inference general,
        InferAndSolve(*inference.graph, registry, std::move(question)));
    if (general.has_errors()) continue;
    Edits edits = Annotation(general).ToEditsWithFormulas(
        is_stale, [&](Dim size) { return names.Spell(size); });
    names.NameInputs(edits);
    for (const Diagnostic& warning : general.findings.diagnostics)
      edits.warned.push_back(warning.node);
    TSHAPE_RETURN_IF_ERROR(AddUntakenBranches(general, registry, edits));
    return edits;
  }
  return Refusal("the model cannot run with the shapes to be recorded");
}

absl::StatusOr<std::vector<std::string>> WriteAnnotated(
    const Inference& inference, const Inputs& given, const std::string& path,
    const Provenance& origin, const Registry& registry) {
  const Graph& graph = *inference.graph;
  const Semantics& semantics = graph.semantics;
  const bool resizes = semantics.resize != nullptr;
  if (!origin.read.outputs.empty()) {
    return Refusal("annotate cannot change a model's outputs; ",
                   resizes ? "`tshape resize --output` cuts the model"
                           : "leave out --output");
  }
  if (inference.has_errors())
    return Refusal("the model cannot run with these inputs");
  TSHAPE_ASSIGN_OR_RETURN(const Declarations inputs,
                          Declare(inference, registry));
  TSHAPE_ASSIGN_OR_RETURN(const OtherSignatures others,
                          FindOthers(graph, origin));
  const auto widened = std::ranges::find_if(inputs, Widens);
  const bool is_stale = widened != inputs.end();
  if (is_stale && resizes)
    TSHAPE_RETURN_IF_ERROR(CheckNothingFolds(inference, registry, inputs));
  if (is_stale && semantics.recorded != Recorded::kTypes &&
      (graph.functions.size() > 1 || !others.keys.empty())) {
    return Refusal("cannot change a size that the file fixes for ",
                   widened->port->name,
                   ": its functions or other signatures were made for ",
                   ToString(ToShape(widened->tensor->declared)));
  }

  const auto verify = [&](absl::string_view bytes) -> absl::Status {
    TSHAPE_ASSIGN_OR_RETURN(
        Graph written,
        ReadModel(bytes,
                  registry.Inform(origin.ToReadAgain(origin.read.signature))));
    return semantics.recorded == Recorded::kTypes
               ? VerifyTypes(std::move(written), registry)
               : absl::OkStatus();
  };
  const auto save =
      [&](const Edits& edits) -> absl::StatusOr<std::vector<std::string>> {
    std::vector<std::string> notes;
    TSHAPE_RETURN_IF_ERROR(
        SaveModel(graph, edits, path, verify, notes, origin));
    return notes;
  };
  if (const Format* format = FormatOf(graph.source);
      format != nullptr && format->holds_formulas) {
    TSHAPE_ASSIGN_OR_RETURN(
        const Edits edits,
        EditsWithFormulas(inference, registry, inputs, is_stale));
    return save(edits);
  }

  std::optional<Inference> general;
  if (SaysMoreThanAFile(inference, given)) {
    TSHAPE_ASSIGN_OR_RETURN(general, InferFor(graph, registry, inputs));
    if (general->has_errors())
      return Refusal("the model cannot run with the shapes to be recorded");
  }
  Annotation annotation(general ? *general : inference);
  for (const std::string& key : others.keys) {
    TSHAPE_ASSIGN_OR_RETURN(
        const Graph other,
        others.read(registry.Inform(origin.ToReadAgain(key))));
    TSHAPE_RETURN_IF_ERROR(
        ShareWith(other, graph, registry, inputs, annotation));
  }
  if (semantics.recorded == Recorded::kSizes)
    TSHAPE_RETURN_IF_ERROR(AddInstance(graph, registry, inputs, annotation));

  Edits edits = annotation.ToEdits(is_stale);
  if (semantics.checks_idle_nodes) {
    edits.unrunnable = FindUnrunnableNodes(general ? *general : inference,
                                           registry, QuestionFor(inputs));
  }
  return save(edits);
}

}  // namespace

absl::StatusOr<std::vector<std::string>> Annotate(const Inference& inference,
                                                  const Inputs& given,
                                                  const std::string& path,
                                                  const Provenance& origin,
                                                  const Registry& registry) {
  using Notes = absl::StatusOr<std::vector<std::string>>;
  return GuardedReadOfSource(*inference.graph, [&]() -> Notes {
    if (inference.taken_as_equal.empty())
      return WriteAnnotated(inference, given, path, origin, registry);
    Inputs apart = given;
    apart.ties_sizes = false;
    TSHAPE_ASSIGN_OR_RETURN(const Inference untied,
                            InferInputs(*inference.graph, apart, registry));
    return WriteAnnotated(untied, given, path, origin, registry);
  });
}

}  // namespace tshape
