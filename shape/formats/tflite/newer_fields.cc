#include "shape/formats/tflite/newer_fields.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <ranges>
#include <set>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "shape/core/limits.h"
#include "shape/formats/tflite/bytes.h"
#include "shape/formats/tflite/schema.h"
#include "shape/formats/tflite/views.h"

namespace tshape::tflite {
namespace {

using reflection::BaseType;

// The schema has no structs.
constexpr int64_t kWidestElement = 8;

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
  Plan plan = {.begin = table.start, .end = table.start};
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
    if (TakeAlong(target, plan)) continue;

    const auto shares_target = [&](int other) {
      return other != id && table.Field(other) &&
             Target(table, other) == target;
    };
    const auto known = known_.find(target);
    // Padding looks like an empty vector.
    const bool is_offset =
        known != known_.end()
            ? known->second.is_string
            : Word(target) != 0 &&
                  std::ranges::none_of(std::views::iota(0, table.slots),
                                       shares_target);
    if (!is_offset) return undecided();
    plan.offsets.push_back(*field);
  }
  return plan;
}

bool NewerFields::TakeAlong(int64_t target, Plan& plan) const {
  int64_t begin = plan.begin;
  int64_t end = plan.end;
  std::set<int64_t> pending = {target};
  // Offsets lead forward, so no object is met twice.
  while (!pending.empty()) {
    const int64_t object = pending.extract(pending.begin()).value();
    if (MayBeTable(object)) {
      const TableLayout table(file_, object);
      begin = std::min(begin, table.vtable);
      end = std::max({end, table.end, table.vtable_end()});
      for (int id = 0;
           id < table.slots && end - begin <= limits::kNewerFieldBytes; ++id) {
        if (!table.Field(id)) continue;
        if (const auto next = Target(table, id)) pending.insert(*next);
      }
    }
    if (MayBeVector(object)) {
      const int64_t count = Word(object);
      end = std::max(
          end, object + std::min(RoomAt(object), 5 + count * kWidestElement));
      for (int64_t i = 1; i <= count && end - begin <= limits::kNewerFieldBytes;
           ++i) {
        const int64_t next = object + 4 * i + Word(object + 4 * i);
        if (next <= object + 4 * count ||
            !(MayBeTable(next) || MayBeVector(next)))
          break;
        pending.insert(next);
      }
    }
    if (end - begin > limits::kNewerFieldBytes) return false;
  }
  plan.begin = begin;
  plan.end = end;
  return true;
}

void NewerFields::SurveyTable(int64_t position,
                              const reflection::Object& type) {
  const TableLayout table(file_, position);
  if (!known_.emplace(position, Known{table.end}).second) return;
  // No offset leads to a vtable, not even to its start.
  known_.emplace(table.vtable - 1, Known{table.vtable_end()});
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
    const bool is_string = type.base_type() == BaseType::String;
    const bool of_tables = type.element() == BaseType::Obj;
    const int64_t end =
        target + 4 +
        (is_string ? Word(target) + 1
                   : Word(target) * flatbuffers::GetTypeSize(type.element()));
    if (!known_.emplace(target, Known{end, is_string}).second) return;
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
  if (field % 4 != 0 || field + 4 > table.end || target < table.end)
    return std::nullopt;
  for (int other = 0; other < table.slots; ++other) {
    const int64_t distance = table.Field(other).value_or(field) - field;
    if (distance > 0 && distance < 4) return std::nullopt;
  }
  if (!MayBeTable(target) && !MayBeVector(target)) return std::nullopt;
  return target;
}

bool NewerFields::MayBeTable(int64_t position) const {
  const TableLayout table(file_, position);
  return table.vtable != position && table.vtable % 2 == 0 &&
         table.slots >= 0 && table.vtable_end() <= std::ssize(file_) &&
         table.end >= position + 4 && table.end - position <= RoomAt(position);
}

bool NewerFields::MayBeVector(int64_t position) const {
  return 4 + Word(position) <= RoomAt(position);
}

// An object either is a known one, or lies between them.
int64_t NewerFields::RoomAt(int64_t position) const {
  if (position % 4 != 0) return 0;
  const auto next = known_.upper_bound(position);
  if (next != known_.begin()) {
    const auto& [start, known] = *std::prev(next);
    if (position < known.end) return start == position ? known.end - start : 0;
  }
  return (next == known_.end() ? std::ssize(file_)
                               : next->first + next->first % 2) -
         position;
}

int64_t NewerFields::Word(int64_t position) const {
  return LoadUnsigned(file_, position, 4).value_or(0);
}

}  // namespace tshape::tflite
