#ifndef SHAPE_INFER_VACUUM_H_
#define SHAPE_INFER_VACUUM_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/graph/attribute.h"
#include "shape/infer/environment.h"
#include "shape/infer/value.h"

namespace tshape {

// The environment of a node that stands alone, outside any model.
class Vacuum final : public Environment {
 public:
  using Environment::Environment;

  std::string NodePath() const override { return ""; }
  absl::string_view OpName() const override { return ""; }
  std::string Operands() const override { return ""; }
  std::vector<Value> Call(FunctionId, absl::Span<const Value>) override {
    return {};
  }
  void LearnRank(int, int) override {}
  bool IsExhausted() const override { return false; }
};

}  // namespace tshape

#endif  // SHAPE_INFER_VACUUM_H_
