#include "shape/infer/engine.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"
#include "shape/infer/context.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/interpreter.h"
#include "shape/infer/message.h"
#include "shape/infer/program.h"
#include "shape/infer/registry.h"
#include "shape/infer/resource_table.h"
#include "shape/infer/schedule.h"
#include "shape/infer/shape.h"
#include "shape/infer/ties.h"
#include "shape/infer/value.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/interval.h"

namespace tshape {
namespace {

constexpr size_t kLongestSymbolStem = 32;

// The range of an unknown size of the input `tensor`, when it is given a shape
// of that rank.
Interval RangeOfSize(const Tensor& tensor, int rank, int axis) {
  const bool is_bounded = tensor.bounds != nullptr &&
                          tensor.declared.sizes.size() == rank &&
                          tensor.bounds[axis] >= 1;
  return is_bounded ? Interval{1, tensor.bounds[axis]} : Interval::AtLeast(1);
}

// Whether `given` matches the tensor's declared type: it has the same rank, and
// the same integer wherever the type has one.
bool IsOfItsType(const Tensor& tensor, const Shape& given) {
  const auto fits = [](Dim size, int64_t written) {
    return written < 0 || size == written;
  };
  return !tensor.declared.ranked ||
         (given.ranked() &&
          std::ranges::equal(given, tensor.declared.sizes, fits));
}

bool TrustsWrittenTypes(const Graph& graph,
                        const std::vector<PortInfo>& inputs) {
  return graph.semantics.recorded == Recorded::kTypes &&
         std::ranges::all_of(inputs, [&](const PortInfo& input) {
           return IsOfItsType(graph.entry().tensors[input.tensor], input.shape);
         });
}

std::vector<bool> UsedTensors(const Function& entry,
                              const std::vector<bool>& fed) {
  std::vector<bool> used = MaskOf(entry.results, entry);
  const std::vector<bool> runs = NodesThatRun(entry, fed);
  for (NodeId id = 0; id < runs.size(); ++id) {
    if (!runs[id]) continue;
    for (const TensorId input : entry.nodes[id].inputs) {
      if (input != kOmittedTensor) used[input] = true;
    }
  }
  return used;
}

// The graph's inputs, and then the other tensors that are fed.
std::vector<PortInfo> ListInputs(const Graph& graph, Question& question) {
  const Function& entry = graph.entry();
  const std::vector<bool> unneeded = UnneededInputs(entry, question.feeds);
  std::vector<PortInfo> inputs;
  for (size_t i = 0; i < graph.inputs.size(); ++i) {
    if (unneeded[entry.parameters[i]]) continue;
    const Tensor& tensor = entry.tensors[entry.parameters[i]];
    inputs.push_back({std::string(graph.inputs[i].name), entry.parameters[i],
                      tensor.dtype, ToShape(tensor.declared)});
  }
  std::vector<bool> listed = MaskOf(entry.parameters, entry);
  // Of two feeds for one tensor, the later counts.
  HashMap<TensorId, const Feed*> feeds;
  for (const Feed& feed : question.feeds) {
    feeds[feed.tensor] = &feed;
    if (listed[feed.tensor]) continue;
    listed[feed.tensor] = true;
    inputs.push_back(
        {feed.name, feed.tensor, entry.tensors[feed.tensor].dtype});
  }
  for (PortInfo& input : inputs) {
    const auto found = feeds.find(input.tensor);
    if (found == feeds.end()) continue;
    const Feed& feed = *found->second;
    if (input.dtype == DataType::kUnknown) input.dtype = feed.dtype;
    input.shape = feed.shape;
    input.elements = feed.elements.value_or(Dims());
  }
  for (PortInfo& input : inputs) {
    NameUnknownSizes(entry.tensors[input.tensor], {input.name}, input.shape,
                     *question.arena);
  }
  return inputs;
}

std::vector<std::pair<TensorId, Value>> ValuesOf(
    const Function& entry, const std::vector<PortInfo>& inputs, Pool& pool) {
  // Of two values for one tensor, the later counts.
  std::vector<std::pair<TensorId, Value>> values;
  values.reserve(entry.parameters.size() + inputs.size());
  for (const TensorId parameter : entry.parameters)
    values.emplace_back(parameter, Value::Absent());
  for (int i = 0; i < inputs.size(); ++i) {
    const PortInfo& input = inputs[i];
    Value value(input.dtype,
                input.shape.ranked() ? input.shape : Shape::Unranked(i), pool);
    if (value.SmallCount() == input.elements.size()) {
      value.elements = pool.Copy(input.elements).data();
    } else {
      value.extremes = pool.New(Extremes::FreeData());
    }
    values.emplace_back(input.tensor, value);
  }
  return values;
}

void GiveRanks(const HashMap<int, int>& ranks, Inference& result) {
  for (int number = 0; number < result.inputs.size(); ++number) {
    const auto rank = ranks.find(number);
    if (rank == ranks.end()) continue;
    PortInfo& input = result.inputs[number];
    input.shape = Shape::Filled(rank->second);
    NameUnknownSizes(result.graph->entry().tensors[input.tensor], {input.name},
                     input.shape, *result.arena);
  }
}

std::vector<PortInfo> ListOutputs(const Inference& result) {
  const Graph& graph = *result.graph;
  std::vector<PortInfo> outputs;
  for (size_t i = 0; i < graph.outputs.size(); ++i) {
    const TensorId tensor = graph.entry().results[i];
    const Value& value = result.entry->values[tensor];
    const DataType dtype = value.dtype == DataType::kUnknown
                               ? graph.entry().tensors[tensor].dtype
                               : value.dtype;
    outputs.push_back({std::string(graph.outputs[i].name), tensor, dtype,
                       Shown(value.shape(), *result.facts)});
  }
  return outputs;
}

}  // namespace

std::vector<bool> UnneededInputs(const Function& entry,
                                 const std::vector<Feed>& feeds) {
  std::vector<bool> unneeded(entry.tensors.size());
  const std::vector<bool> given = MaskOf(entry.parameters, entry);
  if (std::ranges::all_of(feeds,
                          [&](const Feed& feed) { return given[feed.tensor]; }))
    return unneeded;

  std::vector<bool> fed = given;
  for (const Feed& feed : feeds) fed[feed.tensor] = true;
  const std::vector<bool> before = UsedTensors(entry, given);
  const std::vector<bool> after = UsedTensors(entry, fed);
  for (const TensorId parameter : entry.parameters)
    unneeded[parameter] = before[parameter] && !after[parameter];
  for (const Feed& feed : feeds) unneeded[feed.tensor] = false;
  return unneeded;
}

std::string NameForSize(absl::string_view input_name, absl::string_view axis,
                        const Arena& arena) {
  absl::ConsumeSuffix(&input_name, ":0");
  absl::ConsumePrefix(&input_name, "serving_default_");
  std::string stem(input_name.substr(0, kLongestSymbolStem));
  std::ranges::replace_if(
      stem, [](char c) { return !absl::ascii_isalnum(c); }, '_');
  if (stem.empty() || !absl::ascii_isalpha(stem[0])) stem.insert(0, "input");
  std::string name = absl::StrCat(stem, "_", axis);
  for (int other = arena.symbol_count(); arena.HasName(name); ++other)
    name = absl::StrCat(stem, "_", axis, "_", other);
  return name;
}

Dim SymbolForSize(absl::string_view input_name, absl::string_view axis,
                  Arena& arena, Interval range) {
  return arena.Named(NameForSize(input_name, axis, arena), range);
}

void NameUnknownSizes(const Tensor& tensor, const SizeNames& names,
                      Shape& shape, Arena& arena) {
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (!shape[axis].is_unknown()) continue;
    const Interval range = RangeOfSize(tensor, shape.size(), axis);
    const bool is_named = axis < names.axes.size();
    const std::string name = is_named ? names.axes[axis] : absl::StrCat(axis);
    shape.Set(axis, is_named && names.may_omit_input && !arena.HasName(name)
                        ? arena.Named(name, range)
                        : SymbolForSize(names.input, name, arena, range));
    shape[axis].expr().symbol->has_default_name = true;
  }
}

