#include "shape/analysis/memory.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "shape/analysis/stored_values.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/sizes.h"
#include "shape/core/status_macros.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"
#include "shape/infer/registry.h"
#include "shape/infer/resource.h"
#include "shape/infer/value.h"
#include "shape/symbolic/polynomial.h"

namespace tshape {
namespace {

// A total that may pass through sums too long for a formula.
class Tally {
 public:
  // `sign` is -1 to take back what was added.
  void Add(Dim bytes, int sign = 1) {
    total_.tensors += sign;
    if (bytes.is_unknown()) {
      total_.unknown += sign;
    } else {
      sum_.Add(Polynomial(bytes), sign);
    }
  }

  Memory::Total Get() {
    total_.bytes = sum_.ToDim();
    return total_;
  }

 private:
  Polynomial sum_;
  Memory::Total total_;
};

Dim BytesOf(const Constant& constant) {
  // Sparse values and strings take what they take in the file.
  if (constant.encoding == Constant::Encoding::kUnreadable &&
      !constant.data.empty()) {
    return std::ssize(constant.data);
  }
  const int bits = BitWidth(constant.dtype);
  return bits == 0 ? Dim::Unknown()
                   : Dim::OrUnknown(PackedBytes(constant.shape, bits));
}

Memory::Total MeasureWeights(const Timeline& timeline) {
  // By the address of their data.
  HashMap<const void*, Dim> weights;
  for (const Function& function : timeline.graph->functions) {
    const bool is_entry = &function == &timeline.graph->entry();
    for (const Tensor& tensor : function.tensors) {
      const Constant* constant = tensor.constant;
      if (constant == nullptr || (is_entry && tensor.producer != kNoNode &&
                                  !timeline.runs[tensor.producer])) {
        continue;
      }
      Dim& bytes = weights[IdentityOf(*constant)];
      bytes = Max(bytes, BytesOf(*constant));
    }
  }
  Tally tally;
  for (const auto& [data, bytes] : weights) tally.Add(bytes);
  return tally.Get();
}

Memory::Total MeasureVariables(const Timeline& timeline, TensorMeter& meter) {
  Tally tally;
  HashSet<const void*> seen;
  for (const Timeline::Step step : timeline.variables) {
    const Node& node = timeline.NodeOf(step);
    for (const TensorId output : node.outputs) {
      if (output == kOmittedTensor) continue;
      const Resource* variable =
          ResourceOf(timeline.scopes[step.scope].frame->values[output]);
      if (variable == nullptr || !seen.insert(variable).second) continue;
      tally.Add(meter.Measure(ContentOf(*variable, node)).bytes);
    }
  }
  for (const Timeline::Scope& scope : timeline.scopes) {
    const Function& function = *scope.frame->function;
    if (!seen.insert(&function).second) continue;
    for (size_t i = 0; i < function.tensors.size(); ++i) {
      if (!function.tensors[i].is_state) continue;
      tally.Add(meter.Measure(scope.frame->values[i]).bytes);
    }
  }
  return tally.Get();
}

Memory::Total MeasureCopies(const Timeline& timeline, TensorMeter& meter) {
  Tally tally;
  HashSet<std::pair<const void*, DataType>> seen;
  for (const Timeline::Step step : timeline.copies) {
    const Node& node = timeline.NodeOf(step);
    const Frame& frame = *timeline.scopes[step.scope].frame;
    const Constant& constant =
        *frame.function->tensors[node.inputs[0]].constant;
    const Value& copy = frame.values[node.outputs[0]];
    if (seen.insert({IdentityOf(constant), copy.dtype}).second)
      tally.Add(meter.Measure(copy).bytes);
  }
  return tally.Get();
}

Memory::Total MeasurePorts(const std::vector<PortInfo>& ports,
                           const Frame& entry, TensorMeter& meter) {
  Tally tally;
  HashSet<TensorId> seen;
  for (const PortInfo& port : ports) {
    const Value& value = entry.values[port.tensor];
    if (value.is_live() && seen.insert(port.tensor).second)
      tally.Add(meter.Measure(value).bytes);
  }
  return tally.Get();
}

void SumLiveBuffers(Memory& memory) {
  const std::vector<Timeline::Buffer>& buffers = memory.timeline.buffers;
  std::vector<int32_t> by_last(buffers.size());
  std::iota(by_last.begin(), by_last.end(), 0);
  std::ranges::stable_sort(by_last, {},
                           [&](int32_t i) { return buffers[i].last; });
  Tally tally;
  size_t filled = 0;
  auto freed = by_last.begin();
  const int32_t steps = memory.timeline.steps.size();
  memory.live.reserve(steps);
  for (int32_t step = 0; step < steps; ++step) {
    for (; filled < buffers.size() && buffers[filled].first <= step; ++filled) {
      tally.Add(memory.buffers[filled].bytes);
    }
    for (; freed != by_last.end() && buffers[*freed].last < step; ++freed) {
      tally.Add(memory.buffers[*freed].bytes, -1);
    }
    memory.live.push_back(tally.Get());
  }
}

}  // namespace

std::vector<int32_t> Memory::LiveAt(int32_t step) const {
  std::vector<int32_t> positions;
  for (size_t i = 0; i < timeline.buffers.size(); ++i) {
    const Timeline::Buffer& buffer = timeline.buffers[i];
    if (buffer.first <= step && step <= buffer.last) positions.push_back(i);
  }
  return positions;
}

absl::StatusOr<Memory> CountMemory(const Inference& inference,
                                   const Registry& registry) {
  if (inference.has_errors() && !inference.errors_were_warnings) {
    return absl::FailedPreconditionError(
        "the model cannot run with these inputs");
  }
  Memory memory;
  TSHAPE_ASSIGN_OR_RETURN(memory.timeline, Timeline::Of(inference, registry));
  const Timeline& timeline = memory.timeline;
  TensorMeter meter(*inference.facts);
  memory.weights = MeasureWeights(timeline);
  memory.variables = MeasureVariables(timeline, meter);
  memory.copies = MeasureCopies(timeline, meter);
  memory.inputs = MeasurePorts(inference.inputs, *inference.entry, meter);
  memory.outputs = MeasurePorts(inference.outputs, *inference.entry, meter);
  memory.buffers.reserve(timeline.buffers.size());
  for (const Timeline::Buffer& buffer : timeline.buffers) {
    memory.buffers.push_back(meter.Measure(timeline.ValueOf(buffer)));
  }
  SumLiveBuffers(memory);

  std::vector<Dim> bytes;
  bytes.reserve(memory.live.size());
  for (const Memory::Total& live : memory.live) bytes.push_back(live.bytes);
  memory.peak = FindPeak(bytes, *inference.facts);
  return memory;
}

}  // namespace tshape
