#ifndef SHAPE_REPORT_HTML_H_
#define SHAPE_REPORT_HTML_H_

#include <ostream>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/report/tensor_filter.h"

namespace tshape {

struct Diagnosis;
struct SizesAnswer;

struct HtmlOptions {
  // The model's path, for the heading and for the commands that the page
  // suggests. The next four go into those too: the flags that read the model,
  // and the fields of the Inputs that it was inferred with.
  absl::string_view title = "model";
  absl::Span<const std::string> flags = {};
  absl::Span<const std::string> shapes = {};
  absl::Span<const std::string> values = {};
  absl::Span<const std::string> assumptions = {};
  // The list of tensors starts with those that it chooses.
  TensorFilter filter = {};
  // Adds to each error where its sizes come from.
  const Diagnosis* diagnosis = nullptr;
  // What Model::Sizes() says of the same inputs. With it, integers that were
  // given get boxes too. It may be null if there were none, and no error.
  const SizesAnswer* sizes = nullptr;
};

// Writes the page that docs/report.md describes, in ASCII. `registry` is the
// one that the inference was made with.
void WriteHtml(const Inference& inference, const Registry& registry,
               std::ostream& out, const HtmlOptions& options = {});

}  // namespace tshape

#endif  // SHAPE_REPORT_HTML_H_
