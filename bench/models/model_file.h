#ifndef BENCH_MODELS_MODEL_FILE_H_
#define BENCH_MODELS_MODEL_FILE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace tshape::bench {

// A file's bytes, where long runs of zeros take neither memory nor disk.
struct ModelFile {
  static constexpr int64_t kLeastHole = 4096;

  struct Hole {
    // An index into `bytes`.
    size_t before;
    int64_t size;
  };

  int64_t size() const;
  void Prepend(const std::string& head);
  void AppendZeros(int64_t count);
  // Whether it succeeded.
  bool WriteTo(const std::string& path) const;

  std::string bytes;
  std::vector<Hole> holes;
};

}  // namespace tshape::bench

#endif  // BENCH_MODELS_MODEL_FILE_H_
