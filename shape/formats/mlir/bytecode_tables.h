#ifndef SHAPE_FORMATS_MLIR_BYTECODE_TABLES_H_
#define SHAPE_FORMATS_MLIR_BYTECODE_TABLES_H_

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/formats/mlir/byte_reader.h"

// The sections of a file of bytecode, cut into their entries. See
// https://mlir.llvm.org/docs/BytecodeFormat.
namespace tshape::mlir {

inline constexpr absl::string_view kBytecodeMark = "ML\xefR";

// The first version of the format that has each.
enum BytecodeVersion : uint8_t {
  kDialectVersions = 1,
  kRegionSections = 2,
  kUseListOrders = 3,
  kOptionalLocations = 4,
  kProperties = 5,
  kNativeSegmentSizes = 6,
  kNewestBytecode = kNativeSegmentSizes,
};

enum class Section : uint8_t {
  kStrings,
  kDialects,
  kEntries,
  kEntrySizes,
  kOperations,
  kResources,
  kResourceSizes,
  kDialectVersion,
  kProperties,
};

// What an operation has, as the bits of one byte.
enum OperationPart : uint8_t {
  kHasAttributes = 1,
  kHasResults = 2,
  kHasOperands = 4,
  kHasSuccessors = 8,
  kHasRegions = 16,
  kHasUseListOrders = 32,
  kHasProperties = 64,
};

// An attribute or a type, undecoded.
struct Encoded {
  // Empty if `bytes` are its text.
  absl::string_view dialect;
  absl::string_view bytes;
};

struct OperationName {
  absl::string_view dialect;
  absl::string_view name;
  // Whether the writer knew the operator. If not, its properties are one
  // dictionary.
  bool was_registered;
};

struct BytecodeTables {
  absl::string_view file;
  int version = 0;
  std::vector<absl::string_view> strings;
  std::vector<OperationName> operation_names;
  std::vector<Encoded> attributes;
  std::vector<Encoded> types;
  std::vector<absl::string_view> properties;
  // The data of each resource of a dialect; empty if the file lacks it.
  std::vector<absl::string_view> resources;
  absl::string_view operations;
};

// Reads no attribute's bytes, and so no weight.
absl::StatusOr<BytecodeTables> ReadTables(absl::string_view file);

// The content of the section that comes next in `in`, a part of `file`.
absl::string_view ReadSection(ByteReader& in, Section expected,
                              absl::string_view file);

// An error that starts with the offset of `position` in `file`.
absl::Status ErrorAtByte(absl::string_view file, const char* position,
                         absl::string_view message);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_BYTECODE_TABLES_H_
