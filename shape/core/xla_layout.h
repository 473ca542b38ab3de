#ifndef SHAPE_CORE_XLA_LAYOUT_H_
#define SHAPE_CORE_XLA_LAYOUT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "shape/core/checked.h"
#include "shape/core/xla_type.h"

namespace tshape {

// How an XLA array lies in memory. The comments give each part's letter in
// `{1,0:T(8,128)E(4)S(1)}`.
struct XlaLayout {
  // The `*` of a tile, which joins an axis to the next more minor one.
  static constexpr int64_t kCombine = kInt64Min;

  // Where an axis is cut, for its parts to lie in different memories.
  struct Split {
    // Counted in memory's order, from the most major.
    int64_t axis = 0;
    std::vector<int64_t> indices;

    friend bool operator==(const Split&, const Split&) = default;
  };

  static XlaLayout RowMajor(int rank);

  // An error unless an array of this rank can have the layout.
  absl::Status Check(int rank) const;

  // As XLA prints it.
  std::string ToString() const;

  friend bool operator==(const XlaLayout&, const XlaLayout&) = default;

  // Each axis once, from the one that varies fastest.
  std::vector<int64_t> minor_to_major;
  std::vector<std::vector<int64_t>> tiles;   // T
  int64_t tail_alignment = 1;                // L, in elements
  XlaType index_type = XlaType::kInvalid;    // #
  XlaType pointer_type = XlaType::kInvalid;  // *
  int64_t element_bits = 0;                  // E; 0 for whole bytes
  int64_t memory_space = 0;                  // S
  std::vector<Split> splits;                 // SC
  int64_t metadata_bytes = 0;                // M
};

}  // namespace tshape

#endif  // SHAPE_CORE_XLA_LAYOUT_H_
