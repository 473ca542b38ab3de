#include "shape/python/rule_node.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "nanobind/nanobind.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/custom_op.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/python/boundary.h"
#include "shape/python/formulas.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/parse.h"
#include "shape/symbolic/transform.h"

namespace tshape::python {
namespace {

// Never given twice, so that a size that is kept from one node is refused at
// another. The GIL guards it.
int64_t next_name = 0;

bool KeepsItsName(const Symbol& symbol) {
  return symbol.kind == SymbolKind::kInput && symbol.range.min >= 1 &&
         !symbol.name.empty() && !symbol.name.starts_with('_') &&
         LeadingName(symbol.name) == symbol.name;
}

template <typename T>
std::optional<nb::list> ReadAll(CustomNode& node, const Value& value) {
  std::vector<T> numbers(limits::kElements);
  const std::optional<int64_t> count =
      node.Read(value, absl::MakeSpan(numbers));
  if (!count || *count > limits::kElements) return std::nullopt;
  nb::list list;
  for (int64_t i = 0; i < *count; ++i) list.append(numbers[i]);
  return list;
}

}  // namespace

CustomNode& RuleNode::node() const {
  if (node_ == nullptr) throw Error("a node lasts only while its rule runs");
  return *node_;
}

nb::list RuleNode::InputShape(int index, std::optional<int> rank) {
  if (rank && (*rank < 0 || *rank > limits::kRank))
    throw Error(absl::StrCat("a rank is from 0 to ", limits::kRank));
  return ToPython(rank ? context().In(index, *rank) : context().In(index));
}

nb::list RuleNode::Elements(const Value& value) {
  const std::optional<nb::list> list = IsFloat(value.dtype)
                                           ? ReadAll<double>(node(), value)
                                           : ReadAll<int64_t>(node(), value);
  if (!list) context().GiveUp();
  return list.value_or(nb::list());
}

nb::list RuleNode::InputElements(int index) {
  const Value& value = context().input(index);
  const bool may_be_formulas = IsInteger(value.dtype) ||
                               value.dtype == DataType::kBool ||
                               value.dtype == DataType::kUnknown;
  return may_be_formulas ? ToPython(context().Ints(index)) : Elements(value);
}

nb::object RuleNode::FindAttribute(std::string_view name) {
  const Attribute* attribute = node().FindAttribute(name);
  if (attribute == nullptr) return nb::none();
  nb::list list;
  const auto append = [&]<typename T>(const T& item) {
    if constexpr (std::is_arithmetic_v<T>) {
      list.append(item);
    } else if constexpr (std::is_same_v<T, absl::string_view>) {
      list.append(nb::bytes(item.data(), item.size()));
    } else if constexpr (std::is_same_v<T, DataType>) {
      list.append(NameOrNone(item));
    } else if constexpr (std::is_same_v<T, DeclaredShape>) {
      list.append(ToPython(item));
    } else if constexpr (std::is_same_v<T, Constant>) {
      list.append(Elements(node().ValueOf(item)));
    } else {
      list.append(nb::none());
    }
  };
  std::visit(
      [&]<typename Items>(const Items& items) {
        if constexpr (!std::is_same_v<Items, std::monostate>) {
          for (const auto& item : items) append(item);
        }
      },
      attribute->values);
  return list;
}

nb::object RuleNode::Fresh(const Size& at_most) {
  return SizeOf(Renamed(context().Fresh(FromPython(at_most))), printer_);
}

nb::list RuleNode::Broadcast(const Sizes& a, const Sizes& b) {
  const Shape first = FromPython(a);
  return ToPython(node().Broadcast(first, FromPython(b)));
}

std::optional<bool> RuleNode::Decide(std::string_view condition) {
  const Condition asked = ConditionOf(condition);
  if (context().Proves(asked)) return true;
  if (context().Proves(!asked)) return false;
  return std::nullopt;
}

void RuleNode::Require(std::string_view condition, std::string_view message) {
  context().Require(ConditionOf(condition), "$0", message);
}

void RuleNode::SetShape(int port, const std::optional<Sizes>& sizes) {
  if (!sizes) return context().MarkIncomplete();
  node().SetShape(port, FromPython(*sizes));
}

Dim RuleNode::Renamed(Dim dim) {
  if (dim.is_constant()) return dim;
  if (dim.is_formula() && !Is(dim, ExprKind::kSymbol))
    return MapOperands(dim, [this](Dim operand) { return Renamed(operand); });
  // Two unknowns need not be equal.
  if (dim.is_formula() && renamed_.contains(dim)) return renamed_[dim];
  const std::string name = dim.is_formula() && KeepsItsName(*dim.expr().symbol)
                               ? std::string(dim.expr().symbol->name)
                               : absl::StrCat("_r", next_name++);
  originals_[name] = dim;
  return renamed_[dim] = SymbolCalled(name, arena_);
}

nb::list RuleNode::ToPython(const Shape& shape) {
  nb::list sizes;
  for (const Dim dim : shape) {
    const Dim renamed = Renamed(dim);
    sizes.append(
        SizeOf(renamed.is_unknown() ? Renamed(renamed) : renamed, printer_));
  }
  return sizes;
}

nb::object RuleNode::ToPython(const DeclaredShape& shape) {
  if (!shape.ranked) return nb::none();
  nb::list sizes;
  for (const Dim dim : ToShape(shape)) sizes.append(SizeOf(dim, printer_));
  return nb::tuple(sizes);
}

absl::StatusOr<Dim> RuleNode::Resolve(absl::string_view name) const {
  const auto original = originals_.find(name);
  if (original != originals_.end()) return original->second;
  return absl::InvalidArgumentError(
      absl::StrCat(name, " is no size that this node has given to its rule"));
}

Dim RuleNode::FromPython(const Size& size) {
  if (!size) return Dim::Unknown();
  Context& c = context();
  return ReadDim(
      *size, [this](absl::string_view name) { return Resolve(name); },
      [&](Dim divisor) { c.Require(Ne(divisor, 0), "a divisor is zero"); });
}

Shape RuleNode::FromPython(const Sizes& sizes) {
  if (sizes.size() > limits::kRank)
    throw Error(absl::StrCat("a rank is at most ", limits::kRank));
  Shape shape;
  for (const Size& size : sizes) shape.Append(FromPython(size));
  return shape;
}

Condition RuleNode::ConditionOf(std::string_view text) const {
  node();  // What the names stand for has gone with it.
  return ReadCondition(
      text, [this](absl::string_view name) { return Resolve(name); });
}

}  // namespace tshape::python
