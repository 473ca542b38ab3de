#include "shape/formats/mlir/bytecode.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/checkpoint.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/core/status_macros.h"
#include "shape/formats/mlir/byte_reader.h"
#include "shape/formats/mlir/bytecode_tables.h"
#include "shape/formats/mlir/decoder.h"
#include "shape/formats/mlir/op_layouts.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/formats/mlir/value_names.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {
namespace {

using Kind = Attr::Kind;

// No operator's name is near this, and every operation may have one name.
constexpr size_t kLongestName = 1024;

// VHLO has no optional attribute, and writes the type `none` for an absent one.
bool IsAbsent(const Attr& attribute) {
  return attribute.kind == Kind::kType && attribute.type->text == "none";
}

// Numbers are the only content of an operation's properties.
size_t CountNumbers(absl::string_view bytes, size_t most) {
  size_t count = 0;
  for (ByteReader in(bytes); !in.AtEnd() && count <= most; ++count) in.Varint();
  return count;
}

// The order in which MLIR keeps the uses of a value has no meaning.
void SkipUseListOrders(ByteReader& in, size_t value_count) {
  for (size_t count = value_count > 1 ? in.Count() : 1; count > 0; --count) {
    if (value_count > 1) in.Varint();
    for (size_t uses = in.Checked(in.FlaggedVarint().value); uses > 0; --uses)
      in.Varint();
  }
}

class BytecodeReader {
 public:
  explicit BytecodeReader(const BytecodeTables& tables)
      : tables_(tables),
        module_{.source = tables.file, .is_bytecode = true},
        operators_(tables.operation_names.size()),
        has_vhlo_(std::ranges::count(tables.operation_names, "vhlo",
                                     &OperationName::dialect) != 0) {}

  absl::StatusOr<Module> Read() && {
    ByteReader in(tables_.operations);
    module_.operations = ReadBlock(in, nullptr).operations;
    CheckEnd(in);
    TSHAPE_RETURN_IF_ERROR(decoder_.status());
    NameValues(module_);
    return std::move(module_);
  }

 private:
  struct Name {
    absl::string_view text;
    int32_t index;
  };

  struct Operator {
    Name name;
    std::vector<Layout> layouts;
    bool is_vhlo;
    bool was_registered;
  };

  using ArgumentNames = std::vector<absl::string_view>;

  bool ok(const ByteReader& in) const { return in.ok() && decoder_.ok(); }

  void CheckEnd(const ByteReader& in) {
    if (!in.ok() || !in.AtEnd())
      decoder_.Fail(in.position(), "an operation is truncated or damaged");
  }

  // ---- Operators and their attributes.

  Name Intern(const std::string& text) {
    if (const auto found = names_.find(text); found != names_.end())
      return {found->first, found->second};
    const Name name{module_.lasting->CopyText(text), module_.name_count++};
    names_[name.text] = name.index;
    return name;
  }

  // Null if there is none.
  const Operator* OperatorAt(uint64_t index) {
    if (index >= operators_.size()) return nullptr;
    if (operators_[index]) return &*operators_[index];
    const auto& [dialect, name, was_registered] =
        tables_.operation_names[index];
    if (dialect.size() + name.size() > kLongestName) return nullptr;
    std::vector<Layout> layouts = LayoutsOf(dialect, name);
    const bool is_vhlo = dialect == "vhlo";
    const Name full =
        Intern(is_vhlo && !layouts.empty() ? UpgradedName(name)
                                           : absl::StrCat(dialect, ".", name));
    return &operators_[index].emplace(
        Operator{full, std::move(layouts), is_vhlo, was_registered});
  }

  void Add(const Operator& op, const Attr& value, absl::string_view name) {
    if (name.empty() || (op.is_vhlo && IsAbsent(value))) return;
    attributes_.push_back(value);
    attributes_.back().name = name;
  }

  void AddDictionary(const Operator& op, uint64_t index) {
    for (const Attr& item : decoder_.AttributeAt(index).items) {
      absl::string_view name = item.name;
      if (!op.layouts.empty()) {
        const std::vector<Field>& fields = op.layouts[0].fields;
        const auto field = std::ranges::find(fields, name, &Field::name);
        if (field != fields.end()) name = field->new_name;
      }
      Add(op, item, name);
    }
  }

  bool Fits(const Layout& layout, absl::string_view properties) const {
    const size_t count = CountNumbers(properties, layout.fields.size());
    return layout.has_segments ? tables_.version >= kNativeSegmentSizes &&
                                     count > layout.fields.size()
                               : count == layout.fields.size();
  }

  // Returns whether their layout is known.
  bool AddProperties(const Operator& op, absl::string_view properties) {
    ByteReader in(properties);
    if (!op.was_registered) {
      AddDictionary(op, in.Varint());
      return true;
    }
    const auto layout = std::ranges::find_if(
        op.layouts, [&](const Layout& one) { return Fits(one, properties); });
    if (layout == op.layouts.end()) return false;
    for (const Field& field : layout->fields) {
      const auto [index, is_present] =
          field.is_optional ? in.FlaggedVarint() : Flagged{in.Varint(), true};
      if (is_present) Add(op, decoder_.AttributeAt(index), field.new_name);
    }
    return in.ok();
  }

