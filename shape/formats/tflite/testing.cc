#include "shape/formats/tflite/testing.h"

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "shape/core/data_type.h"
#include "shape/testing/seed.h"

namespace tshape::tflite {
namespace {

struct Formatter {
  void operator()(std::string* out, int64_t value) const {
    absl::StrAppend(out, value);
  }
  void operator()(std::string* out, double value) const {
    absl::StrAppend(out, value, "f");
  }
  void operator()(std::string* out, absl::string_view value) const {
    absl::StrAppend(out, "'", value, "'");
  }
  void operator()(std::string* out, DataType value) const {
    absl::StrAppend(out, DataTypeName(value));
  }
  void operator()(std::string* out, const auto&) const { *out += "?"; }

  std::string operator()(std::monostate) const { return ""; }
  std::string operator()(const auto& values) const {
    return absl::StrJoin(values, ",", *this);
  }
};

}  // namespace

std::string JsonModel(absl::string_view subgraph, absl::string_view rest) {
  return AsSeed("tflite", absl::StrCat("{version: 3, subgraphs: [{", subgraph,
                                       "}], ", rest, "}"));
}

std::string JsonOperator(absl::string_view code, absl::string_view op) {
  return JsonModel(absl::StrCat("operators: [{", op, "}]"),
                   absl::StrCat("operator_codes: [{", code, "}]"));
}

std::string JsonBytes(absl::string_view bytes) {
  return absl::StrCat(
      "[", absl::StrJoin(std::vector<uint8_t>(bytes.begin(), bytes.end()), ","),
      "]");
}

std::string Describe(absl::Span<const Attribute> attributes) {
  return absl::StrJoin(attributes, " ", [](std::string* out, const auto& a) {
    absl::StrAppend(out, a.name, "=", std::visit(Formatter(), a.values));
  });
}

std::string DescribeFirstNode(const absl::StatusOr<Graph>& graph) {
  if (!graph.ok()) return absl::StrCat("error: ", graph.status().message());
  return Describe(graph->entry().nodes.at(0).attributes);
}

}  // namespace tshape::tflite
