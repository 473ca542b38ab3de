#ifndef SHAPE_GRAPH_OP_TRAITS_H_
#define SHAPE_GRAPH_OP_TRAITS_H_

#include <cstdint>
#include <iterator>

#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"

// What the analyses know of an operator beyond its rule.
namespace tshape {

struct CompilerTraits;
struct CostTraits;
struct ResizeTraits;

// Where a runtime may put an operator's outputs.
enum class Storage : uint8_t {
  kOwn,       // In memory of their own.
  kView,      // The first is the bytes of the first input.
  kViewEach,  // Each is the bytes of the input at its position.
  kInPlace,   // Over an input that nothing reads afterwards.
  kVariable,  // Nowhere: they stand for variables, of the attribute `dtype`.
  // As kOwn, but a result that is computed from constants alone is computed
  // once and kept, as the float32 copy of a float16 weight is.
  kKept,
};

// The inputs whose elements decide the sizes of the outputs.
struct SizeInputs {
  // Stands for the position of the last input, however many there are.
  static constexpr int kLast = 31;

  constexpr SizeInputs WaivedBy(absl::string_view option) const {
    return {positions, option};
  }

  bool Has(const Node& node, int position) const {
    return (position < kLast && (positions >> position & 1) != 0) ||
           (position + 1 == std::ssize(node.inputs) && positions >> kLast != 0);
  }

  // One bit for each.
  uint32_t positions = 0;
  // With this option set, only the last of them is needed.
  absl::string_view waiver = {};
};

constexpr SizeInputs SizesAt(auto... positions) {
  return {((uint32_t{1} << positions) | ...)};
}
constexpr SizeInputs SizesFrom(int first) {
  return {(uint32_t{1} << SizeInputs::kLast) - (uint32_t{1} << first)};
}

// What a runtime that plans its memory does while it prepares an operator.
enum class Prepare : uint8_t {
  kSizes,     // Finds the sizes, if it has the elements of the size inputs.
  kLiteral,   // Likewise, but those must be constants in the file.
  kDeclared,  // Likewise, but input 0 must have no dynamic size declared.
  kFolds,     // Also computes the outputs, if it has every input.
  kMeasures,  // Always computes the outputs.
  kStored,    // Takes the shape in the file, unless that has no axis.
  kNothing,
};

// Where an operator's outputs come from.
enum class Supply : uint8_t {
  kComputed,
  kPipeline,  // A queue or an iterator, which is filled outside the run.
};

struct OpTraits {
  Storage storage = Storage::kOwn;
  Prepare prepare = Prepare::kSizes;
  Supply supply = Supply::kComputed;
  SizeInputs size_inputs = {};
  // Null for an operator whose sizes cannot be changed safely.
  const ResizeTraits* resize = nullptr;
  // Null unless a compiler or converter needs more of it than its kernel does.
  const CompilerTraits* compiler = nullptr;
  // Null for an operator that makes no multiply-adds.
  const CostTraits* cost = nullptr;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_OP_TRAITS_H_
