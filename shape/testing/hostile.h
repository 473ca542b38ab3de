#ifndef SHAPE_TESTING_HOSTILE_H_
#define SHAPE_TESTING_HOSTILE_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <string>

#include "absl/strings/string_view.h"

namespace tshape {

// Seeded choices, and parts of a sketch that no converter would write.
class Hostile {
 public:
  explicit Hostile(uint32_t seed) : random_(seed) { random_.discard(1); }

  int Below(size_t limit) { return static_cast<int>(random_() % limit); }
  bool OneIn(int count) { return Below(count) == 0; }

  template <typename Range>
  const auto& Pick(const Range& choices) {
    return choices[Below(std::size(choices))];
  }

  absl::string_view Size();
  absl::string_view Number();
  std::string Operand();
  std::string AttributeValue();

 private:
  std::string List(absl::string_view (Hostile::*item)(), int count);

  std::minstd_rand random_;
};

}  // namespace tshape

#endif  // SHAPE_TESTING_HOSTILE_H_
