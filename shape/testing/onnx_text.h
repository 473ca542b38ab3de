#ifndef SHAPE_TESTING_ONNX_TEXT_H_
#define SHAPE_TESTING_ONNX_TEXT_H_

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "shape/prototext/to_wire.h"
#include "shape/testing/seed.h"

// ONNX models for tests, in protobuf's text format. Parts are concatenated.
namespace tshape::onnx_text {

inline constexpr int kFloat = 1;
inline constexpr int kInt64 = 7;
inline constexpr int kBool = 9;

// `field: "a" field: "b"` for "a,b". A `-` is an empty name.
inline std::string Each(absl::string_view field, absl::string_view names) {
  std::string text;
  for (const absl::string_view name :
       absl::StrSplit(names, ',', absl::SkipEmpty()))
    absl::StrAppend(&text, field, ": '", name == "-" ? "" : name, "' ");
  return text;
}

inline std::string TensorType(absl::string_view sizes, int type = kFloat) {
  std::string dims;
  for (const absl::string_view size :
       absl::StrSplit(sizes, ',', absl::SkipEmpty())) {
    const bool is_number = size.find_first_not_of("0123456789") == size.npos;
    absl::StrAppend(&dims,
                    is_number ? "dim { dim_value: " : "dim { dim_param: '",
                    size, is_number ? " } " : "' } ");
  }
  return absl::StrFormat("tensor_type { elem_type: %d shape { %s} }", type,
                         dims);
}

inline std::string Declared(absl::string_view field, absl::string_view name,
                            absl::string_view type) {
  return absl::StrFormat("%s { name: '%s' type { %s } }\n", field, name, type);
}

inline std::string In(absl::string_view name, absl::string_view sizes,
                      int type = kFloat) {
  return Declared("input", name, TensorType(sizes, type));
}

inline std::string Out(absl::string_view names) {
  std::string text;
  for (const absl::string_view name : absl::StrSplit(names, ','))
    absl::StrAppend(&text, "output { name: '", name, "' }\n");
  return text;
}

inline std::string Op(absl::string_view outputs, absl::string_view op,
                      absl::string_view inputs, absl::string_view rest = "") {
  return absl::StrCat("node { op_type: '", op, "' ", Each("input", inputs),
                      Each("output", outputs), rest, " }\n");
}

inline std::string With(absl::string_view name, absl::string_view value) {
  return absl::StrCat("attribute { name: '", name, "' ", value, " } ");
}

inline std::string WithGraph(absl::string_view name, absl::string_view graph) {
  return With(name, absl::StrCat("g { ", graph, " }"));
}

inline std::string Int(absl::string_view name, int value) {
  return Op(name, "Constant", "",
            With("value_int", absl::StrCat("i: ", value)));
}

inline std::string Text(absl::string_view graph, absl::string_view rest = "",
                        int opset = 17) {
  return AsSeed("onnx", absl::StrCat("ir_version: 8 opset_import { version: ",
                                     opset, " } graph {\n", graph, "} ", rest));
}

inline std::string Binary(absl::string_view text) {
  return TextToWire(text, "onnx.ModelProto").value();
}

inline std::string File(absl::string_view graph) { return Binary(Text(graph)); }

inline std::string Info(absl::string_view name, absl::string_view sizes,
                        int type = kFloat) {
  return Declared("value_info", name, TensorType(sizes, type));
}

inline std::string Result(absl::string_view name, absl::string_view sizes) {
  return Declared("output", name, TensorType(sizes));
}

inline std::string Join(absl::string_view output, absl::string_view inputs) {
  return Op(output, "Concat", inputs, With("axis", "i: 0"));
}

}  // namespace tshape::onnx_text

#endif  // SHAPE_TESTING_ONNX_TEXT_H_
