#include "shape/infer/inference.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/checkpoint.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/graph/graph.h"
#include "shape/infer/findings.h"
#include "shape/infer/frame.h"
#include "shape/infer/join.h"
#include "shape/infer/message.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"

namespace tshape {
namespace {

using Visitor = absl::FunctionRef<void(const TensorInfo&)>;

class Lister {
 public:
  Lister(const Inference& inference, Visitor visit)
      : inference_(inference), graph_(*inference.graph), visit_(visit) {}

  void ListByNode(const Frame& frame, const std::string& prefix) {
    const Function& function = *frame.function;
    const bool is_entry = &frame == inference_.entry;
    const bool names_tensors = graph_.semantics.names_tensors;
    if (!is_entry && !Spend(kVisitsToEnter + function.nodes.size() +
                            function.tensors.size()))
      return;
    const auto list = [&](absl::string_view name, int port, TensorId tensor,
                          absl::string_view source_name = "") {
      const Value& value = frame.values[tensor];
      if (value.state == Value::State::kAbsent &&
          !(is_entry && graph_.infers_idle_nodes))
        return;
      id_.clear();
      if (!prefix.empty()) id_ += prefix;
      if (!names_tensors) {
        id_ += name;
        port == 0 ? void(id_ += ":0") : absl::StrAppend(&id_, ":", port);
      } else if (function.tensors[tensor].name.empty()) {
        return;
      } else {
        id_ += function.tensors[tensor].name;
      }
      if (!is_entry &&
          !(Spend(value.dims().size() / kAxesInVisit) && MakeUnique()))
        return;
      Visit(function, tensor, value, source_name);
    };
    for (const TensorId parameter : function.parameters) {
      if (function.tensors[parameter].producer == kNoNode)
        list(function.tensors[parameter].name, 0, parameter);
    }
    for (TensorId id = 0; names_tensors && id < function.tensors.size(); ++id) {
      const Tensor& tensor = function.tensors[id];
      if (tensor.producer == kNoNode && tensor.constant != nullptr)
        list(tensor.name, 0, id);
    }
    const auto callees = CalleesOf(frame);
    auto callee = callees.begin();
    for (NodeId id = 0; id < function.nodes.size(); ++id) {
      const Node& node = function.nodes[id];
      for (int port = 0; port < node.outputs.size(); ++port) {
        if (node.outputs[port] != kOmittedTensor)
          list(node.name, port, node.outputs[port], function.SourceNameOf(id));
      }
      for (; callee != callees.end() && callee->first.first == id; ++callee) {
        ListByNode(*callee->second,
                   prefix + RegionPrefix(node, callee->first.second));
      }
    }
  }

  // A function's tensors have one id however often it is called, so its frames
  // are joined.
  void ListByNumber() {
    std::map<int32_t, std::vector<const Frame*>> frames;
    HashSet<const Frame*> seen;
    for (std::vector<const Frame*> pending = {inference_.entry};
         !pending.empty();) {
      const Frame* frame = pending.back();
      pending.pop_back();
      frames[frame == inference_.entry ? -1 : frame->function->number]
          .push_back(frame);
      for (const auto& [site, callee] : CalleesOf(*frame)) {
        if (seen.insert(callee).second) pending.push_back(callee);
      }
    }
    for (const auto& [order, calls] : frames) {
      const Function& function = *calls[0]->function;
      for (TensorId tensor = 0; tensor < function.tensors.size(); ++tensor) {
        Value value = calls[0]->values[tensor];
        for (size_t i = 1; i < calls.size(); ++i) {
          value = Join(Condition::Unknown(), value, calls[i]->values[tensor],
                       *inference_.facts, *inference_.pool);
        }
        id_.clear();
        absl::StrAppend(&id_, function.number, ":", tensor);
        Visit(function, tensor, value, function.tensors[tensor].name);
      }
    }
  }

 private:
  static constexpr int kVisitsToEnter = 32;
  static constexpr int kBytesInVisit = 128;
  static constexpr int kAxesInVisit = 8;

  // Calls share frames, so a small model can have exponentially many calls to
  // list. This budget stops the listing.
  bool Spend(int64_t visits) {
    return (listed_ += visits) <= limits::kNodeVisits;
  }

  // A node called "f/x" would have the same id as the node "x" inside a call
  // "f". Adds primes to `id_` until it is unique.
  bool MakeUnique() {
    const bool names_tensors = graph_.semantics.names_tensors;
    if (taken_.empty() && names_tensors) {
      for (const Tensor& tensor : graph_.entry().tensors)
        taken_.insert(std::string(tensor.name));
    } else if (taken_.empty()) {
      for (const Node& node : graph_.entry().nodes) {
        for (size_t port = 0; port < node.outputs.size(); ++port)
          taken_.insert(absl::StrCat(node.name, ":", port));
      }
    }
    while (Spend(id_.size() / kBytesInVisit)) {
      if (taken_.insert(id_).second) return true;
      id_.insert(names_tensors ? id_.size() : id_.rfind(':'), "'");
    }
    return false;
  }

  void Visit(const Function& function, TensorId id, const Value& value,
             absl::string_view name) {
    Checkpoint();
    const Tensor& tensor = function.tensors[id];
    TensorInfo info = {
        .id = id_,
        .name = name,
        .op = tensor.producer == kNoNode
                  ? ""
                  : graph_.operators[function.nodes[tensor.producer].op].name,
        .dtype = value.dtype == DataType::kUnknown ? tensor.dtype : value.dtype,
        .shape = value.shape(),
        .state = value.state};
    for (int axis = 0; axis < value.rank; ++axis) {
      if (const Dim size = value.sizes[axis]; size.is_formula())
        info.shape.Set(axis, ShownAgain(size));
    }
    visit_(info);
  }

  // Most tensors have the sizes of their neighbours.
  Dim ShownAgain(Dim formula) {
    auto& [given, shown] = recent_[formula.expr().hash % recent_.size()];
    if (given != formula) shown = Shown(given = formula, *inference_.facts);
    return shown;
  }

  const Inference& inference_;
  const Graph& graph_;
  Visitor visit_;
  std::string id_;
  std::array<std::pair<Dim, Dim>, 32> recent_;
  HashSet<std::string> taken_;
  int64_t listed_ = 0;
};

}  // namespace

bool Inference::has_errors() const {
  return std::ranges::count(findings.diagnostics, Severity::kError,
                            &Diagnostic::severity) != 0;
}

void Inference::TurnWarningsIntoErrors() {
  errors_were_warnings |= !has_errors() && !findings.diagnostics.empty();
  for (Diagnostic& diagnostic : findings.diagnostics)
    diagnostic.severity = Severity::kError;
}

void Inference::ForEachTensor(Visitor visit) const {
  Lister lister(*this, visit);
  if (graph->semantics.naming == Naming::kByNode) {
    lister.ListByNode(*entry, "");
  } else {
    lister.ListByNumber();
  }
}

}  // namespace tshape
