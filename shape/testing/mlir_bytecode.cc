#include "shape/testing/mlir_bytecode.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/sizes.h"
#include "shape/formats/mlir/bytecode_tables.h"
#include "shape/formats/mlir/encodings.h"
#include "shape/formats/mlir/locations.h"
#include "shape/formats/mlir/op_layouts.h"
#include "shape/formats/mlir/parser.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/formats/tflite/bytes.h"
#include "shape/graph/constant.h"
#include "shape/mlir_types/parser.h"

namespace tshape {
namespace mlir {
namespace {

using Kind = Attr::Kind;

// Of a constant; more are written as zeros.
constexpr int64_t kMostElements = 1 << 12;

constexpr Type kInt64{.kind = Type::Kind::kElement, .dtype = DataType::kInt64};
constexpr Type kFloat64{.kind = Type::Kind::kElement,
                        .dtype = DataType::kFloat64};
constexpr Type kNone{.text = "none"};

std::string Varint(uint64_t value) {
  const int further = (std::max<int>(std::bit_width(value), 1) - 1) / 7;
  std::string bytes(further < 8 ? 0 : 1, '\0');
  tflite::AppendInteger(further < 8 ? (2 * value + 1) << further : value,
                        std::min(further + 1, 8), bytes);
  return bytes;
}

std::string Flagged(uint64_t value, bool flag) {
  return Varint(2 * value + flag);
}

std::string Signed(int64_t value) {
  return Varint(static_cast<uint64_t>(value) << 1 ^ value >> 63);
}

std::string Blob(absl::string_view bytes) {
  return absl::StrCat(Varint(bytes.size()), bytes);
}

std::string SectionOf(Section section, absl::string_view bytes) {
  return static_cast<char>(section) + Blob(bytes);
}

template <typename Range, typename Write>
std::string List(const Range& items, Write write) {
  std::string bytes = Varint(std::size(items));
  for (const auto& item : items) bytes += write(item);
  return bytes;
}

std::string Sizes(absl::Span<const int64_t> sizes) {
  return List(sizes, [](int64_t size) {
    return Signed(size < 0 ? std::numeric_limits<int64_t>::min() : size);
  });
}

std::string Pack(absl::Span<const int64_t> integers, DataType dtype) {
  std::string bytes;
  for (size_t i = 0; i < integers.size(); ++i) {
    if (dtype != DataType::kBool) {
      tflite::AppendInteger(integers[i], BitWidth(dtype) / 8, bytes);
      continue;
    }
    if (i % 8 == 0) bytes += '\0';
    bytes.back() = static_cast<char>(bytes.back() | (integers[i] & 1) << i % 8);
  }
  return bytes;
}

// Only integers keep their values.
std::string ElementsOf(const Attr& dense) {
  const Type& type = *dense.type;
  const int64_t count = CheckedProduct(type.sizes).value_or(-1);
  std::vector<int64_t> integers(std::clamp<int64_t>(count, 0, kMostElements));
  const Constant literals{type.dtype, Constant::Encoding::kLiterals, type.sizes,
                          dense.text};
  if (count == integers.size() &&
      literals.ReadIntegers(absl::MakeSpan(integers))) {
    return Pack(integers, type.dtype);
  }
  return std::string(count == 0 ? 0 : BitWidth(type.dtype) / 8, '\0');
}

template <typename T>
size_t IndexIn(std::vector<T>& table, const T& item) {
  const size_t index = std::ranges::find(table, item) - table.begin();
  if (index == table.size()) table.push_back(item);
  return index;
}

class Writer {
 public:
  Writer(const Module& module, const BytecodeForm& form)
      : module_(module),
        version_(form.version),
        dialect_(form.is_portable ? "vhlo" : "builtin") {}

