#include "shape/report/origins.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "shape/report/phrases.h"

namespace tshape {
namespace {

struct Wording {
  absl::string_view key;
  // $0 is the tensor or the node.
  absl::string_view text;
};

// In the order of Origin::Kind.
constexpr Wording kWordings[] = {
    {"input", "the input $0"},
    {"variable", "the variable $0"},
    {"constant", "the constant $0"},
    {"attribute", "$0, which sets it"},
    {"data", "the data that reaches $0"},
    {"no_rule", "$0, which has no shape rule"},
    {"loop", "the loop $0, which changes it"},
    {"branch", "$0, whose branches differ"},
    {"lost", "$0, where inference cannot tell"},
    {"untraced", "$0, and is traced no further"},
};

void WriteFields(Part part, JsonWriter& json) {
  if (part.kind == Part::Kind::kRank) return;
  json.Field(part.kind == Part::Kind::kElement ? "element" : "axis")
      .Int(part.index);
}

}  // namespace

std::string NodeText(const Names& names, const Mention& node) {
  return names.OfNode(node.id, node.name);
}

std::string PartText(Part part) {
  if (part.kind == Part::Kind::kRank) return "the rank";
  return absl::StrCat(part.kind == Part::Kind::kElement ? "element " : "axis ",
                      part.index);
}

std::string OriginText(const Names& names, const Origin& origin) {
  const absl::string_view text = kWordings[static_cast<int>(origin.kind)].text;
  if (!origin.is_tensor())
    return absl::Substitute(text, NodeText(names, origin.where));
  return absl::StrCat(
      PartText(origin.part), " of ",
      absl::Substitute(text, names.OfTensor(origin.where.name)));
}

void WriteOriginWordings(JsonWriter& json) {
  json.Objects(kWordings, [&](const Wording& wording) {
    json.Field("key").Plain(wording.key);
    json.Field("text").Plain(wording.text);
  });
}

void WriteNodeFields(const Mention& node, JsonWriter& json) {
  json.Field("node").Name(node.id);
  json.Field("op").Name(node.name);
}

void WriteTensorFields(const Mention& tensor, JsonWriter& json) {
  json.Field("tensor").Name(tensor.id);
  json.Field("name").Name(tensor.name);
}

void WriteFields(const Origin& origin, JsonWriter& json) {
  json.Field("kind").Plain(kWordings[static_cast<int>(origin.kind)].key);
  if (!origin.is_tensor()) return WriteNodeFields(origin.where, json);
  WriteTensorFields(origin.where, json);
  WriteFields(origin.part, json);
}

void WriteFields(const Trace& trace, JsonWriter& json, Formulas& formulas) {
  WriteFields(trace.part, json);
  formulas.Write(trace.size, json.Field("size"));
  json.Field("origins").Objects(
      trace.origins, [&](const Origin& origin) { WriteFields(origin, json); });
  json.Field("steps").Objects(trace.steps, [&](const Trace::Step& step) {
    WriteNodeFields(step.node, json);
    formulas.Write(step.size, json.Field("size"));
  });
}

}  // namespace tshape
