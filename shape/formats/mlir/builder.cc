#include "shape/formats/mlir/builder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/checkpoint.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/formats/mlir/locations.h"
#include "shape/formats/mlir/symbols.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/formats/mlir/tensor_types.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/formats/tensorflow/importer_faults.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {
namespace {

constexpr Block kEmptyBlock;

bool IsNone(const Type& type) {
  return type.kind == Type::Kind::kOther && type.text == "none";
}

// Regions that were side by side may have used the same names.
void MakeNamesUnique(Function& function, Pool& pool) {
  HashMap<absl::string_view, int> uses;
  uses.reserve(function.nodes.size());
  for (const TensorId parameter : function.parameters) {
    if (function.tensors[parameter].producer == kNoNode)
      ++uses[function.tensors[parameter].name];
  }
  for (Node& node : function.nodes) {
    if (const int earlier = uses[node.name]++; earlier > 0)
      node.name = pool.CopyText(absl::StrCat(node.name, "'", earlier + 1));
  }
}

// Adds what `regions` use and do not define. Returns how much it has read.
int64_t FindCaptures(absl::Span<const Region> regions, HashSet<ValueId>& seen,
                     std::vector<ValueId>& captures) {
  int64_t work = 0;
  for (const Region& region : regions) {
    for (const Block& block : region.blocks) {
      seen.insert(block.arguments.begin(), block.arguments.end());
      for (const Operation* operation : block.operations) {
        for (const ValueId operand : operation->operands) {
          if (seen.insert(operand).second) captures.push_back(operand);
        }
        seen.insert(operation->results.begin(), operation->results.end());
        work += 1 + FindCaptures(operation->regions, seen, captures);
      }
    }
  }
  return work;
}

}  // namespace

Builder::Builder(const Module& module, const Symbols& symbols,
                 Dialects dialects, Graph& graph, const Host& host)
    : module_(module),
      symbols_(symbols),
      dialects_(dialects),
      graph_(graph),
      host_(host),
      budget_(limits::kExpansion + std::ssize(module.source)),
      lowerings_(module.name_count),
      places_(module.values.size()) {
  graph_.owners.push_back(module.lasting);
}

FunctionId Builder::NewFunction(absl::string_view name) {
  const auto number = static_cast<int32_t>(graph_.functions.size());
  graph_.functions.push_back({.name = name, .number = number});
  return FunctionId{number};
}

void Builder::Enter(const Scope& scope) {
  scope_ = scope;
  function_ = &graph_.functions[static_cast<int32_t>(scope.id)];
}

FunctionId Builder::Declare(const Symbol& symbol,
                            std::function<void(const Block&)> prologue) {
  if (const auto found = declared_.find(&symbol); found != declared_.end())
    return found->second;
  const FunctionId id = NewFunction(pool().CopyText(symbol.path));
  pending_.push_back({&symbol, id, std::move(prologue)});
  return declared_[&symbol] = id;
}

FunctionId Builder::Callee(const Operation& user, const Attr* symbol) {
  const Symbol* callee =
      symbol != nullptr ? FindFunction(symbol->text) : nullptr;
  callers_.insert(&user);
  if (callee != nullptr) return Declare(*callee);
  Fail(user, symbol == nullptr
                 ? "it does not name its function"
                 : absl::StrCat("there is no function @", symbol->text));
  return scope_.id;
}

absl::Status Builder::Finish() {
  // More are declared on the way.
  for (size_t next = 0; next < pending_.size() && ok(); ++next)
    LowerFunction(Pending(std::move(pending_[next])));
  pending_.clear();
  return status_;
}

void Builder::LowerFunction(const Pending& pending) {
  const Symbol& symbol = *pending.symbol;
  Enter({pending.id, &symbol});
  if (symbol.blocks().size() != 1) return LowerOpaqueFunction(symbol);
  const Block& block = SoleBlock(*symbol.function, symbol.function->regions[0]);
  if (pending.prologue) {
    pending.prologue(block);
  } else {
    for (const ValueId argument : block.arguments) AddParameter(argument);
  }
  function_->nodes.reserve(block.operations.size());
  function_->tensors.reserve(block.operations.size() + block.arguments.size());
  FinishFunction(LowerBlock(block));
}

