#include "shape/report/cost.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/string_view.h"
#include "shape/core/hash_table.h"
#include "shape/report/csv.h"
#include "shape/report/inference_json.h"
#include "shape/report/page.h"
#include "shape/report/phrases.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/polynomial.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

// " (3.86 billion)", or nothing for what is short enough to read.
std::string InWords(Dim count) {
  if (!count.is_constant() || count.value() < 1'000'000) return "";
  constexpr absl::string_view kWords[] = {"million", "billion", "trillion",
                                          "quadrillion", "quintillion"};
  double scaled = count.value() / 1e6;
  const absl::string_view* word = kWords;
  for (; scaled >= 999.5; ++word) scaled /= 1000;
  return absl::StrFormat(" (%.3g %s)", scaled, *word);
}

bool CostsSomething(Dim count) { return count != 0 && !count.is_unknown(); }

class CostText {
 public:
  CostText(const Inference& inference, const Cost& cost, bool all, Page& page,
           Formulas& formulas)
      : cost_(cost),
        all_(all),
        names_(inference, all),
        page_(page),
        formulas_(formulas) {}

  void Write() {
    WriteTotals();
    WriteTypes();
    WriteOperators();
    WriteUnknowns();
    page_.Section(
        "These are the multiply-adds of convolutions, matrix products and "
        "their like, without biases or activations.",
        Style::kPlain);
    if (cost_.total.macs.is_unknown())
      page_.Line("Their sum is too long for a formula, or overflows.",
                 Style::kWarning);
    if (std::ranges::any_of(cost_.operators, [](const Cost::Operator& op) {
          return op.macs.is_formula();
        }))
      page_.Line("With integers for the inputs' sizes, they are numbers.");
    if (cost_.is_worst_case) {
      page_.Line(
          "Where a size, a number of trips or a branch is not fixed, the "
          "costliest is taken.");
    }
  }

 private:
  void WriteTotals() {
    const auto write = [&](const char* title, Dim Cost::Counts::* count,
                           bool is_most) {
      const bool leaves_out = std::ranges::any_of(
          cost_.operators, [&](auto& op) { return (op.*count).is_unknown(); });
      const Dim total = cost_.total.*count;
      const std::vector<std::string> terms = LinesOf(total);
      for (size_t i = 0; i < terms.size(); ++i) {
        const bool is_last = i + 1 == terms.size();
        page_.Row(
            {{i > 0 ? "" : absl::StrCat(title, is_most ? ", at most" : "")},
             {terms[i] + InWords(total), Style::kShape},
             {is_last && leaves_out ? "besides the unknown below" : "",
              Style::kWarning}});
      }
    };
    page_.Section("Cost");
    write("parameters", &Cost::Counts::parameters, false);
    write("multiply-adds", &Cost::Counts::macs, cost_.is_worst_case);
  }

  std::vector<std::string> LinesOf(Dim sum) {
    std::vector<std::string> lines;
    for (const Dim term : TermsOf(sum)) {
      lines.push_back(
          absl::StrCat(lines.empty() ? "" : "+ ", formulas_.Print(term)));
    }
    return lines;
  }

  void WriteTypes() {
    const std::vector<const Cost::Type*> types = CostliestFirst(cost_.types);
    if (types.empty()) return;
    page_.Section("By operator type");
    WriteHeads("operators");
    page_.Rows(types, all_, [&](const Cost::Type* type) {
      std::string count = absl::StrCat(type->operators);
      if (type->unknown > 0)
        absl::StrAppend(&count, " (", type->unknown, " unknown)");
      WriteCounts(type->op, count, *type);
    });
  }

  void WriteOperators() {
    std::vector<const Cost::Operator*> listed;
    if (all_) {
      for (const Cost::Operator& op : cost_.operators) listed.push_back(&op);
    } else {
      listed = CostliestFirst(cost_.operators);
    }
    if (listed.empty()) return;
    page_.Section(all_ ? "Operators" : "Costliest operators");
    WriteHeads("type");
    page_.Rows(listed, all_, [&](const Cost::Operator* op) {
      WriteCounts(NameOf(*op), cost_.places.OpOf(op->step), *op);
    });
  }

  void WriteUnknowns() {
    std::vector<const Cost::Operator*> unknown;
    for (const Cost::Operator& op : cost_.operators) {
      if (!op.unknown.empty()) unknown.push_back(&op);
    }
    if (unknown.empty()) return;
    page_.Section("Unknown, and left out of the totals", Style::kWarning);
    page_.Rows(unknown, all_, [&](const Cost::Operator* op) {
      std::string why(op->unknown);
      if (op->macs.is_unknown() && !op->macs_each.is_unknown()) {
        absl::StrAppend(&why, "; each makes ", formulas_.Print(op->macs_each),
                        " multiply-adds");
      }
      page_.Row({{NameOf(*op)}, {cost_.places.OpOf(op->step)}, {why}});
    });
  }

  void WriteHeads(absl::string_view second) {
    page_.Row({{""},
               {second, Style::kFaint},
               {"parameters", Style::kFaint},
               {"multiply-adds", Style::kFaint}});
  }

