#include "shape/formats/mlir/value_names.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {
namespace {

struct NamedResults {
  absl::string_view operation;
  absl::string_view results[3];
};

constexpr NamedResults kNamedResults[] = {
    {"chlo.top_k", {"%values", "%indices"}},
    {"stablehlo.batch_norm_grad",
     {"%grad_operand", "%grad_scale", "%grad_offset"}},
    {"stablehlo.batch_norm_training", {"%output", "%batch_mean", "%batch_var"}},
    {"stablehlo.rng_bit_generator", {"%output_state", "%output"}},
};

// Names the values of one region. The regions inside it each go on from a copy,
// so that those side by side use the same names.
class Namer {
 public:
  explicit Namer(Module& module) : module_(module) {}

  void NameRegion(const Operation& owner, const Region& region) {
    for (const Block& block : region.blocks) {
      for (const ValueId argument : block.arguments) {
        module_.values[argument].name =
            owner.name == "stablehlo.while"   ? Unique("%iterArg")
            : &block == region.blocks.begin() ? Numbered("%arg", arguments_++)
                                              : Numbered("%", results_++);
      }
      for (const Operation* operation : block.operations)
        NameResults(*operation);
    }
    for (const Block& block : region.blocks) NameInside(block.operations);
  }

  void NameInside(absl::Span<const Operation* const> operations) const {
    for (const Operation* operation : operations) {
      for (const Region& region : operation->regions)
        Namer(*this).NameRegion(*operation, region);
    }
  }

 private:
  void NameResults(const Operation& operation) {
    const absl::Span<const ValueId> results = operation.results;
    if (results.empty()) return;
    if (results.size() == 1 && operation.name == "stablehlo.constant") {
      Definition& value = module_.values[results[0]];
      const DataType dtype = value.type->dtype;
      const bool is_integer = !value.type->is_quantized &&
                              value.type->element != "index" &&
                              (IsInteger(dtype) || dtype == DataType::kBool);
      value.name = Unique(is_integer ? "%c" : "%cst");
      return;
    }
    for (const NamedResults& named : kNamedResults) {
      if (results.size() < 2 || operation.name != named.operation ||
          results.size() + std::ranges::count(named.results, "") !=
              std::size(named.results)) {
        continue;
      }
      for (size_t i = 0; i < results.size(); ++i)
        module_.values[results[i]].name = Unique(named.results[i]);
      return;
    }
    const absl::string_view name = Numbered("%", results_++);
    for (const ValueId result : results) module_.values[result].name = name;
  }

  absl::string_view Numbered(absl::string_view prefix, int32_t number) {
    return module_.lasting->CopyText(absl::StrCat(prefix, number));
  }

  absl::string_view Unique(absl::string_view name) {
    if (std::ranges::count(taken_, name) != 0)
      return Numbered(absl::StrCat(name, "_"), conflicts_++);
    taken_.push_back(name);
    return name;
  }

  Module& module_;
  int32_t arguments_ = 0;
  int32_t results_ = 0;
  int32_t conflicts_ = 0;
  std::vector<absl::string_view> taken_;
};

}  // namespace

void NameValues(Module& module) { Namer(module).NameInside(module.operations); }

}  // namespace tshape::mlir
