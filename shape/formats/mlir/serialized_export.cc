#include "shape/formats/mlir/serialized_export.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/formats/mlir/bytecode_tables.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/formats/tflite/bytes.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {
namespace {

// Fields of the table Exported. Since April 2026 it may give its arguments as
// indices into a list of distinct ones.
constexpr int kArguments = 3;
constexpr int kModule = 13;
constexpr int kKeptArguments = 15;
constexpr int kDistinctValues = 19;
constexpr int kArgumentIndices = 22;
// Of the table AbstractValue.
constexpr int kShape = 1;
constexpr int kDataType = 2;

constexpr int kOffsetBytes = 4;

using enum DataType;
constexpr DataType kDataTypes[] = {
    kBool,          kInt8,           kInt16,
    kInt32,         kInt64,          kUint8,
    kUint16,        kUint32,         kUint64,
    kFloat16,       kFloat32,        kFloat64,
    kComplex64,     kComplex128,     kBfloat16,
    kInt4,          kUint4,          kFloat8E4m3b11fnuz,
    kFloat8E4m3fn,  kFloat8E4m3fnuz, kFloat8E5m2,
    kFloat8E5m2fnuz};

// Reads a flatbuffer by positions, checking each. What is outside gives zeros.
class Flatbuffer {
 public:
  struct Vector {
    uint64_t start = 0;
    uint64_t size = 0;
  };

  explicit Flatbuffer(absl::string_view bytes) : bytes_(bytes) {}

  bool ok() const { return ok_; }

  uint64_t Load(uint64_t position, int width) {
    const std::optional<uint64_t> value =
        tflite::LoadUnsigned(bytes_, position, width);
    ok_ &= value.has_value();
    return value.value_or(0);
  }

  uint64_t Follow(uint64_t position) {
    return position + Load(position, kOffsetBytes);
  }

  // Zero if the table lacks it.
  uint64_t Field(uint64_t table, int field) {
    const uint64_t vtable =
        table - static_cast<int32_t>(Load(table, kOffsetBytes));
    const uint64_t slot = 4 + 2 * field;
    const uint64_t offset = slot < Load(vtable, 2) ? Load(vtable + slot, 2) : 0;
    return offset == 0 ? 0 : table + offset;
  }

  // That to which the offset at `position` leads. Empty for a position of 0.
  Vector VectorAt(uint64_t position, int width) {
    if (position == 0) return {};
    const uint64_t length = Follow(position);
    const Vector vector{length + kOffsetBytes, Load(length, kOffsetBytes)};
    ok_ &= vector.start + vector.size * width <= bytes_.size();
    return ok_ ? vector : Vector();
  }

  absl::string_view BytesAt(uint64_t position) {
    const Vector vector = VectorAt(position, 1);
    return bytes_.substr(vector.start, vector.size);
  }

 private:
  const absl::string_view bytes_;
  bool ok_ = true;
};

absl::Status Damaged() {
  return absl::InvalidArgumentError(
      "the list of the exported function's arguments is damaged");
}

// The table of each argument. Nothing if an index is out of range.
std::optional<std::vector<uint64_t>> ArgumentTables(Flatbuffer& file) {
  const uint64_t root = file.Follow(0);
  const Flatbuffer::Vector indices =
      file.VectorAt(file.Field(root, kArgumentIndices), kOffsetBytes);
  const bool is_indexed = indices.size != 0;
  const Flatbuffer::Vector values =
      file.VectorAt(file.Field(root, is_indexed ? kDistinctValues : kArguments),
                    kOffsetBytes);
  std::vector<uint64_t> tables(is_indexed ? indices.size : values.size);
  for (size_t i = 0; i < tables.size(); ++i) {
    const uint64_t index =
        is_indexed ? file.Load(indices.start + i * kOffsetBytes, kOffsetBytes)
                   : i;
    if (index >= values.size) return std::nullopt;
    tables[i] = file.Follow(values.start + index * kOffsetBytes);
  }
  return tables;
}

}  // namespace

std::optional<absl::string_view> BytecodeIn(absl::string_view bytes) {
  if (bytes.starts_with(kBytecodeMark)) return bytes;
  Flatbuffer file(bytes);
  const absl::string_view module =
      file.BytesAt(file.Field(file.Follow(0), kModule));
  if (file.ok() && module.starts_with(kBytecodeMark)) return module;
  return std::nullopt;
}

absl::StatusOr<const Exported*> ReadExported(absl::string_view bytes,
                                             Pool& pool) {
  Flatbuffer file(bytes);
  const std::optional<std::vector<uint64_t>> tables = ArgumentTables(file);
  if (!tables) return Damaged();
  // Arguments may share their shapes, and shapes their sizes.
  int64_t budget = limits::kFlatbufferAllowance +
                   limits::kFlatbufferExpansion * std::ssize(bytes);
  const auto arguments = pool.NewArray<Exported::Argument>(tables->size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    const uint64_t field = file.Field((*tables)[i], kDataType);
    const uint64_t dtype = field == 0 ? 0 : file.Load(field, 1);
    const Flatbuffer::Vector shape =
        file.VectorAt(file.Field((*tables)[i], kShape), kOffsetBytes);
    if (shape.size > limits::kRank || budget < 0) return Damaged();
    const auto texts = pool.NewArray<absl::string_view>(shape.size);
    const auto sizes = pool.NewArray<int64_t>(shape.size);
    for (size_t axis = 0; axis < sizes.size() && budget >= 0; ++axis) {
      texts[axis] = file.BytesAt(shape.start + axis * kOffsetBytes);
      budget -= 1 + std::ssize(texts[axis]);
      if (!absl::SimpleAtoi(texts[axis], &sizes[axis]) || sizes[axis] < 0)
        sizes[axis] = -1;
    }
    const Type type{
        .kind = Type::Kind::kTensor,
        .dtype = dtype < std::size(kDataTypes) ? kDataTypes[dtype] : kUnknown,
        .ranked = true,
        .sizes = sizes};
    arguments[i] = {pool.New(type), texts};
  }

  constexpr int kIndexBytes = 2;
  const Flatbuffer::Vector kept =
      file.VectorAt(file.Field(file.Follow(0), kKeptArguments), kIndexBytes);
  for (size_t i = 0; i < kept.size; ++i) {
    const uint64_t index = file.Load(kept.start + i * kIndexBytes, kIndexBytes);
    if (index >= arguments.size() || arguments[index].is_kept) return Damaged();
    arguments[index].is_kept = true;
  }
  if (!file.ok() || budget < 0) return Damaged();
  return pool.New(Exported{arguments, kept.size});
}

}  // namespace tshape::mlir
