#include "shape/infer/registry.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"
#include "shape/graph/op_traits.h"

namespace tshape {

void Registry::AddDialect(Dialect dialect) {
  if (std::ranges::count(dialects_, dialect) == 0) dialects_.push_back(dialect);
}

void Registry::Add(Dialect dialect, OpTable table) {
  AddDialect(dialect);
  // Without this, rehashing would double the time that adding the built-in
  // tables takes.
  constexpr size_t kUsualNames = 3000;
  rows_.reserve(kUsualNames);
  for (const OpRow& row : table) {
    newest_since_ = std::max(newest_since_, row.since);
    // Every process does this, and StrSplit would take a third of the time.
    for (absl::string_view rest = row.names; !rest.empty();) {
      const absl::string_view name = rest.substr(0, rest.find(' '));
      if (!name.empty()) rows_[Key{dialect, row.since, name}] = &row;
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
  }
}

void Registry::Add(Dialect dialect, std::string name, Rule::Closure closure,
                   OutputList outputs) {
  AddDialect(dialect);
  const AddedRule& added =
      *owners_.emplace_back(std::make_shared<const AddedRule>(
          std::move(name), std::move(closure), std::move(outputs)));
  added_[Key{dialect, 0, added.name}] = &added;
}

const OpRow* Registry::FindRow(const Operator& op) const {
  for (int since = std::min(op.version, newest_since_); since >= 0; --since) {
    const auto found = rows_.find(Key{op.dialect, since, op.name});
    if (found != rows_.end()) return found->second;
  }
  return nullptr;
}

const Registry::AddedRule* Registry::FindAdded(const Operator& op) const {
  if (added_.empty()) return nullptr;
  const auto found = added_.find(Key{op.dialect, 0, op.name});
  return found == added_.end() ? nullptr : found->second;
}

const Rule* Registry::Find(const Operator& op) const {
  if (const AddedRule* added = FindAdded(op)) return &added->rule;
  const OpRow* row = FindRow(op);
  return row == nullptr ? nullptr : &row->rule;
}

OpTraits Registry::TraitsOf(const Operator& op) const {
  const OpRow* row = FindRow(op);
  return row == nullptr ? OpTraits() : row->traits;
}

ReadOptions Registry::Inform(ReadOptions options) const {
  if (added_.empty()) return options;
  options.outputs_of = [this](const Operator& op) {
    const AddedRule* added = FindAdded(op);
    return added == nullptr ? nullptr : &added->outputs;
  };
  return options;
}

std::vector<absl::string_view> Registry::Names(Dialect dialect) const {
  std::vector<absl::string_view> names;
  const auto add = [&](const auto& map) {
    for (const auto& [key, unused] : map) {
      if (key.dialect == dialect) names.push_back(key.name);
    }
  };
  add(rows_);
  add(added_);
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

}  // namespace tshape
