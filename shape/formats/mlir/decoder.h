#ifndef SHAPE_FORMATS_MLIR_DECODER_H_
#define SHAPE_FORMATS_MLIR_DECODER_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/formats/mlir/byte_reader.h"
#include "shape/formats/mlir/bytecode_tables.h"
#include "shape/formats/mlir/encodings.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {

// Decodes the types, attributes and locations of bytecode, each when it is
// first asked for. After the first failure, what it returns is harmless.
// The types are in decoder_types.cc.
class Decoder {
 public:
  // What it returns lives in the module's pools.
  Decoder(const BytecodeTables& tables, const Module& module);

  // Each takes an index into its table, and fails if that is out of range.

  // Never null. One that is newer than we know is of the kind kOther.
  const Type* TypeAt(uint64_t index);
  // One that is newer than we know is of the kind kUnknown.
  const Attr& AttributeAt(uint64_t index);
  // The name that NameInLocation() would find in a location's text.
  absl::string_view NameInLocationAt(uint64_t index);

  // Many operations may share an attribute, and each is work for the builder.
  // So every use counts against a limit, in the characters that it would take
  // to write out at the least.
  void Spend(int64_t characters);

  void Fail(const char* position, absl::string_view message);
  bool ok() const { return status_.ok(); }
  const absl::Status& status() const { return status_; }

 private:
  template <typename T>
  struct Decoded {
    const T* value = nullptr;
    int64_t cost = 0;
  };

  template <typename T>
  const T* Find(uint64_t index, absl::Span<const Encoded> table,
                std::vector<Decoded<T>>& decoded, Pool& pool,
                T (Decoder::*decode)(absl::string_view dialect, ByteReader&));

  Type DecodeType(absl::string_view dialect, ByteReader& in);
  Type DecodeQuantized(ByteReader& in);
  Type DecodeTensor(TypeForm form, ByteReader& in);
  const int64_t* BoundsOf(const Attr& encoding, absl::Span<const int64_t> sizes,
                          ByteReader& in);
  void DecodeTypes(ByteReader& in, std::vector<const Type*>& types);

  Attr DecodeAttribute(absl::string_view dialect, ByteReader& in);
  Attr Decode(const AttributeEncoding& encoding, ByteReader& in);
  Attr ParseAttribute(absl::string_view text);
  Attr DecodeNumber(AttributeForm form, ByteReader& in);
  Attr DecodeString(ByteReader& in);
  Attr DecodeNestedSymbol(ByteReader& in);
  Attr DecodeList(ByteReader& in);
  Attr DecodeDictionary(ByteReader& in);
  Attr DecodeArray(ByteReader& in);
  Attr DecodeElements(AttributeForm form, ByteReader& in);
  Attr DecodeStruct(absl::string_view fields, ByteReader in);
  Attr DecodeField(char kind, ByteReader& in);
  absl::Span<Attr> NewItems(size_t count);

  absl::string_view FindName(uint64_t location, int& steps);

  const BytecodeTables& tables_;
  const Module& module_;
  absl::Status status_;
  const int64_t budget_;
  int64_t spent_ = 0;
  int depth_ = 0;
  std::vector<Decoded<Type>> types_;
  std::vector<Decoded<Attr>> attributes_;
  std::vector<std::optional<absl::string_view>> location_names_;
};

// The bytes of its elements, if it is an attribute that has them; else empty.
absl::string_view ElementsIn(const Encoded& attribute);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_DECODER_H_
