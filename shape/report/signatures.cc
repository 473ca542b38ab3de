#include "shape/report/signatures.h"

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/graph/signature_listing.h"
#include "shape/report/json_writer.h"
#include "shape/report/page.h"

namespace tshape {
namespace {

using Kind = ListedValue::Kind;
using Values = std::vector<ListedValue>;

absl::string_view KindName(Kind kind) {
  switch (kind) {
    case Kind::kTensor:
      return "tensor";
    case Kind::kSparse:
      return "sparse";
    case Kind::kComposite:
      return "composite";
    case Kind::kTuple:
      return "tuple";
    case Kind::kList:
      return "list";
    case Kind::kDict:
      return "dict";
    case Kind::kNamedTuple:
      return "namedtuple";
    default:
      return "literal";
  }
}

// A sparse or composite tensor may have a type and a shape of its own.
bool HasSpec(const ListedValue& value) {
  return value.kind == Kind::kTensor || value.shape ||
         value.dtype != DataType::kUnknown;
}

std::string ShapeText(const ListedValue& value) {
  if (!value.shape) return "unknown rank";
  std::vector<std::string> sizes = value.size_names;
  sizes.resize(value.shape->size());
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    const int64_t size = (*value.shape)[axis];
    if (sizes[axis].empty()) sizes[axis] = size < 0 ? "?" : absl::StrCat(size);
  }
  return absl::StrCat("[", absl::StrJoin(sizes, ", "), "]");
}

// `label` stands in for a key that the value lacks.
void WriteRows(Page& page, absl::string_view role, const ListedValue& value,
               absl::string_view label, size_t depth = 0) {
  const std::string key = absl::StrCat(std::string(2 * depth, ' '),
                                       value.key.empty() ? label : value.key);
  if (HasSpec(value)) {
    absl::string_view note = value.name;
    if (note == value.key) note = "";
    if (note.empty() && value.kind != Kind::kTensor)
      note = KindName(value.kind);
    page.Row({{role, Style::kFaint},
              {key},
              {TypeText(value.dtype), Style::kFaint},
              {ShapeText(value), Style::kShape},
              {note, Style::kFaint}});
  } else {
    page.Row({{role, Style::kFaint},
              {key},
              {KindName(value.kind), Style::kFaint},
              {value.name}});
  }
  for (size_t i = 0; i < value.parts.size(); ++i)
    WriteRows(page, "", value.parts[i], absl::StrCat("[", i, "]"), depth + 1);
}

void WriteRows(Page& page, absl::string_view role, const Values& values) {
  for (size_t i = 0; i < values.size(); ++i)
    WriteRows(page, role, values[i], absl::StrCat("@", i));
}

void WriteTagSet(Page& page, const ListedTagSet& tag_set) {
  const std::string suffix =
      tag_set.tags.empty()
          ? ""
          : absl::StrCat(" (tag set ", absl::StrJoin(tag_set.tags, ","), ")");
  if (tag_set.signatures.empty()) {
    page.Section(absl::StrCat("No signatures", suffix,
                              "; `tshape infer` lists the inputs and outputs."),
                 Style::kPlain);
  }
  for (const ListedSignature& signature : tag_set.signatures) {
    page.Section(absl::StrCat("Signature ", signature.key, suffix));
    WriteRows(page, "input", signature.inputs);
    WriteRows(page, "output", signature.outputs);
  }
  for (const ListedFunction& function : tag_set.functions) {
    page.Section(absl::StrCat("Function ", function.path, suffix));
    WriteRows(page, "argument", function.arguments);
    WriteRows(page, "result", function.result, "");
  }
}

void WriteFields(JsonWriter& json, const ListedValue& value);

void WriteValues(JsonWriter& json, const Values& values) {
  json.Objects(values, [&](const auto& value) { WriteFields(json, value); });
}

void WriteFields(JsonWriter& json, const ListedValue& value) {
  json.Field("kind").Plain(KindName(value.kind));
  json.Field("key").OptionalName(value.key);
  json.Field("name").OptionalName(value.name);
  if (HasSpec(value)) {
    json.Field("dtype").Type(value.dtype);
    if (value.shape) {
      json.Field("shape").Sizes(*value.shape);
    } else {
      json.Field("shape").Null();
    }
    if (!value.size_names.empty())
      json.Field("size_names").Names(value.size_names);
  }
  if (value.kind != Kind::kTensor && value.kind != Kind::kLiteral)
    WriteValues(json.Field("parts"), value.parts);
}

void WriteFields(JsonWriter& json, const ListedTagSet& tag_set) {
  json.Field("tags").Names(tag_set.tags);
  json.Field("signatures")
      .Objects(tag_set.signatures, [&](const ListedSignature& signature) {
        json.Field("key").Name(signature.key);
        json.Field("method").OptionalName(signature.method);
        WriteValues(json.Field("inputs"), signature.inputs);
        WriteValues(json.Field("outputs"), signature.outputs);
      });
  json.Field("functions")
      .Objects(tag_set.functions, [&](const ListedFunction& function) {
        json.Field("path").Name(function.path);
        json.Field("name").Name(function.name);
        WriteValues(json.Field("arguments"), function.arguments);
        json.Field("result").Object(
            [&] { WriteFields(json, function.result); });
      });
}

}  // namespace

void WriteText(const SignatureListing& listing, std::ostream& out, bool color) {
  Page page(out, color);
  for (const ListedTagSet& tag_set : listing.tag_sets)
    WriteTagSet(page, tag_set);
}

void WriteJson(const SignatureListing& listing, std::ostream& out) {
  JsonWriter json(out);
  json.Object([&] {
    json.Field("format").Text(listing.format);
    json.Field("tag_sets").Objects(listing.tag_sets, [&](const auto& tag_set) {
      WriteFields(json, tag_set);
    });
  });
}

}  // namespace tshape
