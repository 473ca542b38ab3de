#include "shape/formats/tflite/prepender.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/bytes.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

constexpr int kDataAlignment = 16;
constexpr size_t kUsualFields = 16;

absl::Status TooLarge() {
  return absl::FailedPreconditionError(
      "the edited model would be past what a flatbuffer can hold");
}

}  // namespace

auto Prepender::String(absl::string_view text) -> Position {
  return Vector(std::string(text) + '\0', text.size(), 4);
}

auto Prepender::Data(absl::string_view bytes) -> Position {
  return Vector(bytes, bytes.size(), kDataAlignment);
}

auto Prepender::Integers(absl::Span<const int64_t> values, int width)
    -> Position {
  Align(width * std::ssize(values), std::max(width, 4));
  char* const bytes = Grow(4 + width * std::ssize(values));
  StoreInteger(values.size(), 4, bytes);
  for (size_t i = 0; i < values.size(); ++i)
    StoreInteger(values[i], width, bytes + 4 + i * width);
  return -size_;
}

auto Prepender::Tables(absl::Span<const Position> tables) -> Position {
  Align(4 * std::ssize(tables), 4);
  char* const bytes = Grow(4 + 4 * std::ssize(tables));
  StoreInteger(tables.size(), 4, bytes);
  for (int64_t i = 1; i <= std::ssize(tables); ++i)
    StoreOffset(4 * i - size_, tables[i - 1], bytes + 4 * i);
  return -size_;
}

auto Prepender::Table(const reflection::Object& type, const void* old,
                      const Fields& fields) -> Position {
  std::optional<TableLayout> layout;
  Position copy = 0;
  if (old != nullptr) {
    layout.emplace(file_, Old(old));
    copy = CopyNewerFields(*layout, type);
  }
  const std::vector<Column>& columns = ColumnsOf(type);
  absl::InlinedVector<std::pair<const Column*, int64_t>, kUsualFields> present;
  int64_t size = 4;
  for (const Column& column : columns) {
    std::optional<int64_t> value;
    if (const Fields::Field* given = fields.Find(column.slot)) {
      value = given->second;
    } else if (const auto at =
                   layout ? layout->Field(column.id) : std::nullopt) {
      value = LoadUnsigned(file_, *at, column.width).value_or(0) +
              (column.is_offset ? *at : 0);
    }
    if (!value) continue;
    present.emplace_back(&column, *value);
    size += column.width;
  }
  const int widest = present.empty() ? 4 : std::max(present[0].first->width, 4);
  const Position start = Align(size, widest, -4);
  char* const table = Grow(size);

  // Its own size, the table's, and then each field's place.
  absl::InlinedVector<uint16_t, 2 + kUsualFields> vtable(2 + columns.size());
  int64_t offset = 4;
  for (const auto& [column, value] : present) {
    vtable[2 + column->id] = offset;
    if (column->is_offset) {
      StoreOffset(start + offset, value, table + offset);
    } else {
      StoreInteger(value, column->width, table + offset);
    }
    offset += column->width;
  }
  if (layout && copy != 0) {
    size = copy - start + layout->end - layout->start;
    for (int id = columns.size(); id < layout->slots; ++id) {
      const std::optional<int64_t> field = layout->Field(id);
      vtable.push_back(field ? copy - start + *field - layout->start : 0);
    }
  }
  if (!Fits(size, 2, /*is_signed=*/false)) status_.Update(TooLarge());
  vtable[0] = 2 * vtable.size();
  vtable[1] = size;

  const absl::string_view bytes(reinterpret_cast<const char*>(vtable.data()),
                                2 * vtable.size());
  const auto [shared, is_new] =
      vtables_.try_emplace(bytes, start - std::ssize(bytes));
  StoreInteger(start - shared->second, 4, table);
  if (is_new) Prepend(bytes);
  return start;
}

absl::StatusOr<std::string> Prepender::Finish(Position root, int alignment) && {
  const Position start = Align(8, alignment);
  Prepend(fb::ModelIdentifier());
  StoreOffset(start, root, Grow(4));
  TSHAPE_RETURN_IF_ERROR(status_);
  room_.erase(0, room_.size() - size_);
  return std::move(room_);
}

auto Prepender::ColumnsOf(const reflection::Object& type)
    -> const std::vector<Column>& {
  std::vector<Column>& columns = columns_[&type];
  if (!columns.empty()) return columns;
  for (const reflection::Field* field : *type.fields()) {
    const reflection::BaseType base = field->type()->base_type();
    columns.push_back({field->id(), field->offset(),
                       static_cast<int>(flatbuffers::GetTypeSize(base)),
                       !flatbuffers::IsScalar(base)});
  }
  std::ranges::stable_sort(columns, std::greater(), &Column::width);
  return columns;
}

auto Prepender::Align(int64_t size, int alignment, int64_t phase) -> Position {
  Grow((-size_ - size - phase) & (alignment - 1));
  return -size_ - size;
}

auto Prepender::Prepend(absl::string_view bytes) -> Position {
  std::ranges::copy(bytes, Grow(std::ssize(bytes)));
  return -size_;
}

auto Prepender::Vector(absl::string_view elements, int64_t count, int alignment)
    -> Position {
  Align(elements.size(), alignment);
  Prepend(elements);
  StoreInteger(count, 4, Grow(4));
  return -size_;
}

char* Prepender::Grow(int64_t size) {
  size_ += size;
  if (size_ > std::ssize(room_)) room_.insert(0, size_, '\0');
  return room_.data() + room_.size() - size_;
}

// `at` is the position of `destination`.
void Prepender::StoreOffset(Position at, Position target, char* destination) {
  if (target - at > std::numeric_limits<int32_t>::max())
    status_.Update(TooLarge());
  StoreInteger(target - at, 4, destination);
}

// Returns the position of a copy of `old`, or 0 if none is needed.
auto Prepender::CopyNewerFields(const TableLayout& old,
                                const reflection::Object& type) -> Position {
  const absl::StatusOr<NewerFields::Plan> plan =
      newer_fields_.PlanCopy(old, type);
  status_.Update(plan.status());
  if (!plan.ok() || plan->end == plan->begin) return 0;
  std::string bytes(file_.substr(plan->begin, plan->end - plan->begin));
  const int64_t distance =
      Align(bytes.size(), kDataAlignment, plan->begin) - plan->begin;
  for (const int64_t field : plan->offsets) {
    StoreOffset(field + distance,
                field + LoadUnsigned(file_, field, 4).value_or(0),
                &bytes[field - plan->begin]);
  }
  Prepend(bytes);
  return old.start + distance;
}

}  // namespace tshape::tflite