  std::string Write() {
    const std::string operations =
        WriteBlock({.operations = module_.operations});
    std::string entries;
    std::string sizes = Varint(attributes_.size()) + Varint(types_.size());
    for (const std::vector<Entry>* table : {&attributes_, &types_}) {
      for (const auto& [dialect, bytes] : *table) {
        const std::string ended = dialect.empty() ? bytes + '\0' : bytes;
        sizes += Dialect(dialect.empty() ? "builtin" : dialect) + Varint(1) +
                 Flagged(ended.size(), !dialect.empty());
        entries += ended;
      }
    }
    std::string dialects = List(dialects_, [&](const std::string& name) {
      return FlaggedString(name, kDialectVersions, false);
    });
    if (version_ >= kOptionalLocations) dialects += Varint(operators_.size());
    for (const std::string& op : operators_) dialects += op;
    std::string strings = Varint(strings_.size());
    for (size_t i = strings_.size(); i > 0; --i)
      strings += Varint(strings_[i - 1].size() + 1);
    for (const std::string& string : strings_) strings += string + '\0';
    return absl::StrCat(
        kBytecodeMark, Varint(version_), std::string("test\0", 5),
        SectionOf(Section::kDialects, dialects),
        SectionOf(Section::kEntrySizes, sizes),
        SectionOf(Section::kEntries, entries),
        SectionOf(Section::kOperations, operations),
        SectionOf(Section::kStrings, strings),
        version_ < kProperties
            ? ""
            : SectionOf(Section::kProperties, List(properties_, Blob)));
  }

 private:
  // A dialect, which is empty for text, and the bytes.
  using Entry = std::pair<std::string, std::string>;

  // Each of these gives an index, as it is written.

  std::string String(absl::string_view text) {
    return Varint(IndexIn(strings_, std::string(text)));
  }

  std::string FlaggedString(absl::string_view text, int since, bool flag) {
    if (version_ < since) return String(text);
    return Flagged(IndexIn(strings_, std::string(text)), flag);
  }

  std::string Dialect(absl::string_view name) {
    return Varint(IndexIn(dialects_, std::string(name)));
  }

  std::string TypeOf(const Type* type) {
    return Varint(IndexIn(types_, EncodeType(*type)));
  }

  std::string AttributeOf(const Attr& attribute) {
    return Varint(IndexIn(attributes_, EncodeAttribute(attribute)));
  }

  std::string LocationOf(absl::string_view name) {
    const auto add = [&](const std::string& bytes) {
      return Varint(IndexIn(attributes_, Entry("builtin", bytes)));
    };
    std::string unknown = add(Varint(kUnknownLocation));
    if (name.empty()) return unknown;
    return add(Varint(kNameLocation) +
               AttributeOf({.kind = Kind::kString, .text = name}) + unknown);
  }

  // ---- Types and attributes.

  Entry As(TypeForm form, const std::string& content) const {
    const absl::Span<const TypeEncoding> rows = TypeEncodingsOf(dialect_);
    const auto* row = std::ranges::find(rows, form, &TypeEncoding::form);
    return {dialect_, Varint(row->code) + content};
  }

  // In the builtin dialect, if that alone has the form.
  Entry As(AttributeForm form, const std::string& content) const {
    for (const std::string& dialect : {dialect_, std::string("builtin")}) {
      for (const AttributeEncoding& row : AttributeEncodingsOf(dialect)) {
        if (row.form == form) return {dialect, Varint(row.code) + content};
      }
    }
    return {};
  }

  Entry EncodeElement(DataType dtype, absl::string_view text) const {
    for (const TypeEncoding& row : TypeEncodingsOf(dialect_)) {
      const bool is_plain = dtype != DataType::kUnknown && row.text.empty();
      if (row.dtype == dtype &&
          (is_plain || (!text.empty() && row.text == text)))
        return {dialect_, Varint(row.code)};
    }
    if (!IsInteger(dtype) || dialect_ != "builtin")
      return {"", std::string(text)};
    return As(TypeForm::kInteger,
              Varint(4 * BitWidth(dtype) + (IsSignedInteger(dtype) ? 0 : 2)));
  }

  Entry EncodeTensor(const Type& type) {
    const std::string element = Varint(IndexIn(
        types_, type.is_quantized ? Entry("", type.element)
                                  : EncodeElement(type.dtype, type.element)));
    if (!type.ranked) return As(TypeForm::kUnrankedTensor, element);
    if (type.bounds == nullptr)
      return As(TypeForm::kTensor, Sizes(type.sizes) + element);
    const auto rows = AttributeEncodingsOf("vhlo");
    const auto* row =
        std::ranges::find(rows, "bounds:I", &AttributeEncoding::words);
    const Entry bounds(
        "vhlo", Varint(row->code) + Sizes({type.bounds, type.sizes.size()}));
    return As(TypeForm::kEncodedTensor, Varint(IndexIn(attributes_, bounds)) +
                                            Sizes(type.sizes) + element);
  }

