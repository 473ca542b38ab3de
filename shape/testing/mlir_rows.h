#ifndef SHAPE_TESTING_MLIR_ROWS_H_
#define SHAPE_TESTING_MLIR_ROWS_H_

#include <initializer_list>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"

namespace tshape {

// A module, in whose text mlir_text.h's short types may stand, and what
// inference should make of it.
struct MlirRow {
  std::string text;
  std::vector<std::string> shapes;
  // The outputs, then ` if ` before each constraint, then each diagnostic. Its
  // start is enough if it ends in `...`.
  absl::string_view expected;
  ReadOptions options = {};
};

// What `expected` is compared with.
std::string MlirSummary(const MlirRow& row);

void ExpectMlir(std::initializer_list<MlirRow> rows);

// A function from %x to %y.
std::string MlirMain(absl::string_view body, absl::string_view type = "$V");

}  // namespace tshape

#endif  // SHAPE_TESTING_MLIR_ROWS_H_
