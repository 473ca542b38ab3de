#include "shape/analysis/explain/compiled.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/explain/symbols.h"
#include "shape/core/checked.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/graph/compiler_traits.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/findings.h"
#include "shape/infer/frame.h"
#include "shape/infer/schedule.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/transform.h"

namespace tshape::explain {
namespace {

bool HasCompiledFunction(const Graph& graph) {
  for (const Function& function : graph.functions) {
    if (function.is_compiled) return true;
  }
  return false;
}

bool IsCompiled(const Call* call) {
  while (call != nullptr && !call->function().is_compiled) call = call->caller;
  return call != nullptr;
}

class Checker {
 public:
  Checker(Calls& calls, std::vector<Refusal>& refusals)
      : calls_(calls), births_(calls), refusals_(refusals) {}

  void Check() {
    Gather(calls_.entry());
    for (const auto& [call, id] : operators_) {
      if (!IsDone()) CheckNode(call, id);
    }
  }

 private:
  // What a search for the sources of a value looks for.
  enum class Source : uint8_t {
    kRandom,
    kAnyData,
    // It finds nothing, and notes each argument that it reaches as fixed.
    kFixedArguments,
  };
  using Place = std::pair<const Frame*, TensorId>;

  void Gather(const Call* call) {
    const bool is_compiled = IsCompiled(call);
    if (!checked_.insert({call->frame, is_compiled}).second) return;
    const Function& function = call->function();
    std::vector<bool> fed(function.tensors.size());
    for (TensorId id = 0; id < fed.size(); ++id)
      fed[id] = calls_.InputAt({call, id}) != nullptr;
    const std::vector<bool> runs = NodesThatRun(function, fed);
    for (NodeId id = 0; id < runs.size(); ++id) {
      const Node& node = call->node(id);
      if (is_compiled) GatherSizeOperands(call, node, runs[id]);
      if (!runs[id]) continue;
      if (is_compiled && node.kind == NodeKind::kOperator)
        operators_.emplace_back(call, id);
      if (node.kind != NodeKind::kCall && node.kind != NodeKind::kLoop)
        continue;
      for (int region = 0; region < node.regions.size(); ++region) {
        if (const Call* callee = calls_.Enter(call, id, region)) Gather(callee);
      }
    }
  }

  // The operands that the compiler may need as constants: sizes, what could be
  // axes, and all that enters code that is not followed.
  void GatherSizeOperands(const Call* call, const Node& node, bool runs) {
    const bool is_followed =
        runs && (node.regions.empty() || node.kind == NodeKind::kCall);
    for (int i = 0; i < node.inputs.size(); ++i) {
      if (node.inputs[i] == kOmittedTensor) continue;
      const Value& value = call->frame->values[node.inputs[i]];
      const bool may_be_axes = i > 0 && IsInteger(value.dtype) &&
                               value.rank <= 1 &&
                               value.shape().NumElements().is_constant();
      if (!is_followed || may_be_axes ||
          calls_.FactsOf(node).traits.size_inputs.Has(node, i))
        size_operands_.push_back({call, node.inputs[i]});
    }
  }

  bool IsDone() const {
    return refusals_.size() >= limits::kGaps || steps_ > limits::kNodeVisits;
  }

  void CheckNode(const Call* call, NodeId id) {
    const Node& node = call->node(id);
    const OpTraits& traits = calls_.FactsOf(node).traits;
    const CompilerTraits* compiler = traits.compiler;
    if (compiler == nullptr || node.outputs.empty() ||
        std::ranges::count(node.inputs, kOmittedTensor) != 0 ||
        node.outputs[0] == kOmittedTensor ||
        !call->frame->values[node.outputs[0]].is_live())
      return;
    for (int i = 0; compiler->needs_sizes && i < node.inputs.size(); ++i) {
      if (traits.size_inputs.Has(node, i) &&
          RefusesSize(call, id, i, *compiler))
        return;
    }
    if (compiler->broadcasts_bounds && !node.inputs.empty())
      CheckBroadcast(call, id, *compiler);
  }

