// A shape in any notation, a value, or an expression. What is read is printed
// in each notation, and reads back as the same.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "fuzz/check.h"
#include "fuzz/reports.h"
#include "fuzz/target.h"
#include "fuzz/text_mutator.h"
#include "shape/core/tensor_shape.h"
#include "shape/infer/inference.h"
#include "shape/inputs.h"
#include "shape/notation/any_shape.h"
#include "shape/notation/convert.h"
#include "shape/notation/shape_text.h"
#include "shape/notation/value_text.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/parse.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"
#include "shape/testing/hostile.h"
#include "shape/tshape.h"

namespace tshape::fuzz {
namespace {

void CheckRoundTrip(const AnyShape& shape, Notation notation) {
  const absl::StatusOr<std::string> text = PrintShape(shape, notation);
  if (!text.ok()) return;
  const absl::string_view name = NotationName(notation);
  const absl::StatusOr<AnyShape> back = ReadAnyShape(*text, notation);
  Check(back.ok(), name, " reads ", *text, ": ", back.status().message());
  const absl::StatusOr<std::string> again = PrintShape(*back, notation);
  Check(again == text, name, " prints ", *text, " as ", again.value_or(""));
  Check(back->ToPartialShape() == shape.ToPartialShape(), name,
        " keeps the sizes in ", *text);
}

bool RunShape(const absl::StatusOr<AnyShape>& shape) {
  for (int i = 0; shape.ok() && i < kNotationCount; ++i)
    CheckRoundTrip(*shape, static_cast<Notation>(i));
  return shape.ok();
}

void CheckSameValue(Dim read, Dim again) {
  for (const int least : {1, 7}) {
    const auto at = [&](Dim dim) {
      return Evaluate(
          dim, [&](const Symbol& symbol) { return least + symbol.index; });
    };
    if (at(read) && at(again) && at(read) != at(again))
      Fail(ToString(read), " reads back as ", ToString(again));
  }
}

bool RunExpression(absl::string_view text) {
  Arena arena;
  if (const absl::StatusOr<Dim> dim = ParseDim(text, arena); dim.ok()) {
    CheckSameValue(*dim, ParseDim(ToString(*dim), arena).value_or(*dim));
    return true;
  }
  const absl::StatusOr<Condition> read = ParseCondition(text, arena);
  if (!read.ok()) return false;
  CheckSameValue(
      read->indicator(),
      ParseCondition(ToString(*read), arena).value_or(*read).indicator());
  return true;
}

bool RunValue(absl::string_view text) {
  Arena arena;
  const absl::StatusOr<WrittenValue> value = ParseValue(text, arena);
  if (!value.ok()) return false;
  size_t count = 1;
  for (const int64_t size : value->shape) count *= size;
  Check(count == value->elements.size(), "a value fills its shape");
  return true;
}

// As an option of the command, for a small model.
void RunOption(absl::string_view text, Hostile& random) {
  static const Model* const model = new Model(*Model::Read(R"(
    node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
    node { name: "k" op: "Placeholder" attr { key: "dtype" value { type: DT_INT32 } } }
    node { name: "y" op: "Reshape" input: ["x", "k"] attr { key: "T" value { type: DT_FLOAT } } })"));
  static constexpr const char* kNames[] = {
      "", "", "x=", "k=", "y:0=", "@1=", "n="};
  Inputs inputs;
  if (random.OneIn(2)) inputs.shapes = {"x=n,h,w"};
  std::vector<std::string>* const options[] = {
      &inputs.shapes, &inputs.values, &inputs.assumptions, &inputs.bindings};
  std::vector<std::string>& option = *random.Pick(options);
  option.push_back(absl::StrCat(random.Pick(kNames), text));
  if (const absl::StatusOr<Inference> inference = model->Infer(inputs);
      inference.ok())
    CheckReports(*inference);
}

}  // namespace

bool Run(absl::string_view input, Hostile& random) {
  if (random.OneIn(4)) RunOption(input, random);
  bool accepted = RunShape(ReadAnyShape(input));
  for (const Notation notation :
       {Notation::kPbtxt, Notation::kProto, Notation::kXla, Notation::kXlaPbtxt,
        Notation::kXlaProto}) {
    accepted = accepted || RunShape(ReadAnyShape(input, notation));
  }
  Arena arena;
  accepted |= ParseShape(input, arena).ok();
  accepted |= RunExpression(input);
  accepted |= RunValue(input);
  return accepted;
}

// At times into another notation, which is how the binary ones get seeds.
std::optional<std::string> Mutate(absl::string_view input,
                                  absl::string_view donor, Hostile& random) {
  if (random.OneIn(10)) {
    const absl::StatusOr<std::string> converted = ConvertShape(
        input, static_cast<Notation>(random.Below(kNotationCount)));
    if (converted.ok()) return *converted;
  }
  return random.OneIn(2) ? MutateText(input, donor, random) : std::nullopt;
}

}  // namespace tshape::fuzz
