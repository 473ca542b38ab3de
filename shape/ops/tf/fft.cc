// Fourier transforms.

#include <cstdint>

#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

enum class Kind : uint8_t { kComplex, kFromReal, kToReal };

// A transform over the last `count` axes, whose lengths are input 1. Only half
// of a real signal's spectrum is stored.
void Transform(Context& c, Kind kind, int count) {
  Shape shape = c.WithRankAtLeast(c.input(0).shape(), count);
  c.Merge(c.In(1, 1)[0], count, "the numbers of lengths and of axes");
  const Dims lengths = c.Ints(1);
  c.Require(Condition(kind == Kind::kComplex) || Ne(lengths[-1], 0) ||
                Eq(shape.NumElements(), 0) ||
                Eq(lengths.Slice(0, -1).NumElements(), 0),
            "the last length is 0, but the input is not empty");
  for (int axis = -count; axis < 0; ++axis) {
    const Dim length = c.NonNegative(lengths[axis], "a length");
    const Dim half = axis == -1 ? FloorDiv(length, 2) + 1 : length;
    const Dim needed = kind == Kind::kToReal ? half : length;
    c.Require(Condition(kind == Kind::kComplex) || Eq(shape[axis], 0) ||
                  Ge(shape[axis], needed),
              "a length of $0 needs a size of $1 or more, not $2", length,
              needed, shape[axis]);
    if (kind != Kind::kFromReal) {
      shape.Set(axis, length);
    } else {
      // A length of 0 has no spectrum at all.
      shape.Set(axis, c.Proves(Gt(length, 0)) ? half : Min(half, length));
    }
  }
  c.Set(0, shape);
}

template <int kAxes>
void Complex(Context& c) {
  c.Set(0, c.WithRankAtLeast(c.input(0).shape(), kAxes));
}

template <Kind kKind, int kAxes>
void Real(Context& c) {
  Transform(c, kKind, kAxes);
}

template <Kind kKind>
void AlongAxes(Context& c) {
  const int rank = c.In(0).rank();
  const Dims axes = c.Vector(2);
  for (int axis = -axes.size(); axis < 0; ++axis) {
    c.Require(Eq(axes[axis], axis) || Eq(axes[axis], axis + rank),
              "the axes $0 must be the last ones, in order", axes);
  }
  Transform(c, kKind, axes.size());
}

constexpr OpRow kOps[] = {
    {"FFT IFFT BatchFFT BatchIFFT", Complex<1>, Checks::kAll, &kCostVaries},
    {"FFT2D IFFT2D BatchFFT2D BatchIFFT2D", Complex<2>, Checks::kAll,
     &kCostVaries},
    {"FFT3D IFFT3D BatchFFT3D BatchIFFT3D", Complex<3>, Checks::kAll,
     &kCostVaries},
    {"FFTND IFFTND", AlongAxes<Kind::kComplex>, &kCostVaries},
    {"RFFT", Real<Kind::kFromReal, 1>, Checks::kAll, SizesAt(1), &kCostVaries},
    {"RFFT2D", Real<Kind::kFromReal, 2>, Checks::kAll, SizesAt(1),
     &kCostVaries},
    {"RFFT3D", Real<Kind::kFromReal, 3>, Checks::kAll, SizesAt(1),
     &kCostVaries},
    {"RFFTND", AlongAxes<Kind::kFromReal>, &kCostVaries},
    {"IRFFT", Real<Kind::kToReal, 1>, Checks::kAll, SizesAt(1), &kCostVaries},
    {"IRFFT2D", Real<Kind::kToReal, 2>, Checks::kAll, SizesAt(1), &kCostVaries},
    {"IRFFT3D", Real<Kind::kToReal, 3>, Checks::kAll, SizesAt(1), &kCostVaries},
    {"IRFFTND", AlongAxes<Kind::kToReal>, &kCostVaries},
};

}  // namespace

void FftOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
