// Our side of agreement.py.

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "bench/peers/answers.h"
#include "shape/core/data_type.h"
#include "shape/core/status_macros.h"
#include "shape/core/tensor_shape.h"
#include "shape/core/xla_shape.h"
#include "shape/notation/any_shape.h"
#include "shape/notation/convert.h"
#include "shape/notation/tf_proto.h"
#include "shape/notation/value_text.h"
#include "shape/notation/xla_text.h"
#include "shape/symbolic/arena.h"

namespace tshape::bench {
namespace {

Answer Show(const absl::StatusOr<PartialShape>& shape) {
  if (!shape.ok()) return shape.status();
  return shape->DebugString();
}

// convert BYTES FROM TO DTYPE, where an empty FROM is any text.
Answer Convert(const Question& words) {
  const auto from = ParseNotation(words[2]);
  TSHAPE_ASSIGN_OR_RETURN(AnyShape shape, from.ok()
                                              ? ReadAnyShape(words[1], *from)
                                              : ReadAnyShape(words[1]));
  TSHAPE_ASSIGN_OR_RETURN(
      shape,
      shape.WithDataType(ParseDataType(words[4]).value_or(DataType::kUnknown)));
  return PrintShape(shape,
                    ParseNotation(words[3]).value_or(Notation::kTensorFlow));
}

Answer AnswerTo(const Question& words) {
  const std::string& verb = words[0];
  if (verb == "convert") return Convert(words);
  if (verb == "nested") {
    Arena arena;
    TSHAPE_ASSIGN_OR_RETURN(const WrittenValue value,
                            ParseValue(words[1], arena));
    return Show(PartialShape::Create(value.shape));
  }
  if (verb == "bytes" || verb == "tiled") {
    TSHAPE_ASSIGN_OR_RETURN(const XlaShape shape, ParseXlaShape(words[1]));
    TSHAPE_ASSIGN_OR_RETURN(const int64_t bytes, verb == "bytes"
                                                     ? shape.ByteSize()
                                                     : shape.TiledByteSize());
    return absl::StrCat(bytes);
  }
  TSHAPE_ASSIGN_OR_RETURN(const PartialShape a,
                          ParseTensorShapeProto(words[1]));
  if (verb == "debug") return a.DebugString();
  if (verb == "count") return absl::StrCat(a.num_elements());
  TSHAPE_ASSIGN_OR_RETURN(const PartialShape b,
                          ParseTensorShapeProto(words[2]));
  if (verb == "compatible") return absl::StrCat(a.IsCompatibleWith(b));
  if (verb == "identical") return absl::StrCat(a.IsIdenticalTo(b));
  if (verb == "merge") return Show(a.MergeWith(b));
  if (verb == "concatenate") return Show(a.Concatenate(b));
  if (verb == "common") return Show(a.MostSpecificCommonShape(b));
  if (verb == "broadcast") return Show(a.BroadcastWith(b));
  if (verb == "reshape") return Show(a.Reshape(b.sizes()));
  return absl::UnimplementedError(verb);
}

}  // namespace
}  // namespace tshape::bench

int main() { tshape::bench::AnswerQuestions(tshape::bench::AnswerTo); }
