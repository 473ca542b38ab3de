#include "shape/formats/tflite/resize_vocabulary.h"

#include <initializer_list>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_vocabulary.h"

namespace tshape::tflite {
namespace {

// TensorFlow's converter joins the names of the nodes that it fuses, and may
// add a number, as in "block/Relu;block/Conv2D;block/Pad_1".
NameHints ReadNames(absl::string_view /*node*/, absl::string_view name) {
  const auto mentions = [&](std::initializer_list<absl::string_view> words) {
    for (const absl::string_view word : words) {
      if (absl::StrContains(name, word)) return true;
    }
    return false;
  };
  NameHints hints = {
      .drops_remainder = mentions({"max_pooling", "average_pooling"}),
      .has_factor = mentions({"up_sampling"}),
      .has_target = mentions({"resizing"})};
  for (absl::string_view part : absl::StrSplit(name, ';')) {
    part = part.substr(0, part.find_last_not_of("_0123456789") + 1);
    const absl::string_view op = part.substr(part.rfind('/') + 1);
    hints.has_fused_padding |= op == "Pad" || op == "PadV";
    for (const absl::string_view window :
         {"Conv1D", "Conv2D", "Conv3D", "convolution", "depthwise",
          "DepthwiseConv2dNative", "MaxPool", "AvgPool"}) {
      hints.has_own_padding |= op.starts_with(window);
    }
  }
  // Tools that convert from other frameworks write SAME wherever it fits.
  if (hints.has_fused_padding || mentions({"tf.nn.", "torch", "jit(", "jax"}))
    hints.has_own_padding = false;
  return hints;
}

SpelledNode Spell(const Graph& graph, int /*version*/, WantedNode wanted,
                  NodeHelper& helper) {
  using enum WantedNode::Op;
  const auto plain = [&](absl::string_view op) {
    return SpelledNode{op, std::move(wanted.inputs)};
  };
  const auto reduce = [&](absl::string_view op) {
    return SpelledNode{op,
                       {wanted.inputs[0], helper.AddVector(wanted.axes)},
                       {{"keep_dims", 1}}};
  };
  // clang-format off
  switch (wanted.op) {
    case kShape: return plain("SHAPE");
    case kCast: return plain("CAST");
    case kRoot: return plain("SQRT");
    case kLog: return plain("LOG");
    case kConvert:
      if (graph.operators[wanted.original->op].name == "DEQUANTIZE") return plain("DEQUANTIZE");
      // A narrower result is quantized while the model runs.
      return plain(BitWidth(wanted.dtype) < 32 ? "" : "CAST");
    case kReshape: return plain("RESHAPE");
    case kBroadcast: return plain("BROADCAST_TO");
    case kPad: return plain("PAD");
    case kGather: return plain("GATHER");
    case kConcatenate: return {"CONCATENATION", std::move(wanted.inputs), {{"axis", 0}}};
    case kAdd: return plain("ADD");
    case kMultiply: return plain("MUL");
    case kDivide: return plain("DIV");
    case kMinimum: return plain("MINIMUM");
    case kMaximum: return plain("MAXIMUM");
    case kFloorDivide:
    case kQuotient: return plain("FLOOR_DIV");
    case kTranspose: return {"TRANSPOSE", {wanted.inputs[0], helper.AddVector(wanted.axes)}};
    case kMean: return reduce("MEAN");
    case kLargest: return reduce("REDUCE_MAX");
  }
  // clang-format on
  return {};
}

constexpr absl::string_view kNoPadding[] = {"VALID"};

}  // namespace

constinit const ResizeVocabulary kResizeVocabulary = {
    .read_names = ReadNames,
    .find_dialect = [](const Graph&) { return Operator{kTfLiteDialect}; },
    .spell = Spell,
    .size_type = DataType::kInt32,
    .drops_reshapes = true,
    .settles_by_constraint = true,
    .padding = "padding",
    .same_padding = "SAME",
    .no_padding = kNoPadding,
    .no_activation = "NONE"};

}  // namespace tshape::tflite
