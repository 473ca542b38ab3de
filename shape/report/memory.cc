#include "shape/report/memory.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/tensor_bytes.h"
#include "shape/analysis/timeline.h"
#include "shape/core/checked.h"
#include "shape/infer/message.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/report/csv.h"
#include "shape/report/formulas.h"
#include "shape/report/inference_json.h"
#include "shape/report/json_writer.h"
#include "shape/report/page.h"
#include "shape/report/phrases.h"
#include "shape/symbolic/dim.h"

namespace tshape {
namespace {

bool IsPeak(const Memory& memory, int32_t step) {
  return std::ranges::any_of(memory.peak.candidates, [&](int32_t candidate) {
    return memory.live[candidate].bytes == memory.live[step].bytes;
  });
}

// What is live at a step: formulas first, then the largest, and unknowns last.
std::vector<int32_t> LargestFirst(const Memory& memory, int32_t step) {
  std::vector<int32_t> live = memory.LiveAt(step);
  std::ranges::stable_sort(live, std::greater(), [&](int32_t buffer) {
    const Dim bytes = memory.buffers[buffer].bytes;
    if (bytes.is_constant()) return bytes.value();
    return bytes.is_formula() ? kInt64Max : -1;
  });
  return live;
}

class MemoryText {
 public:
  MemoryText(const Inference& inference, const Memory& memory, bool all,
             Page& page, Formulas& formulas)
      : facts_(*inference.facts),
        memory_(memory),
        timeline_(memory.timeline),
        all_(all),
        names_(inference, all),
        page_(page),
        formulas_(formulas) {}

  void Write() {
    if (all_) WriteSteps();
    WriteTotals();
    const std::vector<int32_t>& peaks = memory_.peak.candidates;
    if (!peaks.empty()) WriteLiveTensors(peaks[0]);
    if (peaks.size() > 1) {
      page_.Section("At some sizes, the peak may be elsewhere");
      page_.Rows(
          std::vector(peaks.begin() + 1, peaks.end()), all_, [&](int32_t step) {
            page_.Row({{StepText(step)},
                       {Bytes(memory_.live[step].bytes), Style::kShape}});
          });
    }
    WriteCaveats();
  }

 private:
  void WriteSteps() {
    page_.Section("Live activations");
    for (size_t i = 0; i < timeline_.steps.size(); ++i) {
      page_.Row({{NodeName(i)},
                 {timeline_.OpOf(timeline_.steps[i])},
                 {Bytes(memory_.live[i].bytes), Style::kShape},
                 {Contents(memory_.live[i]), Style::kFaint},
                 {IsPeak(memory_, i) ? "peak" : "", Style::kWarning}});
    }
  }

  void WriteTotals() {
    page_.Section("Bytes");
    const auto write = [&](const char* title, const Memory::Total& total) {
      page_.Row({{title},
                 {Bytes(total.bytes), Style::kShape},
                 {Contents(total), Style::kFaint}});
    };
    write("weights", memory_.weights);
    if (memory_.copies.tensors > 0) write("converted weights", memory_.copies);
    if (memory_.variables.tensors > 0) write("variables", memory_.variables);
    write("inputs", memory_.inputs);
    write("outputs", memory_.outputs);
    const std::vector<int32_t>& peaks = memory_.peak.candidates;
    if (peaks.empty()) return;
    write(peaks.size() == 1 ? "peak activations" : "peak activations, at least",
          memory_.live[peaks[0]]);
  }

  void WriteLiveTensors(int32_t step) {
    page_.Section(absl::StrCat("Live at ", StepText(step)));
    page_.Rows(LargestFirst(memory_, step), all_, [&](int32_t position) {
      const Timeline::Buffer& buffer = timeline_.buffers[position];
      const Value& value = timeline_.ValueOf(buffer);
      const TensorBytes& size = memory_.buffers[position];
      const std::string id = timeline_.NameOf(buffer);
      const absl::string_view name = timeline_.TensorOf(buffer).name;
      page_.Row({{names_.OfTensor(id)},
                 {TypeText(value.dtype), Style::kFaint},
                 {formulas_.Print(Shown(value.shape(), facts_)), Style::kShape},
                 {(size.is_bound ? "at most " : "") + Bytes(size.bytes)},
                 {name == id ? "" : name, Style::kFaint}});
    });
  }

  void WriteCaveats() {
    page_.Section(
        "The peak is a lower bound on an arena, which also holds scratch space "
        "and gaps.",
        Style::kPlain);
    const int64_t unknown = std::ranges::count(memory_.buffers, Dim::Unknown(),
                                               &TensorBytes::bytes);
    if (unknown > 0) {
      page_.Line(absl::StrCat("It leaves out ", Count(unknown, "tensor"),
                              " of unknown size."),
                 Style::kWarning);
    }
    if (!memory_.peak.is_complete) {
      page_.Line("It leaves out operators whose bytes fit no formula.",
                 Style::kWarning);
    }
    if (std::ranges::any_of(memory_.buffers, &TensorBytes::is_bound)) {
      page_.Line("It takes each size that data decides at its upper bound.");
    }
    if (timeline_.has_alternatives) {
      page_.Line("It takes the costliest of the branches that may run.");
    }
  }

  std::string NodeName(int32_t step) const {
    return names_.OfNode(timeline_.NameOf(timeline_.steps[step]));
  }

  std::string StepText(int32_t step) const {
    const Timeline::Step at = timeline_.steps[step];
    return names_.OfNode(timeline_.NameOf(at), timeline_.OpOf(at));
  }

