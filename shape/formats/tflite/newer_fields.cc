#include "shape/formats/tflite/newer_fields.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "shape/formats/tflite/bytes.h"
#include "shape/formats/tflite/schema.h"
#include "shape/formats/tflite/views.h"

namespace tshape::tflite {
namespace {

using reflection::BaseType;

// The most that is copied behind a table to keep both readings of a field.
constexpr int64_t kNearbyBytes = 4096;

int KnownSlots(const reflection::Object& type) { return type.fields()->size(); }

}  // namespace

TableLayout::TableLayout(absl::string_view file, int64_t table)
    : file(file),
      start(table),
      vtable(table -
             static_cast<int32_t>(LoadUnsigned(file, table, 4).value_or(0))),
      end(std::min<int64_t>(
          table + LoadUnsigned(file, vtable + 2, 2).value_or(0), file.size())),
      slots(static_cast<int>(LoadUnsigned(file, vtable, 2).value_or(0)) / 2 -
            2) {}

std::optional<int64_t> TableLayout::Field(int id) const {
  if (id >= slots) return std::nullopt;
  const int64_t offset =
      LoadUnsigned(file, vtable + flatbuffers::FieldIndexToOffset(id), 2)
          .value_or(0);
  if (offset == 0) return std::nullopt;
  return start + offset;
}

absl::StatusOr<NewerFields::Plan> NewerFields::PlanCopy(
    const TableLayout& table, const reflection::Object& type) {
  Plan plan = {.end = table.start};
  for (int id = KnownSlots(type); id < table.slots; ++id) {
    const std::optional<int64_t> field = table.Field(id);
    if (!field) continue;
    const auto undecided = [&] {
      return absl::FailedPreconditionError(absl::StrCat(
          "field ", id, " of a table ",
          absl::StripPrefix(View(type.name()), "tshape.fb."),
          " is newer than this version of tshape, and the file does not show "
          "how to keep it"));
    };
    if (*field >= table.end) return undecided();
    plan.end = std::max(plan.end, table.end);
    if (known_.empty()) SurveyTable(Word(0), *Schema().root_table());
    if (IsScalar(type, id)) continue;

    const int64_t target = *field + Word(*field);
    const auto known = known_.find(target);
    const bool is_known = known != known_.end();
    if (is_known && known->second.holds_offsets) return undecided();
    // A number may chance to lead to a neighbour, or to padding that looks like
    // an empty vector. If that moves along, either reading stays right.
    const int64_t target_end = is_known ? known->second.end : target + 5;
    if ((is_known || Word(target) == 0) &&
        target_end - table.start <= kNearbyBytes) {
      plan.end = std::max(plan.end, std::min(target_end, std::ssize(file_)));
      continue;
    }
    if (!is_known && absl::c_any_of(plan.offsets, [&](int64_t other) {
          return other + Word(other) == target;
        })) {
      return undecided();
    }
    plan.offsets.push_back(*field);
  }
  return plan;
}

void NewerFields::SurveyTable(int64_t position,
                              const reflection::Object& type) {
  const TableLayout table(file_, position);
  if (!known_.emplace(position, Known{table.end, true}).second) return;
  // No offset leads to a vtable, not even to its start.
  known_.emplace(
      table.vtable - 1,
      Known{table.vtable + flatbuffers::FieldIndexToOffset(table.slots), true});
  if (table.slots > KnownSlots(type)) tables_[&type].push_back(position);
  for (const reflection::Field* field : *type.fields()) {
    // The verifier skips deprecated fields.
    if (!field->deprecated()) SurveyField(table, *field);
  }
}

void NewerFields::SurveyField(const TableLayout& table,
                              const reflection::Field& field) {
  const reflection::Type& type = *field.type();
  const std::optional<int64_t> position = table.Field(field.id());
  if (!position || flatbuffers::IsScalar(type.base_type())) return;
  const int64_t target = *position + Word(*position);
  const auto& objects = *Schema().objects();
  if (type.base_type() == BaseType::Obj) {
    SurveyTable(target, *objects[type.index()]);
  } else if (type.base_type() == BaseType::Union) {
    const std::optional<int64_t> at = table.Field(field.id() - 1);
    const uint64_t tag = at ? LoadUnsigned(file_, *at, 1).value_or(0) : 0;
    const auto& members = *Schema().enums()->Get(type.index())->values();
    if (tag == 0 || tag >= members.size()) return;
    SurveyTable(target, *objects[members[tag]->union_type()->index()]);
  } else {
    const bool of_tables = type.element() == BaseType::Obj;
    const int64_t end =
        target + 4 +
        (type.base_type() == BaseType::String
             ? Word(target) + 1
             : Word(target) * flatbuffers::GetTypeSize(type.element()));
    if (!known_.emplace(target, Known{end, of_tables}).second) return;
    for (int64_t at = target + 4; of_tables && at < end; at += 4) {
      SurveyTable(at + Word(at), *objects[type.index()]);
    }
  }
}

bool NewerFields::IsScalar(const reflection::Object& type, int id) {
  const auto [entry, is_new] = scalars_.try_emplace({&type, id});
  if (is_new) {
    entry->second = absl::c_any_of(tables_[&type], [&](int64_t position) {
      const TableLayout table(file_, position);
      return table.Field(id) && !Target(table, id);
    });
  }
  return entry->second;
}

// Where a field leads, if it can be an offset.
std::optional<int64_t> NewerFields::Target(const TableLayout& table,
                                           int id) const {
  const int64_t field = *table.Field(id);
  const int64_t target = field + Word(field);
  if (field % 4 != 0 || field + 4 > table.end || target % 4 != 0 ||
      target < table.end || target + 4 > std::ssize(file_)) {
    return std::nullopt;
  }
  for (int other = 0; other < table.slots; ++other) {
    const int64_t distance = table.Field(other).value_or(field) - field;
    if (distance > 0 && distance < 4) return std::nullopt;
  }
  const auto& [start, before] = *std::prev(known_.upper_bound(target));
  if (start < target && target < before.end) return std::nullopt;
  if (start == target) return target;

  // What only a newer field refers to lies between the known objects.
  const auto next = known_.upper_bound(target);
  const int64_t room =
      (next == known_.end() ? std::ssize(file_) : next->first + 1) - target;
  const TableLayout as_table(file_, target);
  const bool is_table = as_table.vtable != target && as_table.vtable % 2 == 0 &&
                        as_table.slots >= 0 && as_table.end >= target + 4 &&
                        as_table.end - target <= room;
  if (!is_table && 4 + Word(target) > room) return std::nullopt;
  return target;
}

int64_t NewerFields::Word(int64_t position) const {
  return LoadUnsigned(file_, position, 4).value_or(0);
}

}  // namespace tshape::tflite
