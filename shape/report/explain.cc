#include "shape/report/explain.h"

#include <algorithm>
#include <iterator>
#include <ostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"
#include "shape/infer/message.h"
#include "shape/infer/value.h"
#include "shape/report/formulas.h"
#include "shape/report/inference_json.h"
#include "shape/report/json_writer.h"
#include "shape/report/origins.h"
#include "shape/report/page.h"
#include "shape/report/phrases.h"

namespace tshape {
namespace {

struct Wording {
  absl::string_view key;
  absl::string_view text;
};

// In the order of SizeOperand::Kind.
constexpr Wording kOperandKinds[] = {
    {"constant", "constant"},
    {"of_shapes", "constant, given the input shapes"},
    {"bounded", "bounded"},
    {"data", "decided by data"},
    {"unknown", "not known to be constant"},
};

// In the order of DynamicTensor::Cause.
constexpr Wording kCauses[] = {
    {"operand", "is no constant to the runtime"},
    {"declared", "input 0 has a dynamic size in its signature"},
    {"unshaped", "the file stores no shape for it"},
    {"operator", "its size always depends on data"},
    {"type", "strings and variants always are"},
    {"region", "a subgraph that it runs is dynamic, or changes a shape"},
};

// In the order of Refusal::Kind.
constexpr absl::string_view kRefusalKeys[] = {
    "random_size", "bounded_size", "bounded_broadcast", "open_item_shape"};

const Wording& WordingOf(SizeOperand::Kind kind) {
  return kOperandKinds[static_cast<int>(kind)];
}

const Wording& WordingOf(DynamicTensor::Cause cause) {
  return kCauses[static_cast<int>(cause)];
}

class ExplanationPage {
 public:
  ExplanationPage(const Inference& inference, Page& page, Formulas& formulas,
                  bool all)
      : names_(inference, all),
        facts_(*inference.facts),
        page_(page),
        formulas_(formulas),
        all_(all) {}

  void Write(const TensorExplanation& explanation) {
    page_.Section("Tensor");
    page_.Row({{explanation.tensor.name},
               {TypeText(explanation.value.dtype), Style::kFaint},
               {ShapeText(explanation.value), Style::kShape}});
    for (const Trace& trace : explanation.traces) {
      page_.Section(trace.part.kind == Part::Kind::kRank
                        ? "The rank is unknown"
                        : absl::StrCat("Axis ", trace.part.index, " is ",
                                       formulas_.Print(trace.size)));
      page_.Rows(trace.origins, all_, [&](const Origin& origin) {
        page_.Row({{"from " + OriginText(names_, origin)}});
      });
      page_.Rows(trace.steps, all_, [&](const Trace::Step& step) {
        page_.Row({{"after " + NodeText(names_, step.node)},
                   {formulas_.Print(step.size), Style::kShape}});
      });
    }
  }

  void Write(const ModelExplanation& explanation) {
    if (explanation.losses.empty()) {
      page_.Section("Every size follows from the input shapes.", Style::kPlain);
    } else {
      page_.Section("Sizes stop following from the input shapes at");
    }
    page_.Rows(explanation.losses, all_, [&](const Loss& loss) {
      page_.Row({{OriginText(names_, loss.origin)},
                 {ShapeText(loss.value), Style::kShape}});
    });
    WriteOperands(explanation.operands);
    if (explanation.is_planned) WriteDynamic(explanation);
    WriteRefusals(explanation.refusals);
  }

 private:
  std::string ShapeText(const Value& value) {
    return value.is_live() ? formulas_.Print(Shown(value.shape(), facts_))
                           : std::string(StateName(value.state));
  }

  void WriteOperands(const std::vector<SizeOperand>& operands) {
    std::vector<SizeOperand> listed;
    std::ranges::copy_if(
        operands, std::back_inserter(listed), [&](const SizeOperand& operand) {
          return all_ || operand.kind != SizeOperand::Kind::kConstant;
        });
    std::ranges::stable_sort(listed, std::ranges::greater(),
                             &SizeOperand::kind);
    if (operands.empty()) return;
    page_.Section(
        absl::StrCat("Size operands: ",
                     std::ranges::count(operands, SizeOperand::Kind::kConstant,
                                        &SizeOperand::kind),
                     " of ", operands.size(), " constant"));
    page_.Rows(listed, all_, [&](const SizeOperand& operand) {
      page_.Row({{absl::StrCat("input ", operand.position, " of ",
                               NodeText(names_, operand.node))},
                 {WordingOf(operand.kind).text}});
    });
  }