  void ReadAttributes(const Operator& op, uint8_t parts, ByteReader& in,
                      Operation& operation) {
    attributes_.clear();
    if ((parts & kHasAttributes) != 0) AddDictionary(op, in.Varint());
    bool is_understood = true;
    if ((parts & kHasProperties) != 0) {
      const uint64_t index = in.Varint();
      if (index >= tables_.properties.size()) return in.Fail();
      is_understood = AddProperties(op, tables_.properties[index]);
    }
    for (const Attr& attribute : attributes_) {
      is_understood &=
          attribute.kind != Kind::kUnknown || IsAnnotation(attribute.name);
    }
    operation.attributes = pool_.Copy(attributes_);

    // These give the module its structure, and have no rule to mislead.
    is_understood |= op.name.text == "builtin.module" ||
                     op.name.text.starts_with("vhlo.") ||
                     (op.name.text == "func.func" && !attributes_.empty());
    const Name name = is_understood
                          ? op.name
                          : Intern(absl::StrCat(op.name.text, kNotUnderstood));
    operation.name = name.text;
    operation.name_index = name.index;
  }

  // As the parser does, for JAX gives an argument's name as its location.
  void AddArgumentNames(const ArgumentNames& names, Operation& function) {
    if (std::ranges::all_of(names, &absl::string_view::empty)) return;
    const Attr* written = FindAttr(function.attributes, "arg_attrs");
    const absl::Span<Attr> arguments = pool_.NewArray<Attr>(names.size());
    for (size_t i = 0; i < names.size(); ++i) {
      attributes_.clear();
      if (written != nullptr && i < written->items.size()) {
        attributes_.assign(written->items[i].items.begin(),
                           written->items[i].items.end());
      }
      if (!names[i].empty()) attributes_.push_back(LocationAttr(names[i]));
      arguments[i] = {.kind = Kind::kDictionary,
                      .items = pool_.Copy(attributes_)};
    }
    attributes_.assign(
        1, {.kind = Kind::kList, .name = "arg_attrs", .items = arguments});
    std::ranges::remove_copy(function.attributes,
                             std::back_inserter(attributes_), "arg_attrs",
                             &Attr::name);
    function.attributes = pool_.Copy(attributes_);
  }

  // ---- Values.

  ValueId Define(const Type* type, ByteReader& in) {
    if (next_ == end_) {
      in.Fail();
      return 0;
    }
    module_.values[visible_[next_]].type = type;
    return visible_[next_++];
  }

  ValueId Use(ByteReader& in) {
    const uint64_t number = in.Varint();
    if (number < visible_.size() - first_) return visible_[first_ + number];
    in.Fail();
    return 0;
  }

  // Where other dialects stand among VHLO, a cast only respells a type.
  bool IsRespelling(const Operation& operation) const {
    if (!has_vhlo_ || operation.name != "builtin.unrealized_conversion_cast" ||
        operation.operands.size() != 1 || operation.results.size() != 1 ||
        !operation.regions.empty()) {
      return false;
    }
    const Type* from = module_.values[operation.operands[0]].type;
    const Type* to = module_.values[operation.results[0]].type;
    return from != nullptr && from->kind == to->kind &&
           from->dtype == to->dtype && from->ranked == to->ranked &&
           from->sizes == to->sizes;
  }

  // ---- Operations, blocks and regions.

  Operation ReadOperation(ByteReader& in) {
    Checkpoint();
    Operation operation{.position = in.position()};
    const int32_t number = ++operation_count_;
    const Operator* op = OperatorAt(in.Varint());
    if (op == nullptr) {
      in.Fail();
      return operation;
    }
    const uint8_t parts = in.Byte();
    operation.source_name = decoder_.NameInLocationAt(in.Varint());
    ReadAttributes(*op, parts, in, operation);

    const auto new_values = [&](OperationPart part) {
      return pool_.NewArray<ValueId>((parts & part) != 0 ? in.Count() : 0);
    };
    const absl::Span<ValueId> results = new_values(kHasResults);
    for (ValueId& result : results)
      result = Define(decoder_.TypeAt(in.Varint()), in);
    operation.results = results;
    if (results.empty()) operation.line = number;
    const absl::Span<ValueId> operands = new_values(kHasOperands);
    for (ValueId& operand : operands) operand = Use(in);
    operation.operands = operands;

    if ((parts & kHasSuccessors) != 0) {
      for (size_t count = in.Count(); count > 0; --count) in.Varint();
    }
    if ((parts & kHasUseListOrders) != 0) SkipUseListOrders(in, results.size());
    if ((parts & kHasRegions) != 0) ReadRegions(in, operation);
    return operation;
  }

