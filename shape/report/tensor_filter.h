#ifndef SHAPE_REPORT_TENSOR_FILTER_H_
#define SHAPE_REPORT_TENSOR_FILTER_H_

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "shape/infer/inference.h"

namespace tshape {

// Chooses the tensors whose id, name or operator holds one of `parts`, in
// either case. Without any part, it chooses all.
struct TensorFilter {
  bool Chooses(const TensorInfo& tensor) const {
    return parts.empty() ||
           std::ranges::any_of(parts, [&](absl::string_view part) {
             return Holds(tensor.id, part) || Holds(tensor.name, part) ||
                    Holds(tensor.op, part);
           });
  }

  std::vector<std::string> parts;

 private:
  static bool Holds(absl::string_view text, absl::string_view part) {
    return std::ranges::search(text, part, {}, absl::ascii_tolower,
                               absl::ascii_tolower)
               .size() == part.size();
  }
};

}  // namespace tshape

#endif  // SHAPE_REPORT_TENSOR_FILTER_H_
