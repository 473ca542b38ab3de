#ifndef SHAPE_TESTING_MLIR_TEXT_H_
#define SHAPE_TESTING_MLIR_TEXT_H_

#include <string>

#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"

namespace tshape {

// Spells out the types that tests of MLIR write most.
inline std::string ExpandMlir(absl::string_view text) {
  return absl::StrReplaceAll(text, {{"$V", "tensor<?xf32>"},
                                    {"$U", "tensor<*xf32>"},
                                    {"$I", "tensor<i32>"},
                                    {"$B", "tensor<i1>"}});
}

}  // namespace tshape

#endif  // SHAPE_TESTING_MLIR_TEXT_H_