  static std::string Contents(const Memory::Total& total) {
    std::string text = Count(total.tensors - total.unknown, "tensor");
    if (total.unknown == 0) return text;
    return absl::StrCat(text, ", besides ", total.unknown, " of unknown size");
  }

  // "1536 (1.5 KiB)".
  std::string Bytes(Dim bytes) {
    std::string text(formulas_.Print(Shown(bytes, facts_)));
    if (!bytes.is_constant() || bytes.value() < 1024) return text;
    double scaled = bytes.value() / 1024.0;
    const char* unit = "KMGTPE";
    for (; scaled >= 1024; ++unit) scaled /= 1024;
    return absl::StrFormat("%s (%.1f %ciB)", text, scaled, *unit);
  }

  Facts& facts_;
  const Memory& memory_;
  const Timeline& timeline_;
  bool all_;
  const Names names_;
  Page& page_;
  Formulas& formulas_;
};

class MemoryJson {
 public:
  MemoryJson(const Inference& inference, const Memory& memory, JsonWriter& json,
             Formulas& formulas)
      : facts_(*inference.facts),
        memory_(memory),
        timeline_(memory.timeline),
        json_(json),
        formulas_(formulas) {}

  void Write() {
    json_.Field("weights").Object([&] { WriteTotal(memory_.weights); });
    json_.Field("variables").Object([&] { WriteTotal(memory_.variables); });
    json_.Field("copies").Object([&] { WriteTotal(memory_.copies); });
    json_.Field("input_total").Object([&] { WriteTotal(memory_.inputs); });
    json_.Field("output_total").Object([&] { WriteTotal(memory_.outputs); });
    json_.Field("peak").Object([&] { WritePeak(); });
    json_.Field("operators").StartArray();
    for (size_t step = 0; step < timeline_.steps.size(); ++step) {
      json_.Object([&] { WriteStep(step); });
    }
    json_.EndArray();
  }

 private:
  void WritePeak() {
    const std::vector<TensorBytes>& buffers = memory_.buffers;
    if (memory_.peak.candidates.size() <= 1) {
      WriteBytes(memory_.peak.value);
    } else {
      // Simplifying it whole would set the prover on every pair of them.
      const auto append = [&](std::string* out, int32_t step) {
        *out += formulas_.Print(Shown(memory_.live[step].bytes, facts_));
      };
      json_.Field("bytes").Plain(absl::StrCat(
          "max(", absl::StrJoin(memory_.peak.candidates, ", ", append), ")"));
    }
    json_.Field("complete")
        .Bool(memory_.peak.is_complete &&
              std::ranges::count(buffers, Dim::Unknown(),
                                 &TensorBytes::bytes) == 0);
    json_.Field("worst_case")
        .Bool(timeline_.has_alternatives ||
              std::ranges::any_of(buffers, &TensorBytes::is_bound));
    json_.Field("at").Objects(memory_.peak.candidates, [&](int32_t step) {
      WriteStep(step);
      json_.Field("live").Objects(LargestFirst(memory_, step),
                                  [&](int32_t i) { WriteBuffer(i); });
    });
  }

  void WriteStep(int32_t step) {
    json_.Field("node").Name(timeline_.NameOf(timeline_.steps[step]));
    json_.Field("op").Name(timeline_.OpOf(timeline_.steps[step]));
    WriteTotal(memory_.live[step]);
  }

  void WriteBuffer(int32_t position) {
    const Timeline::Buffer& buffer = timeline_.buffers[position];
    const Value& value = timeline_.ValueOf(buffer);
    json_.Field("id").Name(timeline_.NameOf(buffer));
    json_.Field("name").OptionalName(timeline_.TensorOf(buffer).name);
    json_.Field("dtype").Type(value.dtype);
    formulas_.Write(Shown(value.shape(), facts_), json_.Field("shape"));
    WriteBytes(memory_.buffers[position].bytes);
  }

  void WriteTotal(const Memory::Total& total) {
    WriteBytes(total.bytes);
    json_.Field("tensors").Int64(total.tensors);
    json_.Field("unknown").Int64(total.unknown);
  }

  void WriteBytes(Dim bytes) {
    formulas_.Write(Shown(bytes, facts_), json_.Field("bytes"));
  }

  Facts& facts_;
  const Memory& memory_;
  const Timeline& timeline_;
  JsonWriter& json_;
  Formulas& formulas_;
};

}  // namespace

void WriteText(const Inference& inference, const Memory& memory,
               std::ostream& out, const TextOptions& options) {
  WriteTextAround(inference, out, options, [&](Page& page, Formulas& formulas) {
    MemoryText(inference, memory, options.all, page, formulas).Write();
  });
}

void WriteJson(const Inference& inference, const Memory& memory,
               std::ostream& out) {
  WriteJsonAround(inference, out, [&](JsonWriter& json, Formulas& formulas) {
    MemoryJson(inference, memory, json, formulas).Write();
  });
}

void WriteCsv(const Inference& inference, const Memory& memory,
              std::ostream& out) {
  const Timeline& timeline = memory.timeline;
  Formulas formulas(*inference.facts);
  out << "node,op,bytes,tensors,unknown,peak\n";
  for (size_t i = 0; i < timeline.steps.size(); ++i) {
    const Memory::Total& live = memory.live[i];
    const std::string bytes =
        CsvSize(Shown(live.bytes, *inference.facts), formulas);
    out << absl::StrCat(
        CsvText(NodeText(*timeline.graph, timeline.NameOf(timeline.steps[i]))),
        ",", CsvText(timeline.OpOf(timeline.steps[i])), ",", bytes, ",",
        live.tensors, ",", live.unknown, IsPeak(memory, i) ? ",1\n" : ",0\n");
  }
}

}  // namespace tshape
