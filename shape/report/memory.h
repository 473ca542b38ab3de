#ifndef SHAPE_REPORT_MEMORY_H_
#define SHAPE_REPORT_MEMORY_H_

#include <ostream>

#include "shape/analysis/memory.h"
#include "shape/infer/inference.h"
#include "shape/report/inference_text.h"

// The reports that docs/memory.md describes.
namespace tshape {

// With `options.all`, it lists every operator.
void WriteText(const Inference& inference, const Memory& memory,
               std::ostream& out, const TextOptions& options = {});
void WriteJson(const Inference& inference, const Memory& memory,
               std::ostream& out);
void WriteCsv(const Inference& inference, const Memory& memory,
              std::ostream& out);

}  // namespace tshape

#endif  // SHAPE_REPORT_MEMORY_H_