absl::StatusOr<Inference> Infer(const Graph& graph, const Registry& registry,
                                Question question) {
  for (const Feed& feed : question.feeds) {
    if (feed.tensor < 0 || feed.tensor >= graph.entry().tensors.size()) {
      return absl::InvalidArgumentError(
          absl::StrCat("there is no tensor ", feed.tensor, " to feed"));
    }
  }
  Inference result{.graph = &graph,
                   .inputs = ListInputs(graph, question),
                   .pool = std::make_unique<Pool>()};
  result.arena = std::move(question.arena);
  result.notes = std::move(question.notes);
  Program::Mask fed = MaskOf(graph.entry().parameters, graph.entry());
  for (const PortInfo& input : result.inputs) fed[input.tensor] = true;
  Program program(graph, registry, std::move(fed));

  auto resources = std::make_unique<ResourceTable>(*result.pool);
  for (int pass = 1;; ++pass) {
    result.facts = std::make_unique<Facts>();
    Interpreter interpreter(program, *result.arena, *result.pool, *result.facts,
                            *resources);
    result.trusts_written_types = TrustsWrittenTypes(graph, result.inputs);
    interpreter.trusts_written_types = result.trusts_written_types;
    interpreter.infers_untaken_branches = question.infers_untaken_branches;
    interpreter.ledger.TieSymbols(question.may_tie);
    for (const Condition assumption : question.assumptions) {
      if (!interpreter.ledger.Require(assumption))
        interpreter.ledger.Fail({"no size meets the assumptions"});
    }
    result.entry = interpreter.RunEntry(
        ValuesOf(graph.entry(), result.inputs, *result.pool));
    if (result.entry == nullptr) return program.status();
    result.findings = interpreter.ledger.TakeFindings();

    const bool is_stale = resources->FinishPass();
    if (!interpreter.learned_ranks().empty() && pass < limits::kPasses / 2) {
      GiveRanks(interpreter.learned_ranks(), result);
      resources = std::make_unique<ResourceTable>(*result.pool);
    } else if (!is_stale) {
      break;
    } else if (pass + 1 >= limits::kPasses || interpreter.IsExhausted()) {
      resources->GiveUp();
    }
  }
  result.resources = std::move(resources);
  ApplyTies(result);
  result.outputs = ListOutputs(result);
  for (const std::string& warning : graph.warnings) {
    result.findings.diagnostics.push_back(
        {.severity = Severity::kWarning, .message = warning});
  }
  return result;
}

}  // namespace tshape
