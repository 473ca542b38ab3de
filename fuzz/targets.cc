#include "fuzz/targets.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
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
#include "shape/load.h"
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

bool Infer(const Model& model, const Inputs& inputs) {
  const absl::StatusOr<Inference> inference = model.Infer(inputs);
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

}  // namespace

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

}  // namespace tshape::fuzz
