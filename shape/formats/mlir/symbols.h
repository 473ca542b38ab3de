#ifndef SHAPE_FORMATS_MLIR_SYMBOLS_H_
#define SHAPE_FORMATS_MLIR_SYMBOLS_H_

#include <cstddef>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/core/stable_list.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {

// A function of a module.
struct Symbol {
  // The attributes of one argument; empty if it has none.
  absl::Span<const Attr> ArgumentAttributes(size_t index) const;
  bool is_public() const;
  // Empty for a declaration.
  absl::Span<const Block> blocks() const;

  // "name", or "inner::name" in a module inside the outermost.
  std::string path;
  // The length of what stands before its own name.
  size_t scope_length;
  const Operation* function;
  // Never null, and of the kind of a function.
  const Type* type;
  // Those of the module that holds it.
  absl::Span<const Attr> module_attributes;
  // A dictionary for each argument; may be null.
  const Attr* arguments;
  // Null unless it is the entry of a serialized export.
  const Exported* exported;
};

class Symbols {
 public:
  // Fails if a function has no name or type, or the name of another.
  static absl::StatusOr<Symbols> Of(const Module& module);

  // In the order of the text.
  const StableList<Symbol>& all() const { return all_; }

  // What `@name` means inside `user`; null if nothing.
  const Symbol* Find(const Symbol& user, absl::string_view name) const;
  // Likewise, the `mesh` of an `sdy.mesh`.
  const Attr* FindMesh(const Symbol& user, absl::string_view name) const;

 private:
  absl::Status Add(const Module& module,
                   absl::Span<const Operation* const> operations,
                   const std::string& scope, absl::Span<const Attr> attributes);

  StableList<Symbol> all_;
  HashMap<absl::string_view, const Symbol*> by_path_;
  HashMap<std::string, const Attr*> meshes_;
};

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_SYMBOLS_H_
