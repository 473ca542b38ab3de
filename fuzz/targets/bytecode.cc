// MLIR's bytecode: bare, as a serialized export of JAX, or in an XlaCallModule.

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "fuzz/check.h"
#include "fuzz/model.h"
#include "fuzz/target.h"
#include "fuzz/text_mutator.h"
#include "shape/formats/mlir/bytecode_tables.h"
#include "shape/load.h"
#include "shape/prototext/to_wire.h"
#include "shape/testing/hostile.h"
#include "shape/testing/mlir_bytecode.h"

namespace tshape::fuzz {
namespace {

constexpr absl::string_view kSizes[] = {"b", "n", "2*b", "b + n", "3", "0", ""};

constexpr absl::string_view kOptions[] = {
    "", R"(attr { key: "version" value { i: 4 } })",
    R"(attr { key: "dim_args_spec" value { list { s: "0.0" } } })",
    R"(attr { key: "disabled_checks" value { list { s: "shape_assertions" } } })",
    R"(attr { key: "function_list" value { list { func { name: "f" } } } } }
       library { function { signature { name: "f"
                                        input_arg { name: "a" type: DT_FLOAT }
                                        output_arg { name: "b" type: DT_FLOAT } }
                            ret { key: "b" value: "a" } })"};

std::string AsExport(absl::string_view bytecode, Hostile& random) {
  std::vector<ExportedArgument> arguments(random.Below(4));
  for (ExportedArgument& argument : arguments) {
    argument.is_kept = !random.OneIn(4);
    for (int rank = random.Below(3); rank > 0; --rank)
      argument.sizes.emplace_back(random.Pick(kSizes));
  }
  return ToSerializedExport(bytecode, arguments);
}

std::string InAnyContainer(const std::string& bytecode, Hostile& random) {
  if (random.OneIn(4)) return AsExport(bytecode, random);
  if (!random.OneIn(3)) return bytecode;
  return TextToWire(AroundXlaCallModule(bytecode, random.Pick(kOptions)),
                    "tf.GraphDef")
      .value_or(bytecode);
}

std::optional<std::string> InAnyForm(absl::string_view text, Hostile& random) {
  const int version = random.OneIn(2) ? mlir::kNewestBytecode
                                      : random.Below(mlir::kNewestBytecode);
  const std::optional<std::string> bytecode =
      ToBytecode(text, {version, random.OneIn(2)});
  if (!bytecode) return std::nullopt;
  return InAnyContainer(*bytecode, random);
}

}  // namespace

// A seed that is text stands for its bytecode.
bool Run(absl::string_view input, Hostile& random) {
  const std::string bytes =
      InAnyForm(input, random).value_or(std::string(input));
  for (const absl::string_view weights : FindWeights({bytes, -1, 8})) {
    Check(weights.data() >= bytes.data() &&
              weights.data() + weights.size() <= bytes.data() + bytes.size(),
          "weights lie outside the file");
  }
  return RunModel(bytes, random);
}

// Once it is binary, an input is left to mutations of its bytes.
std::optional<std::string> Mutate(absl::string_view input,
                                  absl::string_view donor, Hostile& random) {
  if (input.starts_with(mlir::kBytecodeMark)) {
    if (!random.OneIn(16)) return std::nullopt;
    return InAnyContainer(std::string(input), random);
  }
  std::optional<std::string> binary = InAnyForm(input, random);
  if (binary && random.OneIn(4)) return MutateText(input, donor, random);
  return binary;
}

}  // namespace tshape::fuzz
