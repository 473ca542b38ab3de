#include "shape/coverage.h"

#include <algorithm>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/formats/tensorflow/op_catalog.h"
#include "shape/formats/tensorflow/op_table.h"
#include "shape/formats/tflite/operators.h"
#include "shape/graph/graph.h"
#include "shape/infer/registry.h"
#include "shape/schema/tflite_generated.h"

namespace tshape {
namespace {

Coverage OfTensorFlow(const Registry& registry) {
  Coverage coverage{"tensorflow"};
  for (const absl::string_view name : tensorflow::AllOpNames()) {
    const bool is_supported =
        tensorflow::IsStructural(name) ||
        registry.Find(Dialect::kTensorFlow, name) != nullptr;
    (is_supported ? coverage.supported : coverage.missing).push_back(name);
  }
  return coverage;
}

Coverage OfTfLite(const Registry& registry) {
  using fb::BuiltinOperator;
  Coverage coverage{"tflite"};
  for (const BuiltinOperator builtin : fb::EnumValuesBuiltinOperator()) {
    // These codes stand for other operators.
    if (builtin == BuiltinOperator::CUSTOM ||
        builtin == BuiltinOperator::DELEGATE ||
        builtin == BuiltinOperator::PLACEHOLDER_FOR_GREATER_OP_CODES) {
      continue;
    }
    const absl::string_view name = EnumNameBuiltinOperator(builtin);
    const bool is_supported = tflite::OperatorReader::IsStructural(builtin) ||
                              registry.Find(Dialect::kTfLite, name) != nullptr;
    (is_supported ? coverage.supported : coverage.missing).push_back(name);
  }
  std::ranges::sort(coverage.supported);
  std::ranges::sort(coverage.missing);
  return coverage;
}

Coverage OfStablehlo(const Registry& registry) {
  Coverage coverage{"stablehlo", registry.Names(Dialect::kHlo)};
  // The reader sees to these.
  coverage.supported.insert(coverage.supported.end(),
                            {"async_start", "case", "composite", "constant",
                             "fusion", "if", "while"});
  std::ranges::sort(coverage.supported);
  return coverage;
}

}  // namespace

std::vector<Coverage> ListCoverage(const Registry& registry) {
  return {OfTensorFlow(registry),
          OfTfLite(registry),
          {"tflite-custom", registry.Names(Dialect::kTfLiteCustom)},
          OfStablehlo(registry),
          {"mlir", registry.Names(Dialect::kMlir)}};
}

}  // namespace tshape
