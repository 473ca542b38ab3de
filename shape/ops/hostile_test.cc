// Gives every rule operands and attributes that no converter would write. A
// node whose outcome is new is mutated further, which leads past each check in
// turn. Run it under --config=asan; TSHAPE_MUTATIONS sets how many each rule
// gets.

#include "shape/testing/hostile.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "gtest/gtest.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/formats/tensorflow/op_table.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/ops/registry.h"
#include "shape/symbolic/dim.h"
#include "shape/testing/sketch.h"

namespace tshape {
namespace {

struct Candidate {
  std::vector<std::string> operands;
  std::map<std::string, std::string> attributes;
  int outputs = 1;
};

// The fields in TFLite's schema.
std::vector<std::string> TfLiteOptionNames() {
  std::set<std::string> names;
  std::ifstream schema("shape/schema/tflite.fbs");
  for (std::string line; std::getline(schema, line);) {
    const std::vector<absl::string_view> parts = absl::StrSplit(line, ':');
    const absl::string_view name = absl::StripAsciiWhitespace(parts[0]);
    if (parts.size() == 2 && absl::EndsWith(line, ";") &&
        !absl::StrContains(name, ' '))
      names.emplace(name);
  }
  return {names.begin(), names.end()};
}

class Mutator : Hostile {
 public:
  Mutator(Dialect dialect, absl::string_view op, std::vector<std::string> names)
      : Hostile(1), dialect_(dialect), op_(op), names_(std::move(names)) {}

  // Returns how many different outcomes it saw.
  size_t Explore(int inputs, int outputs, int mutations) {
    std::vector<Candidate> kept(1);
    kept[0].outputs = outputs;
    for (int i = 0; i < inputs; ++i) kept[0].operands.push_back(Operand());
    std::set<std::string> outcomes;
    for (int i = 0; i < mutations; ++i) {
      Candidate candidate =
          Below(2) == 0 ? kept.back() : kept[Below(kept.size())];
      do Mutate(candidate);
      while (Below(3) == 0);
      const std::string outcome = Infer(candidate);
      if (outcomes.insert(outcome).second || outcome.empty())
        kept.push_back(std::move(candidate));
    }
    return outcomes.size();
  }

 private:
  void Mutate(Candidate& candidate) {
    const int choice = Below(20);
    if (choice == 0) {
      candidate.operands.resize(
          std::max<int>(candidate.operands.size() + Below(3) - 1, 0), "f32[]");
      candidate.outputs = std::max(candidate.outputs + Below(3) - 1, 0);
    } else if (choice < 4 && !candidate.attributes.empty()) {
      std::next(candidate.attributes.begin(),
                Below(candidate.attributes.size()))
          ->second = AttributeValue();
    } else if (choice < 8 && !names_.empty()) {
      candidate.attributes[Pick(names_)] = AttributeValue();
    } else if (!candidate.operands.empty()) {
      candidate.operands[Below(candidate.operands.size())] =
          choice < 11 ? Pick(candidate.operands) : Operand();
    }
  }

  // The letters of its error, or nothing. Adds an attribute that the error asks
  // for.
  std::string Infer(Candidate& candidate) {
    std::string text = absl::StrCat(op_, "(");
    for (const std::string& operand : candidate.operands)
      absl::StrAppend(&text, operand, ", ");
    for (const auto& [name, value] : candidate.attributes)
      absl::StrAppend(&text, name, "=", value, ", ");
    absl::StrAppend(&text, "outputs=", candidate.outputs, ")");
    SCOPED_TRACE(text);
    Sketch sketch = ParseSketch(text, {dialect_}).value();
    const Inference inference = tshape::Infer(sketch.graph, BuiltinRegistry(),
                                              std::move(sketch.question))
                                    .value();
    for (const PortInfo& output : inference.outputs) {
      EXPECT_LE(output.shape.rank(), limits::kRank);
      for (const Dim size : output.shape)
        EXPECT_TRUE(!size.is_constant() || size.value() >= 0 ||
                    inference.has_errors());
    }
    if (!inference.has_errors()) return "";
    absl::string_view message = inference.findings.diagnostics.back().message;
    message = message.substr(0, message.find(" (inputs"));
    if (absl::string_view rest = message;
        absl::ConsumePrefix(&rest, "the attribute ")) {
      const std::string name(rest.substr(0, rest.find(' ')));
      if (name != "outputs") candidate.attributes[name] = AttributeValue();
    }
    std::string outcome(message.substr(0, message.find('[')));
    std::erase_if(outcome, [](char c) { return !absl::ascii_isalpha(c); });
    return outcome + "!";
  }

  const Dialect dialect_;
  const absl::string_view op_;
  const std::vector<std::string> names_;
};

int Mutations() {
  const char* text = std::getenv("TSHAPE_MUTATIONS");
  int count = 0;
  return text != nullptr && absl::SimpleAtoi(text, &count) ? count : 40;
}

TEST(HostileTest, TensorFlow) {
  size_t outcomes = 0;
  const std::vector<absl::string_view> ops =
      BuiltinRegistry().Names(kTensorFlowDialect);
  for (const absl::string_view op : ops) {
    Pool pool;
    const auto* definition = tensorflow::FindOpDefinition(op, pool);
    if (definition == nullptr) {
      // Only MLIR has it.
      Mutator(kTensorFlowDialect, op, {}).Explore(2, 1, Mutations());
      continue;
    }
    std::vector<std::string> names;
    for (const Attribute& attribute : definition->defaults)
      names.emplace_back(attribute.name);
    outcomes += Mutator(kTensorFlowDialect, op, names)
                    .Explore(definition->inputs.size(),
                             definition->outputs.size(), Mutations());
  }
  EXPECT_GT(outcomes, 2 * ops.size());
}

TEST(HostileTest, TfLite) {
  const std::vector<std::string> names = TfLiteOptionNames();
  ASSERT_GT(names.size(), 100);
  for (const Dialect dialect : {kTfLiteDialect, kTfLiteCustomDialect}) {
    for (const absl::string_view op : BuiltinRegistry().Names(dialect)) {
      for (const int inputs : {1, 2, 3, 5, 24})
        Mutator(dialect, op, names).Explore(inputs, 1, Mutations());
    }
  }
}

TEST(HostileTest, Mlir) {
  const std::vector<std::string> names = absl::StrSplit(
      "stored out body broadcast_dimensions broadcast_sizes dimension "
      "dimensions iota_dimension permutation edge_padding_low "
      "edge_padding_high interior_padding start_indices limit_indices strides "
      "slice_sizes offset_dims collapsed_slice_dims start_index_map "
      "index_vector_dim operand_batching_dims start_indices_batching_dims "
      "update_window_dims inserted_window_dims window_dimensions "
      "window_strides padding padding_shape input_feature_dimension "
      "kernel_input_feature_dimension output_feature_dimension "
      "feature_group_count lhs_contracting_dimensions "
      "rhs_contracting_dimensions rhs_group_dimensions fft_length "
      "replica_groups_shape split_count indices_of_shape_operands "
      "holds_errors shape value predicate dim group_lengths static_offsets "
      "static_sizes static_strides static_low static_high static_output_shape",
      ' ');
  for (const Dialect dialect : {kHloDialect, kMlirDialect}) {
    for (const absl::string_view op : BuiltinRegistry().Names(dialect)) {
      if (absl::StrContains(op, '-')) continue;  // No sketch can spell it.
      for (const int inputs : {1, 2, 3, 5, 7})
        Mutator(dialect, op, names).Explore(inputs, 1, Mutations());
    }
  }
}

}  // namespace
}  // namespace tshape
