// The side of agreement.py that only TensorFlow's and XLA's C++ can answer.

#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "bench/peers/answers.h"
#include "google/protobuf/text_format.h"
#include "tensorflow/core/framework/tensor_shape.h"
#include "tensorflow/core/framework/tensor_shape.pb.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/layout_util.h"
#include "xla/shape_util.h"

namespace tshape::bench {
namespace {

using tensorflow::PartialTensorShape;

absl::StatusOr<PartialTensorShape> ReadShape(const std::string& bytes) {
  tensorflow::TensorShapeProto proto;
  if (!proto.ParseFromString(bytes)) return absl::InvalidArgumentError("");
  TF_RETURN_IF_ERROR(PartialTensorShape::IsValidShape(proto));
  PartialTensorShape shape;
  TF_RETURN_IF_ERROR(
      PartialTensorShape::BuildPartialTensorShape(proto, &shape));
  return shape;
}

// XLA's parser makes up a layout where the text has none.
absl::StatusOr<xla::Shape> ReadXla(const std::string& text) {
  TF_ASSIGN_OR_RETURN(xla::Shape shape, xla::ParseShape(text));
  TF_RETURN_IF_ERROR(xla::ShapeUtil::ValidateShapeWithOptionalLayout(shape));
  const bool has_layouts = text.find('{') != std::string::npos;
  xla::ShapeUtil::ForEachMutableSubshape(&shape, [&](xla::Shape* part,
                                                     const auto&) {
    if (part->IsArray() && (!has_layouts || part->layout().ToString() == "{}"))
      part->clear_layout();
  });
  return shape;
}

Answer AnswerOfXla(const std::string& verb, const std::string& text) {
  TF_ASSIGN_OR_RETURN(const xla::Shape shape, ReadXla(text));
  if (verb == "xla") return shape.ToString(/*print_layout=*/true);
  if (verb == "xla-pb") return shape.ToProto().SerializeAsString();
  if (verb == "tiled" && shape.has_layout())
    return absl::StrCat(xla::ShapeUtil::ArraySize(shape));
  if (verb == "tiled" || verb == "bytes")
    return absl::StrCat(xla::ShapeUtil::ByteSizeOf(shape, 8));
  std::string pbtxt;
  google::protobuf::TextFormat::PrintToString(shape.ToProto(), &pbtxt);
  return pbtxt;
}

Answer AnswerTo(const Question& words) {
  const std::string& verb = words[0];
  if (verb.rfind("xla", 0) == 0 || verb == "bytes" || verb == "tiled")
    return AnswerOfXla(verb, words[1]);
  TF_ASSIGN_OR_RETURN(const PartialTensorShape a, ReadShape(words[1]));
  if (verb == "debug") return a.DebugString();
  if (verb == "count") return absl::StrCat(a.num_elements());
  TF_ASSIGN_OR_RETURN(const PartialTensorShape b, ReadShape(words[2]));
  if (verb == "compatible") return absl::StrCat(a.IsCompatibleWith(b));
  if (verb == "identical") return absl::StrCat(a.IsIdenticalTo(b));
  PartialTensorShape result;
  TF_RETURN_IF_ERROR(verb == "merge" ? a.MergeWith(b, &result)
                                     : a.ConcatenateWithStatus(b, &result));
  return result.DebugString();
}

}  // namespace
}  // namespace tshape::bench

int main() { tshape::bench::AnswerQuestions(tshape::bench::AnswerTo); }