  void WriteCounts(absl::string_view first, absl::string_view second,
                   const Cost::Counts& counts) {
    page_.Row({{first},
               {second, Style::kFaint},
               {formulas_.Print(counts.parameters), Style::kShape},
               {formulas_.Print(counts.macs), Style::kShape},
               {ShareOf(counts.macs), Style::kFaint}});
  }

  std::string ShareOf(Dim macs) const {
    const Dim total = cost_.total.macs;
    if (!macs.is_constant() || !total.is_constant() || macs == 0 || total == 0)
      return "";
    return absl::StrFormat("%.1f%%", 100.0 * macs.value() / total.value());
  }

  std::string NameOf(const Cost::Operator& op) const {
    return names_.OfNode(cost_.places.NameOf(op.step));
  }

  // Leaves out those with no known cost. Formulas have no order, so they are
  // ranked at one ordinary size.
  template <typename Item>
  static std::vector<const Item*> CostliestFirst(
      const std::vector<Item>& items) {
    static constexpr int64_t kOrdinarySize = 256;
    HashMap<Dim, int64_t> values;
    const auto value_of = [&](Dim count) {
      if (count.is_constant()) return count.value();
      const auto [entry, is_new] = values.try_emplace(count);
      if (is_new) {
        entry->second = Evaluate(count, [](const Symbol&) {
                          return std::optional(kOrdinarySize);
                        }).value_or(0);
      }
      return entry->second;
    };
    std::vector<std::pair<std::pair<int64_t, int64_t>, const Item*>> ranked;
    for (const Item& item : items) {
      if (!CostsSomething(item.macs) && !CostsSomething(item.parameters))
        continue;
      ranked.push_back(
          {{-value_of(item.macs), -value_of(item.parameters)}, &item});
    }
    std::ranges::sort(ranked);
    std::vector<const Item*> sorted;
    sorted.reserve(ranked.size());
    for (const auto& [rank, item] : ranked) sorted.push_back(item);
    return sorted;
  }

  const Cost& cost_;
  bool all_;
  const Names names_;
  Page& page_;
  Formulas& formulas_;
};

}  // namespace

std::vector<Dim> TermsOf(Dim sum) {
  const Polynomial polynomial(sum);
  std::vector<Dim> terms;
  for (const Term& term : polynomial.terms())
    terms.push_back(term.monomial * term.coefficient);
  if (polynomial.constant() != 0) terms.emplace_back(polynomial.constant());
  // A negative term comes of a factor such as `h - 2`, which reads better.
  const bool reads_as_terms =
      !terms.empty() && polynomial.constant() >= 0 &&
      std::ranges::all_of(polynomial.terms(),
                          [](Term term) { return term.coefficient > 0; });
  if (!reads_as_terms) terms = {sum};
  return terms;
}

void WriteText(const Inference& inference, const Cost& cost, std::ostream& out,
               const TextOptions& options) {
  WriteTextAround(inference, out, options, [&](Page& page, Formulas& formulas) {
    CostText(inference, cost, options.all, page, formulas).Write();
  });
}

void WriteCostFields(const Cost& cost, JsonWriter& json, Formulas& formulas) {
  const auto write_counts = [&](const Cost::Counts& counts) {
    formulas.Write(counts.macs, json.Field("macs"));
    formulas.Write(counts.parameters, json.Field("parameters"));
  };
  const auto write_place = [&](const Cost::Operator& op) {
    json.Field("node").Name(cost.places.NameOf(op.step));
    json.Field("op").Name(cost.places.OpOf(op.step));
  };
  write_counts(cost.total);
  json.Field("worst_case").Bool(cost.is_worst_case);
  json.Field("unknown").StartArray();
  for (const Cost::Operator& op : cost.operators) {
    if (op.unknown.empty()) continue;
    json.Object([&] {
      write_place(op);
      json.Field("reason").Text(op.unknown);
      formulas.Write(op.macs_each, json.Field("macs_each"));
    });
  }
  json.EndArray();
  json.Field("types").Objects(cost.types, [&](const Cost::Type& type) {
    json.Field("op").Name(type.op);
    write_counts(type);
    json.Field("operators").Int64(type.operators);
    json.Field("unknown").Int64(type.unknown);
  });
  json.Field("operators")
      .Objects(cost.operators, [&](const Cost::Operator& op) {
        write_place(op);
        write_counts(op);
      });
}

void WriteJson(const Inference& inference, const Cost& cost,
               std::ostream& out) {
  WriteJsonAround(inference, out, [&](JsonWriter& json, Formulas& formulas) {
    WriteCostFields(cost, json, formulas);
  });
}

void WriteCsv(const Inference& inference, const Cost& cost, std::ostream& out) {
  Formulas formulas(*inference.facts);
  out << "node,op,parameters,macs\n";
  for (const Cost::Operator& op : cost.operators) {
    out << absl::StrCat(
        CsvText(NodeText(*inference.graph, cost.places.NameOf(op.step))), ",",
        CsvText(cost.places.OpOf(op.step)), ",",
        CsvSize(op.parameters, formulas), ",", CsvSize(op.macs, formulas),
        "\n");
  }
}

}  // namespace tshape
