#ifndef SHAPE_FORMATS_MLIR_SYNTAX_H_
#define SHAPE_FORMATS_MLIR_SYNTAX_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/core/pool.h"
#include "shape/mlir_types/parser.h"

// A module as MLIR's generic form would write it, whichever form it was read
// from. Views point into the file, or into the module's pools.
namespace tshape::mlir {

// An index into Module::values.
using ValueId = int32_t;

struct Attr {
  enum class Kind : uint8_t {
    kUnit,
    kInteger,  // A bool too.
    kFloat,
    kString,  // An enumeration's value too.
    kSymbol,
    kType,
    kShape,       // `#tf_type.shape<2x?>`, in `type`.
    kList,        // `array<i64: 1, 2>` too.
    kDictionary,  // A dialect's struct too.
    kDense,
    kResource,  // `dense_resource<text>`.
    kOpaque,    // `text` is what stands between its brackets.
    kUnknown,   // In bytecode, of an encoding that is not known.
  };

  Kind kind = Kind::kUnit;
  // Of an operation's attribute, or of an item of a dictionary.
  absl::string_view name;
  // A string's bytes, a symbol's `outer::name`, a type as written, or dense
  // elements.
  absl::string_view text;
  int64_t integer = 0;
  double number = 0;
  // Null if none is written.
  const Type* type = nullptr;
  absl::Span<const Attr> items;
  // Null, or dense elements as little-endian bytes, in place of `text`. All the
  // uses of one attribute have the same pointer.
  const absl::string_view* bytes = nullptr;
};

inline Attr IntegerAttr(int64_t value, absl::string_view name = "") {
  return {.kind = Attr::Kind::kInteger, .name = name, .integer = value};
}

// Among the attributes of a function's argument, the name in its location.
inline Attr LocationAttr(absl::string_view name) {
  return {.kind = Attr::Kind::kString, .name = "loc", .text = name};
}

// Whether an attribute is one that any pass may hang on an operation.
inline bool IsAnnotation(absl::string_view name) {
  return name.starts_with('_') || name.find('.') != name.npos;
}

// Ends the name of an operation whose attributes cannot all be read, so that no
// rule is applied to it.
inline constexpr absl::string_view kNotUnderstood =
    " (with attributes that are not known)";

// Null if there is none.
inline const Attr* FindAttr(absl::Span<const Attr> attributes,
                            absl::string_view name) {
  for (const Attr& attribute : attributes) {
    if (attribute.name == name) return &attribute;
  }
  return nullptr;
}

struct Operation;

struct Block {
  absl::Span<const ValueId> arguments;
  absl::Span<const Operation* const> operations;
};

struct Region {
  absl::Span<const Block> blocks;
};

struct Operation {
  // The text of an attribute; empty if there is none.
  absl::string_view Text(absl::string_view attribute) const {
    const Attr* found = FindAttr(attributes, attribute);
    return found != nullptr ? found->text : "";
  }

  // "stablehlo.add".
  absl::string_view name;
  // The same for all of one name, and less than Module::name_count.
  int32_t name_index = 0;
  // Zero unless its results have no name. Bytecode counts operations instead.
  int32_t line = 0;
  const char* position = nullptr;
  // What stands in its `loc(...)`; or in bytecode, the name that this gives.
  absl::string_view location;
  absl::string_view source_name;
  absl::Span<const ValueId> operands;
  absl::Span<const ValueId> results;
  // Properties too.
  absl::Span<const Attr> attributes;
  absl::Span<const Region> regions;
};

// What the last operation of the region's first block takes, if there is one.
inline absl::Span<const ValueId> YieldedBy(const Region& region) {
  if (region.blocks.empty() || region.blocks[0].operations.empty()) return {};
  return region.blocks[0].operations.back()->operands;
}

// A result or a block's argument.
struct Definition {
  // With its `%`; empty if it has none.
  absl::string_view name;
  const Type* type = nullptr;
};

// A place in the text that gives a value's shape. One may serve several.
struct Mention {
  absl::string_view text;
  const Type* type;
  ValueId value;
};

// The Python function that JAX made a module's `main` of. That takes the number
// of the platform and tokens, if it needs them, and then the kept arguments.
struct Exported {
  struct Argument {
    const Type* type;
    // As JAX writes them: "3", "b" or "2*k".
    absl::Span<const absl::string_view> sizes;
    // JAX may leave out one that is not used.
    bool is_kept = false;
  };

  absl::Span<const Argument> arguments;
  size_t kept_count;
};

struct Module {
  // The whole file, in which positions are counted.
  absl::string_view source;
  bool is_bytecode = false;
  // Null unless the file tells.
  const Exported* exported = nullptr;
  // What stands at the top: functions, or a `builtin.module` around them.
  absl::Span<const Operation* const> operations;
  std::vector<Definition> values;
  int32_t name_count = 0;
  // The hexadecimal digits of each `dense_resource` whose data the file has.
  HashMap<absl::string_view, absl::string_view> resources;
  // What stands in the `loc(...)` of each alias, such as `#loc3`.
  HashMap<absl::string_view, absl::string_view> locations;
  // Empty unless they were asked for.
  std::vector<Mention> mentions;

  // Types and strings, of which a Graph has views.
  std::shared_ptr<Pool> lasting = std::make_shared<Pool>();
  std::unique_ptr<Pool> pool = std::make_unique<Pool>();
};

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_SYNTAX_H_
