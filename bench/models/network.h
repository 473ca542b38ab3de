#ifndef BENCH_MODELS_NETWORK_H_
#define BENCH_MODELS_NETWORK_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"

// Generated networks, apart from any format. Each value is a float32 tensor
// [batch, height, width, channels], of which only the channels are fixed.
namespace tshape::bench {

enum class Op : uint8_t {
  kConvolution,  // 3 by 3, with weights.
  kPool,         // 3 by 3.
  kBias,
  kTanh,
  kAdd,
  kConcat,   // Along the batch.
  kReshape,  // To a shape that is computed from its own.
  kTranspose,
  kMatMul,
  kCall,
  kLoop,  // Applies its callee kTrips times.
};

inline constexpr int kTrips = 10;

struct Step {
  Op op;
  absl::InlinedVector<int, 2> inputs;
  int stride = 1;
  int callee = 0;
};

// Its values are numbered: the parameters, and then the result of each step.
struct Routine {
  int parameters = 1;
  std::vector<Step> steps;
  std::vector<int> results;
  bool is_loop_body = false;
};

struct Network {
  // The entry, and then functions of one parameter and one result.
  std::vector<Routine> routines;
  int channels = 4;

  int64_t kernel_bytes() const {
    return int64_t{sizeof(float)} * 3 * 3 * channels * channels;
  }
};

// Each of these strains the engine in its own way.
inline constexpr absl::string_view kStructures[] = {"chain", "fan", "calls",
                                                    "loops", "symbols"};
// Each of these repeats one operator. They are in the order of Op.
inline constexpr absl::string_view kRules[] = {
    "convolution", "pool",    "bias",      "tanh",  "add",
    "concat",      "reshape", "transpose", "matmul"};

// `kind` is one of the above. As a GraphDef it has about `nodes` nodes; other
// formats need fewer or more for the same steps.
std::optional<Network> MakeNetwork(absl::string_view kind, int64_t nodes);

}  // namespace tshape::bench

#endif  // BENCH_MODELS_NETWORK_H_