// One without a body, or with branches, is an operator of its own name.
void Builder::LowerOpaqueFunction(const Symbol& symbol) {
  for (const Type* type : symbol.type->inputs()) {
    function_->parameters.push_back(NewTensor(
        *type,
        pool().CopyText(absl::StrCat("%arg", function_->parameters.size()))));
  }
  for (const Type* type : symbol.type->results()) {
    function_->results.push_back(NewTensor(*type));
    function_->tensors.back().producer = 0;
  }
  function_->nodes.push_back(
      {.name = function_->name,
       .op = OperatorNamed(kMlirDialect, function_->name),
       .inputs = pool().Copy(function_->parameters),
       .outputs = pool().Copy(function_->results)});
  function_->runs_every_node = true;
}

void Builder::AddParameter(ValueId value) {
  const Definition& definition = module_.values[value];
  function_->parameters.push_back(NewTensor(*definition.type, definition.name));
  Bind(value, IsNone(*definition.type) ? kOmittedTensor
                                       : function_->parameters.back());
}

void Builder::FinishFunction(absl::Span<const ValueId> results) {
  for (const ValueId result : results) {
    const TensorId tensor = TensorOf(result);
    function_->results.push_back(tensor != kOmittedTensor ? tensor
                                                          : NewTensor({}));
  }
  if (scope_.may_repeat_names) MakeNamesUnique(*function_, pool());
  // Only TensorFlow leaves out what nothing needs.
  const auto may_be_pruned = [&](const Node& node) {
    return graph_.operators[node.op].dialect == kTensorFlowDialect;
  };
  function_->runs_every_node =
      std::ranges::none_of(function_->nodes, may_be_pruned);
  if (function_->runs_every_node) return;
  for (NodeId id = 0; id < function_->nodes.size(); ++id) {
    if (!may_be_pruned(function_->nodes[id])) function_->targets.push_back(id);
  }
}

TensorId Builder::TensorOf(ValueId value) {
  const Place& place = places_[value];
  if (place.function == scope_.id) return place.tensor;
  const absl::string_view name = module_.values[value].name;
  Fail(name.empty() || module_.is_bytecode ? scope_.symbol->function->position
                                           : &name.front(),
       absl::StrCat(name,
                    " is used before it is computed, or outside its function"));
  return kOmittedTensor;
}

Tensors Builder::TensorsOf(absl::Span<const ValueId> values) {
  Tensors tensors;
  for (const ValueId value : values) tensors.push_back(TensorOf(value));
  return tensors;
}

void Builder::Bind(const Operation& at, absl::Span<const ValueId> values,
                   absl::Span<const TensorId> tensors) {
  if (values.size() != tensors.size()) {
    return Fail(at, absl::StrCat("it has ", values.size(), " values where ",
                                 tensors.size(), " are given"));
  }
  for (size_t i = 0; i < values.size(); ++i) Bind(values[i], tensors[i]);
}

TensorId Builder::NewTensor(const Type& type, absl::string_view name) {
  function_->tensors.push_back(TensorOfType(type));
  function_->tensors.back().name = name;
  return static_cast<TensorId>(function_->tensors.size() - 1);
}

const absl::Span<const NodeId>* Builder::ControlsOf(ValueId value) const {
  const auto found = controls_.find(value);
  // One of another function would name that function's nodes.
  return found == controls_.end() || places_[value].function != scope_.id
             ? nullptr
             : &found->second;
}

int32_t Builder::OperatorNamed(Dialect dialect, absl::string_view name,
                               absl::Span<const Attribute> defaults) {
  const auto [entry, is_new] =
      operators_.try_emplace({dialect, name}, graph_.operators.size());
  if (is_new) {
    const bool may_be_mistyped =
        dialect == kTensorFlowDialect && tensorflow::MayBeMisjudged(name);
    graph_.operators.push_back({dialect, name, defaults, may_be_mistyped});
  }
  return entry->second;
}

absl::string_view Builder::LabelOf(const Operation& operation) {
  if (operation.line == 0 && !operation.results.empty())
    return module_.values[operation.results[0]].name;
  if (!scope_.label.empty()) return scope_.label;
  // Several may share a line.
  scope_.may_repeat_names |= !operation.results.empty();
  return pool().CopyText(
      absl::StrCat(module_.is_bytecode ? "op" : "line", operation.line));
}