  Entry EncodeType(const Type& type) {
    const auto write = [&](const Type* part) { return TypeOf(part); };
    if (type.kind == Type::Kind::kTensor) return EncodeTensor(type);
    if (type.kind == Type::Kind::kTuple)
      return As(TypeForm::kTuple, List(type.parts, write));
    if (type.kind != Type::Kind::kFunction)
      return EncodeElement(type.dtype, type.text);
    const std::string inputs = List(type.inputs(), write);
    return As(TypeForm::kFunction, inputs + List(type.results(), write));
  }

  Entry EncodeString(absl::string_view text) {
    for (const AttributeEncoding& row : AttributeEncodingsOf(dialect_)) {
      const std::vector<absl::string_view> words =
          absl::StrSplit(row.words, ' ');
      const auto word = std::ranges::find(words, text);
      if (row.form == AttributeForm::kEnumerator && word != words.end())
        return {dialect_, Varint(row.code) + Varint(word - words.begin())};
    }
    return As(AttributeForm::kString, String(text));
  }

  Entry EncodeList(absl::Span<const Attr> items) {
    std::vector<int64_t> integers;
    for (const Attr& item : items) {
      if (item.kind == Kind::kInteger) integers.push_back(item.integer);
    }
    if (items.empty() || integers.size() != items.size()) {
      return As(AttributeForm::kList, List(items, [&](const Attr& item) {
                  return AttributeOf(item);
                }));
    }
    const int64_t count = std::ssize(integers);
    const std::string blob = Blob(Pack(integers, DataType::kInt64));
    if (dialect_ == "builtin")
      return As(AttributeForm::kArray, TypeOf(&kInt64) + Varint(count) + blob);
    const Type vector{.kind = Type::Kind::kTensor,
                      .dtype = DataType::kInt64,
                      .ranked = true,
                      .sizes = {&count, 1}};
    return As(AttributeForm::kDense, TypeOf(&vector) + blob);
  }

  Entry EncodeAttribute(const Attr& attribute) {
    const Attr text{.kind = Kind::kString, .text = attribute.text};
    switch (attribute.kind) {
      case Kind::kUnit:
        return As(AttributeForm::kUnit, "");
      case Kind::kInteger:
        return As(AttributeForm::kInteger,
                  TypeOf(&kInt64) + Signed(attribute.integer));
      case Kind::kFloat:
        return As(AttributeForm::kFloat,
                  TypeOf(&kFloat64) +
                      Signed(std::bit_cast<int64_t>(attribute.number)));
      case Kind::kString:
        return EncodeString(attribute.text);
      case Kind::kSymbol:
        return As(AttributeForm::kSymbol, AttributeOf(text));
      case Kind::kType:
        return As(AttributeForm::kType, TypeOf(attribute.type));
      case Kind::kList:
        return EncodeList(attribute.items);
      case Kind::kDictionary:
        return As(AttributeForm::kDictionary,
                  List(attribute.items, [&](const Attr& item) {
                    const std::string key =
                        AttributeOf({.kind = Kind::kString, .text = item.name});
                    return key + AttributeOf(item);
                  }));
      case Kind::kDense:
        return As(AttributeForm::kDense,
                  TypeOf(attribute.type) + Blob(ElementsOf(attribute)));
      default:
        return {"", absl::StrCat("<", attribute.text, ">")};
    }
  }

  // ---- Operations.

  // Moves the fields of `layout` out of `attributes`, and gives their indices.
  // Without properties they stay, under the layout's names.
  std::string TakeFields(const Layout& layout, std::vector<Attr>& attributes) {
    std::string bytes;
    for (const Field& field : layout.fields) {
      const auto found =
          std::ranges::find(attributes, field.new_name, &Attr::name);
      const bool is_present = found != attributes.end();
      if (is_present) found->name = field.name;
      if (version_ < kProperties) continue;
      const size_t index = IndexIn(
          attributes_,
          EncodeAttribute(
              is_present ? *found : Attr{.kind = Kind::kType, .type = &kNone}));
      bytes += field.is_optional ? Flagged(index, is_present) : Varint(index);
      if (is_present) attributes.erase(found);
    }
    return bytes;
  }