  // Values are numbered anew inside an operation that uses none from outside.
  void ReadRegions(ByteReader& in, Operation& operation) {
    if (depth_ == limits::kNesting) {
      return decoder_.Fail(
          in.position(),
          absl::StrCat("the nesting is past the limit of ", limits::kNesting));
    }
    const auto [count, is_isolated] = in.FlaggedVarint();
    const bool has_section = is_isolated && tables_.version >= kRegionSections;
    ByteReader section(
        has_section ? ReadSection(in, Section::kOperations, tables_.file) : "");
    ByteReader& from = has_section && in.ok() ? section : in;
    const size_t outer_first =
        std::exchange(first_, is_isolated ? visible_.size() : first_);
    const bool is_function = operation.name == "func.func";
    ArgumentNames names;
    absl::InlinedVector<Region, 2> regions;
    ++depth_;
    while (regions.size() < count && ok(from)) {
      regions.push_back(
          ReadRegion(from, is_function && regions.empty() ? &names : nullptr));
    }
    --depth_;
    first_ = outer_first;
    if (&from == &section) CheckEnd(section);
    operation.regions = pool_.Copy(regions);
    AddArgumentNames(names, operation);
  }

  Region ReadRegion(ByteReader& in, ArgumentNames* names) {
    const size_t block_count = in.Count();
    if (block_count == 0) return {};
    // Each value takes a byte for its type.
    const size_t value_count = in.Count();
    const size_t total = module_.values.size() + value_count;
    if (total > tables_.operations.size()) in.Fail();
    if (total > limits::kTensors) {
      decoder_.Fail(in.position(),
                    absl::StrCat("the number of values is past the limit of ",
                                 limits::kTensors));
    }
    if (!ok(in)) return {};
    const size_t start = visible_.size();
    for (size_t id = module_.values.size(); id < total; ++id)
      visible_.push_back(static_cast<ValueId>(id));
    module_.values.resize(total);
    const size_t outer_next = std::exchange(next_, start);
    const size_t outer_end = std::exchange(end_, visible_.size());

    absl::InlinedVector<Block, 1> blocks;
    while (blocks.size() < block_count && ok(in))
      blocks.push_back(ReadBlock(in, blocks.empty() ? names : nullptr));
    if (next_ != end_) in.Fail();
    next_ = outer_next;
    end_ = outer_end;
    visible_.resize(start);
    return {pool_.Copy(blocks)};
  }

  absl::Span<const ValueId> ReadArguments(ByteReader& in,
                                          ArgumentNames* names) {
    const absl::Span<ValueId> arguments = pool_.NewArray<ValueId>(in.Count());
    for (ValueId& argument : arguments) {
      const auto [type, has_location] = tables_.version >= kOptionalLocations
                                            ? in.FlaggedVarint()
                                            : Flagged{in.Varint(), true};
      argument = Define(decoder_.TypeAt(type), in);
      const uint64_t location = has_location ? in.Varint() : 0;
      if (names != nullptr)
        names->push_back(has_location ? decoder_.NameInLocationAt(location)
                                      : "");
    }
    if (tables_.version >= kUseListOrders && in.Byte() != 0)
      SkipUseListOrders(in, arguments.size());
    return arguments;
  }

  Block ReadBlock(ByteReader& in, ArgumentNames* names) {
    const auto [count, has_arguments] = in.FlaggedVarint();
    Block block;
    if (has_arguments) block.arguments = ReadArguments(in, names);
    absl::InlinedVector<const Operation*, 8> operations;
    for (size_t left = in.Checked(count); left > 0; --left) {
      const Operation operation = ReadOperation(in);
      if (!ok(in)) return {};
      if (IsRespelling(operation)) {
        visible_[next_ - 1] = operation.operands[0];
      } else {
        operations.push_back(pool_.New(operation));
      }
    }
    block.operations = pool_.Copy(operations);
    return block;
  }

  const BytecodeTables& tables_;
  Module module_;
  Pool& pool_ = *module_.pool;
  Decoder decoder_{tables_, module_};
  std::vector<std::optional<Operator>> operators_;
  HashMap<absl::string_view, int32_t> names_;
  const bool has_vhlo_;
  int depth_ = 0;
  int32_t operation_count_ = 0;
  // Of the operation that is being read.
  std::vector<Attr> attributes_;

  // The values of the regions that are open, defined or not. The file numbers
  // them from `first_`. The innermost has yet to define [next_, end_).
  std::vector<ValueId> visible_;
  size_t first_ = 0;
  size_t next_ = 0;
  size_t end_ = 0;
};

}  // namespace

absl::StatusOr<Module> ReadBytecode(absl::string_view bytes) {
  TSHAPE_ASSIGN_OR_RETURN(const BytecodeTables tables, ReadTables(bytes));
  return BytecodeReader(tables).Read();
}

}  // namespace tshape::mlir
