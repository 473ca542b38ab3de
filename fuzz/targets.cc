#include "fuzz/targets.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "rapidjson/document.h"
#include "shape/formats/tensorflow/reader.h"
#include "shape/formats/tflite/reader.h"
#include "shape/graph/graph.h"
#include "shape/graph/signature_listing.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/rule_file.h"
#include "shape/load.h"
#include "shape/notation/any_shape.h"
#include "shape/notation/convert.h"
#include "shape/ops/registry.h"
#include "shape/report/inference_json.h"
#include "shape/report/inference_text.h"
#include "shape/report/printable.h"
#include "shape/report/signatures.h"
#include "shape/tshape.h"

namespace tshape::fuzz {
namespace {

constexpr absl::string_view kTwoInputs = R"(
  node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
  node { name: "k" op: "Placeholder" attr { key: "dtype" value { type: DT_INT32 } } }
  node { name: "y" op: "Reshape" input: ["x", "k"] attr { key: "T" value { type: DT_FLOAT } } })";

constexpr absl::string_view kCustomOperators = R"(
  node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
  node { name: "s" op: "Shape" input: "x" attr { key: "T" value { type: DT_FLOAT } } }
  node { name: "a" op: "A" input: ["x", "s"]
         attr { key: "k" value { i: 2 } } attr { key: "l" value { list { i: [3, -1] } } }
         attr { key: "p" value { s: "SAME" } } attr { key: "T" value { type: DT_BOOL } }
         attr { key: "s" value { shape { dim { size: -1 } } } } }
  node { name: "b" op: "B" input: ["a", "a:1", "x"] }
  node { name: "y" op: "Reshape" input: ["b", "a:1"] attr { key: "T" value { type: DT_FLOAT } } }
  node { name: "z" op: "AddV2" input: ["a", "b"] attr { key: "T" value { type: DT_FLOAT } } })";

void Check(bool holds, absl::string_view promise) {
  if (holds) return;
  std::cerr << "broken promise: " << promise << "\n";
  std::abort();
}

// Checks the JSON and the text that `write` gives, and returns the JSON.
template <typename Write>
rapidjson::Document CheckReports(Write write) {
  std::ostringstream json;
  std::ostringstream text;
  write(json, text);
  Check(IsUtf8(text.view()) &&
            std::ranges::none_of(
                text.view(),
                [](char c) { return c != '\n' && absl::ascii_iscntrl(c); }),
        "the text is printable");
  rapidjson::Document document;
  document.Parse<rapidjson::kParseValidateEncodingFlag>(json.view().data(),
                                                        json.view().size());
  Check(!document.HasParseError(), "the JSON is valid");
  return document;
}

bool Infer(const Model& model, const Inputs& inputs,
           const Registry& registry = BuiltinRegistry()) {
  const absl::StatusOr<Inference> inference = model.Infer(inputs, registry);
  if (!inference.ok()) return false;
  const rapidjson::Document report = CheckReports([&](auto& json, auto& text) {
    WriteJson(*inference, json);
    WriteText(*inference, text, {.all = true});
  });
  absl::flat_hash_set<absl::string_view> ids;
  for (const rapidjson::Value& tensor : report["tensors"].GetArray()) {
    const rapidjson::Value& id = tensor["id"];
    Check(ids.emplace(id.GetString(), id.GetStringLength()).second,
          "ids are unique");
    if (tensor["shape"].IsNull()) continue;
    for (const rapidjson::Value& size : tensor["shape"].GetArray())
      Check(!size.IsInt64() || size.GetInt64() >= 0, "no size is negative");
  }
  return true;
}

// Every input keeps its declared rank, and has `size` along each axis.
Inputs Uniform(const Graph& graph, absl::string_view size) {
  Inputs inputs;
  for (const TensorId input : graph.entry().parameters) {
    const std::vector<absl::string_view> sizes(
        graph.entry().tensors[input].declared.sizes.size(), size);
    inputs.shapes.push_back(absl::StrCat("[", absl::StrJoin(sizes, ","), "]"));
  }
  return inputs;
}

bool RunModel(absl::string_view bytes) {
  if (const absl::StatusOr<SignatureListing> listing = ReadSignatures(bytes);
      listing.ok()) {
    CheckReports([&](auto& json, auto& text) {
      WriteJson(*listing, json);
      WriteText(*listing, text, /*color=*/false);
    });
  }
  const absl::StatusOr<Model> model = Model::Read(bytes);
  if (!model.ok() || !Infer(*model, {})) return false;
  for (const absl::string_view size : {"?", "0"})
    Infer(*model, Uniform(model->graph(), size));
  return true;
}

bool CheckRoundTrips(const absl::StatusOr<AnyShape>& shape) {
  if (!shape.ok()) return false;
  for (int i = 0; i < kNotationCount; ++i) {
    const auto notation = static_cast<Notation>(i);
    const absl::StatusOr<std::string> text = PrintShape(*shape, notation);
    if (!text.ok()) continue;
    const absl::StatusOr<AnyShape> read = ReadAnyShape(*text, notation);
    Check(read.ok(), "what is printed can be read");
    Check(PrintShape(*read, notation) == text, "it prints the same again");
    Check(read->ToPartialShape() == shape->ToPartialShape(),
          "it keeps its sizes");
  }
  return true;
}

}  // namespace

bool RunConvert(absl::string_view bytes) {
  bool accepted = false;
  for (int i = 0; i < kNotationCount; ++i)
    accepted |= CheckRoundTrips(ReadAnyShape(bytes, static_cast<Notation>(i)));
  return accepted;
}

bool RunTensorFlow(absl::string_view bytes) {
  return tensorflow::Recognizes(bytes) && RunModel(bytes);
}

bool RunTfLite(absl::string_view bytes) {
  return tflite::Recognizes(bytes) && RunModel(bytes);
}

bool RunNotation(absl::string_view bytes) {
  static const Model* const model = new Model(*Model::Read(kTwoInputs));
  bool accepted = true;
  for (const absl::string_view line :
       absl::StrSplit(bytes, '\n', absl::SkipEmpty())) {
    const bool is_shape = Infer(*model, {.shapes = {std::string(line)}});
    const bool is_value = Infer(*model, {.values = {std::string(line)}});
    accepted &= is_shape || is_value;
  }
  return accepted;
}

bool RunRules(absl::string_view bytes) {
  Registry registry = BuiltinRegistry();
  if (const absl::Status status = AddRules(bytes, registry); !status.ok()) {
    int line = 0;
    Check(absl::SimpleAtoi(*absl::StrSplit(status.message(), ':').begin(),
                           &line) &&
              line >= 1 &&
              line <= 1 + std::ranges::count_if(bytes, absl::ascii_iscntrl),
          "a mistake has a line");
    return false;
  }
  const absl::StatusOr<Model> model =
      Model::Read(kCustomOperators, {}, registry);
  Check(model.ok(), "rules do not keep a plain graph from being read");
  for (const char* shape : {"*", "n,4", "2,0,3"})
    Check(Infer(*model, {.shapes = {shape}}, registry),
          "the graph is inferred");
  return true;
}

}  // namespace tshape::fuzz