Node& Builder::AddNode(const Operation& at, int32_t op, NodeKind kind,
                       absl::Span<const TensorId> inputs,
                       absl::Span<const ValueId> results) {
  Checkpoint();
  const absl::Span<TensorId> outputs =
      pool().NewArray<TensorId>(results.size());
  for (size_t i = 0; i < results.size(); ++i) {
    const Type& type = TypeOf(results[i]);
    outputs[i] = IsNone(type) ? kOmittedTensor : NewTensor(type);
    if (outputs[i] != kOmittedTensor)
      function_->tensors.back().producer = function_->nodes.size();
    Bind(results[i], outputs[i]);
  }
  const absl::string_view source_name =
      at.location.empty() ? at.source_name
                          : NameInLocation(at.location, module_);
  // A node's name is part of the ids of its results, and of all inside it.
  const bool is_in_ids = !results.empty() || kind != NodeKind::kOperator;
  const bool is_renamed =
      !source_name.empty() && !is_in_ids && !source_name.starts_with('%');
  if (!source_name.empty() && is_in_ids) {
    function_->source_names.resize(function_->nodes.size());
    function_->source_names.push_back(source_name);
  }
  scope_.may_repeat_names |= is_renamed;
  return function_->nodes.emplace_back(is_renamed ? source_name : LabelOf(at),
                                       op, kind, pool().Copy(inputs), outputs,
                                       scope_.controls);
}

TensorId Builder::AddHelper(absl::string_view name, int32_t op, NodeKind kind,
                            absl::Span<const TensorId> inputs, const Type& type,
                            absl::Span<const Attribute> attributes) {
  const TensorId output = NewTensor(type);
  function_->tensors.back().producer = function_->nodes.size();
  function_->nodes.emplace_back(name, op, kind, pool().Copy(inputs),
                                absl::MakeConstSpan(pool().New(output), 1),
                                scope_.controls, pool().Copy(attributes));
  scope_.may_repeat_names = true;
  return output;
}

const Block& Builder::SoleBlock(const Operation& at, const Region& region) {
  if (region.blocks.size() == 1 && !region.blocks[0].operations.empty())
    return region.blocks[0];
  Fail(at, "each of its regions must be one block that ends in a terminator");
  return kEmptyBlock;
}

absl::Span<const ValueId> Builder::LowerBlock(const Block& block) {
  if (block.operations.empty()) return {};
  for (const Operation* operation :
       block.operations.first(block.operations.size() - 1)) {
    if (!ok()) return {};
    Lowering& lowering = lowerings_[operation->name_index];
    if (!lowering) lowering = dialects_(*this, operation->name);
    lowering(*operation);
  }
  const Operation& terminator = *block.operations.back();
  if (!terminator.results.empty() || !terminator.regions.empty())
    Fail(terminator, "a block must end in a terminator, such as `return`");
  return ok() ? terminator.operands : absl::Span<const ValueId>();
}

absl::Span<const ValueId> Builder::Inline(const Operation& at,
                                          const Region& region) {
  const absl::string_view outer = std::exchange(scope_.label, LabelOf(at));
  scope_.may_repeat_names = true;
  const absl::Span<const ValueId> results = LowerBlock(SoleBlock(at, region));
  scope_.label = outer;
  return results;
}

std::vector<ValueId> Builder::CapturesOf(const Operation& operation) {
  HashSet<ValueId> seen;
  std::vector<ValueId> captures;
  Spend(operation, FindCaptures(operation.regions, seen, captures));
  return captures;
}

FunctionId Builder::Outline(const Operation& at, const Region& region,
                            absl::Span<const ValueId> captures) {
  const Block& block = SoleBlock(at, region);
  if (!Spend(at, captures.size())) return scope_.id;
  const Scope outer = scope_;
  const FunctionId id = NewFunction(function_->name);
  Enter({id, outer.symbol});
  for (const ValueId argument : block.arguments) AddParameter(argument);
  std::vector<Place> outside;
  outside.reserve(captures.size());
  for (const ValueId capture : captures) {
    outside.push_back(places_[capture]);
    if (IsControl(TypeOf(capture)))
      Fail(at, "it uses a control token of the region around it");
    AddParameter(capture);
  }
  FinishFunction(LowerBlock(block));
  for (size_t i = 0; i < captures.size(); ++i)
    places_[captures[i]] = outside[i];
  Enter(outer);
  return id;
}

bool Builder::Spend(const Operation& at, int64_t count) {
  budget_ -= count;
  if (budget_ < 0) {
    Fail(at, absl::StrCat("the module asks for more than the limit on "
                          "expansion of ",
                          limits::kExpansion, " allows"));
  }
  return ok();
}

void Builder::Fail(const char* position, absl::string_view message) {
  if (ok()) status_ = ErrorIn(module_, position, message);
}

void Builder::Fail(const Operation& at, absl::string_view message) {
  Fail(at.position, absl::StrCat(at.name, ": ", message));
}

}  // namespace tshape::mlir
