// ONNX's Fourier transforms and their windows. A signal's last axis holds a
// real number, or the two parts of a complex one.

#include <cstdint>

#include "shape/formats/onnx/dialect.h"
#include "shape/formats/onnx/element_type.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/ops/resizing.h"
#include "shape/rules/audio.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape::onnx_ops {
namespace {

void RequireParts(Context& c, Dim parts) {
  c.Require(Eq(parts, 1) || Eq(parts, 2),
            "the last size must be 1 or 2, but is $0", parts);
}

Dim Frequencies(Dim length, bool is_onesided) {
  return is_onesided ? FloorDiv(length, 2) + 1 : length;
}

void Dft(Context& c) {
  Shape x = c.InAtLeast(0, 2);
  const Dim given = c.op_version() < 20 ? c.Int("axis", 1)
                    : c.has_input(2)    ? c.Single(2)
                                        : -2;
  const int axis = c.Axis(given, x.rank());
  const bool is_onesided = c.Bool("onesided", false);
  const bool gives_real = is_onesided && c.Bool("inverse", false);
  rules::Expect(c, !gives_real, "ONNX Runtime refuses a onesided inverse");
  const Dim whole = gives_real ? 2 * (x[axis] - 1) : x[axis];
  const Dim length =
      c.has_input(1) ? c.Positive(c.Single(1), "the length") : whole;
  const Dim count = Frequencies(length, is_onesided && !gives_real);
  if (x.rank() == 2 && !gives_real) {
    c.Warn(
        "ONNX Runtime reads $0 as a batch of real signals, and so adds an axis "
        "that the specification does not have",
        x);
    return c.Set(0, Shape{x[0], count, 2}.Set(axis, count));
  }
  rules::Expect(c, axis != x.rank() - 1, "the last axis cannot be transformed");
  RequireParts(c, x[-1]);
  c.Set(0, gives_real ? x.Set(axis, length).Set(-1, 1)
                      : x.Set(-1, 2).Set(axis, count));
}

void Stft(Context& c) {
  const Shape x = c.WithRankAtMost(c.WithRankAtLeast(c.input(0).shape(), 2), 3);
  if (x.rank() == 3) RequireParts(c, x[2]);
  c.Require(c.has_input(2) || c.has_input(3),
            "neither a window nor a frame length is given");
  Dim length = c.has_input(3) ? c.Single(3) : Dim::Unknown();
  if (c.has_input(2)) {
    length = c.Merge(length, c.WithRankAtLeast(c.input(2).shape(), 1)[0],
                     "the frame length and the window's size");
  }
  rules::Expect(c, Ge(length, 1), "the frames are empty");
  c.Require(Le(length, x[1]), "a frame of $0 does not fit in a signal of $1",
            length, x[1]);
  c.Set(0, Shape{x[0], rules::FrameCount(c, x[1], length, c.Single(1)),
                 Frequencies(length, c.Bool("onesided", true)), 2});
}

void SetOfOutputType(Context& c, const Shape& shape) {
  constexpr int64_t kFloat = 1;
  c.Set(0, c.Make(onnx::ToDataType(c.Int("output_datatype", kFloat)), shape));
}

void Window(Context& c) { SetOfOutputType(c, {c.Single(0)}); }

void MelWeightMatrix(Context& c) {
  // The kernel rounds half of a negative length up.
  const Dim length = c.Single(1);
  const Dim rounded = DependsOnData(length)
                          ? length
                          : length + c.Simplify(Lt(length, 0)).indicator();
  SetOfOutputType(c, {Frequencies(rounded, true), c.Single(0)});
}

constexpr OpRow kOps[] = {
    {"DFT", Dft, SizesAt(1, 2), &kCostVaries},
    {"STFT", Stft, Checks::kAll, SizesAt(1, 3),
     &kResizing<Role::kPlain, Along::kAllButFirst>, &kCostVaries},
    {"BlackmanWindow HammingWindow HannWindow", Window, SizesAt(0)},
    {"MelWeightMatrix", MelWeightMatrix, SizesAt(0, 1)},
};

}  // namespace

void SignalOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