  void WriteDynamic(const ModelExplanation& explanation) {
    if (explanation.dynamic.empty()) {
      return page_.Section("No built-in operator makes a tensor dynamic.",
                           Style::kPlain);
    }
    page_.Section("Tensors that the runtime treats as dynamic");
    page_.Rows(explanation.dynamic, all_, [&](const DynamicTensor& tensor) {
      page_.Row({{absl::StrCat(tensor.tensor.name, ", from ",
                               NodeText(names_, tensor.node))}});
      std::string why = "  ";
      if (tensor.cause == DynamicTensor::Cause::kOperand)
        absl::StrAppend(&why, "input ", tensor.position, " ");
      absl::StrAppend(&why, WordingOf(tensor.cause).text);
      for (const Mention& node : tensor.chain) {
        absl::StrAppend(&why,
                        &node == tensor.chain.data() ? ": it comes from "
                                                     : ", which reads ",
                        NodeText(names_, node));
      }
      page_.Row({{why, Style::kFaint}});
    });
    if (explanation.late_nodes == 0) return;
    page_.Line(absl::StrCat("The runtime prepares ",
                            Count(explanation.late_nodes, "later operator"),
                            " only while the model runs."));
  }

  void WriteRefusals(const std::vector<Refusal>& refusals) {
    if (refusals.empty()) return;
    page_.Section("What a compiler or a converter refuses");
    page_.Rows(refusals, all_, [&](const Refusal& refusal) {
      page_.Row({{NodeText(names_, refusal.node)}});
      page_.Row({{"  " + refusal.message}});
      for (const Origin& origin : refusal.to_fix) {
        page_.Row({{"  export the model with a fixed size for " +
                    OriginText(names_, origin)}});
      }
    });
  }

  const Names names_;
  Facts& facts_;
  Page& page_;
  Formulas& formulas_;
  const bool all_;
};

template <typename Explanation>
void WritePage(const Inference& inference, const Explanation& explanation,
               std::ostream& out, const TextOptions& options) {
  WriteTextAround(inference, out, options, [&](Page& page, Formulas& formulas) {
    ExplanationPage(inference, page, formulas, options.all).Write(explanation);
  });
}

}  // namespace

void WriteText(const Inference& inference, const TensorExplanation& explanation,
               std::ostream& out, const TextOptions& options) {
  WritePage(inference, explanation, out, options);
}

void WriteText(const Inference& inference, const ModelExplanation& explanation,
               std::ostream& out, const TextOptions& options) {
  WritePage(inference, explanation, out, options);
}

void WriteJson(const Inference& inference, const TensorExplanation& explanation,
               std::ostream& out) {
  WriteJsonAround(inference, out, [&](JsonWriter& json, Formulas& formulas) {
    WriteTensorFields(explanation.tensor, json);
    formulas.Write(Shown(explanation.value.shape(), *inference.facts),
                   json.Field("shape"));
    json.Field("traces").Objects(explanation.traces, [&](const Trace& trace) {
      WriteFields(trace, json, formulas);
    });
  });
}

void WriteJson(const Inference& inference, const ModelExplanation& explanation,
               std::ostream& out) {
  WriteJsonAround(inference, out, [&](JsonWriter& json, Formulas& formulas) {
    const auto node = [&](const Mention& one) { WriteNodeFields(one, json); };
    json.Field("losses").Objects(explanation.losses, [&](const Loss& loss) {
      WriteTensorFields(loss.tensor, json);
      formulas.Write(Shown(loss.value.shape(), *inference.facts),
                     json.Field("shape"));
      json.Field("origin").Object([&] { WriteFields(loss.origin, json); });
    });
    json.Field("size_operands")
        .Objects(explanation.operands, [&](const SizeOperand& operand) {
          node(operand.node);
          json.Field("input").Int(operand.position);
          json.Field("kind").Plain(WordingOf(operand.kind).key);
        });
    json.Field("refusals")
        .Objects(explanation.refusals, [&](const Refusal& refusal) {
          node(refusal.node);
          json.Field("kind").Plain(
              kRefusalKeys[static_cast<int>(refusal.kind)]);
          json.Field("message").Text(refusal.message);
          json.Field("to_fix").Objects(
              refusal.to_fix,
              [&](const Origin& origin) { WriteFields(origin, json); });
        });
    if (!explanation.is_planned) return;
    json.Field("dynamic").Objects(
        explanation.dynamic, [&](const DynamicTensor& tensor) {
          WriteTensorFields(tensor.tensor, json);
          node(tensor.node);
          json.Field("cause").Plain(WordingOf(tensor.cause).key);
          if (tensor.cause != DynamicTensor::Cause::kOperand) return;
          json.Field("input").Int(tensor.position);
          json.Field("chain").Objects(tensor.chain, node);
        });
    json.Field("late_operators").Int64(explanation.late_nodes);
  });
}

}  // namespace tshape