  // Its name in the file, and its attributes as that dialect has them.
  std::pair<std::string, std::string> Spell(
      const Operation& operation, std::vector<Attr>& attributes) const {
    attributes.assign(operation.attributes.begin(), operation.attributes.end());
    std::pair<std::string, std::string> name =
        absl::StrSplit(operation.name, absl::MaxSplits('.', 1));
    if (dialect_ != "vhlo" ||
        (name.first != "stablehlo" && name.first != "func"))
      return name;
    for (const Attr& attribute : operation.attributes) {
      if (attribute.name.ends_with("dimension_numbers") ||
          attribute.name == "channel_handle") {
        std::ranges::copy(attribute.items, std::back_inserter(attributes));
        std::erase_if(attributes,
                      [&](const Attr& a) { return a.name == attribute.name; });
      }
    }
    const bool is_second = version_ == kNewestBytecode &&
                           !LayoutsOf("vhlo", name.second + "_v2").empty();
    return {"vhlo", name.second + (is_second ? "_v2" : "_v1")};
  }

  std::string WriteOperation(const Operation& operation) {
    std::vector<Attr> attributes;
    const auto [dialect, name] = Spell(operation, attributes);
    const std::vector<Layout> layouts = LayoutsOf(dialect, name);
    const std::string fields = layouts.empty() || layouts.back().has_segments
                                   ? ""
                                   : TakeFields(layouts.back(), attributes);
    uint8_t parts = 0;
    std::string bytes = LocationOf(NameInLocation(operation.location, module_));
    if (!attributes.empty()) {
      parts |= kHasAttributes;
      bytes += AttributeOf({.kind = Kind::kDictionary, .items = attributes});
    }
    if (!fields.empty()) {
      parts |= kHasProperties;
      bytes += Varint(IndexIn(properties_, fields));
    }
    if (!operation.results.empty()) {
      parts |= kHasResults;
      bytes += List(operation.results, [&](ValueId id) {
        return TypeOf(module_.values[id].type);
      });
    }
    if (!operation.operands.empty()) {
      parts |= kHasOperands;
      bytes += List(operation.operands,
                    [&](ValueId id) { return Varint(numbers_[id]); });
    }
    if (!operation.regions.empty()) {
      parts |= kHasRegions;
      bytes += WriteRegions(operation);
    }
    const std::string group = Dialect(dialect) + Varint(1);
    return Varint(IndexIn(operators_,
                          group + FlaggedString(name, kProperties, true))) +
           static_cast<char>(parts) + bytes;
  }

  std::string WriteRegions(const Operation& operation) {
    const bool is_isolated = operation.name == "func.func";
    const size_t outer = next_number_;
    std::string bytes;
    for (const Region& region : operation.regions) {
      const size_t first = next_number_ = is_isolated ? 0 : outer;
      for (const Block& block : region.blocks) {
        for (const ValueId id : block.arguments) numbers_[id] = next_number_++;
        for (const Operation* inner : block.operations) {
          for (const ValueId id : inner->results) numbers_[id] = next_number_++;
        }
      }
      bytes += Varint(region.blocks.size());
      if (!region.blocks.empty()) bytes += Varint(next_number_ - first);
      for (const Block& block : region.blocks) bytes += WriteBlock(block);
    }
    next_number_ = outer;
    if (is_isolated && version_ >= kRegionSections)
      bytes = SectionOf(Section::kOperations, bytes);
    return Flagged(operation.regions.size(), is_isolated) + bytes;
  }

  std::string WriteBlock(const Block& block) {
    std::string bytes =
        Flagged(block.operations.size(), !block.arguments.empty());
    if (!block.arguments.empty()) {
      bytes += List(block.arguments, [&](ValueId id) {
        const size_t type =
            IndexIn(types_, EncodeType(*module_.values[id].type));
        return version_ >= kOptionalLocations ? Flagged(type, false)
                                              : Varint(type) + LocationOf("");
      });
      if (version_ >= kUseListOrders) bytes += '\0';
    }
    for (const Operation* operation : block.operations)
      bytes += WriteOperation(*operation);
    return bytes;
  }

