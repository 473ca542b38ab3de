#ifndef SHAPE_FORMATS_MLIR_OP_LAYOUTS_H_
#define SHAPE_FORMATS_MLIR_OP_LAYOUTS_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

// Bytecode lists an operation's own attributes without their names, and a
// portable artifact has StableHLO's operators as they were at some version,
// in the dialect VHLO. This has the names, and today's operator for each.
namespace tshape::mlir {

struct Field {
  absl::string_view name;
  // What the rules call it. Empty if it no longer has a meaning.
  absl::string_view new_name;
  bool is_optional;
};

struct Layout {
  // In the order in which they are written.
  std::vector<Field> fields;
  // Whether the sizes of its groups of operands follow.
  bool has_segments = false;
};

// One for each set of attributes that the operator has had. Empty for an
// operator that is not known, and outside VHLO for one without attributes.
std::vector<Layout> LayoutsOf(absl::string_view dialect,
                              absl::string_view name);

// "stablehlo.gather" for "gather_v1", which must be known.
std::string UpgradedName(absl::string_view vhlo_name);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_OP_LAYOUTS_H_
