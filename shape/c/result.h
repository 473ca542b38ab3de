#ifndef SHAPE_C_RESULT_H_
#define SHAPE_C_RESULT_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "shape/c/tshape.h"
#include "shape/core/data_type.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/print.h"
#include "shape/tshape.h"

struct tshape_diagnostic {
  tshape::Diagnostic diagnostic;
};

struct tshape_tensor {
  struct Axis {
    // Owned by the result's printer.
    const char* formula;
    int64_t max_size;
  };

  const tshape_result* result;
  std::string id;
  std::string name;
  std::string op;
  tshape::Value::State state;
  tshape::DataType dtype;
  tshape::Shape shape;
  std::vector<Axis> axes;
};

struct tshape_result {
  std::shared_ptr<const tshape::Model> model;
  tshape::Inference inference;
  std::vector<tshape_tensor> inputs;
  std::vector<tshape_tensor> outputs;
  std::vector<std::string> constraints;
  std::vector<tshape_diagnostic> diagnostics;

  // Held for any work on formulas, which adds to the inference's arena, and for
  // the members below.
  mutable std::mutex mutex;
  mutable tshape::Printer printer;
  // Never changes once it is set.
  mutable std::optional<std::vector<tshape_tensor>> tensors;
};

#endif  // SHAPE_C_RESULT_H_