  bool RefusesSize(const Call* call, NodeId id, int input,
                   const CompilerTraits& compiler) {
    const auto refuse = [&](Refusal::Kind kind, absl::string_view what,
                            const Slot& source) {
      refusals_.push_back(
          {kind, calls_.MentionNode(call, id),
           absl::StrCat(
               "its function must be compiled, and ", compiler.tool,
               " needs input ", input, " to be a constant, but it comes from ",
               what, " ",
               calls_.MentionNode(source.call, source.declaration().producer)
                   .id)});
      return true;
    };
    const Slot operand = {call, call->node(id).inputs[input]};
    if (const std::optional<Slot> random = Find({operand}, Source::kRandom))
      return refuse(Refusal::Kind::kRandomSize, "the random numbers of",
                    *random);
    if (!compiler.needs_exact_sizes) return false;
    for (const Dim element : calls_.IntegersOf(operand.value())) {
      for (const Dim symbol : SymbolsOf(element)) {
        if (const std::optional<Slot> bounded = BoundedBirth(symbol))
          return refuse(Refusal::Kind::kBoundedSize,
                        "a size that data decides at", *bounded);
      }
    }
    return false;
  }

  void CheckBroadcast(const Call* call, NodeId id,
                      const CompilerTraits& compiler) {
    const Node& node = call->node(id);
    const absl::Span<const Dim> from =
        call->frame->values[node.inputs[0]].dims();
    const absl::Span<const Dim> to =
        call->frame->values[node.outputs[0]].dims();
    for (size_t back = 1; back <= std::min(from.size(), to.size()); ++back) {
      const Dim target = to[to.size() - back];
      const std::optional<int64_t> bound = BoundOf(from[from.size() - back]);
      // It repeats an axis whose bound divides the target.
      if (!bound || !target.is_constant() || target.value() % *bound == 0)
        continue;
      return refusals_.push_back(
          {Refusal::Kind::kBoundedBroadcast, calls_.MentionNode(call, id),
           absl::StrCat("its function must be compiled, and ", compiler.tool,
                        " keeps a size that data decides at its bound, so it "
                        "cannot broadcast ",
                        ShapeText(from), " to ", ShapeText(to))});
    }
  }

  // Where `symbol` arises, if an operator gives that size a bound.
  std::optional<Slot> BirthWithBound(Dim symbol) {
    if (symbol.expr().symbol->kind != SymbolKind::kData) return std::nullopt;
    const std::optional<Slot> birth = births_.Find(symbol);
    if (!birth || birth->declaration().producer == kNoNode) return std::nullopt;
    const Node& node = birth->call->node(birth->declaration().producer);
    const CompilerTraits* compiler = calls_.FactsOf(node).traits.compiler;
    return compiler != nullptr && compiler->bounds_size ? birth : std::nullopt;
  }

  // The same, if the compiler knows only that bound. It knows the size itself
  // if the operator reads nothing but constants and fixed arguments.
  std::optional<Slot> BoundedBirth(Dim symbol) {
    const std::optional<Slot> birth = BirthWithBound(symbol);
    if (!birth || !IsCompiled(birth->call)) return std::nullopt;
    Find(std::exchange(size_operands_, {}), Source::kFixedArguments);
    return Find({*birth}, Source::kAnyData) ? birth : std::nullopt;
  }

  // Whether the elements come from shapes, and so fix no argument.
  bool IsOfShapes(const Value& value) {
    const auto is_size = [&](Dim symbol) {
      return IsKnownFromInputs(symbol) || BirthWithBound(symbol).has_value();
    };
    const absl::Span<const Dim> elements = calls_.IntegersOf(value);
    return !elements.empty() && std::ranges::all_of(elements, [&](Dim element) {
      return !element.is_unknown() &&
             std::ranges::all_of(SymbolsOf(element), is_size);
    });
  }

  // Of a formula, the compiler may know another bound than inference does.
  std::optional<int64_t> BoundOf(Dim size) {
    if (!Is(size, ExprKind::kSymbol)) return std::nullopt;
    const Symbol& symbol = *size.expr().symbol;
    if (!symbol.at_most.is_unknown() || symbol.range.max < 1 ||
        symbol.range.max == kInt64Max || !BoundedBirth(size))
      return std::nullopt;
    return symbol.range.max;
  }

  std::string ShapeText(absl::Span<const Dim> sizes) {
    const auto append = [&](std::string* out, Dim size) {
      if (size.is_constant()) return absl::StrAppend(out, size.value());
      const std::optional<int64_t> bound = BoundOf(size);
      absl::StrAppend(out, bound ? absl::StrCat("<=", *bound) : "?");
    };
    return absl::StrCat("[", absl::StrJoin(sizes, ",", append), "]");
  }