  const Module& module_;
  const int version_;
  const std::string dialect_;
  std::vector<std::string> strings_;
  std::vector<std::string> dialects_;
  std::vector<std::string> operators_;
  std::vector<std::string> properties_;
  std::vector<Entry> attributes_;
  std::vector<Entry> types_;
  std::map<ValueId, size_t> numbers_;
  size_t next_number_ = 0;
};

}  // namespace
}  // namespace mlir

namespace {

// Appends the parts of a flatbuffer, each behind the offset that leads to it.
class FlatbufferWriter {
 public:
  static constexpr int kSlotBytes = 4;

  // Returns where its slots start. It has one for each of `fields`, in order.
  size_t Table(size_t offset, const std::vector<int>& fields) {
    const size_t vtable = bytes.size();
    Append(4 + 2 * (fields.back() + 1), 2);
    Append(kSlotBytes * (fields.size() + 1), 2);
    for (int field = 0; field <= fields.back(); ++field) {
      const size_t slot = std::ranges::find(fields, field) - fields.begin();
      Append(slot == fields.size() ? 0 : kSlotBytes * (slot + 1), 2);
    }
    return Vector(offset, bytes.size() - vtable,
                  std::string(kSlotBytes * fields.size(), '\0'));
  }

  // Returns where its content starts.
  size_t Vector(size_t offset, size_t count, absl::string_view content) {
    tflite::StoreInteger(bytes.size() - offset, kSlotBytes, &bytes[offset]);
    Append(count, kSlotBytes);
    bytes += content;
    return bytes.size() - content.size();
  }

  size_t Offsets(size_t offset, size_t count) {
    return Vector(offset, count, std::string(kSlotBytes * count, '\0'));
  }

  std::string bytes = std::string(kSlotBytes, '\0');

 private:
  void Append(uint64_t value, int width) {
    tflite::AppendInteger(value, width, bytes);
  }
};

}  // namespace

std::optional<std::string> ToBytecode(absl::string_view text,
                                      const BytecodeForm& form) {
  const absl::StatusOr<mlir::Module> module = mlir::Parser::Parse(text, text);
  if (!module.ok()) return std::nullopt;
  return mlir::Writer(*module, form).Write();
}

std::string ToSerializedExport(absl::string_view bytecode,
                               const std::vector<ExportedArgument>& arguments) {
  constexpr int kSlot = FlatbufferWriter::kSlotBytes;
  constexpr char kFloat32 = 10;
  FlatbufferWriter file;
  // The arguments, the module, and the positions of those that are kept.
  const size_t root = file.Table(0, {3, 13, 15});
  const size_t tables = file.Offsets(root, arguments.size());
  std::string kept;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::vector<std::string>& sizes = arguments[i].sizes;
    const size_t shape_and_type = file.Table(tables + kSlot * i, {1, 2});
    file.bytes[shape_and_type + kSlot] = kFloat32;
    const size_t texts = file.Offsets(shape_and_type, sizes.size());
    for (size_t axis = 0; axis < sizes.size(); ++axis)
      file.Vector(texts + kSlot * axis, sizes[axis].size(), sizes[axis]);
    if (arguments[i].is_kept) tflite::AppendInteger(i, 2, kept);
  }
  file.Vector(root + kSlot + kSlot, kept.size() / 2, kept);
  file.Vector(root + kSlot, bytecode.size(), bytecode);
  return file.bytes;
}

std::string AroundXlaCallModule(absl::string_view module,
                                absl::string_view attributes) {
  return absl::StrCat(
      R"(node { name: "x" op: "Placeholder"
                attr { key: "dtype" value { type: DT_FLOAT } } }
         node { name: "y" op: "XlaCallModule" input: "x"
                attr { key: "Tin" value { list { type: DT_FLOAT } } }
                attr { key: "Tout" value { list { type: DT_FLOAT } } }
                attr { key: "Sout" value { list { shape { dim { size: -1 } } } } }
                attr { key: "module" value { s: ")",
      absl::CEscape(module), R"(" } } )", attributes, " }");
}

}  // namespace tshape