  // Whether the compiler may have the elements without computing their sources.
  bool IsSettled(const Value& value) const {
    if (!value.is_live() || value.constant != nullptr ||
        std::ranges::count(value.dims(), Dim(0)) != 0)
      return true;
    const auto elements = ElementsOf(value, *calls_.inference().pool);
    return elements && std::ranges::all_of(*elements, IsKnownFromInputs);
  }

  // A tensor of that kind from which one of `pending` is computed in compiled
  // code. An argument of that code is never random. It is data, unless a size
  // needs it: then it is fixed, as the runtime compiles again for each value.
  std::optional<Slot> Find(std::vector<Slot> pending, Source wanted) {
    HashSet<Place> seen;
    for (; !pending.empty() && !IsDone(); ++steps_) {
      const Slot slot = pending.back();
      pending.pop_back();
      if (slot.tensor == kOmittedTensor ||
          !seen.insert({slot.call->frame, slot.tensor}).second ||
          IsSettled(slot.value()) ||
          (wanted == Source::kFixedArguments && IsOfShapes(slot.value())))
        continue;
      const NodeId id = slot.declaration().producer;
      if (id == kNoNode) {
        if (IsCompiled(slot.call->caller)) {
          AddArgument(slot, pending);
        } else if (wanted == Source::kFixedArguments) {
          fixed_.insert({slot.call->frame, slot.tensor});
        } else if (wanted == Source::kAnyData &&
                   !fixed_.contains({slot.call->frame, slot.tensor})) {
          return slot;
        }
        continue;
      }
      const Node& node = slot.call->node(id);
      const OpTraits& traits = calls_.FactsOf(node).traits;
      const CompilerTraits* compiler = traits.compiler;
      if (compiler != nullptr && compiler->is_random &&
          wanted != Source::kFixedArguments)
        return slot;
      if (node.kind == NodeKind::kCall) {
        AddResult(slot, id, pending);
      } else if (wanted != Source::kRandom ||
                 (compiler != nullptr && compiler->reads_all)) {
        for (int i = 0; i < node.inputs.size(); ++i) {
          if (!traits.size_inputs.Has(node, i))
            pending.push_back(slot.Of(node.inputs[i]));
        }
      }
    }
    return std::nullopt;
  }

  static void AddArgument(const Slot& parameter, std::vector<Slot>& pending) {
    const Call& call = *parameter.call;
    const Node& site = call.caller->node(call.site);
    const std::vector<TensorId>& parameters = call.function().parameters;
    const size_t position =
        std::ranges::find(parameters, parameter.tensor) - parameters.begin();
    if (site.kind == NodeKind::kCall && position < site.inputs.size())
      pending.push_back({call.caller, site.inputs[position]});
  }

  void AddResult(const Slot& output, NodeId site, std::vector<Slot>& pending) {
    const Call* callee = calls_.Enter(output.call, site, 0);
    const size_t port = PortOf(output.call->node(site), output.tensor);
    if (callee != nullptr && port < callee->function().results.size())
      pending.push_back({callee, callee->function().results[port]});
  }

  Calls& calls_;
  Births births_;
  std::vector<Refusal>& refusals_;
  HashSet<std::pair<const Frame*, bool>> checked_;
  std::vector<std::pair<const Call*, NodeId>> operators_;
  // Those that have not yet been followed to `fixed_`.
  std::vector<Slot> size_operands_;
  HashSet<Place> fixed_;
  int64_t steps_ = 0;
};

}  // namespace

void FindCompilerRefusals(Calls& calls, std::vector<Refusal>& refusals) {
  if (HasCompiledFunction(*calls.inference().graph))
    Checker(calls, refusals).Check();
}

void WarnOfCompilerRefusals(Inference& inference, const Registry& registry) {
  if (!HasCompiledFunction(*inference.graph)) return;
  Calls calls(inference, registry);
  std::vector<Refusal> refusals;
  FindCompilerRefusals(calls, refusals);
  for (Refusal& refusal : refusals) {
    inference.findings.diagnostics.push_back(
        {Severity::kWarning, std::move(refusal.node.id),
         std::move(refusal.node.name), std::move(refusal.message)});
  }
}

}  // namespace tshape::explain
